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
use crate::dominions::game::game_title;
use crate::question::{Question, Work, views};
use crate::report::{Caption, Report, format};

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

    fn caption(&self, view: MoraleView, _: &Report) -> Caption {
        let subject = format!("{} against a {}", self.spells_title(), self.troops_title());
        let game = format!("{}, by {}", game_title(self.rules), self.model().phrase());
        let mut caption = Caption::new(subject, game);
        if view != MoraleView::HeatMap {
            caption.add(format!("Morale {}", self.morale));
        }
        if self.squad_size > 1 {
            caption.add(format!("{} to a square", self.per_square));
        }
        let hit_rate = self
            .hit_rate
            .map(|rate| format!("hit rate {}", format::percent(rate)));
        let cap = self.malus_cap.map(|cap| format!("malus cap {cap}"));
        caption.list("Not the game's own", hit_rate.into_iter().chain(cap));
        let has_curves = matches!(view, MoraleView::Routed | MoraleView::Malus);
        if has_curves && (self.compare.is_some() || !self.pinned.is_empty()) {
            caption.add("Each curve differs from this as its name says");
        }
        caption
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
