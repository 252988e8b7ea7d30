//! The limits on a scenario's lists, which are checked before any work is done on them.

use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::spec::army::Army;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::commander::Commander;
use wargauge_kernel::morale::full::{Battle, Squad};

const MOST_SETS: usize = 8;
const MOST_MAGES: usize = 20;
const MOST_OWN_ITEMS: usize = 500;
/// One source is kept free, so that the view of counters can add a prayer.
pub(super) const MOST_SOURCES: usize = Battle::MAX_SOURCES - 1;

pub(super) fn check_lists(scenario: &DominionsScenario) -> Outcome<()> {
    counted("items", &scenario.items, 0..=MOST_OWN_ITEMS)?;
    counted("sets", &scenario.sets, 0..=MOST_SETS)?;
    each("sets", &scenario.sets, |set| {
        counted("sources", &set.sources, 0..=MOST_SOURCES)?;
        counted("mages", &set.mages, 0..=MOST_MAGES)
    })?;
    check_army(&scenario.army).map_err(|problem| problem.inside("army"))?;
    let own = scenario.caster.as_ref().map_or(Ok(()), check_army);
    own.map_err(|problem| problem.inside("caster"))
}

pub(super) fn check_army(army: &Army) -> Outcome<()> {
    // A count beyond its own limit is refused at its place, further on.
    let copies = |commander: &Commander| match commander.troop.count {
        count @ 1..=Commander::MAX_COUNT => count as usize,
        _ => 1,
    };
    let count = army.commanders.iter().map(copies).sum::<usize>() + army.squads.len();
    if count == 0 {
        return Err(Problem::new("is empty: add a squad or a commander"));
    }
    if count > Battle::MAX_SQUADS {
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
