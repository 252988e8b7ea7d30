//! The view that compares the sets over the rounds.

use super::assumptions::{self, RANGE_PENDING};
use super::obstacle;
use crate::base::{Outcome, names};
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::battles::setup::Setup;
use crate::dominions::armies::solving::odds::{BattleOdds, Measure, Part, curves_json};
use crate::dominions::armies::solving::solve::Solver;
use crate::dominions::armies::solving::trials::Watch;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::game::game_title;
use crate::dominions::model::Model;
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use wargauge_kernel::morale::ROUNDS;

pub(crate) fn by_round(
    setup: &Setup<'_>,
    battles: &[CheckedBattle],
    work: &Work,
) -> Outcome<Report> {
    let scenario = setup.scenario;
    let part = scenario.focused()?.map_or(Part::Army, Part::Group);
    let round = scenario.round as usize;
    let solver = Solver::new(scenario, work)?;
    let read = |all: &[BattleOdds<'_>]| {
        let best = ranked(&all[..scenario.sets.len()], part, round)[0];
        let mut report = present(scenario, all, part);
        if scenario.shows_range {
            report.notes.insert(0, RANGE_PENDING.to_owned());
        }
        (report, best, all[best].lost(part, round))
    };
    let solved = solver.solve(
        battles,
        Watch::Curve(part),
        read,
        Some(&|(report, ..)| report),
    )?;
    let (_, best, share) = solved.value;
    let mut report = solved.report(|(report, ..)| report);
    if scenario.shows_range {
        report.notes[0] = assumptions::range(setup, best, &battles[best], share, solver)?;
    }
    Ok(report)
}

fn present(scenario: &DominionsScenario, all: &[BattleOdds<'_>], part: Part) -> Report {
    let round = scenario.round as usize;
    let mut lines = Vec::new();
    for odds in all {
        let mut line = odds.series(part);
        if !scenario.hide_spread {
            line.spread = odds.by_round(|round| odds.percentiles(part, round));
        }
        lines.push(line);
    }
    let measure = all[0].measure();
    let title = format!(
        "Share {}: {}, {}",
        measure.participle(),
        all[0].name(part),
        caption(scenario)
    );
    let chart = curves_chart(title, measure, lines, round);
    let sets = &all[..scenario.sets.len()];
    let most = sets[ranked(sets, part, round)[0]].lost(part, round);
    Report {
        headline: format!("{} lost by round {round}", most.rounded()),
        verdict: best_set(sets, part, round),
        notes: obstacle::of_idle_sets(sets, part, round),
        tables: vec![summary(scenario, all, part)],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json: curves_json(all),
        ..Report::default()
    }
}

/// Enough about the battle for a plot that is posted without its form.
fn caption(scenario: &DominionsScenario) -> String {
    let units = scenario.starting_morale(&scenario.army);
    let range = units.iter().map(|unit| unit.morale).minmax();
    let (least, most) = range.into_option().unwrap_or_default();
    let rules = Model::of(scenario.kernel_rules()).map_or("own switches", Model::phrase);
    let mut caption = format!("{} by {rules}. Morale {least}", game_title(scenario.rules));
    if least < most {
        caption += &format!(" to {most}");
    }
    if !scenario.hide_spread {
        caption += ". Shaded: the 10th to 90th percentile of battles";
    }
    caption
}

/// `round` is the one that was asked about, which stays in view.
pub(crate) fn curves_chart(
    title: String,
    measure: Measure,
    series: Vec<Series>,
    round: usize,
) -> Chart {
    Chart {
        title,
        x: Axis {
            shown_to: round as f64,
            ..Axis::new("Round", Scale::Whole)
        },
        y: Axis::new(format!("Share {}", measure.participle()), Scale::Share),
        marks: Marks::Lines(series),
    }
}

pub(crate) fn summary(scenario: &DominionsScenario, all: &[BattleOdds<'_>], part: Part) -> Table {
    let round = scenario.round as usize;
    let counts_dead = all[0].battle.counts_dead;
    let by_round = format!("By round {round}");
    let columns = [
        "Set",
        &by_round,
        "In 8 battles of 10",
        "By round 100",
        "Half by round",
    ];
    let mut table = Table::new("", columns, []);
    if counts_dead {
        table
            .columns
            .splice(2..2, ["Killed".to_owned(), "Routed".to_owned()]);
    } else if scenario.casualties > 0.0 {
        table.columns.push(format!("Dead by round {round}"));
    }
    for odds in all {
        let mut row = vec![
            Cell::text(&odds.battle.label),
            odds.lost(part, round).cell(),
            Cell::Text(span(odds.percentiles(part, round))),
            odds.lost(part, ROUNDS - 1).cell(),
            half_by(odds, part),
        ];
        let dead = Cell::Share(odds.dead(part, round));
        if counts_dead {
            row.splice(
                2..2,
                [
                    dead,
                    Cell::Share(odds.mean(part, round, Measure::Routed).value),
                ],
            );
        } else if scenario.casualties > 0.0 {
            row.push(dead);
        }
        table.rows.push(row);
    }
    table
}

/// The round by which half have been lost.
pub(crate) fn half_by(odds: &BattleOdds<'_>, part: Part) -> Cell {
    match odds.median_round(part, odds.measure()) {
        Some(round) => Cell::Count(round as i64),
        None => Cell::text("never"),
    }
}

fn span([low, high]: [f64; 2]) -> String {
    match (low, high) {
        (1.0, _) => "all".to_owned(),
        (_, 0.0) => "none".to_owned(),
        (0.0, 1.0) => "none to all".to_owned(),
        _ if low == high => Scale::Share.tick(low),
        _ => format!("{} to {}", Scale::Share.tick(low), Scale::Share.tick(high)),
    }
}

/// The indices of the battles, from the one with the most losses.
fn ranked(all: &[BattleOdds<'_>], part: Part, round: usize) -> Vec<usize> {
    let lost = |index: usize| all[index].lost(part, round).value;
    (0..all.len())
        .sorted_by(|&one, &other| lost(other).total_cmp(&lost(one)))
        .collect()
}

fn best_set(all: &[BattleOdds<'_>], part: Part, round: usize) -> String {
    let ranked: Vec<&BattleOdds<'_>> = ranked(all, part, round)
        .into_iter()
        .map(|index| &all[index])
        .collect();
    let best = &ranked[0].battle.label;
    let share = ranked[0].lost(part, round);
    let measure = ranked[0].measure();
    let whom = match part {
        Part::Army => "the army",
        Part::Group(_) => ranked[0].name(part),
    };
    if share.value == 0.0 {
        return format!(
            "Nothing here has {} any of {whom} by round {round}.",
            measure.participle()
        );
    }
    let verb = measure.verb();
    let fate = format!("{} of {whom} by round {round}", share.shown());
    match &ranked[1..] {
        [] => format!("{best} {verb} {fate}."),
        [second, ..] if !share.is_clearly_above(second.lost(part, round)) => format!(
            "{best} and {} do about equally well: each {verb} {fate}.",
            second.battle.label
        ),
        others => {
            let beside = |other: &&BattleOdds<'_>| {
                format!(
                    "{} with {}",
                    format::percent(other.lost(part, round).value),
                    other.battle.label
                )
            };
            let others: Vec<String> = others.iter().take(3).map(beside).collect();
            format!(
                "{best} {verb} the most: {fate}, against {}.",
                names::listed(&others)
            )
        }
    }
}
