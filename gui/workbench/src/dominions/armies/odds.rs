//! The views that compare the sets: over the rounds, and squad by squad.

use super::DominionsScenario;
use super::outlook::{Outlook, Watch, solve};
use super::setup::Setup;
use crate::base::{CONFIDENCE_95, Outcome, names};
use crate::dominions::spells;
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Table, format};
use itertools::Itertools;
use serde_json::{Value, json};

pub(super) fn by_round(title: String, series: Vec<Series>) -> Chart {
    Chart {
        title,
        x: Axis::new("Round", Scale::Whole),
        y: Axis::new("Share routed", Scale::Share),
        marks: Marks::Lines(series),
    }
}

pub(super) fn curves_json(outlooks: &[Outlook<'_>]) -> Value {
    json!({ "curves": outlooks.iter().map(Outlook::json).collect::<Value>() })
}

pub(super) fn summary(
    scenario: &DominionsScenario,
    outlooks: &[Outlook<'_>],
    group: Option<usize>,
) -> Table {
    let round = scenario.round as usize;
    let mut columns = vec![
        "Set".to_owned(),
        format!("By round {round}"),
        "In 8 battles of 10".to_owned(),
    ];
    columns.extend(["By round 100".to_owned(), "Half by round".to_owned()]);
    columns.extend((scenario.casualties > 0.0).then(|| format!("Dead by round {round}")));
    let row = |outlook: &Outlook<'_>| {
        let [low, high] = outlook
            .percentiles(group, round)
            .map(|share| Scale::Share.tick(share));
        let median = outlook
            .median_round(group)
            .map_or(Cell::text("never"), |round| Cell::Count(round as i64));
        let mut row = vec![
            Cell::text(&outlook.setup.label),
            outlook.cell(group, round),
            Cell::Text(format!("{low} to {high}")),
        ];
        row.extend([outlook.cell(group, 100), median]);
        row.extend((scenario.casualties > 0.0).then(|| Cell::Share(outlook.dead(group, round))));
        row
    };
    Table::new("", columns, outlooks.iter().map(row))
}

pub(super) fn routed(
    scenario: &DominionsScenario,
    setups: &[Setup],
    work: &Work,
) -> Outcome<Report> {
    let (group, setting) = (scenario.focused()?, setting(scenario));
    let battles: Vec<_> = setups
        .iter()
        .map(|setup| (setup, Watch::Curve(group)))
        .collect();
    solve(scenario, &battles, work, |outlooks| {
        let shading = if scenario.hide_spread {
            ""
        } else {
            ". Shaded: the 10th to 90th percentile of battles"
        };
        let series = outlooks
            .iter()
            .map(|outlook| outlook.series(group, !scenario.hide_spread))
            .collect();
        let chart = by_round(
            format!(
                "Share routed: {}, {setting}{shading}",
                outlooks[0].name(group)
            ),
            series,
        );
        Report {
            verdict: verdict(
                &outlooks[..scenario.sets.len()],
                group,
                scenario.round as usize,
            ),
            tables: vec![summary(scenario, outlooks, group)],
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            json: curves_json(outlooks),
            ..Report::default()
        }
    })
}

/// Enough about the battle for a plot that is posted without its form.
fn setting(scenario: &DominionsScenario) -> String {
    let mustered = scenario.muster(&scenario.army);
    let morale = match mustered
        .iter()
        .map(|unit| unit.morale)
        .minmax()
        .into_option()
    {
        Some((least, most)) if least < most => format!("{least} to {most}"),
        range => range.unwrap_or_default().0.to_string(),
    };
    format!(
        "{}. The army's morale is {morale}",
        spells::game_title(scenario.rules)
    )
}

fn verdict(outlooks: &[Outlook<'_>], group: Option<usize>, round: usize) -> String {
    let whom = group.map_or("the army", |_| outlooks[0].name(group));
    let ranked = outlooks
        .iter()
        .map(|outlook| (&outlook.setup.label, outlook.routed(group, round)));
    let ranked: Vec<_> = ranked.sorted_by(|a, b| b.1.0.total_cmp(&a.1.0)).collect();
    let (best, (share, error)) = ranked[0];
    let fate = format!(
        "{} of {whom} by round {round}",
        format::estimate(share, error)
    );
    match ranked[1..] {
        _ if share == 0.0 => format!("Nothing here has routed any of {whom} by round {round}."),
        [] => format!("{best} routs {fate}."),
        [(second, (near, noise)), ..] if share - near <= CONFIDENCE_95 * error.hypot(noise) => {
            format!("{best} and {second} do about equally well, routing {fate}.")
        }
        ref others => {
            let others: Vec<String> = others
                .iter()
                .take(3)
                .map(|(label, (share, _))| format!("{} with {label}", format::percent(*share)))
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
    setups: &[Setup],
    work: &Work,
) -> Outcome<Report> {
    let round = scenario.round as usize;
    let battles: Vec<_> = setups
        .iter()
        .map(|setup| (setup, Watch::EveryGroup))
        .collect();
    solve(scenario, &battles, work, |outlooks| {
        let first = &outlooks[0];
        let heat = Heat {
            rows: first
                .everyone()
                .map(|group| first.name(group).to_owned())
                .collect(),
            columns: outlooks
                .iter()
                .map(|outlook| outlook.setup.label.clone())
                .collect(),
            cells: first
                .everyone()
                .map(|group| {
                    outlooks
                        .iter()
                        .map(|outlook| outlook.cell(group, round))
                        .collect()
                })
                .collect(),
            value: Axis::new("Routed", Scale::Share),
        };
        let chart = Chart {
            title: format!("Share routed by round {round}"),
            x: Axis::new("Set", Scale::Whole),
            y: Axis::new("Squad", Scale::Whole),
            marks: Marks::Heat(heat),
        };
        let pairs = outlooks[..scenario.sets.len()]
            .iter()
            .cartesian_product(first.everyone().skip(1).collect_vec());
        let worst = pairs.map(|(outlook, group)| {
            (
                outlook.routed(group, round).0,
                first.name(group),
                &outlook.setup.label,
            )
        });
        let verdict = match worst
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|worst| worst.0 > 0.0)
        {
            Some((share, name, label)) => {
                format!(
                    "The weak point is {name}: {label} routs {} by round {round}.",
                    format::percent(share)
                )
            }
            None => format!("Nobody has routed by round {round}."),
        };
        Report {
            verdict,
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            json: curves_json(outlooks),
            ..Report::default()
        }
    })
}
