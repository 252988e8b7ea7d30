//! The reports on solved curves.

use super::curves::Curve;
use super::{CompareBy, MoraleScenario, verdict};
use crate::report::{
    self, Axis, Cell, Chart, Heat, Marks, Report, Scale, Series, Table, method_note,
};
use serde_json::{Value, json};
use wargauge_kernel::Method;
use wargauge_kernel::morale::ROUNDS;

const TABLE_ROUNDS: [usize; 4] = [1, 5, 10, 20];

pub(super) fn routed(scenario: &MoraleScenario, curves: &[Curve<'_>]) -> Report {
    let series = curves.iter().map(|curve| {
        let errors = if is_sampled(curve) {
            curve.routs.errors().to_vec()
        } else {
            Vec::new()
        };
        Series {
            errors,
            ..Series::indexed(&curve.variant.label, curve.routs.routed())
        }
    });
    let chart = by_round(scenario, "Share routed", Scale::Share, series.collect());
    Report {
        tables: vec![summary("Curve", curves)],
        ..common(verdict::routs(scenario, curves), chart, curves)
    }
}

pub(super) fn malus(scenario: &MoraleScenario, curves: &[Curve<'_>]) -> Report {
    let series = curves
        .iter()
        .map(|curve| Series::indexed(&curve.variant.label, &curve.malus));
    let chart = by_round(
        scenario,
        "Mean malus (morale lost)",
        Scale::Number,
        series.collect(),
    );
    let rounds = || TABLE_ROUNDS.into_iter().chain([ROUNDS - 1]);
    let row = |curve: &Curve<'_>| {
        [Cell::text(&curve.variant.label)]
            .into_iter()
            .chain(rounds().map(|round| Cell::Number(curve.malus[round], 2)))
            .collect()
    };
    let columns = ["Curve".to_owned()]
        .into_iter()
        .chain(rounds().map(|round| format!("Round {round}")));
    Report {
        tables: vec![Table::new("", columns, curves.iter().map(row))],
        method: "Exact: the mean for a unit that never leaves, just before each round's recovery."
            .to_owned(),
        ..common(verdict::malus(curves), chart, curves)
    }
}

pub(super) fn heat_map(scenario: &MoraleScenario, curves: &[Curve<'_>]) -> Report {
    let heat = Heat {
        rows: curves
            .iter()
            .map(|curve| curve.variant.label.clone())
            .collect(),
        columns: (0..ROUNDS).map(|round| round.to_string()).collect(),
        cells: curves
            .iter()
            .map(|curve| (0..ROUNDS).map(|round| routed_by(curve, round)).collect())
            .collect(),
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

fn by_round(scenario: &MoraleScenario, what: &str, scale: Scale, series: Vec<Series>) -> Chart {
    let title = format!(
        "{what}: {}",
        scenario.description(scenario.compare.as_ref().map(|compare| compare.by))
    );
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
        method: method_note(
            curves
                .iter()
                .filter_map(|curve| report::run_of(curve.routs.method())),
        ),
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        json: json!({ "curves": curves.iter().map(curve_json).collect::<Vec<_>>() }),
        ..Report::default()
    }
}

fn summary(first_column: &str, curves: &[Curve<'_>]) -> Table {
    let row = |curve: &Curve<'_>| {
        let median = curve
            .routs
            .median_round()
            .map_or(Cell::text("none"), |round| Cell::Count(round as i64));
        let last_error = curve.routs.errors()[ROUNDS - 1];
        let rest = [
            median,
            Cell::Estimate(uncertain(curve.routs.held(), curve), last_error),
        ];
        [Cell::text(&curve.variant.label)]
            .into_iter()
            .chain(TABLE_ROUNDS.map(|round| routed_by(curve, round)))
            .chain(rest)
            .collect()
    };
    let rounds = TABLE_ROUNDS.map(|round| format!("By round {round}"));
    let columns = [first_column]
        .into_iter()
        .chain(rounds.iter().map(String::as_str))
        .chain(["Median round", "Held"]);
    Table::new("", columns, curves.iter().map(row))
}

fn routed_by(curve: &Curve<'_>, round: usize) -> Cell {
    Cell::Estimate(
        uncertain(curve.routs.routed()[round], curve),
        curve.routs.errors()[round],
    )
}

/// Open-ended dice make no rout certain, though its odds can round to 1.
fn uncertain(share: f64, curve: &Curve<'_>) -> f64 {
    if curve.routs.held() < 1.0 {
        share.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON)
    } else {
        share
    }
}

fn is_sampled(curve: &Curve<'_>) -> bool {
    matches!(curve.routs.method(), Method::Sampled { .. })
}

fn curve_json(curve: &Curve<'_>) -> Value {
    let mut json = json!({
        "label": curve.variant.label,
        "method": if is_sampled(curve) { "sampled" } else { "exact" },
        "held": curve.routs.held(),
        "median_round": curve.routs.median_round(),
        "routed": curve.routs.routed().as_slice(),
        "malus": curve.malus.as_slice(),
    });
    if let Method::Sampled { trials, seed, .. } = curve.routs.method() {
        json["routed_error"] = curve.routs.errors().as_slice().into();
        (json["trials"], json["seed"]) = (trials.into(), seed.into());
    }
    json
}
