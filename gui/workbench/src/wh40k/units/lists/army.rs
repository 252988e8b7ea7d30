//! An army list.

use super::detachment::Detachment;
use crate::question::is_default;
use crate::wh40k::units::cards::card::UnitCard;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The player's changes to a default loadout: how many of each option, by its path of ids.
pub type Choices = BTreeMap<String, u32>;

/// An enhancement that a list gives a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Enhancement {
    /// Its name.
    pub name: String,
    /// What it adds to the unit's price, if that is known.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: u32,
}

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
    /// Whether it leads the army.
    #[serde(default, skip_serializing_if = "is_default")]
    pub warlord: bool,
    /// Its enhancements, which are among its abilities and in its price already.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enhancements: Vec<Enhancement>,
    /// The keywords that were chosen for it, which are among its keywords already.
    #[serde(default, skip_serializing_if = "is_default")]
    pub chosen_keywords: Vec<String>,
    /// What its import took from the datasheet, where the list was silent or spelled it otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub import_notes: Vec<String>,
    /// What its import could not match or fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub import_warnings: Vec<String>,
    /// Its lines in a pasted list, kept until there is a catalogue to read them with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub listed_as: String,
    /// The limits of its datasheet that its chosen wargear breaks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loadout_faults: Vec<String>,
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
    /// What its list says of it, besides its units.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Vec<String>,
    /// Its detachments. Its units carry their rules.
    #[serde(skip_serializing_if = "is_default")]
    pub detachments: Vec<Detachment>,
    /// The names of the rules that are switched on for all its units.
    #[serde(skip_serializing_if = "is_default")]
    pub active: Vec<String>,
    /// What could not be matched when it was imported.
    #[serde(skip_serializing_if = "is_default")]
    pub import_warnings: Vec<String>,
    /// Its units.
    pub units: Vec<Entry>,
}

impl Army {
    /// Adds a unit at the end.
    pub fn add(&mut self, mut unit: UnitCard) {
        if !self.detachments.is_empty() {
            unit.set_detachment_rules(&self.detachments);
        }
        self.units.push(Entry {
            unit,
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
            let is_duplicate =
                entry.number != 0 && earlier.iter().any(|other| other.unit == entry.unit);
            let free = (1..)
                .find(|&number| !has_number(&self.units, number))
                .unwrap_or_default();
            self.units[index].number = free;
            if is_duplicate {
                self.units[index].leading = None;
                self.units[index].warlord = false;
            }
        }
        for index in 0..self.units.len() {
            if self.bodyguard_of(index).is_none() {
                self.units[index].leading = None;
            }
        }
    }

    /// The indices of the leaders that are attached to the unit at this index.
    pub fn leaders_of(&self, bodyguard: usize) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(move |&index| self.bodyguard_of(index) == Some(bodyguard))
    }

    /// The index of the unit that the one at this index is attached to.
    pub fn bodyguard_of(&self, index: usize) -> Option<usize> {
        let number = self.units[index].leading?;
        self.units
            .iter()
            .position(|entry| entry.number == number && entry.leading.is_none())
    }

    /// Which copy of its datasheet the unit at this index is, from 1.
    pub(crate) fn copy_number(&self, index: usize) -> u32 {
        self.units[..=index]
            .iter()
            .filter(|entry| entry.unit.name == self.units[index].unit.name)
            .count() as u32
    }

    /// The price of the unit at this index, with what it pays as a later copy.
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

    /// The unit that the one at this index fights as: its bodyguard, with its leaders and stratagems.
    pub fn joined(&self, index: usize) -> UnitCard {
        let priced = |index: usize| UnitCard {
            points: self.price(index),
            ..self.units[index].unit.clone()
        };
        let bodyguard = self.bodyguard_of(index).unwrap_or(index);
        let mut unit = UnitCard {
            name: self.label(bodyguard),
            ..priced(bodyguard)
        };
        unit.leaders.extend(self.leaders_of(bodyguard).map(priced));
        unit.army_keywords = self.further_keywords(&unit.faction);
        if !self.detachments.is_empty() {
            unit.set_stratagems(&self.detachments);
        }
        unit
    }

    /// The faction keywords that stand beside any of these on its units.
    pub(crate) fn further_keywords(&self, own: &[String]) -> Vec<String> {
        let factions = self.units.iter().map(|entry| &entry.unit.faction);
        let kindred = factions.filter(|theirs| theirs.iter().any(|keyword| own.contains(keyword)));
        let further = kindred.flatten().filter(|keyword| !own.contains(keyword));
        further.unique().cloned().collect()
    }

    /// A unit as it fights, with the rules that are switched on for the whole army.
    pub fn fielded(&self, index: usize) -> UnitCard {
        let mut unit = self.joined(index);
        unit.active.extend(self.active.iter().cloned());
        unit
    }

    /// Every unit as it fights, leaving out those with no stats.
    pub fn fighting_units(&self) -> Vec<UnitCard> {
        self.fighting_places()
            .map(|index| self.joined(index))
            .collect()
    }

    /// The indices of the units that lead no other, and that have stats or a leader who has.
    pub(crate) fn fighting_places(&self) -> impl Iterator<Item = usize> {
        let has_stats = |index: usize| !self.units[index].unit.models.is_empty();
        (0..self.units.len()).filter(move |&index| {
            self.bodyguard_of(index).is_none()
                && (has_stats(index) || self.leaders_of(index).any(has_stats))
        })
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
}
