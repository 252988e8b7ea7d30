//! Scenarios of kind `dominions`: a whole army under any sources of fear.

mod army;
mod checked;
mod cost;
mod leadership;
mod needed;
mod odds;
mod replay;
mod routed;
mod scenario;
mod solve;
mod source;
mod starting_morale;
mod switches;
mod workload;

pub use army::{Army, SquadSpec};
pub use scenario::DominionsScenario;
pub use source::{Effect, SOURCES, SourceSet, SourceSpec};
pub use starting_morale::StartingMorale;
pub use switches::SWITCHES;

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::Report;

views! {
    /// The ways to look at an army under fear.
    pub enum DominionsView {
        Routed { key: "routed", title: "Routed" },
        Squads { key: "squads", title: "By squad" },
        Morale { key: "morale", title: "Morale" },
        Needed { key: "needed", title: "What do I need?" },
        Cost { key: "cost", title: "Cost to caster" },
        Replay { key: "replay", title: "One battle" },
    }
}

impl Question for DominionsScenario {
    type View = DominionsView;
    type Cache = ();

    fn answer(&self, view: DominionsView, _: &(), work: &Work) -> Outcome<Report> {
        let battles = checked::battles(self)?;
        let mut report = match view {
            DominionsView::Routed => routed::by_round(self, &battles, work)?,
            DominionsView::Squads => routed::by_squad(self, &battles, work)?,
            DominionsView::Morale => starting_morale::report(self, &battles[0])?,
            DominionsView::Needed => needed::report(self, &battles[self.chosen_set()?], work)?,
            DominionsView::Cost => cost::report(self, work)?,
            DominionsView::Replay => replay::report(self, &battles[self.chosen_set()?], work)?,
        };
        report.warnings.extend(leadership::warnings(&battles[0])?);
        Ok(report)
    }
}
