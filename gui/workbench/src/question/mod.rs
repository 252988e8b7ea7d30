//! What a kind of scenario must offer: views, checks and a run.

pub(crate) mod budget;
pub(crate) mod points;
pub(crate) mod schema;
mod views;

pub use views::Views;
pub(crate) use views::views;

use crate::base::{self, Monitor, Outcome};
use crate::report::{Caption, Report};
use std::path::PathBuf;

/// The link between a running scenario and whoever waits for its report.
pub type Work = Monitor<Report>;

/// Work on a background thread, which may send rough reports before its result.
pub type Job<T = Report> = base::Job<T, Report>;

/// What every kind of scenario can do.
pub trait Question {
    /// The ways to look at it. Only the chosen one is computed.
    type View: Views;

    /// What it keeps from one run to the next to save time, or `()`. It never changes an answer.
    type Cache: Default;

    /// The views that apply to it, the default one first.
    fn views(&self) -> &'static [Self::View] {
        Self::View::ALL
    }

    /// Checks the scenario and computes one view of it.
    fn answer(&self, view: Self::View, cache: &Self::Cache, work: &Work) -> Outcome<Report>;

    /// Says what a view that has been computed is about, for pictures and summaries.
    fn caption(&self, view: Self::View, report: &Report) -> Caption;

    /// The files and folders that it refers to.
    fn paths(&mut self) -> Vec<&mut PathBuf> {
        Vec::new()
    }
}

/// For `skip_serializing_if`: saved files leave out what is at its default.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
