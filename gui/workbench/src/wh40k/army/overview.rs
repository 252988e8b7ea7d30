//! An army's total, its list of units and what is wrong with it.

use super::{ArmyScenario, Side, legality};
use crate::base::Outcome;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::units::{self, Army, UnitCard};
use serde::Serialize;

#[derive(Serialize)]
struct ListResult<'a> {
    points: u64,
    units: Vec<&'a UnitCard>,
}

/// The headline and the warnings alone, for the window to show a datasheet under.
pub(super) fn headline(scenario: &ArmyScenario) -> Outcome<Report> {
    let army = scenario.side(scenario.shown);
    let edition = units::edition(scenario.edition)?;
    let warnings_of = |army| legality::warnings(army, scenario.battle_size, edition);
    let mut warnings = warnings_of(army);
    if scenario.shown == Side::Own {
        warnings.extend(
            warnings_of(&scenario.enemy)
                .iter()
                .map(|warning| format!("Enemy: {warning}")),
        );
    }
    let result = ListResult {
        points: army.points(),
        units: army.units.iter().map(|entry| &entry.unit).collect(),
    };
    Ok(Report {
        verdict: verdict(scenario),
        numbers: Some(unit_table(army)),
        json: report::to_json(&result),
        warnings,
        ..Report::default()
    })
}

/// The headline, with a row and a bar for each unit.
pub(super) fn list(scenario: &ArmyScenario) -> Outcome<Report> {
    let army = scenario.side(scenario.shown);
    let mut report = headline(scenario)?;
    report.method = army.notes.join("; ");
    report.tables.push(unit_table(army));
    if !army.units.is_empty() {
        report.charts.push(price_chart(army));
    }
    Ok(report)
}

fn verdict(scenario: &ArmyScenario) -> String {
    let army = scenario.side(scenario.shown);
    let name = match (scenario.shown, army.name.as_str()) {
        (Side::Own, "") => "Your army".to_owned(),
        (Side::Own, name) => name.to_owned(),
        (Side::Enemy, "") => "The enemy".to_owned(),
        (Side::Enemy, name) => format!("The enemy, {name}"),
    };
    let points = format::count(army.points() as i64);
    let limit = format::count(scenario.battle_size.into());
    let units = format::plural(army.units.len(), "unit");
    format!("{name}: {points} of {limit} points, in {units}.")
}

fn unit_table(army: &Army) -> Table {
    let rows = army.units.iter().enumerate().map(|(index, entry)| {
        vec![
            Cell::Text(army.label(index)),
            Cell::Count(army.price(index).into()),
            Cell::Count(entry.unit.size().into()),
            Cell::Count(entry.unit.wounds()),
            Cell::Text(army.note(index).unwrap_or_default()),
        ]
    });
    Table::new("", ["Unit", "Points", "Models", "Wounds", "Note"], rows)
}

fn price_chart(army: &Army) -> Chart {
    let indices = 0..army.units.len();
    let prices: Vec<f64> = indices
        .clone()
        .map(|index| army.price(index).into())
        .collect();
    let names = indices.map(|index| army.label(index)).collect();
    Chart {
        title: "Where the points go".to_owned(),
        x: Axis::new("Points", Scale::Whole),
        y: Axis::new("Unit", Scale::Number),
        marks: Marks::Bars(names, vec![Series::indexed("Points", &prices)]),
    }
}
