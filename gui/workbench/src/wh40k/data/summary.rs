//! What `wargauge import` prints of catalogues and lists.

use super::bsdata::Library;
use super::lists::Roster;
use crate::base::names::fold;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::units::{Detachment, UnitCard};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::Effect;

#[derive(Serialize)]
struct ImportResult<'a> {
    units: Vec<&'a UnitCard>,
    detachments: Vec<&'a Detachment>,
    warnings: Vec<String>,
    weapon_abilities: usize,
    weapon_abilities_not_simulated: usize,
    #[serde(flatten)]
    list: Option<ListResult<'a>>,
}

/// The keys that only an army list has.
#[derive(Serialize)]
struct ListResult<'a> {
    name: &'a str,
    points: u64,
    edition: u8,
    /// What was taken from datasheets, where the list was silent or spelled it otherwise.
    notes: Vec<String>,
}

impl Library {
    /// The datasheets that a search by name or id finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        let units = self.opened().flat_map(|catalogue| &catalogue.units);
        let mut result = ImportResult::new(units, self.warnings(), wanted);
        let detachments = self.opened().flat_map(|catalogue| &catalogue.detachments);
        let is_wanted = |detachment: &&Detachment| fold(&detachment.name).contains(&fold(wanted));
        result.detachments = detachments.filter(is_wanted).collect();
        result.into_report()
    }
}

impl Roster {
    /// The units that a search by name or id finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        let army = &self.army;
        let with_leaders = |index: usize| UnitCard {
            leaders: army
                .leaders_of(index)
                .map(|leader| army.units[leader].unit.clone())
                .collect(),
            army_keywords: army.further_keywords(&army.units[index].unit.faction),
            ..army.units[index].unit.clone()
        };
        let units: Vec<UnitCard> = (0..army.units.len()).map(with_leaders).collect();
        let mut result = ImportResult::new(units.iter(), &self.warnings, wanted);
        result.detachments = army.detachments.iter().collect();
        result.list = Some(ListResult {
            name: &self.army.name,
            points: self.army.points(),
            edition: self.edition,
            notes: self.notes(),
        });
        result.into_report()
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for (index, entry) in self.army.units.iter().enumerate() {
            if !entry.import_notes.is_empty() {
                let label = self.army.label(index);
                notes.push(format!("{label}: {}.", entry.import_notes.join("; ")));
            }
        }
        notes
    }
}

impl<'a> ImportResult<'a> {
    fn new(units: impl Iterator<Item = &'a UnitCard>, warnings: &[String], wanted: &str) -> Self {
        let units: Vec<&UnitCard> = units
            .filter(|unit| unit.id == wanted || fold(&unit.name).contains(&fold(wanted)))
            .collect();
        let weapons = units.iter().flat_map(|unit| &unit.weapons);
        let abilities: Vec<&String> = weapons.flat_map(|weapon| &weapon.abilities).collect();
        let unknown: Vec<&String> = abilities
            .iter()
            .copied()
            .filter(|printed| Effect::from_ability(printed).is_err())
            .collect();

        let mut warnings = warnings.to_vec();
        for (printed, count) in unknown.iter().counts().into_iter().sorted() {
            let profiles = format::plural(count, "profile");
            warnings.push(format!(
                "The weapon ability \"{printed}\" is not simulated ({profiles})."
            ));
        }
        Self {
            weapon_abilities: abilities.len(),
            weapon_abilities_not_simulated: unknown.len(),
            units,
            detachments: Vec::new(),
            warnings,
            list: None,
        }
    }

    fn into_report(self) -> Report {
        let units = format::plural(self.units.len(), "unit");
        let price = match &self.list {
            Some(list) => format!(" for {} points", format::count(list.points as i64)),
            None => String::new(),
        };
        let warnings = format::plural(self.warnings.len(), "warning");
        let columns = ["Unit", "Catalogue", "Points", "Models", "Weapon profiles"];
        Report {
            verdict: format!("Read {units}{price}, with {warnings}."),
            method: format!(
                "{} of {} weapon abilities are not simulated.",
                self.weapon_abilities_not_simulated,
                format::count(self.weapon_abilities as i64)
            ),
            tables: vec![Table::new("", columns, self.units.iter().copied().map(row))],
            json: report::to_json(&self),
            notes: self.list.map(|list| list.notes).unwrap_or_default(),
            warnings: self.warnings,
            ..Report::default()
        }
    }
}

fn row(unit: &UnitCard) -> Vec<Cell> {
    let source = if unit.models.is_empty() {
        "(no stats)"
    } else {
        &unit.catalogue
    };
    vec![
        Cell::text(&unit.name),
        Cell::text(source),
        Cell::Count(unit.points.into()),
        Cell::Count(unit.size().into()),
        Cell::Count(unit.weapons.len() as i64),
    ]
}
