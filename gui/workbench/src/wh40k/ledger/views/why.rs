//! One unit's lines, as its datasheet plus each rule's part.

use super::common::{LINES, companion, method, stacked, values};
use super::left_out::not_modelled;
use crate::base::{Outcome, Problem, names};
use crate::report::{Cell, Report, Table, format};
use crate::wh40k::ledger::army::{LedgerArmy, Member};
use crate::wh40k::ledger::valuation::Valuer;
use crate::wh40k::ledger::values::{UnitValue, Valuation};
use crate::wh40k::units::UnitCard;
use wargauge_kernel::army_rules::{Lines, Weights};

pub(crate) fn report(valuer: &Valuer<'_>, valuation: &Valuation) -> Outcome<Report> {
    let army = &valuer.army;
    let scenario = valuer.sources.scenario;
    let index = match scenario.unit.as_str() {
        "" => valuation.ranked()[0],
        name => names::position("unit", name, &army.members, |member| &member.label)
            .map_err(|cause| Problem::at("unit", cause))?,
    };
    let member = &army.members[index];
    let unit = &valuation.units[index];
    let card = valuer.current_setups()[index].card();
    let mut parts = vec![("Its datasheet", unit.datasheet)];
    parts.extend(unit.parts.iter().map(|part| (&*part.name, part.lines)));
    let title = format!("Where the value of {} comes from", member.label);
    let bars = (parts.iter()).map(|&(name, lines)| (name, lines.weighted(&scenario.weights)));
    let chart = stacked(title, "Weighted value, in points", bars);

    parts.push(("In all", unit.lines));
    let mut tables = vec![table(&parts, &scenario.weights)];
    let missing = not_modelled(army, index, card, unit);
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
        charts: vec![chart],
        tables,
        ..Report::default()
    })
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

/// The loadout that is valued, and the units that it is valued with.
fn notes(army: &LedgerArmy, card: &UnitCard, unit: &UnitValue) -> Vec<String> {
    let mut notes = vec![format!("Valued as {}.", card.loadout_in_words())];
    if let Some(bodyguard) = unit.bodyguard {
        notes.push(format!("It leads {}.", companion(army, bodyguard)));
    }
    if let Some(cargo) = unit.cargo {
        notes.push(format!("It carries {}.", companion(army, cargo)));
    }
    if let Some(reason) = unit.apart {
        notes.push(format!("{reason} So it is not ranked."));
    }
    notes
}

fn table(parts: &[(&str, Lines)], weights: &Weights) -> Table {
    let rows = parts.iter().map(|&(name, lines)| {
        let mut row = vec![Cell::text(name)];
        row.extend(values(&lines).map(|value| Cell::Number(value, 1)));
        row.push(Cell::Number(lines.value(weights), 1));
        row
    });
    let columns = [&["From"][..], &LINES, &["Weighted value"]].concat();
    Table::new("", columns, rows)
}
