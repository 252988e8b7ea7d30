//! A unit's datasheet, as tables.

use crate::report::{Cell, Table};
use crate::wh40k::units::{ModelRow, Phase, UnitCard, WeaponRow};
use itertools::Itertools;
use wargauge_kernel::attack::Effect;

/// A unit's models, its guns and its melee weapons, as far as it has any.
pub fn datasheet_tables(unit: &UnitCard) -> Vec<Table> {
    let columns = ["Models", "M", "T", "Sv", "InSv", "W", "FNP", "Ld", "OC"];
    let mut tables = vec![
        Table::new("", columns, unit.models.iter().map(model_cells)),
        weapon_table(unit, Phase::Shooting),
        weapon_table(unit, Phase::Melee),
    ];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

fn weapon_table(unit: &UnitCard, phase: Phase) -> Table {
    let (title, skill) = match phase {
        Phase::Shooting => ("Ranged weapons", "BS"),
        Phase::Melee => ("Melee weapons", "WS"),
    };
    let columns = [title, "Range", "A", skill, "S", "AP", "D", "Abilities"];
    let rows = (unit.weapons.iter().enumerate())
        .filter(|(_, row)| phase.uses(row))
        .map(|(index, row)| weapon_cells(row, index));
    Table::new("", columns, rows)
}

fn model_cells(row: &ModelRow) -> Vec<Cell> {
    let name = if row.name.is_empty() {
        "Model"
    } else {
        &row.name
    };
    let texts = [
        format!("{} × {name}", row.count),
        stat(row.movement, "\""),
        row.toughness.to_string(),
        die_roll(Some(row.save)),
        die_roll(row.invulnerable),
        row.wounds.to_string(),
        die_roll(row.feel_no_pain),
        stat(row.leadership, "+"),
        row.objective_control.unwrap_or(0).to_string(),
    ];
    texts.map(Cell::Text).into()
}

fn weapon_cells(row: &WeaponRow, index: usize) -> Vec<Cell> {
    let mut abilities = row
        .abilities
        .iter()
        .map(|printed| match Effect::from_ability(printed) {
            Ok(_) => printed.clone(),
            Err(_) => format!("{printed} (not simulated)"),
        });
    let texts = [
        format!("{} × {}", row.count, row.title(index)),
        stat(row.range, "\""),
        row.attacks.clone(),
        die_roll(row.skill),
        row.strength.clone(),
        row.ap.to_string(),
        row.damage.clone(),
        abilities.join(", "),
    ];
    texts.map(Cell::Text).into()
}

/// What one die needs. It can never roll a 7.
fn die_roll(needs: Option<u8>) -> String {
    stat(needs.filter(|&needs| needs < 7), "+")
}

fn stat(value: Option<impl std::fmt::Display>, suffix: &str) -> String {
    match value {
        Some(value) => format!("{value}{suffix}"),
        None => "-".to_owned(),
    }
}
