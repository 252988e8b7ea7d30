//! What `wargauge import` prints.

use super::Imported;
use crate::base::names::fold;
use crate::report::{Cell, Report, Table, format};
use crate::wh40k::units::UnitCard;
use itertools::Itertools;
use serde_json::json;
use wargauge_kernel::attack::Effect;

impl Imported {
    /// The units that were read and that a search by name or id finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        let (mut units, mut warnings): (Vec<&UnitCard>, _) = match self {
            Self::Units(games) => {
                return games
                    .last()
                    .map(|bestiary| bestiary.report(wanted))
                    .unwrap_or_default();
            }
            Self::Library(library) => (
                library.opened().flat_map(|shelf| &shelf.units).collect(),
                library.warnings().to_vec(),
            ),
            Self::Roster(roster) => (
                roster.army.units.iter().map(|entry| &entry.unit).collect(),
                roster.warnings.clone(),
            ),
        };
        units.retain(|unit| unit.id == wanted || fold(&unit.name).contains(&fold(wanted)));
        let abilities: Vec<&String> = units
            .iter()
            .flat_map(|unit| &unit.weapons)
            .flat_map(|weapon| &weapon.abilities)
            .collect();
        let unknown: Vec<&String> = abilities
            .iter()
            .copied()
            .filter(|printed| Effect::from_ability(printed).is_err())
            .collect();
        warnings.extend(
            unknown
                .iter()
                .counts()
                .into_iter()
                .sorted()
                .map(|(printed, count)| {
                    format!(
                        "The weapon ability \"{printed}\" is not simulated ({}).",
                        format::plural(count, "profile")
                    )
                }),
        );

        let mut json = json!({ "units": units, "warnings": warnings, "weapon_abilities": abilities.len(), "weapon_abilities_not_simulated": unknown.len() });
        let mut verdict = format!("Read {}", format::plural(units.len(), "unit"));
        if let Self::Roster(roster) = self {
            (json["name"], json["points"], json["edition"]) = (
                roster.army.name.as_str().into(),
                roster.army.points().into(),
                roster.edition.into(),
            );
            verdict += &format!(" for {} points", format::count(roster.army.points() as i64));
        }
        let row = |unit: &&UnitCard| {
            let counts = [
                unit.points.into(),
                unit.size().into(),
                unit.weapons.len() as i64,
            ]
            .map(Cell::Count);
            [
                Cell::text(&unit.name),
                Cell::text(if unit.models.is_empty() {
                    "(no figures)"
                } else {
                    &unit.catalogue
                }),
            ]
            .into_iter()
            .chain(counts)
            .collect()
        };
        Report {
            verdict: format!(
                "{verdict}, with {}.",
                format::plural(warnings.len(), "warning")
            ),
            method: format!(
                "{} of {} weapon abilities are not simulated.",
                unknown.len(),
                format::count(abilities.len() as i64)
            ),
            tables: vec![Table::new(
                "",
                ["Unit", "Catalogue", "Points", "Models", "Weapon profiles"],
                units.iter().map(row),
            )],
            warnings,
            json,
            ..Report::default()
        }
    }
}
