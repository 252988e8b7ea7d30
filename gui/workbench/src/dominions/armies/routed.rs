//! The views that compare the sets: over the rounds, and squad by squad.

use super::checked::CheckedBattle;
use super::odds::{BattleOdds, BattleResult, Part, Share};
use super::scenario::DominionsScenario;
use super::solve::{Watch, solve};
use crate::base::{Outcome, names};
use crate::dominions::game::game_title;
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use wargauge_kernel::morale::ROUNDS;

#[derive(Serialize)]
struct RoutedResult<'a> {
    curves: Vec<BattleResult<'a>>,
}

fn result(all: &[BattleOdds<'_>]) -> Value {
    report::to_json(&RoutedResult {
        curves: all.iter().map(BattleOdds::result).collect(),
    })
}

pub(super) fn by_round(
    scenario: &DominionsScenario,
    battles: &[CheckedBattle],
    work: &Work,
) -> Outcome<Report> {
    let part = scenario.focused()?.map_or(Part::Army, Part::Group);
    let caption = caption(scenario);
    solve(scenario, battles, Watch::Curve(part), work, |all| {
        let mut lines = Vec::new();
        for odds in all {
            let mut line = odds.series(part);
            if !scenario.hide_spread {
                line.spread = odds.by_round(|round| odds.percentiles(part, round));
            }
            lines.push(line);
        }
        let chart = curves_chart(
            format!("Share routed: {}, {caption}", all[0].name(part)),
            lines,
        );
        Report {
            verdict: best_set(&all[..scenario.sets.len()], part, scenario.round as usize),
            tables: vec![summary(scenario, all, part)],
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            json: result(all),
            ..Report::default()
        }
    })
}

/// Enough about the battle for a plot that is posted without its form.
fn caption(scenario: &DominionsScenario) -> String {
    let units = scenario.starting_morale(&scenario.army);
    let range = units.iter().map(|unit| unit.morale).minmax();
    let (least, most) = range.into_option().unwrap_or_default();
    let mut caption = format!(
        "{}. The army's morale is {least}",
        game_title(scenario.rules)
    );
    if least < most {
        caption += &format!(" to {most}");
    }
    if !scenario.hide_spread {
        caption += ". Shaded: the 10th to 90th percentile of battles";
    }
    caption
}

pub(super) fn curves_chart(title: String, series: Vec<Series>) -> Chart {
    Chart {
        title,
        x: Axis::new("Round", Scale::Whole),
        y: Axis::new("Share routed", Scale::Share),
        marks: Marks::Lines(series),
    }
}

pub(super) fn summary(scenario: &DominionsScenario, all: &[BattleOdds<'_>], part: Part) -> Table {
    let round = scenario.round as usize;
    let has_deaths = scenario.casualties > 0.0;
    let by_round = format!("By round {round}");
    let mut table = Table::new(
        "",
        [
            "Set",
            &by_round,
            "In 8 battles of 10",
            "By round 100",
            "Half by round",
        ],
        [],
    );
    if has_deaths {
        table.columns.push(format!("Dead by round {round}"));
    }
    for odds in all {
        let [low, high] = odds
            .percentiles(part, round)
            .map(|share| Scale::Share.tick(share));
        let median = match odds.median_round(part) {
            Some(round) => Cell::Count(round as i64),
            None => Cell::text("never"),
        };
        let mut row = vec![
            Cell::text(&odds.battle.label),
            odds.routed(part, round).cell(),
            Cell::Text(format!("{low} to {high}")),
            odds.routed(part, ROUNDS - 1).cell(),
            median,
        ];
        if has_deaths {
            row.push(Cell::Share(odds.dead(part, round)));
        }
        table.rows.push(row);
    }
    table
}

/// What one set does to one part of the army.
struct Rout<'a> {
    set: &'a str,
    whom: &'a str,
    share: Share,
}

impl<'a> Rout<'a> {
    fn new(odds: &'a BattleOdds<'_>, part: Part, round: usize) -> Self {
        let whom = match part {
            Part::Army => "the army",
            Part::Group(_) => odds.name(part),
        };
        Self {
            set: &odds.battle.label,
            whom,
            share: odds.routed(part, round),
        }
    }
}

fn best_set(all: &[BattleOdds<'_>], part: Part, round: usize) -> String {
    let mut ranked: Vec<Rout<'_>> = all
        .iter()
        .map(|odds| Rout::new(odds, part, round))
        .collect();
    ranked.sort_by(|one, other| other.share.value.total_cmp(&one.share.value));
    let Rout {
        set: best,
        whom,
        share,
    } = ranked[0];
    if share.value == 0.0 {
        return format!("Nothing here has routed any of {whom} by round {round}.");
    }
    let fate = format!(
        "{} of {whom} by round {round}",
        format::estimate(share.value, share.error)
    );
    match &ranked[1..] {
        [] => format!("{best} routs {fate}."),
        [second, ..] if !share.is_clearly_above(second.share) => format!(
            "{best} and {} do about equally well, routing {fate}.",
            second.set
        ),
        others => {
            let others: Vec<String> = others
                .iter()
                .take(3)
                .map(|other| format!("{} with {}", format::percent(other.share.value), other.set))
                .collect();
            format!(
                "{best} routs the most: {fate}, against {}.",
                names::listed(&others)
            )
        }
    }
}

pub(super) fn by_squad(
    scenario: &DominionsScenario,
    battles: &[CheckedBattle],
    work: &Work,
) -> Outcome<Report> {
    let round = scenario.round as usize;
    solve(scenario, battles, Watch::EveryGroup, work, |all| {
        let chart = heat_map(all, round);
        Report {
            verdict: weak_point(&all[..scenario.sets.len()], round),
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            json: result(all),
            ..Report::default()
        }
    })
}

fn heat_map(all: &[BattleOdds<'_>], round: usize) -> Chart {
    let mut heat = Heat {
        rows: Vec::new(),
        columns: all.iter().map(|odds| odds.battle.label.clone()).collect(),
        cells: Vec::new(),
        value: Axis::new("Routed", Scale::Share),
    };
    for part in all[0].parts() {
        heat.rows.push(all[0].name(part).to_owned());
        heat.cells.push(
            all.iter()
                .map(|odds| odds.routed(part, round).cell())
                .collect(),
        );
    }
    Chart {
        title: format!("Share routed by round {round}"),
        x: Axis::new("Set", Scale::Whole),
        y: Axis::new("Squad", Scale::Whole),
        marks: Marks::Heat(heat),
    }
}

fn weak_point(all: &[BattleOdds<'_>], round: usize) -> String {
    let routs = all.iter().flat_map(|odds| {
        odds.groups()
            .map(move |group| Rout::new(odds, group, round))
    });
    match routs.max_by(|one, other| one.share.value.total_cmp(&other.share.value)) {
        Some(Rout { set, whom, share }) if share.value > 0.0 => {
            format!(
                "The weak point is {whom}: {set} routs {} by round {round}.",
                format::percent(share.value)
            )
        }
        _ => format!("Nobody has routed by round {round}."),
    }
}
