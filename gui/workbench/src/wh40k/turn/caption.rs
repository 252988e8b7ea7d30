//! What a turn's result is about.

use super::TurnView;
use super::scenario::{Goal, TurnPhase, TurnScenario};
use crate::report::{Caption, format};
use crate::wh40k::units::{Catalogue, UnitCard, captions};
use itertools::Itertools;

pub(super) fn of(scenario: &TurnScenario, view: TurnView) -> Caption {
    let subject = format!(
        "{} against {}",
        side(&scenario.attackers, "attacker"),
        side(&scenario.targets, "target")
    );
    let mut caption = captions::of_edition(subject, scenario.edition);
    caption.needs_table = view == TurnView::Plan;
    caption.add(match scenario.phase {
        Some(TurnPhase::Shooting) => "Shooting",
        Some(TurnPhase::Melee) => "Melee",
        Some(TurnPhase::Both) => "Shooting, and then melee",
        None => "",
    });
    captions::add_situation(&mut caption, &scenario.situation);
    if view == TurnView::Plan {
        caption.add(match scenario.goal {
            Goal::Wounds => "Goal: the most points' worth of wounds",
            Goal::Units => "Goal: the most points of units destroyed",
        });
        caption.list("Must die", &scenario.must_die);
    }
    if scenario.command_points > 0 {
        caption.add(format!("{} CP to spend", scenario.command_points));
    }
    if scenario.split {
        caption.add("Units may split their guns");
    }
    let units = scenario.attackers.iter().chain(&scenario.targets);
    let switched = units
        .flat_map(UnitCard::members)
        .flat_map(|unit| &unit.active);
    let mark = Some(&scenario.mark).filter(|mark| !mark.is_empty());
    caption.list("Switched on", switched.chain(mark).unique());
    caption.list(
        "Has attacked",
        scenario.done.iter().chain(&scenario.fought).unique(),
    );
    caption
}

/// The army that most of the units are of, or else their number.
fn side(units: &[UnitCard], noun: &str) -> String {
    let armies = units.iter().map(|unit| Catalogue::army_in(&unit.catalogue));
    let counts = armies.filter(|army| !army.is_empty()).counts();
    match counts.iter().find(|&(_, count)| 2 * count > units.len()) {
        Some((army, _)) => format!("{army} ({})", format::plural(units.len(), "unit")),
        None => format::plural(units.len(), noun),
    }
}
