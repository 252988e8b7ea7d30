//! An army's list and datasheets as tables.

use super::{ArmyScenario, legality};
use crate::base::Outcome;
use crate::report::{Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use crate::wh40k::units::{self, UnitCard};
use serde_json::json;
use wargauge_kernel::attack::Effect;

pub(super) fn report(scenario: &ArmyScenario, with_list: bool) -> Outcome<Report> {
    let (army, edition) = (&scenario.army, units::edition(scenario.edition)?);
    let mut warnings = legality::warnings(army, scenario.battle_size, edition);
    warnings.extend(
        legality::warnings(&scenario.enemy, scenario.battle_size, edition)
            .into_iter()
            .map(|warning| format!("Enemy: {warning}")),
    );
    let row = |index: usize| {
        let unit = &army.units[index].unit;
        let wounds: i64 = unit
            .models
            .iter()
            .map(|row| i64::from(row.count) * i64::from(row.wounds))
            .sum();
        vec![
            Cell::Text(army.label(index)),
            Cell::Count(army.price(index).into()),
            Cell::Count(unit.size().into()),
            Cell::Count(wounds),
            Cell::Text(army.note(index).unwrap_or_default()),
        ]
    };
    let places = || 0..army.units.len();
    let list = Table::new(
        "",
        ["Unit", "Points", "Models", "Wounds", "Note"],
        places().map(row),
    );
    let prices = Series::indexed(
        "Points",
        &places()
            .map(|index| army.price(index).into())
            .collect::<Vec<_>>(),
    );
    let chart = Chart {
        title: "Where the points go".to_owned(),
        x: Axis::new("Points", Scale::Whole),
        y: Axis::new("Unit", Scale::Number),
        marks: Marks::Bars(
            places().map(|index| army.label(index)).collect(),
            vec![prices],
        ),
    };
    let [points, limit] = [army.points() as i64, scenario.battle_size.into()].map(format::count);
    Ok(Report {
        verdict: format!(
            "{}: {points} of {limit} points, in {}.",
            if army.name.is_empty() {
                "Your army"
            } else {
                &army.name
            },
            format::plural(army.units.len(), "unit")
        ),
        method: if with_list {
            army.notes.join("; ")
        } else {
            String::new()
        },
        charts: (with_list && !army.units.is_empty())
            .then_some(chart)
            .into_iter()
            .collect(),
        tables: with_list.then(|| list.clone()).into_iter().collect(),
        numbers: Some(list),
        json: json!({ "points": army.points(), "units": army.units.iter().map(|entry| &entry.unit).collect::<Vec<_>>(), "warnings": warnings }),
        warnings,
        ..Report::default()
    })
}

fn roll(needs: Option<u8>) -> Cell {
    Cell::Text(
        needs
            .filter(|&needs| needs < 7)
            .map_or("-".to_owned(), |needs| format!("{needs}+")),
    )
}

fn inches(distance: Option<u16>) -> Cell {
    Cell::Text(distance.map_or("-".to_owned(), |inches| format!("{inches}\"")))
}

/// A unit's models, as on its datasheet.
pub fn model_table(unit: &UnitCard) -> Table {
    let rows = unit.models.iter().map(|row| {
        let number = |value: u16| Cell::Text(value.to_string());
        let name = Cell::Text(format!(
            "{} × {}",
            row.count,
            if row.name.is_empty() {
                "Model"
            } else {
                &row.name
            }
        ));
        let leadership = Cell::Text(
            row.leadership
                .map_or("-".to_owned(), |needs| format!("{needs}+")),
        );
        let defence = [
            number(row.toughness.into()),
            roll(Some(row.save)),
            roll(row.invulnerable),
            number(row.wounds),
            roll(row.feel_no_pain),
        ];
        [name, inches(row.movement.map(u16::from))]
            .into_iter()
            .chain(defence)
            .chain([
                leadership,
                number(row.objective_control.unwrap_or(0).into()),
            ])
            .collect()
    });
    Table::new(
        "",
        ["Models", "M", "T", "Sv", "InSv", "W", "FNP", "Ld", "OC"],
        rows,
    )
}

/// A unit's ranged or melee weapons, as on its datasheet.
pub fn weapon_table(unit: &UnitCard, melee: bool) -> Table {
    let rows = unit
        .weapons
        .iter()
        .enumerate()
        .filter(|(_, row)| row.melee == melee)
        .map(|(index, row)| {
            let marked = |printed: &String| {
                if Effect::from_ability(printed).is_ok() {
                    printed.clone()
                } else {
                    format!("{printed} (not simulated)")
                }
            };
            let name = Cell::Text(format!("{} × {}", row.count, row.title(index)));
            let figures = [
                Cell::text(&row.attacks),
                roll(row.skill),
                Cell::text(&row.strength),
                Cell::Text(row.ap.to_string()),
                Cell::text(&row.damage),
            ];
            [name, inches(row.range)]
                .into_iter()
                .chain(figures)
                .chain([Cell::Text(
                    row.abilities
                        .iter()
                        .map(marked)
                        .collect::<Vec<_>>()
                        .join(", "),
                )])
                .collect()
        });
    Table::new(
        "",
        [
            if melee {
                "Melee weapons"
            } else {
                "Ranged weapons"
            },
            "Range",
            "A",
            if melee { "WS" } else { "BS" },
            "S",
            "AP",
            "D",
            "Abilities",
        ],
        rows,
    )
}
