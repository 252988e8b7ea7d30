//! Every attacker into one target, in the order of the list.

use super::common::{
    attacker_title, bars, method, method_key, note_of_the_mark, notes_of_needs, wipe_axis,
};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::turn::candidates::{Candidate, Candidates};
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::step::Step;
use crate::wh40k::turn::tables::Tables;
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::turn::Target;

#[derive(Serialize)]
struct ChainResult<'a> {
    target: &'a str,
    wipe: f64,
    method: &'static str,
    chain: &'a [Step],
}

pub(in crate::wh40k::turn) fn report<'a>(forces: &'a Forces<'a>, work: &Work) -> Outcome<Report> {
    let index = forces.chosen_target()?.unwrap_or(0);
    let target = &forces.targets[index];
    let mut candidates = Candidates::plain(forces, Some(index), work)?;
    candidates.add_marked(forces, work)?;
    candidates.all.sort_by_key(|candidate| {
        (
            forces.is_second_phase(candidate.phase),
            candidate.attacker,
            !candidate.is_marked,
        )
    });
    candidates
        .all
        .dedup_by_key(|candidate| Candidate::activation(candidate));
    let tables = Tables::new(forces, &candidates, work)?;
    let steps = (0..candidates.all.len() as u16).collect_vec();
    let (chain, _) = tables.with_turn(
        |_, track| Target::new(track),
        |turn, memory| tables.follow(turn, &steps, memory),
    )?;

    let titles = candidates
        .all
        .iter()
        .map(|candidate| attacker_title(forces, candidate))
        .collect_vec();
    let rows = titles.iter().zip(&chain).map(|(title, step)| {
        vec![
            Cell::text(title),
            Cell::Number(step.wounds_lost, 1),
            Cell::Share(step.wipe),
        ]
    });
    let wipes = titles
        .iter()
        .cloned()
        .zip(chain.iter().map(|step| step.wipe));
    let chart = bars(
        format!("{}, after each attack", target.title),
        wipe_axis(),
        wipes,
    );
    let wipe = chain.last().map_or(0.0, |step| step.wipe);
    Ok(Report {
        verdict: verdict(&target.title, &chain, forces.scenario.needed_chance()),
        notes: [
            note_of_the_mark(forces, &chain),
            notes_of_needs(forces, &chain),
            tables.notes(&steps),
        ]
        .concat(),
        method: method(&tables, "Exact, with no stratagems."),
        warnings: tables.warnings(),
        charts: Vec::from_iter((!chain.is_empty()).then_some(chart)),
        tables: vec![Table::new(
            "",
            ["After", "Wounds so far", "Destroyed so far"],
            rows,
        )],
        json: report::to_json(&ChainResult {
            target: &target.name,
            wipe,
            method: method_key(&tables, true),
            chain: &chain,
        }),
        ..Report::default()
    })
}

fn verdict(target: &str, chain: &[Step], chance: f64) -> String {
    let Some(last) = chain.last() else {
        return format!("No attack is left that can hurt {target}.");
    };
    let all = format!(
        "{target} is destroyed {} of the time by {}.",
        format::percent(last.wipe),
        format::plural(chain.len(), "attack")
    );
    match chain.iter().position(|step| step.wipe >= chance) {
        Some(enough) if enough + 1 < chain.len() => format!(
            "{all} It passes {} after {}.",
            format::percent(chance),
            enough + 1
        ),
        _ => all,
    }
}
