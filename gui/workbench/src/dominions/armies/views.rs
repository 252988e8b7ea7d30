//! The views of a Dominions scenario, and which of them apply to it.

use super::spec::scenario::DominionsScenario;
use crate::base::{Outcome, Problem, names};
use crate::question::{Views, views};

views! {
    /// The ways to look at an army under spells, or at a battle.
    pub enum DominionsView {
        Routed { key: "routed", title: "When do they break?" },
        Malus { key: "malus", title: "Morale lost" },
        HeatMap { key: "heat-map", title: "What morale holds?" },
        Best { key: "best", title: "Best spell" },
        Script { key: "script", title: "Best script" },
        Research { key: "research", title: "What should I research?" },
        Counter { key: "counter", title: "What beats me?" },
        Mages { key: "mages", title: "How many mages?" },
        Overview { key: "overview", title: "Overview" },
        Squads { key: "squads", title: "By squad" },
        Hit { key: "hit", title: "One hit" },
        Morale { key: "morale", title: "Morale" },
        Needed { key: "needed", title: "What do I need?" },
        Cost { key: "cost", title: "Cost to caster" },
        Outcome { key: "outcome", title: "Who wins?" },
        Watch { key: "watch", title: "Watch it" },
        Size { key: "size", title: "How many do I need?" },
        Blow { key: "blow", title: "One blow" },
        Rules { key: "rules", title: "Assumptions" },
        Replay { key: "replay", title: "One battle" },
    }
}

/// The views of a simple scenario, the default one first.
pub(crate) const SIMPLE_VIEWS: [DominionsView; 5] = [
    DominionsView::Routed,
    DominionsView::Malus,
    DominionsView::HeatMap,
    DominionsView::Rules,
    DominionsView::Replay,
];

/// The same for an army that stands under spells.
const STANDING_VIEWS: [DominionsView; 11] = [
    DominionsView::Routed,
    DominionsView::Best,
    DominionsView::Mages,
    DominionsView::Overview,
    DominionsView::Squads,
    DominionsView::Hit,
    DominionsView::Morale,
    DominionsView::Needed,
    DominionsView::Cost,
    DominionsView::Rules,
    DominionsView::Replay,
];

/// The same for two armies that fight.
const FIGHTING_VIEWS: [DominionsView; 9] = [
    DominionsView::Outcome,
    DominionsView::Watch,
    DominionsView::Best,
    DominionsView::Script,
    DominionsView::Research,
    DominionsView::Counter,
    DominionsView::Size,
    DominionsView::Blow,
    DominionsView::Rules,
];

/// The same where only commanders fight, so that there is no squad to find a size for.
const DUEL_VIEWS: [DominionsView; 8] = [
    DominionsView::Outcome,
    DominionsView::Watch,
    DominionsView::Best,
    DominionsView::Script,
    DominionsView::Research,
    DominionsView::Counter,
    DominionsView::Blow,
    DominionsView::Rules,
];

impl DominionsScenario {
    /// The views that apply to it, the default one first.
    pub fn views(&self) -> &'static [DominionsView] {
        let mut armies = self.caster.iter().chain([&self.army]);
        match self.simple {
            Some(_) => &SIMPLE_VIEWS,
            None if self.fight && armies.all(|army| army.squads.is_empty()) => &DUEL_VIEWS,
            None if self.fight => &FIGHTING_VIEWS,
            None => &STANDING_VIEWS,
        }
    }

    /// Says why a view does not apply, and which do.
    pub(super) fn refuse<T>(&self, view: DominionsView) -> Outcome<T> {
        let needs = if view == DominionsView::Best {
            "is about a mage, and needs kind = \"dominions\""
        } else if FIGHTING_VIEWS.contains(&view) {
            "is about a battle, and needs fight = true"
        } else if STANDING_VIEWS.contains(&view) {
            "is about an army that stands under spells, and needs fight = false"
        } else {
            "is only for kind = \"morale\""
        };
        let keys: Vec<String> = (self.views().iter())
            .map(|view| view.key().to_owned())
            .collect();
        let cause = format!(
            "\"{}\" {needs}; this scenario has {}",
            view.key(),
            names::listed(&keys)
        );
        Err(Problem::at("view", cause))
    }
}
