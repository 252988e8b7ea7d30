//! Ranks every spell that one mage can cast at the army.

use super::casting::Casting;
use super::checked::CheckedBattle;
use super::obstacle;
use super::odds::Part;
use super::ranking::{Candidate, Ranking, Unranked};
use super::routed;
use super::setup::Setup;
use super::solve::Solver;
use super::trials::Watch;
use crate::base::{Outcome, Problem};
use crate::dominions::mage::{MageSpec, lack_in_words};
use crate::dominions::spell_card::SpellCard;
use crate::question::Work;
use crate::report::Report;
use itertools::Itertools;

const MOST_RANKED: usize = 1000;
const BUILT_IN_ONLY: &str =
    "Only the built-in spells are ranked. Open the game's tables for all of them.";

/// The place of the set whose first mage a view is about.
pub(super) fn set_of_mage(setup: &Setup<'_>) -> Outcome<usize> {
    let place = setup.scenario.set_of_mage();
    place.ok_or_else(|| {
        Problem::new("This view is about a mage, and no set has one. Add a mage first.")
    })
}

pub(super) fn report(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let set = &scenario.sets[set_of_mage(setup)?];
    let mage = &set.mages[0];
    let part = scenario.focused()?.map_or(Part::Army, Part::Group);
    let (spells, unranked) = sorted_out(setup, mage)?;

    let under = |script: Vec<String>| {
        let mut set = set.clone();
        set.mages[0].script = script;
        let mut battle = setup.battle(&set, scenario.kernel_rules())?;
        battle.counts_dead = true;
        Ok::<_, Problem>((battle, set.mages.swap_remove(0)))
    };
    let tried = work.map(&spells, |&spell| {
        let (battle, mage) = under(vec![spell.name.clone()])?;
        let schedule = Casting::new(&mage, setup.book)?.schedule();
        let candidate = Candidate {
            spell,
            casts: schedule
                .iter()
                .take(scenario.round as usize + 1)
                .positions(Option::is_some)
                .collect(),
            reasons: reasons(&battle, spell, part),
        };
        Ok((battle, candidate))
    })?;
    let (mut battles, candidates): (Vec<CheckedBattle>, Vec<Candidate<'_>>) =
        tried.into_iter().unzip();
    // The last battle is without his spell, for what would be lost anyway.
    battles.push(under(Vec::new())?.0);

    let ranking = Ranking {
        mage,
        part,
        round: scenario.round as usize,
        by: scenario.rank_by,
        candidates: &candidates,
        unranked: &unranked,
    };
    let mut report = Solver::new(scenario, work)?
        .report(&battles, Watch::Losses(part), |all| ranking.report(all))?;
    report.method += " Losses are units killed or routed, beyond those lost without his spell.";
    report.method += &routed::assumed(setup);
    if !setup.book.has_tables {
        report.warnings.push(BUILT_IN_ONLY.to_owned());
    }
    Ok(report)
}

/// The spells that his paths, nation and research allow: those that can be ranked, and the rest.
fn sorted_out<'a>(
    setup: &Setup<'a>,
    mage: &MageSpec,
) -> Outcome<(Vec<&'a SpellCard>, Vec<Unranked<'a>>)> {
    let mut ranked = Vec::new();
    let mut unranked = Vec::new();
    for spell in setup.book.those(|spell| mage.knows(spell)) {
        match why_unranked(setup, mage, spell) {
            Some(reason) => unranked.push(Unranked {
                name: &spell.name,
                reason,
            }),
            None => ranked.push(spell),
        }
    }
    if ranked.len() > MOST_RANKED {
        return Err(Problem::new(
            "this mage can cast more than the limit of 1,000 spells",
        ));
    }
    // Those that a player can do something about come first.
    unranked.sort_by_key(|spell| (spell.reason.starts_with("Not simulated"), spell.name));
    Ok((ranked, unranked))
}

fn why_unranked(setup: &Setup<'_>, mage: &MageSpec, spell: &SpellCard) -> Option<String> {
    let caster = mage.kernel_mage();
    if !spell.is_simulated() {
        let what = spell
            .left_out
            .first()
            .map_or("no effect is given", String::as_str);
        return Some(format!("Not simulated: {what}"));
    }
    if let Some(need) = &spell.requires {
        return Some(format!("It needs {need}"));
    }
    if let Some(lack) = caster.lack(&spell.cost()) {
        return Some(format!("It {}", lack_in_words(lack)));
    }
    if !mage.reaches(spell) {
        return Some(format!("It does not reach {} squares", mage.distance));
    }
    let problem = spell
        .sources(setup.scenario.kernel_rules(), &caster)
        .err()?;
    Some(format!("Not simulated: {}", problem.cause))
}

/// What stands in the way of a spell's first effect.
fn reasons(battle: &CheckedBattle, spell: &SpellCard, part: Part) -> Vec<String> {
    let Some(first) = battle
        .sources
        .iter()
        .find(|checked| checked.name == spell.name)
    else {
        return Vec::new();
    };
    let units = obstacle::victims(battle, &[first.source], part);
    let mut reasons = obstacle::obstacles(&first.source, &units, battle.rules);
    reasons.truncate(2);
    if first.on_own_side.is_some() {
        reasons.insert(0, "it strikes his own side too".to_owned());
    }
    reasons
}
