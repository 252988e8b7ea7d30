//! The working of an attack: a row for each weapon, with the rolls that it needs and what changed them.

mod causes;
mod cells;

use super::distance::is_pistol;
use crate::base::{Outcome, names};
use crate::report::{self, Cell, Table};
use crate::wh40k::units::{Budget, EffectSpec, Engagement, Fired};
use cells::FIGURES;
use serde::Serialize;
use serde_json::{Map, Value};

#[derive(Serialize)]
struct RowResult {
    weapon: String,
    count: u16,
    can_attack: bool,
    attacks: f64,
    hit: Option<u8>,
    wound: Option<u8>,
    save: Option<u8>,
    damage: f64,
    wounds_lost: Option<f64>,
    changed_by: Map<String, Value>,
}

/// The table, and the same for programs. `effects` are the scenario's own.
pub(super) fn of(
    engagement: &Engagement<'_>,
    fired: &[Fired],
    effects: &[EffectSpec],
) -> Outcome<(Table, Value)> {
    let headings = FIGURES.map(|(heading, _)| heading);
    let columns = ["Weapon"]
        .into_iter()
        .chain(headings)
        .chain(["Mean wounds"]);
    let mut table = Table::new("", columns, []);
    let mut results = Vec::new();
    let weapons = engagement.weapons(fired);
    let volley = engagement.volley(&weapons);
    let gains = gains(engagement, fired)?;
    for (index, causes) in causes::of(engagement, fired, effects).iter().enumerate() {
        let (row, working) = (fired[index], volley.working(&weapons[index]));
        let gain = gains.get(index).copied();
        let title = engagement.weapon_title(row.row);
        let again = if fired[..index].contains(&row) {
            ", again"
        } else {
            ""
        };
        let mut cells = vec![Cell::Text(format!("{} × {title}{again}", row.count))];
        cells.extend(cells::of(&working).map(Cell::Text));
        cells.push(gain.map_or(Cell::text(""), |gain| Cell::Number(gain, 2)));
        table.rows.push(cells);

        let mut changed_by = Map::new();
        for (figure, names) in causes
            .iter()
            .enumerate()
            .filter(|(_, names)| !names.is_empty())
        {
            let detail = cells::detail(&working, figure);
            let reason = format!("{detail}Changed by {}.", names::listed(names));
            table
                .reasons
                .insert([index, figure + 1], report::printable(&reason));
            changed_by.insert(FIGURES[figure].1.to_owned(), names.clone().into());
        }
        results.push(RowResult {
            weapon: title,
            count: row.count,
            can_attack: working.bar().is_none(),
            attacks: working.attacks().mean(),
            hit: working.hit().map(|needed| needed.face()),
            wound: working.wound().map(|needed| needed.face()),
            save: working.save().map(|needed| needed.face()),
            damage: working.damage().mean(),
            wounds_lost: gain,
            changed_by,
        });
    }
    table.rows.extend(barred_rows(engagement, fired));
    Ok((table, report::to_json(&results)))
}

/// The weapons of the phase that may not attack. A pistol is not missed while other guns fire.
fn barred_rows(engagement: &Engagement<'_>, fired: &[Fired]) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for (row, weapon) in engagement.attacker.weapons.iter().enumerate() {
        let is_missed = engagement.phase.is_some_and(|phase| phase.uses(weapon.row))
            && fired.iter().all(|own| own.row != row)
            && (fired.is_empty() || !is_pistol(weapon.row));
        let working = engagement
            .volley(&[])
            .working(&engagement.arm(row).weapon());
        if is_missed && working.bar().is_some() {
            let name = format!("{} × {}", weapon.row.count, weapon.row.title(row));
            let texts = [name]
                .into_iter()
                .chain(cells::of(&working))
                .chain([String::new()]);
            rows.push(texts.map(Cell::Text).collect());
        }
    }
    rows
}

/// The mean wounds that each row adds to those before it. A huge volley is not solved so often, and has none.
fn gains(engagement: &Engagement<'_>, fired: &[Fired]) -> Outcome<Vec<f64>> {
    if Budget::of_an_extra().solves_left(engagement.cost(fired)?) < fired.len() {
        return Ok(Vec::new());
    }
    let mut gains = Vec::new();
    let mut before = 0.0;
    for rows in 1..=fired.len() {
        let so_far = engagement.mean_wounds(&fired[..rows])?;
        gains.push(so_far - before);
        before = so_far;
    }
    Ok(gains)
}
