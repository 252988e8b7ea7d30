//! Tables of text, as spreadsheets save them.

use crate::base::{Outcome, Problem};
use csv::StringRecord;

/// Whatever stands above the header is a title, and this many rows may.
const MOST_TITLE_ROWS: usize = 50;

/// A row below the header, and its line.
pub(crate) type Row = Outcome<(usize, StringRecord)>;

/// Finds the separator and the header row, which is the first in which `columns` finds what it wants.
/// Empty rows, comments and repeats of the header are left out of the rows.
pub(crate) fn sheet<T>(
    text: &str,
    columns: impl Fn(&StringRecord) -> Option<T>,
) -> Option<(T, StringRecord, impl Iterator<Item = Row>)> {
    for separator in *b",;\t|" {
        let mut records = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(csv::Trim::All)
            .from_reader(text.as_bytes())
            .into_records();
        let mut candidates = records.by_ref().take(MOST_TITLE_ROWS + 1).flatten();
        let Some((found, header)) = candidates.find_map(|record| Some((columns(&record)?, record)))
        else {
            continue;
        };
        let own_header = header.clone();
        let rows = records.filter_map(move |record| row(record, &own_header));
        return Some((found, header, rows));
    }
    None
}

/// A record as a row, unless it holds no data.
fn row(record: csv::Result<StringRecord>, header: &StringRecord) -> Option<Row> {
    let record = match record {
        Ok(record) => record,
        Err(error) => return Some(Err(Problem::new(error))),
    };
    if record.iter().all(str::is_empty) || record == *header || record[0].starts_with('#') {
        return None;
    }
    let line = record
        .position()
        .map_or(0, |position| position.line() as usize);
    if record
        .iter()
        .skip(header.len())
        .any(|extra| !extra.is_empty())
    {
        let cause = "has more cells than the header; put quotes around a name or a number with a comma in it";
        return Some(Err(Problem::new(cause).on_line(line)));
    }
    Some(Ok((line, record)))
}
