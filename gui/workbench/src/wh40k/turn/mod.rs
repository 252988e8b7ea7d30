//! Scenarios of kind `turn`: who should attack what, and how much it takes to be sure.

mod candidates;
mod caption;
mod editing;
mod forces;
mod later_marks;
mod once_only;
mod scenario;
mod stages;
mod step;
mod tables;
mod tabulation;
mod views;

pub use scenario::{Gap, Goal, RuleOnTarget, TurnPhase, TurnScenario};
pub use step::{Defence, Precision, Rolled, Step};

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::{Caption, Report};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::data::LibraryCache;
use crate::wh40k::units;
use forces::{Cards, Forces};
use std::path::PathBuf;
use views::{chain, commit, loadouts, plan, swaps};

views! {
    /// The ways to look at a turn.
    pub enum TurnView {
        Plan { key: "plan", title: "Plan" },
        Chain { key: "chain", title: "One target" },
        Commit { key: "commit", title: "Enough to kill" },
        Loadouts { key: "loadouts", title: "Loadouts" },
        Swaps { key: "swaps", title: "Swaps" },
    }
}

impl Question for TurnScenario {
    type View = TurnView;
    type Cache = LibraryCache;

    fn answer(&self, view: TurnView, cache: &LibraryCache, work: &Work) -> Outcome<Report> {
        self.check()?;
        let edition = units::edition(self.edition)?;
        let cards = Cards::of(self);
        let attackers = Outfitted::all(&cards.attackers, edition);
        let targets = Outfitted::all(&cards.targets, edition);
        let forces = Forces::new(self, &cards, &attackers, &targets)?;
        let library = || cache.get(&self.catalogues, work);
        let mut report = match view {
            TurnView::Plan => plan::report(&forces, work),
            TurnView::Chain => chain::report(&forces, work),
            TurnView::Commit => commit::report(&forces, work),
            TurnView::Loadouts => loadouts::report(&forces, library()?.as_deref(), work),
            TurnView::Swaps => swaps::report(&forces, library()?.as_deref(), work),
        }?;
        report.notes.extend(forces.notes());
        report.warnings.extend(forces.warnings());
        report.warnings.extend(units::left_out(
            &forces.checked_attackers,
            &forces.checked_targets,
        ));
        Ok(report)
    }

    fn paths(&mut self) -> Vec<&mut PathBuf> {
        self.catalogues.iter_mut().collect()
    }

    fn caption(&self, view: TurnView, _: &Report) -> Caption {
        caption::of(self, view)
    }
}
