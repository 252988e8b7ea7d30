//! Scenarios of kind `morale`: Wailing Winds and Blood Rain against one commander or squad.

mod compare;
mod curves;
mod grow;
mod replay;
mod scenario;
mod verdict;
mod views;

pub use compare::Variant;
pub use scenario::{Compare, CompareBy, MoraleScenario, SpellName};

use crate::base::Outcome;
use crate::dominions::armies::{self, DominionsView, KeptTables};
use crate::question::{Question, Work, views};
use crate::report::Report;

views! {
    /// The ways to look at fear spells.
    pub enum MoraleView {
        Routed { key: "routed", title: "Routed" },
        Malus { key: "malus", title: "Morale lost" },
        HeatMap { key: "heat-map", title: "Heat map" },
        Rules { key: "rules", title: "Assumptions" },
        Replay { key: "replay", title: "One battle" },
    }
}

impl Question for MoraleScenario {
    type View = MoraleView;
    type Cache = ();

    fn answer(&self, view: MoraleView, _: &(), work: &Work) -> Outcome<Report> {
        let variants = self.variants()?;
        match view {
            MoraleView::Routed => routed(self, &variants, work),
            MoraleView::Malus => {
                Ok(curves::solve(&variants, work, |curves| views::malus(self, curves))?.0)
            }
            MoraleView::HeatMap => Ok(curves::solve(&self.heat_rows(), work, |curves| {
                views::heat_map(self, curves)
            })?
            .0),
            MoraleView::Rules => {
                let mut scenario = self.as_army();
                scenario.precision = self.precision;
                scenario.answer(DominionsView::Rules, &KeptTables::default(), work)
            }
            MoraleView::Replay => replay::report(self, work),
        }
    }
}

fn routed(scenario: &MoraleScenario, variants: &[Variant], work: &Work) -> Outcome<Report> {
    let (mut report, curves) =
        curves::solve(variants, work, |curves| views::routed(scenario, curves))?;
    if scenario.shows_range {
        let first = verdict::ranked(&curves)[0];
        let mut army = first.variant.setting.as_army();
        army.sets[0].name.clone_from(&first.variant.label);
        report.notes[0] = armies::range_of_rules(&army, &first.routs, work)?;
    }
    Ok(report)
}
