//! The reports on solved curves.

use super::curves::Curve;

use super::verdict;
use crate::dominions::armies::reports::assumptions::RANGE_PENDING;
use crate::dominions::armies::{CompareBy, DominionsScenario};
use crate::report::{
    self, Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Table, method_note,
};
use serde::Serialize;
use wargauge_kernel::morale::ROUNDS;

const TABLE_ROUNDS: [usize; 4] = [1, 5, 10, 20];
const MALUS_ROUNDS: [usize; 5] = [1, 5, 10, 20, ROUNDS - 1];

#[derive(Serialize)]
struct CurvesResult<'a> {
    curves: Vec<CurveResult<'a>>,
}

#[derive(Serialize)]
struct CurveResult<'a> {
    label: &'a str,
    method: &'static str,
    held: f64,
    median_round: Option<usize>,
    routed: &'a [f64],
    malus: &'a [f64],
    #[serde(flatten)]
    sample: Option<SampleResult<'a>>,
}

#[derive(Serialize)]
struct SampleResult<'a> {
    routed_error: &'a [f64],
    trials: u64,
    seed: u64,
}

pub(super) fn routed(scenario: &DominionsScenario, curves: &[Curve<'_>]) -> Report {
    let series = curves.iter().map(|curve| {
        let errors = if is_sampled(curve) {
            curve.errors.clone()
        } else {
            Vec::new()
        };
        Series {
            errors,
            ..Series::indexed(&curve.variant.label, &curve.routed)
        }
    });
    let chart = by_round(scenario, "Share routed", Scale::Share, series.collect());
    Report {
        headline: verdict::headline(scenario, curves),
        tables: vec![summary("Curve", curves)],
        notes: scenario
            .shows_range
            .then(|| RANGE_PENDING.to_owned())
            .into_iter()
            .chain(verdict::idle(curves))
            .collect(),
        ..common(verdict::routs(scenario, curves), chart, curves)
    }
}

pub(super) fn malus(scenario: &DominionsScenario, curves: &[Curve<'_>]) -> Report {
    let series = curves
        .iter()
        .map(|curve| Series::indexed(&curve.variant.label, &curve.malus));
    let chart = by_round(
        scenario,
        "Mean malus (morale lost)",
        Scale::Number,
        series.collect(),
    );
    Report {
        tables: vec![malus_table(curves)],
        method: "Exact: the mean for a unit that never leaves, just before each round's recovery, with the study's timing."
            .to_owned(),
        ..common(verdict::malus(curves), chart, curves)
    }
}

pub(super) fn heat_map(scenario: &DominionsScenario, curves: &[Curve<'_>]) -> Report {
    let heat = Heat {
        rows: curves
            .iter()
            .map(|curve| curve.variant.label.clone())
            .collect(),
        columns: (0..ROUNDS).map(|round| round.to_string()).collect(),
        cells: curves.iter().map(heat_row).collect(),
        value: Axis::new("Routed", Scale::Share),
    };
    let chart = Chart {
        title: format!(
            "Share routed: {}",
            scenario.description(Some(CompareBy::Morale))
        ),
        x: Axis::new("Round", Scale::Whole),
        y: Axis::new("Morale", Scale::Whole),
        marks: Marks::Heat(heat),
    };
    Report {
        tables: vec![summary("Morale", curves)],
        ..common(verdict::safe_morale(curves), chart, curves)
    }
}

fn by_round(scenario: &DominionsScenario, what: &str, scale: Scale, series: Vec<Series>) -> Chart {
    let setting = scenario.description(scenario.compared_by());
    let title = format!("{what}: {setting}");
    Chart {
        title,
        x: Axis::new("Round", Scale::Whole),
        y: Axis::new(what, scale),
        marks: Marks::Lines(series),
    }
}

fn common(verdict: String, chart: Chart, curves: &[Curve<'_>]) -> Report {
    Report {
        verdict,
        method: method_note(curves.iter().filter_map(|curve| curve.run)),
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json: report::to_json(&CurvesResult {
            curves: curves.iter().map(curve_result).collect(),
        }),
        ..Report::default()
    }
}

fn malus_table(curves: &[Curve<'_>]) -> Table {
    let mut columns = vec!["Curve".to_owned()];
    columns.extend(MALUS_ROUNDS.map(|round| format!("Round {round}")));
    let rows = curves.iter().map(|curve| {
        let mut row = vec![Cell::text(&curve.variant.label)];
        row.extend(MALUS_ROUNDS.map(|round| Cell::Number(curve.malus[round], 2)));
        row
    });
    Table::new("", columns, rows)
}

fn summary(first_column: &str, curves: &[Curve<'_>]) -> Table {
    let mut columns = vec![first_column.to_owned()];
    columns.extend(TABLE_ROUNDS.map(|round| format!("By round {round}")));
    columns.push("Median round".to_owned());
    columns.push("Held".to_owned());
    Table::new("", columns, curves.iter().map(summary_row))
}

fn summary_row(curve: &Curve<'_>) -> Vec<Cell> {
    let mut row = vec![Cell::text(&curve.variant.label)];
    row.extend(TABLE_ROUNDS.map(|round| routed_by(curve, round)));
    row.push(match curve.median_round() {
        Some(round) => Cell::Count(round as i64),
        None => Cell::text("none"),
    });
    let held = uncertain(curve.held(), curve);
    row.push(Cell::Estimate(held, curve.errors[ROUNDS - 1]));
    row
}

fn heat_row(curve: &Curve<'_>) -> Vec<Cell> {
    (0..ROUNDS).map(|round| routed_by(curve, round)).collect()
}

fn routed_by(curve: &Curve<'_>, round: usize) -> Cell {
    Cell::Estimate(uncertain(curve.routed[round], curve), curve.errors[round])
}

/// Open-ended dice make no rout certain, though its odds can round to 1.
fn uncertain(share: f64, curve: &Curve<'_>) -> f64 {
    if curve.held() < 1.0 {
        share.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
    } else {
        share
    }
}

fn is_sampled(curve: &Curve<'_>) -> bool {
    curve.run.is_some()
}

fn curve_result<'a>(curve: &'a Curve<'_>) -> CurveResult<'a> {
    let sample = curve.run.map(|(trials, seed)| SampleResult {
        routed_error: &curve.errors,
        trials,
        seed,
    });
    CurveResult {
        label: &curve.variant.label,
        method: if sample.is_some() { "sampled" } else { "exact" },
        held: curve.held(),
        median_round: curve.median_round(),
        routed: &curve.routed,
        malus: &curve.malus,
        sample,
    }
}
