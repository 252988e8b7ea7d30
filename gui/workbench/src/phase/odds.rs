//! The odds of a battle: who wins, who survives and how long it takes.

use super::checked::CheckedBattle;
use super::replay::{Replay, ReplayResult};
use super::trials::{self, Trials, cell, series};
use crate::base::{CONFIDENCE_95, Outcome};
use crate::question::Work;
use crate::question::budget::Costed;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Table};
use serde::Serialize;
use std::array;
use wargauge_kernel::phase::{MAX_PHASES, Side, Tally};

#[derive(Serialize)]
struct OddsResult<'a> {
    method: &'static str,
    wins: [f64; 2],
    wins_error: [f64; 2],
    mean_phases: f64,
    mean_phases_error: f64,
    mean_survivors: [f64; 2],
    surviving_tenths: [[f64; 11]; 2],
    phases: Vec<f64>,
    battle: ReplayResult<'a>,
    trials: u64,
    seed: u64,
}

pub(super) fn report(battle: &CheckedBattle<'_>, work: &Work) -> Outcome<Report> {
    let replay = Replay::play(battle)?;
    let trials = [Trials::new(battle, battle.kernel()?)];
    battle.budget.sample(&trials, work, |tallies| {
        let tally = &tallies[0];
        let charts = charts(battle, tally);
        Ok(Report {
            verdict: verdict(battle, tally),
            method: trials::method(tallies),
            tables: vec![table(battle, tally)],
            numbers: Some(numbers(battle, tally, &charts)),
            charts,
            warnings: battle.warnings.clone(),
            json: report::to_json(&result(tally, battle.seed, replay.result())),
            ..Report::default()
        })
    })
}

fn verdict(battle: &CheckedBattle<'_>, tally: &Tally) -> String {
    let first = tally.wins(Side::First);
    let favourite = if first.value() >= tally.wins(Side::Second).value() {
        Side::First
    } else {
        Side::Second
    };
    let name = battle.name(favourite);
    let chance = cell(tally.wins(favourite)).shown();
    let phases = tally.mean_phases().value();
    if (first.value() - 0.5).abs() < CONFIDENCE_95 * first.error() {
        format!(
            "It is too close to call: {chance} for {name}, after {phases:.1} phases on average."
        )
    } else {
        format!(
            "Victory goes to {name} in {chance} of battles, after {phases:.1} phases on average."
        )
    }
}

/// The phases of the longest battle that was seen.
fn longest(tally: &Tally) -> usize {
    (1..=MAX_PHASES)
        .rfind(|&phases| tally.lasting(phases).value() > 0.0)
        .unwrap_or(1)
}

fn charts(battle: &CheckedBattle<'_>, tally: &Tally) -> Vec<Chart> {
    let survivors = Side::BOTH.map(|side| {
        let points = (0..=10).map(|tenths| (tenths as f64, tally.surviving_tenths(side, tenths)));
        series(battle.name(side), points)
    });
    let lengths = (1..=longest(tally)).map(|phases| (phases as f64, tally.lasting(phases)));
    let chart = |title: &str, x: &str, series| Chart {
        title: title.to_owned(),
        x: Axis::new(x, Scale::Whole),
        y: Axis::new("Share of battles", Scale::Share),
        marks: Marks::Columns(series),
    };
    let lengths = vec![series("Battles", lengths)];
    let tenths = "Tenths of the army left, rounded up";
    vec![
        chart("Survivors", tenths, survivors.into()),
        chart("Length of the battle", "Phases", lengths),
    ]
}

fn table(battle: &CheckedBattle<'_>, tally: &Tally) -> Table {
    let rows = Side::BOTH.map(|side| {
        vec![
            Cell::text(battle.name(side)),
            cell(tally.wins(side)),
            Cell::Count(battle.army(side).size() as i64),
            Cell::Count(tally.mean_survivors(side).round() as i64),
            cell(tally.surviving_tenths(side, 0)),
        ]
    });
    Table::new(
        "",
        ["Army", "Wins", "Troops", "Mean survivors", "Wiped out"],
        rows,
    )
}

fn numbers(battle: &CheckedBattle<'_>, tally: &Tally, charts: &[Chart]) -> Table {
    let mut rows = Vec::new();
    let mut add = |figure: &str, of: &str, at: Cell, share: f64, error: f64| {
        let [figure, of] = [figure, of].map(Cell::text);
        rows.push(vec![figure, of, at, Cell::Share(share), Cell::Share(error)]);
    };
    for side in Side::BOTH {
        let (army, wins) = (battle.name(side), tally.wins(side));
        add("Wins", army, Cell::text(""), wins.value(), wins.error());
    }
    for chart in charts {
        for series in chart.series() {
            for (&[x, share], &error) in series.points.iter().zip(&series.errors) {
                let at = Cell::Count(x as i64);
                add(&chart.x.label, &series.name, at, share, error);
            }
        }
    }
    let columns = ["Figure", "Of", "At", "Share of battles", "Standard error"];
    Table::new("", columns, rows)
}

fn result<'a>(tally: &Tally, seed: u64, battle: ReplayResult<'a>) -> OddsResult<'a> {
    OddsResult {
        method: "sampled",
        wins: Side::BOTH.map(|side| tally.wins(side).value()),
        wins_error: Side::BOTH.map(|side| tally.wins(side).error()),
        mean_phases: tally.mean_phases().value(),
        mean_phases_error: tally.mean_phases().error(),
        mean_survivors: Side::BOTH.map(|side| tally.mean_survivors(side)),
        surviving_tenths: Side::BOTH
            .map(|side| array::from_fn(|tenths| tally.surviving_tenths(side, tenths).value())),
        phases: (0..=longest(tally))
            .map(|phases| tally.lasting(phases).value())
            .collect(),
        battle,
        trials: Trials::trials(tally),
        seed,
    }
}
