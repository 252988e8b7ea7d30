//! Tables, and their text and CSV forms.

use super::format;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::io::{self, Write};
use unicode_width::UnicodeWidthStr;

/// One value in a table.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    /// Words, perhaps the user's own.
    Text(String),
    /// A probability or a share, from 0 to 1.
    Share(f64),
    /// A share and its standard error, which is 0 if it is exact.
    Estimate(f64, f64),
    /// A number and the decimals to show.
    Number(f64, usize),
    /// A gain or a loss, and the decimals to show.
    Change(f64, usize),
    /// A whole number.
    Count(i64),
}

impl Cell {
    /// A cell of words.
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    /// The cell as people read it.
    pub fn shown(&self) -> String {
        match *self {
            Self::Text(ref text) => printable(text),
            Self::Share(share) => format::percent(share),
            Self::Estimate(share, error) => format::estimate(share, error),
            Self::Number(number, decimals) => format::fixed(number, decimals),
            Self::Change(number, decimals) => format::signed(number, decimals),
            Self::Count(number) => format::count(number),
        }
    }

    /// The cell's number, if it has one.
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Text(_) => None,
            Self::Share(value)
            | Self::Estimate(value, _)
            | Self::Number(value, _)
            | Self::Change(value, _) => Some(value),
            Self::Count(number) => Some(number as f64),
        }
    }

    fn for_csv(&self) -> String {
        match self {
            Self::Text(text) => not_a_formula(text),
            Self::Count(number) => number.to_string(),
            Self::Share(value)
            | Self::Estimate(value, _)
            | Self::Number(value, _)
            | Self::Change(value, _) => serde_json::Value::from(*value).to_string(),
        }
    }
}

/// Rows of cells under a header.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// What the table shows, or nothing.
    pub title: String,
    /// The header.
    pub columns: Vec<String>,
    /// The rows, each as long as the header.
    pub rows: Vec<Vec<Cell>>,
    /// Why some cells are as they are, by their row and column. The window shows that on hover.
    pub reasons: BTreeMap<[usize; 2], String>,
}

impl Table {
    /// A table of these rows.
    pub fn new(
        title: &str,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            title: title.to_owned(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
            reasons: BTreeMap::new(),
        }
    }

    /// Whether a column holds numbers, which are aligned right.
    pub fn is_numeric(&self, column: usize) -> bool {
        self.rows
            .iter()
            .any(|row| row.get(column).is_some_and(|cell| cell.value().is_some()))
    }

    /// The table in aligned columns.
    pub fn to_text(&self) -> String {
        let mut rows = vec![self.columns.iter().map(|it| printable(it)).collect_vec()];
        for row in &self.rows {
            rows.push(row.iter().map(Cell::shown).collect());
        }

        let mut lines = vec![String::new(); rows.len()];
        for column in 0..self.columns.len() {
            let texts = rows
                .iter()
                .map(|row| row.get(column).map_or("", String::as_str));
            let width = texts.clone().map(str::width).max().unwrap_or(0);
            let is_numeric = self.is_numeric(column);
            for (line, text) in lines.iter_mut().zip(texts) {
                let padding = " ".repeat(width - text.width());
                *line += &if is_numeric {
                    format!("{padding}{text}  ")
                } else {
                    format!("{text}{padding}  ")
                };
            }
        }
        let body = lines.iter().map(|line| line.trim_end()).join("\n");
        if self.title.is_empty() {
            body
        } else {
            format!("{}\n{body}", printable(&self.title))
        }
    }
}

/// Writes rows as CSV, under the names of their columns.
pub(crate) fn write_csv(
    out: &mut dyn Write,
    columns: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = impl AsRef<[Cell]>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(out);
    let names = columns.iter().map(|name| not_a_formula(name.as_ref()));
    let cells = rows
        .into_iter()
        .map(|row| row.as_ref().iter().map(Cell::for_csv).collect_vec());
    for record in std::iter::once(names.collect()).chain(cells) {
        // The cause is kept, so that a reader that leaves early can be told from a full disk.
        writer
            .write_record(record)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
    }
    writer.flush()
}

/// A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text.
fn not_a_formula(text: &str) -> String {
    let text = printable(text);
    let is_risky = text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_risky { format!("'{text}") } else { text }
}

/// Control characters in a name would steer a terminal or break an SVG file.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

pub(super) fn is_unprintable(letter: char) -> bool {
    let overrides_direction = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || overrides_direction || matches!(letter, '\u{fffe}' | '\u{ffff}')
}
