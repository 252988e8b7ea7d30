//! An answer, ready to be shown in the window, printed or exported.

mod advice;
mod battlefield;
mod caption;
mod chart;
pub(crate) mod distribution;
pub mod figure;
pub mod format;
mod json;
mod table;

pub use advice::{Advice, MageIndex, NewScript, Suggestion};
pub use battlefield::{
    Banner, Battlefield, Delivery, Piece, PieceState, Roster, Shot, Side, Soldier,
};
pub use caption::Caption;
pub use chart::{Axis, Band, Bounds, Chart, Formation, Heat, Marks, Scale, Series, Token};
pub use table::printable;
pub use table::{Cell, Table};

pub(crate) use json::{to_json, write_json};
pub(crate) use table::write_csv;

use crate::base::Outcome;
use std::io::{self, Write};
use std::sync::Arc;
use wargauge_kernel::Method;

/// A result with too many numbers to hold as JSON values or table cells, which is written straight out.
pub trait Listing: std::fmt::Debug + Send + Sync {
    /// Writes all of it as JSON.
    fn write_json(&self, warnings: &[String], out: &mut dyn Write) -> io::Result<()>;
    /// Writes all of it as CSV.
    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()>;
    /// All of it as a JSON tree.
    fn to_json(&self, warnings: &[String]) -> serde_json::Value;
}

/// The frames of a film in each round of its battle.
pub const FRAMES_IN_A_ROUND: usize = 5;

/// Which of a battle's rolls are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rolls {
    /// All between this frame and the one before.
    Frame(usize),
    /// All by or against the unit with this index, in the whole battle.
    Unit(usize),
}

/// One seeded battle, frame by frame. Frame 0 is the deployment.
pub trait Film: std::fmt::Debug + Send + Sync {
    /// How many frames it has.
    fn frames(&self) -> usize;
    /// The frame that its report shows.
    fn opening(&self) -> usize;
    /// A frame, or the last if there are fewer. This is quick.
    fn frame(&self, index: usize) -> Battlefield;
    /// Rolls in words. The battle is played again to find them, which takes a moment if it is large.
    fn rolls(&self, wanted: Rolls) -> Outcome<Table>;
    /// A frame as a report with no caption, for a picture.
    fn still(&self, index: usize) -> Report;
}

/// One view of a solved scenario.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The question.
    pub caption: Caption,
    /// The answer in a few words, or nothing. The verdict makes sense without it.
    pub headline: String,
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
    /// Faults of the scenario that the answer has passed over, each with its place.
    pub faults: Vec<crate::base::Problem>,
    /// The result for programs, or its summary if there is a listing.
    pub json: serde_json::Value,
    /// The whole result, where it can be very long.
    pub listing: Option<Arc<dyn Listing>>,
    /// The whole battle, of which the report shows one moment.
    pub film: Option<Arc<dyn Film>>,
    /// A change to the scenario that it suggests.
    pub advice: Option<Advice>,
    /// One for each row of the first table, or none.
    pub row_advice: Vec<Advice>,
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

    /// Writes the result for programs, on one line and safe to show in a terminal.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.listing {
            Some(listing) => listing.write_json(&self.warnings, out),
            None => write_json(out, &self.json),
        }
    }

    /// Everything that [`Self::write_json`] writes.
    pub fn whole_json(&self) -> serde_json::Value {
        match &self.listing {
            Some(listing) => listing.to_json(&self.warnings),
            None => self.json.clone(),
        }
    }

    /// Puts the warnings into the JSON too, where programs look for them.
    pub(crate) fn with_warnings_in_json(mut self) -> Self {
        self.json["warnings"] = self.warnings.clone().into();
        self
    }

    /// Writes the numbers as CSV.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(listing) = &self.listing {
            return listing.write_csv(out);
        }
        match self.numbers.as_ref().or(self.tables.first()) {
            Some(table) => write_csv(out, &table.columns, &table.rows),
            None => Ok(()),
        }
    }

    /// The numbers as CSV.
    pub fn to_csv(&self) -> String {
        let mut bytes = Vec::new();
        self.write_csv(&mut bytes)
            .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&bytes).into_owned()
    }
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
