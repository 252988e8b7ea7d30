//! Scenarios of kind `blessings`: the World Eaters' roll for Blessings of Khorne.

mod advice;
mod odds;
mod scenario;

pub use scenario::{BlessingName, BlessingsScenario};

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::Report;

views! {
    /// The ways to look at blessings.
    pub enum BlessingsView {
        Odds { key: "odds", title: "Odds" },
    }
}

impl Question for BlessingsScenario {
    type View = BlessingsView;
    type Cache = ();

    fn answer(&self, _: BlessingsView, _: &(), work: &Work) -> Outcome<Report> {
        odds::report(self, work)
    }
}
