//! Ranks every spell that one mage can cast at the army.

use super::obstacle;
use super::ranking::{Candidate, Ranking, Unranked};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::script::Script;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::solving::odds::Part;
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::scenario::RankBy;
use crate::dominions::armies::spec::set::SourceSet;
use crate::dominions::commander::{Commander, lack_in_words};
use crate::dominions::spell_card::SpellCard;
use crate::question::Work;
use crate::report::{self, Cell, Report, Table};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::morale::Game;

pub(crate) const MOST_RANKED: usize = 1000;

#[derive(Serialize)]
struct NoMageResult {
    mage: Option<String>,
}

/// What a view about a mage shows while there is none: the spells that one could be given.
pub(crate) fn without_a_mage(setup: &Setup<'_>) -> Report {
    let spells = setup.book.those(SpellCard::is_simulated);
    let rows = spells
        .iter()
        .map(|spell| vec![Cell::text(&spell.name), Cell::Text(spell.requirements())]);
    let which = if setup.book.has_tables {
        "simulated"
    } else {
        "built-in"
    };
    Report {
        headline: "No mage".to_owned(),
        verdict: format!(
            "No set has a mage yet. Add one, to see which of these {} {which} spells he should cast.",
            spells.len()
        ),
        tables: vec![Table::new("", ["Spell", "Needs"], rows)],
        json: report::to_json(&NoMageResult { mage: None }),
        ..Report::default()
    }
}

/// The first mage of a set, with each of his spells in turn as his whole script.
struct Tryout<'a> {
    part: Part,
    candidates: Vec<Candidate<'a>>,
    unranked: Vec<Unranked<'a>>,
    /// One for each candidate, and a last one without his spell, for what would be lost anyway.
    battles: Vec<CheckedBattle>,
}

impl<'a> Tryout<'a> {
    fn new(setup: &Setup<'a>, set: &SourceSet, work: &Work) -> Outcome<Self> {
        let scenario = setup.scenario;
        let part = scenario.focused()?.map_or(Part::Army, Part::Group);
        let (spells, unranked) = sorted_out(setup, &set.mages[0])?;
        let under = |script: Vec<String>| {
            let mut set = set.clone();
            set.mages[0].script = script;
            let mut battle = setup.battle(&set, scenario.kernel_rules())?;
            battle.counts_dead = true;
            Ok::<_, Problem>((battle, set.mages.swap_remove(0)))
        };
        let tried = work.map(&spells, |&spell| {
            let (battle, mage) = under(vec![spell.name.clone()])?;
            let schedule = Script::new(&mage, setup.book)?.schedule();
            let rounds = schedule.iter().take(scenario.round as usize + 1);
            let candidate = Candidate {
                spell,
                casts: rounds.positions(Option::is_some).collect(),
                reasons: reasons(&battle, spell, part),
            };
            Ok((battle, candidate))
        })?;
        let (mut battles, candidates): (Vec<_>, Vec<_>) = tried.into_iter().unzip();
        battles.push(under(Vec::new())?.0);
        Ok(Self {
            part,
            candidates,
            unranked,
            battles,
        })
    }

    fn ranking<'r>(&'r self, setup: &Setup<'_>, set: &'r SourceSet) -> Ranking<'r> {
        Ranking {
            mage: &set.mages[0],
            part: self.part,
            round: setup.scenario.round as usize,
            by: setup.scenario.rank_by,
            candidates: &self.candidates,
            unranked: &self.unranked,
        }
    }
}

/// Ranks the spells of the first mage of a set.
pub(crate) fn report(setup: &Setup<'_>, set: &SourceSet, work: &Work) -> Outcome<Report> {
    let scenario = setup.scenario;
    let tryout = Tryout::new(setup, set, work)?;
    let ranking = tryout.ranking(setup, set);
    let watch = Watch::Losses(tryout.part);
    let mut report =
        Solver::new(scenario, work)?.report(&tryout.battles, watch, |all| ranking.report(all))?;
    report.method += " Losses and their ± are units killed or routed, beyond those lost without his spell. A tie goes to the sooner, and then to the cheaper.";
    if !setup.book.has_tables {
        let advice = match scenario.rules {
            Game::Dom6 => " Download the game's data for all of them.",
            // The download of Dominions 5 has only its units.
            Game::Dom5 => "",
        };
        report
            .warnings
            .push(format!("Only the built-in spells are ranked.{advice}"));
    }
    Ok(report)
}

/// The spell with which the first mage of a set causes the most losses, if he has any.
pub(crate) fn deadliest(
    setup: &Setup<'_>,
    set: &SourceSet,
    work: &Work,
) -> Outcome<Option<String>> {
    let tryout = Tryout::new(setup, set, work)?;
    let solver = Solver::new(setup.scenario, work)?;
    let solved = solver.measure(&tryout.battles, Watch::Losses(tryout.part), |all| {
        Ranking {
            by: RankBy::Losses,
            ..tryout.ranking(setup, set)
        }
        .first(all)
    })?;
    Ok(solved.value)
}

/// The spells that his paths, nation and research allow: those that can be ranked, and the rest.
fn sorted_out<'a>(
    setup: &Setup<'a>,
    mage: &Commander,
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
        return Err(too_many_spells());
    }
    Unranked::sort(&mut unranked);
    Ok((ranked, unranked))
}

pub(crate) fn too_many_spells() -> Problem {
    Problem::new("this mage can cast more than the limit of 1,000 spells")
}

/// Why a spell is ranked for nobody.
pub(crate) fn why_not_simulated(spell: &SpellCard) -> Option<String> {
    if !spell.is_simulated() {
        let what = spell
            .left_out
            .first()
            .map_or("no effect is given", String::as_str);
        return Some(format!("Not simulated: {what}"));
    }
    spell
        .requires
        .as_ref()
        .map(|need| format!("It needs {need}"))
}

fn why_unranked(setup: &Setup<'_>, mage: &Commander, spell: &SpellCard) -> Option<String> {
    let caster = mage.kernel_mage();
    if let Some(reason) = why_not_simulated(spell) {
        return Some(reason);
    }
    if let Some(lack) = caster.lack(&spell.cost()) {
        return Some(format!("It {}", lack_in_words(lack)));
    }
    if spell.range == Some(0) {
        return Some("It is cast on himself, so it is ranked only in a fight".to_owned());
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
