//! A row of one of the tables beside the unit table.

use crate::base::{Outcome, Problem, names};
use crate::dominions::scaled::Scaled;
use crate::files;
use csv::StringRecord;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use std::collections::HashMap;

/// The number in a cell.
pub(super) fn number<T: DeserializeOwned>(cell: &str) -> Outcome<T> {
    // A spreadsheet with decimal commas may write 12 as 12,0.
    files::from_tree(&cell.trim_end_matches(",0").into())
}

/// `12` for `12.0` or `12,00`. Three zeros may be thousands, and stay.
fn without_zero_decimals(cell: &str) -> &str {
    match cell.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        Some(_) | None => cell,
    }
}

pub(super) struct Row<'a> {
    /// By their folded titles.
    pub(super) columns: &'a HashMap<String, usize>,
    pub(super) record: StringRecord,
}

impl Row<'_> {
    pub(super) fn text(&self, title: &str) -> &str {
        let column = self.columns.get(&names::fold(title));
        column
            .and_then(|&column| self.record.get(column))
            .unwrap_or_default()
    }

    pub(super) fn optional<T: DeserializeOwned>(&self, title: &str) -> Outcome<Option<T>> {
        match self.text(title) {
            "" => Ok(None),
            cell => number(cell)
                .map(Some)
                .map_err(|problem| problem.inside(title)),
        }
    }

    /// An empty cell is 0.
    pub(super) fn number<T: DeserializeOwned + Default>(&self, title: &str) -> Outcome<T> {
        Ok(self.optional(title)?.unwrap_or_default())
    }

    /// 64 bits, written with or without a sign. A spreadsheet's `2.3E+18` has lost most of them.
    pub(super) fn bits(&self, title: &str) -> Outcome<u64> {
        let cell = self.text(title).replace('\u{2212}', "-");
        if cell.contains(['e', 'E']) {
            return Err(Problem::at(title, format!("{cell:.30} has lost digits")));
        }
        // Read as a fraction, a long number would lose its lowest bits.
        let whole = without_zero_decimals(&cell);
        let bits = match whole {
            "" => Ok(0),
            _ if whole.starts_with('-') => number::<i64>(whole).map(|signed| signed as u64),
            _ => number(whole),
        };
        bits.map_err(|problem| problem.inside(title))
    }

    pub(super) fn required<T: DeserializeOwned>(&self, title: &str) -> Outcome<T> {
        self.optional(title)?
            .ok_or_else(|| Problem::at(title, "is empty"))
    }

    pub(super) fn name(&self) -> Outcome<&str> {
        match self.text("name") {
            "" => Err(Problem::at("name", "is empty")),
            name => Ok(name),
        }
    }

    pub(super) fn scaled(&self, name: &str) -> Outcome<Scaled> {
        let part = |ending: &str| {
            let number: i32 = self.number(&format!("{name}_{ending}"))?;
            Ok::<_, Problem>(number.clamp(0, u16::MAX.into()) as u16)
        };
        Ok(Scaled {
            base: part("base")?,
            per_level: part("per_level")?,
        })
    }

    /// The folded title and the text of each cell that is neither empty nor 0.
    pub(super) fn filled_cells(&self) -> impl Iterator<Item = (&str, &str)> {
        let cells = self
            .columns
            .iter()
            .filter_map(|(title, &column)| Some((title.as_str(), self.record.get(column)?)));
        let filled = cells.filter(|(_, cell)| !matches!(without_zero_decimals(cell), "" | "0"));
        // The order of a hash map differs from run to run.
        filled.sorted()
    }
}
