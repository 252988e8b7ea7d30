//! Each unit's Kill against its Soak, for its points.

use super::common::method;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Table};
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::values::Valuation;

struct PerPoint<'a> {
    name: &'a str,
    kill: f64,
    soak: f64,
}

pub(crate) fn report(army: &LedgerArmy, valuation: &Valuation) -> Report {
    let per_point = |index: usize| {
        let unit = &valuation.units[index];
        PerPoint {
            name: &army.members[index].label,
            kill: unit.lines.kill() / unit.points,
            soak: unit.lines.soak / unit.points,
        }
    };
    let units: Vec<_> = valuation.ranked().into_iter().map(per_point).collect();
    let deadliest = highest(&units, |unit| unit.kill);
    let toughest = highest(&units, |unit| unit.soak);
    let rows = units.iter().map(|unit| {
        vec![
            Cell::text(unit.name),
            Cell::Number(unit.kill, 2),
            Cell::Number(unit.soak, 2),
        ]
    });
    Report {
        verdict: format!(
            "For its points, the deadliest is {deadliest} and the toughest is {toughest}."
        ),
        method: method(army),
        numbers: Some(Table::new(
            "",
            ["Unit", "Kill per point", "Soak per point"],
            rows,
        )),
        charts: vec![chart(&army.name, &units)],
        ..Report::default()
    }
}

fn highest<'a>(units: &[PerPoint<'a>], measure: fn(&PerPoint<'_>) -> f64) -> &'a str {
    let highest = units
        .iter()
        .max_by(|one, other| measure(one).total_cmp(&measure(other)));
    highest.map_or("", |unit| unit.name)
}

fn chart(army: &str, units: &[PerPoint<'_>]) -> Chart {
    let points = units
        .iter()
        .map(|unit| (unit.name.to_owned(), [unit.soak, unit.kill]));
    Chart {
        title: format!("{army}: Kill against Soak"),
        x: Axis::new("Soak per point", Scale::Number),
        y: Axis::new("Kill per point", Scale::Number),
        marks: Marks::Points(points.collect()),
    }
}
