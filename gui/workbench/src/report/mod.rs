//! An answer, ready to be shown in the window, printed or exported.

mod chart;
pub(crate) mod distribution;
pub mod figure;
pub mod format;
mod table;

pub use chart::{Axis, Band, Chart, Formation, Heat, Marks, Scale, Series, Token};
pub use table::printable;
pub use table::{Cell, Table};

use wargauge_kernel::Method;

/// One view of a solved scenario.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The answer in a sentence.
    pub verdict: String,
    /// How it was obtained.
    pub method: String,
    /// Paragraphs that explain it.
    pub notes: Vec<String>,
    /// The plots.
    pub charts: Vec<Chart>,
    /// The tables.
    pub tables: Vec<Table>,
    /// The numbers for CSV, where they are not those of the first table.
    pub numbers: Option<Table>,
    /// What was not understood or not simulated.
    pub warnings: Vec<String>,
    /// The result for programs.
    pub json: serde_json::Value,
}

impl Report {
    /// The report for a terminal.
    pub fn to_text(&self) -> String {
        let mut parts = vec![printable(&self.verdict)];
        parts.extend(self.notes.iter().map(|note| printable(note)));
        parts.extend(self.tables.iter().map(Table::to_text));
        if self.tables.is_empty()
            && let Some(numbers) = &self.numbers
        {
            parts.push(numbers.to_text());
        }
        parts.push(printable(&self.method));
        parts.join("\n\n") + "\n"
    }

    /// The result for programs, on one line and safe to show in a terminal.
    pub fn to_json_text(&self) -> String {
        let mut text = String::new();
        for letter in self.json.to_string().chars() {
            if table::is_unprintable(letter) {
                text += &format!("\\u{:04x}", u32::from(letter));
            } else {
                text.push(letter);
            }
        }
        text + "\n"
    }

    /// Puts the warnings into the JSON too, where programs look for them.
    pub(crate) fn with_warnings_in_json(mut self) -> Self {
        self.json["warnings"] = self.warnings.clone().into();
        self
    }

    /// The numbers as CSV.
    pub fn to_csv(&self) -> String {
        self.numbers
            .as_ref()
            .or(self.tables.first())
            .map(Table::to_csv)
            .unwrap_or_default()
    }
}

/// A typed result as the JSON of a [`Report`]. Its field names are a promise to programs.
pub(crate) fn to_json(result: &impl serde::Serialize) -> serde_json::Value {
    serde_json::to_value(result).expect("the keys of a result are text")
}

/// The trials and the seed of a sampled result.
pub(crate) fn run_of(method: Method) -> Option<(u64, u64)> {
    if let Method::Sampled { trials, seed, .. } = method {
        Some((trials, seed))
    } else {
        None
    }
}

/// Says how a set of results was obtained, given the trials and seed of each sampled one.
pub(crate) fn method_note(runs: impl IntoIterator<Item = (u64, u64)>) -> String {
    let runs: Vec<(u64, u64)> = runs.into_iter().collect();
    let (Some((fewest, seed)), Some((most, _))) = (runs.iter().min(), runs.iter().max()) else {
        return "Exact: calculated, not sampled.".to_owned();
    };
    let fewest = format::count(*fewest as i64);
    let most = format::count(*most as i64);
    let trials = if fewest == most {
        most
    } else {
        format!("{fewest} to {most}")
    };
    format!("Sampled: {trials} trials, seed {seed}. ± is the 95% interval in points.")
}
