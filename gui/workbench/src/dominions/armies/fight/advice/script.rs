//! "Best script": starts from the best spell, with any boosts that it needs, and improves it a step at a time.

use super::board::{Board, Wording};
use super::openings::{self, Boost};
use super::tryouts::{Tryout, Tryouts, scripted};
use crate::base::Outcome;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::fight::racing::{Entrant, Judge, PLACES, Standings};
use crate::dominions::armies::reports::ranking::who;
use crate::question::Work;
use crate::report::{NewScript, Report, Side};
use itertools::Itertools;
use wargauge_kernel::morale::full::Mage;

/// The shares of the usual work: for single spells, for each step, and for the scripts that the steps have found.
const FIRST_SHARE: f64 = 0.5;
const STEP_SHARE: f64 = 0.25;
const LAST_SHARE: f64 = 0.4;
const MOST_STEPS: usize = Mage::MAX_SCRIPT - 1;
/// Scripts are made of so many of the best spells, and as many of the best that would rather open one.
const INGREDIENTS: usize = 4;
/// A change is kept if it leads by this many standard errors.
const LEAD: f64 = 1.0;
const MOST_ROWS: usize = 12;
const NOTE: &str = "The search starts from the best spell and tries one change at a time, so a better script may exist.";

pub(in super::super) fn best_script(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let tryouts = Tryouts::new(setup, work)?;
    let Some(mage) = setup.scenario.advised_mage()? else {
        return Ok(tryouts.without_a_mage("scripts"));
    };
    let who = who(tryouts.commander(mage)?);
    let (mut spells, _) = tryouts.single_spells(mage)?;
    if spells.is_empty() {
        return Ok(tryouts.without_a_spell(&who, "scripts"));
    }
    let boosts = openings::boosts(&tryouts, &spells)?;
    spells.extend(openings::boosted_spells(&tryouts, mage, &spells, &boosts)?);

    let racer = tryouts.racer(
        Side::Own,
        FIRST_SHARE + MOST_STEPS as f64 * STEP_SHARE + LAST_SHARE,
    )?;
    let holding = tryouts.holding(mage)?.field;
    let present = |scripts: &[Tryout], standings: &Standings| {
        let wording = Wording {
            heading: "Script",
            key: "scripts",
            who: who.clone(),
            otherwise: "if he holds",
        };
        let is_shown = |&place: &usize| {
            place < MOST_ROWS || scripts[standings.order[place]].scripts.is_empty()
        };
        let places = (0..scripts.len()).filter(is_shown).collect();
        let mut report =
            Board::new(&tryouts, scripts, standings, places, racer.judge, wording)?.report();
        report.notes.push(NOTE.to_owned());
        Ok(report)
    };
    let race = |scripts: &[Tryout], entrants: &[Entrant<'_>], share: f64| {
        racer.race(entrants, &holding, share, |rough| {
            work.draft(|| present(scripts, rough))
        })
    };

    let standings = race(
        &spells,
        &spells.iter().map(Tryout::entrant).collect_vec(),
        FIRST_SHARE,
    )?;
    let ranked = standings
        .order
        .iter()
        .map(|&index| &spells[index])
        .collect_vec();
    let ingredients = ingredients(&tryouts, &ranked, &boosts)?;
    let mut found = ranked
        .iter()
        .take(PLACES)
        .map(|&spell| spell.clone())
        .collect_vec();
    let mut best = ranked[0].clone();
    for _ in 0..MOST_STEPS {
        let mut scripts = vec![best.clone()];
        scripts.extend(tryouts.those_castable(changes(&best, &ingredients, &boosts))?);
        let standings = race(&scripts, &keeping_the_first(&scripts), STEP_SHARE)?;
        found.extend(
            standings
                .order
                .iter()
                .take(PLACES)
                .map(|&index| scripts[index].clone()),
        );
        let first = standings.order[0];
        if racer
            .judge
            .lead(&standings.records[first], &standings.records[0], LEAD)
            .is_none()
        {
            break;
        }
        best = scripts.swap_remove(first);
    }

    let mut scripts = vec![tryouts.as_now(mage)];
    let present_script = &tryouts.commander(mage)?.script;
    let is_new =
        |script: &Tryout| script.spells() != present_script || !script.of_others().is_empty();
    let found = found
        .into_iter()
        .filter(is_new)
        .unique_by(|script| script.name.clone());
    scripts.extend(found.sorted_by_key(|script| script.spells().len()));
    let entrants = keeping_the_first(&scripts);
    let mut standings = race(&scripts, &entrants, LAST_SHARE)?;
    put_the_shortest_first(&mut standings, &scripts, racer.judge);
    racer.confirm(&mut standings, &entrants, &holding)?;
    present(&scripts, &standings)
}

