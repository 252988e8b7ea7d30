//! The cheapest sets of units and stratagems that destroy one target.

use super::common::{
    attacker_title, bars, extras, method, method_key, note_of_the_mark, notes_of_needs, wipe_axis,
};
use crate::base::{Outcome, names};
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::turn::candidates::Candidates;
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::step::Step;
use crate::wh40k::turn::tables::Tables;
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::turn::{Commitment, Target};

const MOST_SETS: usize = 6;

#[derive(Serialize)]
struct CommitResult<'a> {
    target: &'a str,
    chance: f64,
    reached: bool,
    method: &'static str,
    sets: &'a [Set],
}

#[derive(Serialize)]
struct Set {
    points: u32,
    command_points: u32,
    wipe: f64,
    plan: Vec<Step>,
    #[serde(skip)]
    words: String,
    #[serde(skip)]
    notes: Vec<String>,
}

pub(in crate::wh40k::turn) fn report<'a>(forces: &'a Forces<'a>, work: &Work) -> Outcome<Report> {
    let index = forces.chosen_target()?.unwrap_or(0);
    let target = &forces.targets[index];
    let chance = forces.scenario.needed_chance();
    let mut candidates = Candidates::plain(forces, Some(index), work)?;
    candidates.add_marked(forces, work)?;
    candidates.add_stratagems(forces, work)?;
    let tables = Tables::new(forces, &candidates, work)?;
    let (sets, is_exact) = cheapest(&tables, index, work)?;
    let steps = || sets.iter().flat_map(|set| &set.plan);

    let reached = sets[0].wipe >= chance - 1e-9;
    let rows = sets.iter().map(|set| {
        vec![
            Cell::text(&set.words),
            Cell::Count(set.points.into()),
            Cell::Count(set.command_points.into()),
            Cell::Share(set.wipe),
        ]
    });
    let wipes = sets[0]
        .plan
        .iter()
        .map(|step| (step.attacker.clone(), step.wipe));
    let title = format!("{}, after each attack of the first set", target.title);
    let chart = bars(title, wipe_axis(), wipes);
    let how = match is_exact {
        true => "Exact: every set was tried, in its best order.",
        false => "The odds are exact, but only the units that do most for their points were tried.",
    };
    Ok(Report {
        verdict: verdict(&target.title, &sets[0], chance, reached),
        notes: [
            note_of_the_mark(forces, steps()),
            notes_of_needs(forces, steps()),
            (sets.iter().flat_map(|set| set.notes.clone()).unique()).collect(),
        ]
        .concat(),
        method: method(&tables, how),
        charts: Vec::from_iter((!sets[0].plan.is_empty()).then_some(chart)),
        tables: vec![Table::new(
            "",
            ["Units, in order", "Points", "CP", "Destroyed"],
            rows,
        )],
        warnings: tables.warnings(),
        json: report::to_json(&CommitResult {
            target: &target.name,
            chance,
            reached,
            method: method_key(&tables, is_exact),
            sets: &sets,
        }),
        ..Report::default()
    })
}

/// At least one set, and whether no cheaper one was missed.
fn cheapest(tables: &Tables<'_, '_>, index: usize, work: &Work) -> Outcome<(Vec<Set>, bool)> {
    let forces = tables.forces;
    let prices = forces.attackers.iter().map(|own| own.points).collect_vec();
    tables.with_turn(
        |_, track| Target::new(track),
        |turn, memory| {
            let mut found: Vec<Commitment> = Vec::new();
            let keep = |set| {
                found.push(set);
                found.len() < MOST_SETS
            };
            turn.commit(
                index as u8,
                forces.scenario.needed_chance(),
                &prices,
                memory,
                || work.go_on().is_ok(),
                keep,
            )?;
            work.go_on()?;
            let mut sets = Vec::new();
            for set in &found {
                let (plan, _) = tables.follow(turn, set.steps(), memory)?;
                sets.push(Set {
                    points: set.points(),
                    command_points: set.command_points(),
                    wipe: set.wipe(),
                    words: words(tables, set.steps(), &plan),
                    notes: tables.notes(set.steps()),
                    plan,
                });
            }
            Ok((sets, found.iter().all(Commitment::is_exact)))
        },
    )
}

fn words(tables: &Tables<'_, '_>, steps: &[u16], plan: &[Step]) -> String {
    let each = steps.iter().zip(plan).map(|(&index, step)| {
        let unit = attacker_title(tables.forces, tables.candidate(index));
        match extras(step) {
            extras if extras.is_empty() => unit,
            extras => format!("{unit} with {extras}"),
        }
    });
    if steps.is_empty() {
        "Nothing".to_owned()
    } else {
        names::listed(&each.collect_vec())
    }
}

fn verdict(target: &str, best: &Set, chance: f64, reached: bool) -> String {
    let (goal, wipe) = (format::percent(chance), format::percent(best.wipe));
    if best.plan.is_empty() {
        format!("Nothing that is left can destroy {target}.")
    } else if reached {
        format!(
            "Commit {}, for {} points: {target} is destroyed {wipe} of the time.",
            best.words, best.points
        )
    } else {
        format!(
            "No set reaches a {goal} chance to destroy {target}. The nearest has {wipe}, with {}.",
            format::plural(best.plan.len(), "attack")
        )
    }
}
