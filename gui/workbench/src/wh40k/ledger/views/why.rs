//! One unit's lines, as its datasheet plus each rule's part.

use super::common::{LINES, NamedLines, companion, method, stacked};
use crate::base::{Outcome, Problem, names};
use crate::report::{Cell, Chart, Report, Table, format};
use crate::wh40k::ledger::army::{LedgerArmy, Member};
use crate::wh40k::ledger::left_out::not_modelled;
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::{UnitValue, Valuation};
use crate::wh40k::units::UnitCard;
use wargauge_kernel::army_rules::{Lines, Weights};

pub(in crate::wh40k::ledger) fn report(
    valuer: &Valuer<'_>,
    valuation: &Valuation,
) -> Outcome<Report> {
    let army = &valuer.army;
    let scenario = valuer.sources.scenario;
    let place = match scenario.unit.as_str() {
        "" => valuation.ranked()[0],
        name => names::position("unit", name, &army.members, |member| &member.label)
            .map_err(|cause| Problem::at("unit", cause))?,
    };
    let member = &army.members[place];
    let unit = &valuation.units[place];
    let card = valuer.as_fielded()[place].card();
    let parts = parts(unit);

    let mut tables = vec![table(&parts, &unit.lines, &scenario.weights)];
    let missing = not_modelled(army, place, card, unit);
    if !missing.is_empty() {
        let rows = missing.into_iter().map(|name| vec![Cell::text(name)]);
        tables.push(Table::new(
            "",
            ["Abilities that the ledger does not model"],
            rows,
        ));
    }
    Ok(Report {
        verdict: verdict(member, unit, &scenario.weights),
        method: method(army),
        notes: notes(army, card, unit),
        charts: vec![chart(&member.label, parts, &scenario.weights)],
        tables,
        ..Report::default()
    })
}

fn parts(unit: &UnitValue) -> Vec<NamedLines<'_>> {
    let mut parts = vec![NamedLines {
        name: "Its datasheet",
        lines: unit.datasheet,
    }];
    for part in &unit.parts {
        parts.push(NamedLines {
            name: &part.name,
            lines: part.lines,
        });
    }
    parts
}

fn verdict(member: &Member, unit: &UnitValue, weights: &Weights) -> String {
    format!(
        "{} is worth {:.0} for its {:.0} points, against {:.0} for its bare datasheet. Melee is {} of its Kill.",
        member.label,
        unit.value,
        unit.points,
        unit.datasheet.value(weights),
        format::percent(unit.lines.lean())
    )
}

/// How it was fielded.
fn notes(army: &LedgerArmy, card: &UnitCard, unit: &UnitValue) -> Vec<String> {
    let mut notes = vec![format!("Valued as {}.", card.loadout_in_words())];
    notes.extend(
        unit.bodyguard
            .map(|unit| format!("It leads {}.", companion(army, unit))),
    );
    notes.extend(
        unit.cargo
            .map(|unit| format!("It carries {}.", companion(army, unit))),
    );
    notes.extend(
        unit.apart
            .map(|reason| format!("{reason} So it is not ranked.")),
    );
    notes
}

fn chart(unit: &str, mut parts: Vec<NamedLines<'_>>, weights: &Weights) -> Chart {
    for part in &mut parts {
        part.lines = part.lines.weighted(weights);
    }
    stacked(
        format!("Where the value of {unit} comes from"),
        "Weighted value, in points",
        &parts,
    )
}

fn table(parts: &[NamedLines<'_>], total: &Lines, weights: &Weights) -> Table {
    let mut columns = vec!["From"];
    columns.extend(LINES.map(|line| line.title));
    columns.push("Weighted value");
    let mut rows: Vec<Vec<Cell>> = parts
        .iter()
        .map(|part| row(part.name, &part.lines, weights))
        .collect();
    rows.push(row("In all", total, weights));
    Table::new("", columns, rows)
}

fn row(name: &str, lines: &Lines, weights: &Weights) -> Vec<Cell> {
    let mut row = vec![Cell::text(name)];
    row.extend(LINES.map(|line| Cell::Number((line.read)(lines), 1)));
    row.push(Cell::Number(lines.value(weights), 1));
    row
}
