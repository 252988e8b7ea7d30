//! Which of a scenario's views are offered, and in what order.

use wargauge_workbench::dominions::Commander;
use wargauge_workbench::dominions::armies::{DominionsScenario, DominionsView};

/// The views that get a tab if they apply, from the question that is asked most. The rest follow.
const MOST_ASKED: [DominionsView; 10] = [
    DominionsView::Routed,
    DominionsView::Outcome,
    DominionsView::Watch,
    DominionsView::Best,
    DominionsView::Script,
    DominionsView::Research,
    DominionsView::Counter,
    DominionsView::HeatMap,
    DominionsView::Mages,
    DominionsView::Needed,
];

/// `chosen` is among them even if it has nothing to show, so that it can say why.
pub(crate) fn offered_views(
    scenario: &DominionsScenario,
    chosen: DominionsView,
) -> Vec<DominionsView> {
    let mut views = scenario.views().to_vec();
    views.retain(|&view| view == chosen || applies(view, scenario));
    views.sort_by_key(|view| {
        let place = MOST_ASKED.iter().position(|asked| asked == view);
        place.unwrap_or(MOST_ASKED.len())
    });
    views
}

fn applies(view: DominionsView, scenario: &DominionsScenario) -> bool {
    match view {
        DominionsView::Script | DominionsView::Research => !scenario.mage_names().is_empty(),
        DominionsView::Mages => scenario.set_of_mage().is_some(),
        DominionsView::Counter => scenario.army.commanders.iter().any(Commander::has_magic),
        DominionsView::Squads => scenario.army.names().len() > 1,
        DominionsView::Hit => scenario.has_casters() || has_damage(scenario),
        // With no mage, it offers to pick one.
        DominionsView::Best => true,
        DominionsView::Routed
        | DominionsView::Malus
        | DominionsView::HeatMap
        | DominionsView::Overview
        | DominionsView::Morale
        | DominionsView::Needed
        | DominionsView::Cost
        | DominionsView::Outcome
        | DominionsView::Watch
        | DominionsView::Size
        | DominionsView::Blow
        | DominionsView::Rules
        | DominionsView::Replay => true,
    }
}

/// Whether a source that has no caster does damage.
fn has_damage(scenario: &DominionsScenario) -> bool {
    let rules = scenario.kernel_rules();
    let mut sources = scenario.sets.iter().flat_map(|set| &set.sources);
    sources.any(|source| source.base(rules).is_ok_and(|base| base.damage().is_some()))
}
