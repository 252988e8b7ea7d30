//! How far the ledger agrees with a panel.

use crate::base::names;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::ledger::panel::{Agreement, SHUFFLES};

pub(crate) fn report(agreement: &Agreement) -> Report {
    let mut warnings = agreement.unmatched.clone();
    warnings.extend_from_slice(&agreement.doubts);
    Report {
        verdict: verdict(agreement),
        method: format!(
            "Accuracy is Spearman's rank correlation × 100. A miss is the panel's percentile minus ours. A placebo deals a dial's changes to random units of the same army; its band holds 95% of {} shuffles.",
            format::count(SHUFFLES as i64)
        ),
        charts: vec![chart(agreement)],
        numbers: Some(by_unit(agreement)),
        tables: vec![
            by_dial(agreement),
            by_army(agreement),
            by_group(agreement),
            by_unit(agreement),
        ],
        warnings,
        ..Report::default()
    }
}

fn verdict(agreement: &Agreement) -> String {
    let moving: Vec<String> = agreement
        .dials
        .iter()
        .filter(|test| test.finding.is_clear())
        .map(|test| format!("\"{}\" moves {}", test.title, test.finding.words()))
        .collect();
    let dials = if moving.is_empty() {
        "Every dial is inside its placebo band, so none has shown anything".to_owned()
    } else {
        names::listed(&moving)
    };
    format!(
        "Accuracy is {} over {}, and {} among characters. {dials}.",
        format::signed(agreement.accuracy, 1),
        format::plural(agreement.misses.len(), "unit"),
        format::signed(agreement.among_characters, 1)
    )
}

fn chart(agreement: &Agreement) -> Chart {
    let names = agreement
        .armies
        .iter()
        .map(|army| army.army.clone())
        .collect();
    let accuracies: Vec<f64> = agreement.armies.iter().map(|army| army.accuracy).collect();
    Chart {
        title: "Agreement with the panel".to_owned(),
        x: Axis::new("Accuracy, from -100 to 100", Scale::Number),
        y: Axis::new("Army", Scale::Number),
        marks: Marks::Bars(names, vec![Series::indexed("Accuracy", &accuracies)]),
    }
}

fn by_dial(agreement: &Agreement) -> Table {
    let rows = agreement.dials.iter().map(|test| {
        vec![
            Cell::text(test.title),
            Cell::Change(test.change, 1),
            Cell::Change(test.placebo_low, 1),
            Cell::Change(test.placebo_high, 1),
            Cell::text(test.finding.words()),
        ]
    });
    Table::new(
        "Each dial on its own",
        ["Dial", "Change", "Placebo low", "Placebo high", "Finding"],
        rows,
    )
}

fn by_army(agreement: &Agreement) -> Table {
    let rows = agreement.armies.iter().map(|army| {
        vec![
            Cell::text(&army.army),
            Cell::Count(army.units as i64),
            Cell::Change(army.accuracy, 1),
            Cell::Change(army.among_characters, 1),
        ]
    });
    Table::new(
        "By army",
        ["Army", "Units", "Accuracy", "Among characters"],
        rows,
    )
}

fn by_group(agreement: &Agreement) -> Table {
    let rows = agreement.groups.iter().map(|group| {
        vec![
            Cell::text(group.group),
            Cell::Count(group.units as i64),
            Cell::Change(group.mean_miss, 1),
        ]
    });
    Table::new("By group", ["Group", "Units", "Mean miss"], rows)
}

fn by_unit(agreement: &Agreement) -> Table {
    let rows = agreement.misses.iter().map(|unit| {
        vec![
            Cell::text(&unit.unit),
            Cell::text(&unit.army),
            Cell::Number(unit.panel, 0),
            Cell::Number(unit.ours, 0),
            Cell::Change(unit.miss, 0),
        ]
    });
    Table::new("By unit", ["Unit", "Army", "Panel", "Ours", "Miss"], rows)
}
