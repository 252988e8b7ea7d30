//! The views of a whole army, squad by squad: under one set, and under each.

use super::obstacle;
use super::routed::{curves_chart, half_by};
use super::weak_point::{self, Cause};
use crate::base::Outcome;
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::leadership;
use crate::dominions::armies::solving::odds::{BattleOdds, Part, curves_json};
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Table, format};
use std::slice;

/// With more groups than this, the plot has only the whole army.
const MOST_LINES: usize = 9;

pub(crate) fn report(
    scenario: &DominionsScenario,
    battle: &CheckedBattle,
    work: &Work,
) -> Outcome<Report> {
    let round = scenario.round as usize;
    let leads = leadership::used(battle)?;
    Solver::new(scenario, work)?.report(slice::from_ref(battle), Watch::Curve(Part::Army), |all| {
        let odds = &all[0];
        let mut parts = odds.parts();
        if battle.groups.len() > MOST_LINES || battle.groups.len() == 1 {
            parts.truncate(1);
        }
        let line = |part| Series {
            name: odds.name(part).to_owned(),
            ..odds.series(part)
        };
        let title = format!(
            "Share {} under {}",
            odds.measure().participle(),
            battle.label
        );
        Report {
            verdict: weak_point(all, round),
            notes: obstacle::of_idle_sets(all, Part::Army, round),
            charts: vec![curves_chart(
                title,
                odds.measure(),
                parts.into_iter().map(line).collect(),
                round,
            )],
            tables: vec![table(odds, &leads, round)],
            json: curves_json(all),
            ..Report::default()
        }
    })
}

/// Each commander, with his squads below him.
fn table(odds: &BattleOdds<'_>, leads: &[String], round: usize) -> Table {
    let groups = &odds.battle.groups;
    let mut indices: Vec<usize> = (0..groups.len()).collect();
    indices.sort_by_key(|&index| groups[index].commander.unwrap_or(index));
    let row = |part: Part, leadership: &str, cause: Option<Cause>| {
        vec![
            Cell::text(odds.name(part)),
            Cell::Count(odds.size(part).into()),
            Cell::text(leadership),
            odds.lost(part, round).cell(),
            half_by(odds, part),
            Cell::text(cause.map_or("", Cause::title)),
        ]
    };
    let by_round = format!("By round {round}");
    let columns = [
        "Who",
        "Units",
        "Leadership used",
        &by_round,
        "Half by round",
        "Mostly",
    ];
    let mut table = Table::new("", columns, [row(Part::Army, &leads[groups.len()], None)]);
    for index in indices {
        let cause = weak_point::main_cause(odds, index, round);
        table
            .rows
            .push(row(Part::Group(index), &leads[index], cause));
    }
    table
}

pub(crate) fn by_squad(
    scenario: &DominionsScenario,
    battles: &[CheckedBattle],
    work: &Work,
) -> Outcome<Report> {
    let round = scenario.round as usize;
    Solver::new(scenario, work)?.report(battles, Watch::EveryGroup, |all| {
        let chart = heat_map(all, round);
        let sets = &all[..scenario.sets.len()];
        Report {
            verdict: weak_point(sets, round),
            notes: obstacle::of_idle_sets(sets, Part::Army, round),
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            json: curves_json(all),
            ..Report::default()
        }
    })
}

fn heat_map(all: &[BattleOdds<'_>], round: usize) -> Chart {
    let mut heat = Heat {
        rows: Vec::new(),
        columns: all.iter().map(|odds| odds.battle.label.clone()).collect(),
        cells: Vec::new(),
        value: Axis::new(
            if all[0].battle.counts_dead {
                "Lost"
            } else {
                "Routed"
            },
            Scale::Share,
        ),
    };
    for part in all[0].parts() {
        heat.rows.push(all[0].name(part).to_owned());
        heat.cells.push(
            all.iter()
                .map(|odds| odds.lost(part, round).cell())
                .collect(),
        );
    }
    Chart {
        title: format!("Share {} by round {round}", all[0].measure().participle()),
        x: Axis::new("Set", Scale::Whole),
        y: Axis::new("Squad", Scale::Whole),
        marks: Marks::Heat(heat),
    }
}

fn weak_point(all: &[BattleOdds<'_>], round: usize) -> String {
    let Some((odds, index)) = weak_point::weakest(all, round) else {
        return format!(
            "Nobody has been {} by round {round}.",
            all[0].measure().participle()
        );
    };
    let group = Part::Group(index);
    let mut verdict = format!(
        "The weak point is {}: {} {} {} by round {round}",
        odds.name(group),
        odds.battle.label,
        odds.measure().verb(),
        format::percent(odds.lost(group, round).value)
    );
    let groups = &odds.battle.groups;
    let follows = |other| weak_point::main_cause(odds, other, round) == Some(Cause::Leaderless);
    if groups[index].is_commander() && (0..groups.len()).any(follows) {
        verdict += ", and troops go once they have no leader";
    }
    verdict + "."
}
