//! "What beats me?": the best spell of the enemy's mages, and the player's best answer to it.

use super::board::{Board, Wording};
use super::spell::rank_spells;
use super::tryouts::{Tryout, Tryouts};
use crate::base::Outcome;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::fight::racing::Standings;
use crate::dominions::armies::reports::best::{MOST_RANKED, too_many_spells};
use crate::question::Work;
use crate::report::{Advice, NewScript, Report, Side, Suggestion};
use itertools::Itertools;

const WHO: &str = "the enemy's mages";
/// Each of the two races has this share of the usual work.
const SHARE: f64 = 0.6;

pub(in super::super) fn what_beats_me(setup: &Setup<'_>, work: &Work) -> Outcome<Report> {
    let tryouts = Tryouts::new(setup, work)?;
    let own_mage = setup.scenario.advised_mage()?;
    if tryouts.mages(Side::Enemy).is_empty() {
        let verdict =
            "The enemy has no mage. Add one to that army, to see what he could do to you.";
        return Ok(tryouts.nothing_to_race("No enemy mage", verdict.to_owned(), "spells"));
    }
    let spells = enemy_spells(&tryouts)?;
    if spells.is_empty() {
        return Ok(tryouts.without_a_spell("The enemy", "spells"));
    }
    let racer = tryouts.racer(Side::Enemy, 2.0 * SHARE)?;
    let board = |standings: &Standings| {
        let wording = Wording {
            heading: "Their spell",
            key: "spells",
            who: WHO.to_owned(),
            otherwise: "as they cast now",
        };
        Board::new(
            &tryouts,
            &spells,
            standings,
            (0..spells.len()).collect(),
            racer.judge,
            wording,
        )
    };
    let entrants = spells.iter().map(Tryout::entrant).collect_vec();
    let mut standings = racer.race(&entrants, &tryouts.field, SHARE, |rough| {
        work.draft(|| Ok(of_threat(&board(rough)?)))
    })?;
    racer.confirm(&mut standings, &entrants, &tryouts.field)?;
    let board = board(&standings)?;
    let threat = of_threat(&board);

    let Some(mage) = own_mage else {
        return Ok(with_answer(&threat, tryouts.without_a_mage("spells"), &[]));
    };
    let worst = board
        .best()
        .filter(|row| row.is_clear)
        .map(|_| &spells[standings.order[0]]);
    let scripts = worst.map_or(&[][..], |worst| &worst.scripts);
    let field = worst.map_or(&tryouts.field, |worst| &worst.field).clone();
    let racer = racer.for_other_side(&field);
    let under_threat = Tryouts { setup, field, work };
    let answer = rank_spells(&under_threat, &racer, mage, SHARE, |rough| {
        with_answer(&threat, rough, scripts)
    })?;
    Ok(with_answer(&threat, answer, scripts))
}

/// For each spell, the battle in which every enemy mage who can casts it, and the rest do as they do now.
fn enemy_spells(tryouts: &Tryouts<'_>) -> Outcome<Vec<Tryout>> {
    let mut by_spell: Vec<Vec<NewScript>> = Vec::new();
    for mage in tryouts.mages(Side::Enemy) {
        for script in tryouts
            .single_spells(mage)?
            .0
            .into_iter()
            .flat_map(|tryout| tryout.scripts)
        {
            match by_spell
                .iter_mut()
                .find(|others| others[0].spells == script.spells)
            {
                Some(others) => others.push(script),
                None => by_spell.push(vec![script]),
            }
        }
    }
    if by_spell.len() > MOST_RANKED {
        return Err(too_many_spells());
    }
    let plans = by_spell
        .into_iter()
        .filter_map(|mut all| all.pop().map(|last| (all, last)));
    tryouts.those_castable(plans.collect())
}

fn of_threat(board: &Board) -> Report {
    let mut report = board.report();
    report.json["answer"] = serde_json::Value::Null;
    if board.best().is_none_or(|row| !row.is_clear) {
        "Nothing worse than now".clone_into(&mut report.headline);
    }
    for advice in report.advice.iter_mut().chain(&mut report.row_advice) {
        advice.label = advice.label.replacen("Cast", "Have them cast", 1);
    }
    report
}

/// Adds the player's ranking, in the battle where the enemy has these scripts.
fn with_answer(threat: &Report, mut answer: Report, enemy_scripts: &[NewScript]) -> Report {
    let mut report = threat.clone();
    report.verdict += &format!(
        " {}",
        answer
            .verdict
            .replacen("Best for", "The best answer for", 1)
    );
    if let Some(Advice {
        label,
        change: Suggestion::Scripts(own),
    }) = answer.advice
    {
        report.headline += &format!(". Answer with {}", answer.headline);
        report.advice = Some(Advice {
            label: if enemy_scripts.is_empty() {
                label
            } else {
                "Give both sides their spells".to_owned()
            },
            change: Suggestion::Scripts([enemy_scripts, &own].concat()),
        });
    }
    if let Some(table) = answer.tables.first_mut()
        && table.title.is_empty()
    {
        "Your answers".clone_into(&mut table.title);
    }
    report.json["answer"] = answer.json;
    report.charts.extend(answer.charts);
    report.tables.extend(answer.tables);
    report.notes.extend(answer.notes);
    report.warnings = report
        .warnings
        .into_iter()
        .chain(answer.warnings)
        .unique()
        .collect();
    report
}
