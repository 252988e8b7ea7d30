//! The spells with which a mage raises his levels: boosts, and communions with their slaves.

use super::tryouts::{Tryout, Tryouts, scripted};
use crate::base::Outcome;
use crate::dominions::armies::battles::script::CIRCLES;
use crate::dominions::armies::reports::best::why_not_simulated;
use crate::report::{MageIndex, NewScript, Side};
use itertools::Itertools;
use wargauge_kernel::morale::full::{Buff, Buffs};

/// More would leave little of a script.
const MOST_IN_AN_OPENING: usize = 3;
/// The most that are tried together.
const MOST_BOOSTS: usize = 8;

/// A spell that raises its caster's levels.
pub(super) struct Boost {
    pub(super) spell: String,
    /// The scripts that make other mages his slaves.
    pub(super) slaves: Vec<NewScript>,
    buffs: Buffs,
}

/// Those among a mage's single spells.
pub(super) fn boosts(tryouts: &Tryouts<'_>, singles: &[Tryout]) -> Outcome<Vec<Boost>> {
    let mut boosts = Vec::new();
    for single in singles {
        let buffs = buffs_on_caster(tryouts, single)?;
        let mage = tryouts.commander(single.mage)?.kernel_mage();
        let slaves = match CIRCLES.iter().find(|(master, _)| buffs.has(*master)) {
            Some(&(_, slave)) => slaves(tryouts, single, slave)?,
            None if mage.boosted(buffs, 0).levels() != mage.levels() => Vec::new(),
            None => continue,
        };
        boosts.push(Boost {
            spell: single.name.clone(),
            slaves,
            buffs,
        });
    }
    boosts.truncate(MOST_BOOSTS);
    Ok(boosts)
}

fn buffs_on_caster(tryouts: &Tryouts<'_>, single: &Tryout) -> Outcome<Buffs> {
    let buffs = tryouts.read_caster(single, |caster| {
        Some(caster.script().first()?.buffs_on_caster())
    })?;
    Ok(buffs.unwrap_or(Buffs::NONE))
}

/// A script for each other mage of the player's who has none, and can cast a spell that gives him this buff.
fn slaves(tryouts: &Tryouts<'_>, master: &Tryout, slave: Buff) -> Outcome<Vec<NewScript>> {
    let of_master = tryouts.card(master.mage, &master.name)?;
    let mut scripts: Vec<NewScript> = Vec::new();
    for mage in tryouts.mages(Side::Own) {
        let commander = tryouts.commander(mage)?;
        if mage == master.mage || !commander.script.is_empty() {
            continue;
        }
        for spell in tryouts.spells_of(commander)? {
            let script = scripted(mage, &[&spell.name]);
            let is_like_the_first = scripts
                .first()
                .is_none_or(|first| first.spells == script.spells);
            if spell.path == of_master.path
                && is_like_the_first
                && commander.knows(spell)
                && let Ok(tryout) = tryouts.with(&[], script.clone())
                && buffs_on_caster(tryouts, &tryout)?.has(slave)
            {
                scripts.push(script);
                break;
            }
        }
    }
    Ok(scripts)
}

/// For each spell that he can cast only after boosts, the script with the fewest of them.
pub(super) fn boosted_spells(
    tryouts: &Tryouts<'_>,
    mage: MageIndex,
    singles: &[Tryout],
    boosts: &[Boost],
) -> Outcome<Vec<Tryout>> {
    let commander = tryouts.commander(mage)?;
    let mut beyond = tryouts.within_reach(mage)?;
    // His slaves may be yet to be scripted.
    if boosts.iter().any(|boost| !boost.slaves.is_empty()) {
        beyond = tryouts.spells_of(commander)?;
    }
    beyond.retain(|spell| {
        why_not_simulated(spell).is_none()
            && !singles.iter().any(|single| single.name == spell.name)
    });
    // This only saves trying what is out of reach, so it may count too many.
    let mut others = 0;
    for other in tryouts
        .mages(Side::Own)
        .into_iter()
        .filter(|&other| other != mage)
    {
        others += tryouts.commander(other)?.troop.count;
    }

    let mut found: Vec<Tryout> = Vec::new();
    for opening in (1..=MOST_IN_AN_OPENING).flat_map(|length| boosts.iter().combinations(length)) {
        let buffs = opening
            .iter()
            .fold(Buffs::NONE, |all, boost| all.and(boost.buffs));
        let is_master = CIRCLES.iter().any(|(master, _)| buffs.has(*master));
        let boosted = commander
            .kernel_mage()
            .boosted(buffs, if is_master { others } else { 0 });
        let slaves = opening
            .iter()
            .flat_map(|boost| boost.slaves.clone())
            .collect_vec();
        let plans = beyond
            .iter()
            .filter(|spell| boosted.lack(&spell.cost()).is_none())
            .map(|spell| {
                let spells = opening
                    .iter()
                    .map(|boost| &boost.spell)
                    .chain([&spell.name]);
                (slaves.clone(), scripted(mage, &spells.collect_vec()))
            });
        found.extend(tryouts.those_castable(plans.collect())?);
        beyond.retain(|spell| {
            !found
                .iter()
                .any(|tryout| tryout.spells().last() == Some(&spell.name))
        });
    }
    Ok(found)
}
