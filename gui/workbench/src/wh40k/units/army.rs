//! An army list.

use super::card::UnitCard;
use super::effect::EffectSpec;
use super::rows::WeaponRow;
use crate::question::is_default;
use crate::report::format;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The player's changes to a default loadout: how many of each option, by its path of ids.
pub type Choices = BTreeMap<String, u32>;

/// A unit in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Entry {
    /// A number that no other entry has, for leaders to name it by.
    #[serde(default)]
    pub number: u32,
    /// The number of the entry that it is attached to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leading: Option<u32>,
    /// Whether its price is as an imported list stated it, with every surcharge in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stated_price: bool,
    /// The wargear chosen from its catalogue.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choices: Choices,
    /// Its stats.
    pub unit: UnitCard,
}

/// An army list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Army {
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The catalogue or starter army that it is built from.
    #[serde(skip_serializing_if = "is_default")]
    pub faction: String,
    /// The edition of that catalogue.
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Option<u8>,
    /// Its detachment and the like.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// What could not be matched when it was imported.
    #[serde(skip_serializing_if = "is_default")]
    pub import_warnings: Vec<String>,
    /// Its units.
    pub units: Vec<Entry>,
}

impl Army {
    /// Adds a unit at the end.
    pub fn add(&mut self, unit: UnitCard) {
        self.units.push(Entry {
            unit,
            ..Entry::default()
        });
        self.renumber();
    }

    pub(crate) fn add_listed(&mut self, unit: UnitCard) {
        self.units.push(Entry {
            unit,
            stated_price: true,
            ..Entry::default()
        });
        self.renumber();
    }

    /// Gives new and duplicated entries numbers of their own, and detaches leaders whose unit is gone.
    pub fn renumber(&mut self) {
        let has_number =
            |entries: &[Entry], number: u32| entries.iter().any(|entry| entry.number == number);
        for index in 0..self.units.len() {
            let earlier = &self.units[..index];
            let entry = &self.units[index];
            if entry.number != 0 && !has_number(earlier, entry.number) {
                continue;
            }
            let is_duplicate = earlier.iter().any(|other| other.unit == entry.unit);
            let free = (1..)
                .find(|&number| !has_number(&self.units, number))
                .unwrap_or_default();
            self.units[index].number = free;
            if is_duplicate {
                self.units[index].leading = None;
            }
        }
        for index in 0..self.units.len() {
            if self.bodyguard_of(index).is_none() {
                self.units[index].leading = None;
            }
        }
    }

