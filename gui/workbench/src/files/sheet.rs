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
    b",;\t|".iter().find_map(|&separator| {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut records = reader.from_reader(text.as_bytes()).into_records();
        let (found, header) =
            records.by_ref().take(MOST_TITLE_ROWS).flatten().find_map(|record| Some((columns(&record)?, record)))?;
        let (width, repeat) = (header.len(), header.clone());
        let is_blank = move |record: &StringRecord| {
            record.iter().all(str::is_empty) || *record == repeat || record[0].starts_with('#')
        };
        let rows = records.filter(move |record| !record.as_ref().is_ok_and(&is_blank)).map(move |record| {
            let record = record.map_err(Problem::new)?;
            let line = record.position().map_or(0, |position| position.line() as usize);
            if record.iter().skip(width).any(|extra| !extra.is_empty()) {
                let cause = "has more cells than the header; put quotes around a name or a number with a comma in it";
                return Err(Problem::new(cause).on_line(line));
            }
            Ok((line, record))
        });
        Some((found, header, rows))
    })
}