/// A spell that adds nothing can put a script first by luck, so the shortest that does as well takes its place.
fn put_the_shortest_first(standings: &mut Standings, scripts: &[Tryout], judge: Judge) {
    let first = &standings.records[standings.order[0]];
    let does_as_well = |&place: &usize| {
        let record = &standings.records[standings.order[place]];
        record.len() == first.len() && judge.lead(first, record, LEAD).is_none()
    };
    let places = (0..scripts.len()).filter(does_as_well);
    let shortest = places.min_by_key(|&place| scripts[standings.order[place]].spells().len());
    standings.order[..=shortest.unwrap_or(0)].rotate_right(1);
}

/// Entrants of whom the first stays in to the end, since the others are to be compared with it.
fn keeping_the_first(scripts: &[Tryout]) -> Vec<Entrant<'_>> {
    let entrants = scripts.iter().enumerate();
    entrants
        .map(|(index, script)| Entrant {
            class: (index == 0).then_some(0),
            ..script.entrant()
        })
        .collect()
}

/// The best spells, each after the boosts that it needs. Buffs, summons and whatever takes gems have places of their own, since they add to an attack.
fn ingredients<'t>(
    tryouts: &Tryouts<'_>,
    ranked: &[&'t Tryout],
    boosts: &[Boost],
) -> Outcome<Vec<&'t Tryout>> {
    let (mut attacks, mut aids) = (Vec::new(), Vec::new());
    for &spell in ranked
        .iter()
        .filter(|spell| !boosts.iter().any(|boost| boost.spell == spell.name))
    {
        let is_aid = tryouts.read_caster(spell, |caster| {
            let casting = caster.script().last()?;
            let first = casting.parts().first()?;
            Some(
                first.is_for_friends()
                    || first.squares().is_none()
                    || caster.mage().gems_for(&casting.cost()) > 0,
            )
        })?;
        let kind = if is_aid == Some(true) {
            &mut aids
        } else {
            &mut attacks
        };
        kind.push(spell);
    }
    attacks.truncate(INGREDIENTS);
    aids.truncate(INGREDIENTS);
    Ok([attacks, aids].concat())
}

/// Every script that is one change away, the shortest first, each after the scripts of its slaves.
fn changes(
    best: &Tryout,
    ingredients: &[&Tryout],
    boosts: &[Boost],
) -> Vec<(Vec<NewScript>, NewScript)> {
    let script = best.spells();
    let mut changed: Vec<Vec<String>> = Vec::new();
    for step in 0..script.len() {
        changed.push([&script[..step], &script[step + 1..]].concat());
    }
    for boost in boosts.iter().filter(|boost| !script.contains(&boost.spell)) {
        changed.push([std::slice::from_ref(&boost.spell), script].concat());
    }
    for ingredient in ingredients {
        let (opening, spell) = ingredient.spells().split_at(ingredient.spells().len() - 1);
        let opening = opening
            .iter()
            .filter(|boost| !script.contains(boost))
            .cloned()
            .collect_vec();
        for step in 0..=script.len() {
            changed.push([&opening, &script[..step], spell, &script[step..]].concat());
            if step + 1 == script.len() || (script.len() == Mage::MAX_SCRIPT && step < script.len())
            {
                changed.push([&opening, &script[..step], spell, &script[step + 1..]].concat());
            }
        }
    }
    // The last spell repeats anyway.
    let is_sensible = |spells: &Vec<String>| {
        (1..=Mage::MAX_SCRIPT).contains(&spells.len())
            && spells != script
            && !matches!(&spells[..], [.., one, last] if one == last)
    };
    let plan = |spells: Vec<String>| {
        let used = boosts.iter().filter(|boost| spells.contains(&boost.spell));
        (
            used.flat_map(|boost| boost.slaves.clone()).collect(),
            scripted(best.mage, &spells),
        )
    };
    changed
        .into_iter()
        .filter(is_sensible)
        .unique()
        .sorted_by_key(Vec::len)
        .map(plan)
        .collect()
}