    /// The places of the leaders that are attached to the unit at this place.
    pub fn leaders_of(&self, bodyguard: usize) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(move |&place| self.bodyguard_of(place) == Some(bodyguard))
    }

    /// The place of the unit that the one at this place is attached to.
    pub fn bodyguard_of(&self, index: usize) -> Option<usize> {
        let number = self.units[index].leading?;
        self.units
            .iter()
            .position(|entry| entry.number == number && entry.leading.is_none())
    }

    /// Which copy of its datasheet the unit at this place is, from 1.
    pub(crate) fn copy_number(&self, index: usize) -> u32 {
        self.units[..=index]
            .iter()
            .filter(|entry| entry.unit.name == self.units[index].unit.name)
            .count() as u32
    }

    /// The price of the unit at this place, with what it pays as a later copy.
    pub fn price(&self, index: usize) -> u32 {
        let entry = &self.units[index];
        let surcharge = entry
            .unit
            .surcharges
            .iter()
            .rfind(|step| !entry.stated_price && step.from_copy <= self.copy_number(index));
        entry
            .unit
            .points
            .saturating_add(surcharge.map_or(0, |step| step.points))
    }

    /// The price of the whole army.
    pub fn points(&self) -> u64 {
        (0..self.units.len())
            .map(|index| u64::from(self.price(index)))
            .sum()
    }

    /// A unit's name, numbered if the army has several of it.
    pub fn label(&self, index: usize) -> String {
        let unit = &self.units[index].unit;
        let is_repeated = self
            .units
            .iter()
            .filter(|entry| entry.unit.name == unit.name)
            .count()
            > 1;
        if is_repeated {
            format!("{} {}", unit.title("Unnamed"), self.copy_number(index))
        } else {
            unit.title("Unnamed").to_owned()
        }
    }

    /// The unit that the one at this place fights as: its bodyguard, with every leader joined to it.
    pub fn joined(&self, index: usize) -> UnitCard {
        let priced = |place: usize| UnitCard {
            points: self.price(place),
            ..self.units[place].unit.clone()
        };
        let bodyguard = self.bodyguard_of(index).unwrap_or(index);
        let mut unit = UnitCard {
            name: self.label(bodyguard),
            ..priced(bodyguard)
        };
        for leader in self.leaders_of(bodyguard) {
            unit = unit.led_by(&priced(leader));
        }
        unit
    }

    /// Every unit as it fights, leaving out those with no stats.
    pub fn fighting_units(&self) -> Vec<UnitCard> {
        (0..self.units.len())
            .filter(|&index| self.bodyguard_of(index).is_none())
            .map(|index| self.joined(index))
            .filter(|unit| !unit.models.is_empty())
            .collect()
    }

    /// What a list says beside a unit: that it has no stats, or else whom it leads.
    pub fn note(&self, index: usize) -> Option<String> {
        if self.units[index].unit.models.is_empty() {
            return Some("no stats: in no catalogue".to_owned());
        }
        let bodyguard = self.bodyguard_of(index)?;
        Some(format!("leads {}", self.label(bodyguard)))
    }

    /// The names of the units that no catalogue had.
    pub fn without_stats(&self) -> impl Iterator<Item = &str> {
        self.units
            .iter()
            .filter(|entry| entry.unit.models.is_empty())
            .map(|entry| entry.unit.title("Unnamed"))
    }

    /// The list as text, in a form that can be pasted back in.
    pub fn to_text(&self) -> String {
        let name = Some(self.name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or("Army");
        let mut lines = vec![format!(
            "{name} ({} points)",
            format::count(self.points() as i64)
        )];
        lines.extend(
            [&self.faction]
                .into_iter()
                .chain(&self.notes)
                .filter(|line| !line.is_empty())
                .unique()
                .cloned(),
        );
        let places = || 0..self.units.len();
        let led: Vec<usize> = places()
            .filter_map(|place| self.bodyguard_of(place))
            .unique()
            .collect();
        for (number, &bodyguard) in led.iter().enumerate() {
            lines.push(format!("\nAttached Unit {}", number + 1));
            places()
                .filter(|&place| self.bodyguard_of(place) == Some(bodyguard))
                .for_each(|place| self.write_unit(place, Some("Leader"), &mut lines));
            self.write_unit(bodyguard, Some("Bodyguard"), &mut lines);
        }
        lines.push("\nOTHER DATASHEETS".to_owned());
        places()
            .filter(|place| !led.contains(place) && self.bodyguard_of(*place).is_none())
            .for_each(|place| self.write_unit(place, None, &mut lines));
        lines.join("\n") + "\n"
    }

    fn write_unit(&self, place: usize, role: Option<&str>, lines: &mut Vec<String>) {
        let unit = &self.units[place].unit;
        lines.push(format!(
            "\n{} ({} points)",
            unit.title("Unnamed"),
            self.price(place)
        ));
        lines.extend(role.map(|role| format!("  • Attached as: {role}")));
        lines.extend(unit.models.iter().filter(|_| unit.size() > 1).map(|row| {
            format!(
                "  • {}x {}",
                row.count,
                if row.name.is_empty() {
                    &unit.name
                } else {
                    &row.name
                }
            )
        }));
        let weapon = |row: &WeaponRow| {
            if row.mode_of.is_empty() {
                row.name.clone()
            } else {
                row.mode_of.clone()
            }
        };
        let carried = unit
            .weapons
            .iter()
            .filter(|row| row.count > 0)
            .map(|row| (row.count, weapon(row), row.melee));
        // A weapon's modes, and its ranged and melee profiles, are one line.
        let lines_of = carried.dedup_by(|a, b| {
            a.1 == b.1
                && a.0 == b.0
                && (a.2 != b.2 || unit.weapons.iter().any(|row| row.mode_of == a.1))
        });
        lines.extend(lines_of.map(|(count, name, _)| format!("  • {count}x {name}")));
    }
}

impl Entry {
    /// The entry with a catalogue's new stats. Whatever the player added to its old ones, `before`, stays.
    pub fn refitted(self, before: Option<&UnitCard>, mut unit: UnitCard) -> Self {
        let before = before.unwrap_or(&unit).clone();
        let is_own = |effect: &&EffectSpec| {
            ![&before, &unit]
                .iter()
                .any(|card| card.defences.contains(effect))
                && (effect.name.is_empty() || !self.unit.has(&effect.name))
        };
        let own: Vec<EffectSpec> = self.unit.defences.iter().filter(is_own).cloned().collect();
        unit.defences.extend(own);
        if (self.unit.damage_reduction, self.unit.halve_damage)
            != (before.damage_reduction, before.halve_damage)
        {
            (unit.damage_reduction, unit.halve_damage) =
                (self.unit.damage_reduction, self.unit.halve_damage);
        }
        Self {
            unit: UnitCard {
                effects: self.unit.effects,
                ..unit
            },
            stated_price: false,
            ..self
        }
    }
}
