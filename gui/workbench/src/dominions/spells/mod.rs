//! Scenarios of kind `morale`: Dominions fear spells.

mod compare;
mod curves;
mod replay;
mod scenario;
mod verdict;
mod views;

pub use compare::Variant;
pub use scenario::{Compare, CompareBy, MoraleScenario, SpellName};

use crate::base::Outcome;
use crate::question::{Question, Work, views};
use crate::report::Report;

views! {
    /// The ways to look at fear spells.
    pub enum MoraleView {
        Routed { key: "routed", title: "Routed" },
        Malus { key: "malus", title: "Morale lost" },
        HeatMap { key: "heat-map", title: "Heat map" },
        Replay { key: "replay", title: "One battle" },
    }
}

impl Question for MoraleScenario {
    type View = MoraleView;
    type Cache = ();

    fn answer(&self, view: MoraleView, _: &(), work: &Work) -> Outcome<Report> {
        let variants = self.variants()?;
        match view {
            MoraleView::Routed => {
                curves::solve(&variants, work, |curves| views::routed(self, curves))
            }
            MoraleView::Malus => {
                curves::solve(&variants, work, |curves| views::malus(self, curves))
            }
            MoraleView::HeatMap => curves::solve(&self.heat_rows(), work, |curves| {
                views::heat_map(self, curves)
            }),
            MoraleView::Replay => replay::report(self, work),
        }
    }
}
