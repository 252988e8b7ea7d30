//! "What should I research?": what the next levels of each school add to the best that a mage can cast now.

use super::board::{Board, Wording};
use super::openings;
use super::tryouts::{Tryout, Tryouts, scripted};
use crate::base::Outcome;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::fight::racing::{Entrant, Standings};
use crate::dominions::armies::reports::best::why_not_simulated;
use crate::dominions::armies::reports::ranking::who;
use crate::dominions::magic::Research;
use crate::question::Work;
use crate::report::{MageIndex, NewScript, Report, Side};
use itertools::Itertools;
use wargauge_kernel::morale::full::Mage;

/// The levels of each school that are tried, beyond the present one.
const LEVELS_AHEAD: u8 = 3;
/// Each of the two races has this share of the usual work.
const SHARE: f64 = 0.6;
const KEY: &str = "levels";

/// A school by its name, and a level of it.
type Level = (&'static str, u8);

pub(in super::super) fn best_research(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let tryouts = Tryouts::new(setup, work)?;
    let Some(mage) = setup.scenario.advised_mage()? else {
        return Ok(tryouts.without_a_mage(KEY));
    };
    let who = who(tryouts.commander(mage)?);
    let Some(research) = tryouts.commander(mage)?.research else {
        let verdict = format!(
            "{who} is taken to have everything researched. Give him his nation's research, to see what to add to it."
        );
        return Ok(tryouts.nothing_to_race("Everything is researched", verdict, KEY));
    };
    let new = new_spells(&tryouts, mage, research)?;
    if new.is_empty() {
        let verdict = format!(
            "The next {LEVELS_AHEAD} levels of each school have no spell that {who} can cast."
        );
        return Ok(tryouts.nothing_to_race("Nothing new", verdict, KEY));
    }
    let racer = tryouts.racer(Side::Own, 2.0 * SHARE)?;
    let present = |scripts: &[Tryout], standings: &Standings, otherwise| {
        let wording = Wording {
            heading: "Level",
            key: KEY,
            who: who.clone(),
            otherwise,
        };
        let level_at = |&place: &usize| level_of(&scripts[standings.order[place]]);
        let places = (0..standings.order.len())
            .filter(|place| level_at(place).is_some())
            .unique_by(level_at);
        let mut board = Board::new(
            &tryouts,
            scripts,
            standings,
            places.collect(),
            racer.judge,
            wording,
        )?;
        for row in &mut board.rows {
            row.advice.label = format!("Research {}", row.name);
        }
        Ok(board.report())
    };

    // First the best spell of each level, and the best of what he has.
    let boosts = openings::boosts(&tryouts, &new)?;
    let mut singles = vec![tryouts.as_now(mage)];
    singles.extend(tryouts.single_spells(mage)?.0);
    singles.extend(new.into_iter().map(named));
    let mut entrants = by_level(&singles);
    let standings = racer.race(&entrants, &tryouts.field, SHARE, |rough| {
        work.draft(|| present(&singles, rough, "as he casts now"))
    })?;
    let ranked = standings.order.iter().map(|&index| &singles[index]);
    let (new_best, known): (Vec<&Tryout>, Vec<&Tryout>) = ranked
        .unique_by(|single| level_of(single))
        .partition(|single| level_of(single).is_some());
    let known = known[0];

    // Then each by itself, and before what he has, since a buff or a boost adds to that.
    let is_boost = |single: &&Tryout| {
        boosts
            .iter()
            .any(|boost| single.spells() == [boost.spell.clone()])
    };
    let known_spells = if known.scripts.is_empty() {
        &tryouts.commander(mage)?.script
    } else {
        known.spells()
    };
    let openers = new_best
        .iter()
        .copied()
        .chain(singles.iter().filter(is_boost))
        .unique_by(|single| &single.name);
    let before_known = openers.filter(|_| !known_spells.is_empty()).map(|single| {
        let mut script = single.scripts[0].clone();
        script
            .spells
            .extend(known_spells.iter().take(Mage::MAX_SCRIPT - 1).cloned());
        (Vec::new(), script)
    });
    let mut scripts = new_best.iter().map(|&single| single.clone()).collect_vec();
    scripts.extend(
        tryouts
            .those_castable(before_known.collect())?
            .into_iter()
            .map(named),
    );
    entrants = by_level(&scripts);
    let otherwise = "with his best now";
    let mut standings = racer.race(&entrants, &known.field, SHARE, |rough| {
        work.draft(|| present(&scripts, rough, otherwise))
    })?;
    standings.order = standings
        .order
        .iter()
        .copied()
        .unique_by(|&index| level_of(&scripts[index]))
        .collect();
    racer.confirm(&mut standings, &entrants, &known.field)?;
    let mut report = present(&scripts, &standings, otherwise)?;
    let now = if known_spells.is_empty() {
        "his own choice of spells".to_owned()
    } else {
        known_spells.join(", ")
    };
    report.notes.push(format!("His best now is {now}. Each level is shown with the best of its own spells; one with none that he can cast is left out."));
    Ok(report)
}

/// A version for each spell of the next levels that he could cast. The nearest levels come first, and so win ties.
fn new_spells(tryouts: &Tryouts<'_>, mage: MageIndex, research: Research) -> Outcome<Vec<Tryout>> {
    let now = tryouts.commander(mage)?;
    let mut learned = now.clone();
    learned.research = None;
    let mut spells = tryouts.spells_of(&learned)?;
    let ahead = |level: u8, school| level.saturating_sub(research.of(school));
    spells.retain(|spell| {
        now.unknown_because(spell).is_some()
            && ahead(spell.research, spell.school) <= LEVELS_AHEAD
            && why_not_simulated(spell).is_none()
    });
    spells.sort_by_key(|spell| ahead(spell.research, spell.school));
    let plans = spells.into_iter().map(|spell| {
        let research = Some((spell.school.title(), spell.research));
        (
            Vec::new(),
            NewScript {
                research,
                ..scripted(mage, &[&spell.name])
            },
        )
    });
    tryouts.those_castable(plans.collect())
}

fn level_of(tryout: &Tryout) -> Option<Level> {
    tryout.scripts.last()?.research
}

/// Puts its level before its name.
fn named(mut tryout: Tryout) -> Tryout {
    if let Some((school, level)) = level_of(&tryout) {
        tryout.name = format!("{school} {level}, for {}", tryout.name);
    }
    tryout
}

/// Entrants in a class for each level, and one for what needs none.
fn by_level(scripts: &[Tryout]) -> Vec<Entrant<'_>> {
    let class = |script: &Tryout| {
        scripts
            .iter()
            .position(|other| level_of(other) == level_of(script))
    };
    scripts
        .iter()
        .map(|script| Entrant {
            class: class(script),
            ..script.entrant()
        })
        .collect()
}
