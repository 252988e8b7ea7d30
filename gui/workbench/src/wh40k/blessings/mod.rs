//! Scenarios of kind `blessings`: the World Eaters' roll for Blessings of Khorne.

mod advice;
mod odds;
mod scenario;

pub use scenario::{BlessingName, BlessingsScenario};

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::{Caption, Report};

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

    fn caption(&self, _: BlessingsView, _: &Report) -> Caption {
        let mut caption = Caption::new("Blessings of Khorne", "Warhammer 40,000");
        caption.add(format!(
            "Dice: {}, of which {} may be re-rolled",
            self.dice, self.rerolls
        ));
        caption.list(
            "Wanted, in order",
            self.prefer.iter().map(|name| name.title()),
        );
        caption.list("Rolled", Some(&self.roll).filter(|roll| !roll.is_empty()));
        caption
    }
}
