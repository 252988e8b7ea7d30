//! Tables of text, as spreadsheets save them.

use crate::base::{Outcome, Problem, limits, names};
use csv::StringRecord;

/// Whatever stands above the header is a title, and this many rows may.
const MOST_TITLE_ROWS: usize = 50;
/// The inspector's unit table has about 500.
const MOST_COLUMNS: usize = 5000;
/// How the folded titles of the columns of names end. Other cells are numbers, or are not read.
const NAME_COLUMNS: [&str; 6] = ["name", "epithet", "army", "faction", "unit", "datasheet"];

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
        let first_rows = records.by_ref().take(MOST_TITLE_ROWS + 1).flatten();
        let mut candidates = first_rows.filter(|record| record.len() <= MOST_COLUMNS);
        let Some((found, header)) = candidates.find_map(|record| Some((columns(&record)?, record)))
        else {
            continue;
        };
        let own_header = header.clone();
        let rows = records.filter_map(move |record| match record {
            Ok(record) => row(record, &own_header),
            Err(error) => Some(Err(Problem::new(error))),
        });
        let long_title = header.iter().find_map(|title| limits::name(title).err());
        return Some((found, header, long_title.map(Err).into_iter().chain(rows)));
    }
    None
}

/// A record as a row, unless it holds no data.
fn row(record: StringRecord, header: &StringRecord) -> Option<Row> {
    if record.iter().all(str::is_empty) || record == *header || record[0].starts_with('#') {
        return None;
    }
    let line = record
        .position()
        .map_or(0, |position| position.line() as usize);
    let mut beyond_header = record.iter().skip(header.len());
    if beyond_header.any(|extra| !extra.is_empty()) {
        let cause = "has more cells than the header; put quotes around a name or a number with a comma in it";
        return Some(Err(Problem::new(cause).on_line(line)));
    }
    if let Some(problem) = long_name(&record, header) {
        return Some(Err(problem.on_line(line)));
    }
    Some(Ok((line, record)))
}

fn long_name(record: &StringRecord, header: &StringRecord) -> Option<Problem> {
    record.iter().zip(header).find_map(|(cell, title)| {
        let problem = limits::name(cell).err()?;
        let title = names::fold(title);
        let is_name = NAME_COLUMNS.iter().any(|end| title.ends_with(end));
        is_name.then_some(problem)
    })
}
