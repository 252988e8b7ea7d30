//! The limits on a scenario's lists, which are checked before any work is done on them.

use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::blessings;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::commander::Commander;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Field;
use wargauge_kernel::morale::full::{Battle, Blessing, Squad};

pub(crate) const MOST_SETS: usize = 8;
const MOST_MAGES: usize = 20;
const MOST_CHANGES: usize = 50;
const MOST_BLESSINGS: usize = 60;
const MOST_OWN_ITEMS: usize = 500;
/// One source is kept free, so that the view of counters can add a prayer.
pub(super) const MOST_SOURCES: usize = Battle::MAX_SOURCES - 1;

pub(super) fn check_lists(scenario: &DominionsScenario) -> Outcome<()> {
    counted("items", &scenario.items, 0..=MOST_OWN_ITEMS)?;
    counted("sets", &scenario.sets, 0..=MOST_SETS)?;
    each("sets", &scenario.sets, |set| {
        counted("sources", &set.sources, 0..=MOST_SOURCES)?;
        counted("changes", &set.changes, 0..=MOST_CHANGES)?;
        check_blessing(set.blessing.as_deref().unwrap_or_default(), scenario.rules)?;
        counted("mages", &set.mages, 0..=MOST_MAGES)
    })?;
    // In a fight, the mages of the sets may be all of the player's army.
    let mut sets = scenario.sets.iter();
    let has_mages = scenario.fight && sets.len() > 0 && sets.all(|set| !set.mages.is_empty());
    let armies = [
        ("army", Some(&scenario.army), false),
        ("caster", scenario.caster.as_ref(), has_mages),
    ];
    for (key, army, may_be_empty) in armies {
        let Some(army) = army else {
            continue;
        };
        if army.commanders.is_empty() && army.squads.is_empty() && !may_be_empty {
            return Err(Problem::at(key, "is empty: add a squad or a commander"));
        }
        check_army(army).map_err(|problem| problem.inside(key))?;
        check_blessing(&army.blessing, scenario.rules).map_err(|problem| problem.inside(key))?;
    }
    Ok(())
}

fn check_blessing(blessing: &[Blessing], game: Game) -> Outcome<()> {
    counted("blessing", blessing, 0..=MOST_BLESSINGS)?;
    if game == Game::Dom5 && !blessing.is_empty() {
        return Err(Problem::at(
            "blessing",
            "only those of Dominions 6 are known",
        ));
    }
    for (index, &effect) in blessing.iter().enumerate() {
        if !effect.repeats() && blessing[..index].contains(&effect) {
            let cause = format!("{} can be taken only once", blessings::name(effect));
            return Err(Problem::at(format!("blessing[{index}]"), cause));
        }
    }
    Ok(())
}

/// Refuses an army that is too large for a field, with the mages who join it.
pub(super) fn check_on_field(army: &Army, mages: &[Commander]) -> Outcome<()> {
    let joining: usize = mages.iter().map(copies).sum();
    let with_mages = if joining > 0 {
        " with the set's mages"
    } else {
        ""
    };
    let counts = [
        (army.units() as usize, Field::MAX_UNITS, "units"),
        (groups(army), Battle::MAX_SQUADS, "squads and commanders"),
    ];
    for (own, most, what) in counts {
        let count = own.saturating_add(joining);
        if count > most {
            return Err(Problem::new(format!(
                "has {count} {what}{with_mages}, and the limit in a fight is {most} a side"
            )));
        }
    }
    Ok(())
}

/// A count beyond its own limit is refused at its place, later.
fn copies(commander: &Commander) -> usize {
    match commander.troop.count {
        count @ 1..=Commander::MAX_COUNT => count as usize,
        _ => 1,
    }
}

fn groups(army: &Army) -> usize {
    army.commanders.iter().map(copies).sum::<usize>() + army.squads.len()
}

pub(super) fn check_army(army: &Army) -> Outcome<()> {
    if groups(army) > Battle::MAX_SQUADS {
        return Err(Problem::new(format!(
            "has more than the limit of {} squads and commanders",
            Battle::MAX_SQUADS
        )));
    }
    each("squads", &army.squads, |squad| {
        counted("units", &squad.units, 1..=Squad::MAX_KINDS)
    })?;
    Ok(())
}
