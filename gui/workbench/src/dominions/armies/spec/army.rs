//! An army as files and forms have it. Squads and commanders are referred to by name.

use crate::base::{Outcome, Problem, names};
use crate::dominions::commander::Commander;
use crate::dominions::orders::OrdersSpec;
use crate::dominions::troop::Troop;
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use wargauge_kernel::morale::full::Blessing;

/// Units that check morale together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SquadSpec {
    /// Its name. Without one it goes by its first unit's.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The name of its commander.
    #[serde(skip_serializing_if = "is_default")]
    pub commander: Option<String>,
    /// Whether it stands in a skirmish or sparse line.
    #[serde(skip_serializing_if = "is_default")]
    pub skirmish: bool,
    /// Any other change to its morale.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: i8,
    /// Its formation, its place and its orders in a fight.
    #[serde(skip_serializing_if = "is_default")]
    pub orders: OrdersSpec,
    /// Its kinds of unit.
    pub units: Vec<Troop>,
}

impl SquadSpec {
    /// What it is called.
    pub fn title(&self) -> &str {
        match self.units.first() {
            Some(unit) if self.name.is_empty() => &unit.name,
            _ => &self.name,
        }
    }
}

/// Commanders and squads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Army {
    /// Its nation, such as `MA Ulm`, which is also that of each commander who names none.
    #[serde(skip_serializing_if = "is_default")]
    pub nation: String,
    /// Whether it fights in its home province.
    #[serde(skip_serializing_if = "is_default")]
    pub home_province: bool,
    /// Whether it fights in friendly dominion.
    #[serde(skip_serializing_if = "is_default")]
    pub friendly_dominion: bool,
    /// The effects of its god's blessing. One that can be taken several times is listed so often.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Blessing>>")]
    pub blessing: Vec<Blessing>,
    /// Its commanders.
    pub commanders: Vec<Commander>,
    /// Its squads.
    pub squads: Vec<SquadSpec>,
}

impl Army {
    /// The names of its commanders and then its squads. Repeats are numbered, so each is different.
    pub fn names(&self) -> Vec<String> {
        let commanders = self
            .commanders
            .iter()
            .map(|commander| name_or(&commander.troop.name, "Commander"));
        let squads = self
            .squads
            .iter()
            .map(|squad| name_or(squad.title(), "Squad"));
        numbered(commanders.chain(squads))
    }

    /// The names of its commanders alone.
    pub fn commander_names(&self) -> Vec<String> {
        let mut names = self.names();
        names.truncate(self.commanders.len());
        names
    }

    /// The index of the commander of this name.
    pub(crate) fn commander_index(&self, name: &str) -> Outcome<usize> {
        names::position("commander", name, &self.commander_names(), String::as_str)
            .map_err(|cause| Problem::at("commander", cause))
    }

    /// How many units it has, with its commanders.
    pub fn units(&self) -> u32 {
        let counts = self.troops().map(|troop| troop.count);
        counts.fold(0, u32::saturating_add)
    }

    /// What its units and commanders cost, without their items.
    pub fn gold(&self) -> u32 {
        let commanders = self.commanders.iter().map(|commander| &commander.troop);
        let units = self.squads.iter().flat_map(|squad| &squad.units);
        let prices = commanders
            .map(|troop| (troop.count, troop.gold_as_commander()))
            .chain(units.map(|troop| (troop.count, troop.gold)));
        let costs = prices.map(|(count, gold)| count.saturating_mul(gold.into()));
        costs.fold(0, u32::saturating_add)
    }

    /// Its commanders, and then each kind of unit in each squad.
    pub fn troops(&self) -> impl Iterator<Item = &Troop> {
        let commanders = self.commanders.iter().map(|commander| &commander.troop);
        commanders.chain(self.squads.iter().flat_map(|squad| &squad.units))
    }

    pub(crate) fn follow_edit(&mut self, before: &Self) {
        let commanders = Renaming::new(before.commander_names(), self.commander_names());
        for squad in &mut self.squads {
            commanders.follow(&mut squad.commander);
        }
    }
}

/// Names with a number after each repeat.
pub(crate) fn numbered<'a>(all: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut names = Vec::new();
    let mut taken = HashSet::new();
    let mut last_numbers: HashMap<&str, u32> = HashMap::new();
    for wanted in all {
        let number = last_numbers.entry(wanted).or_insert(1);
        let mut name = wanted.to_owned();
        while !taken.insert(name.clone()) {
            *number += 1;
            name = format!("{wanted} {number}");
        }
        names.push(name);
    }
    names
}

fn name_or<'a>(name: &'a str, unnamed: &'a str) -> &'a str {
    if name.trim().is_empty() {
        unnamed
    } else {
        name
    }
}

/// A list of names before and after an edit.
pub(crate) struct Renaming {
    old: Vec<String>,
    new: Vec<String>,
    /// Whether a name was changed in its place, as opposed to moved, added or removed.
    is_in_place: bool,
}

impl Renaming {
    pub(crate) fn new(old: Vec<String>, new: Vec<String>) -> Self {
        let is_in_place = old.len() == new.len() && new.iter().any(|name| !old.contains(name));
        Self {
            old,
            new,
            is_in_place,
        }
    }

    /// Points a reference at what was renamed, or clears one to what was removed.
    pub(crate) fn follow(&self, reference: &mut Option<String>) {
        let Some(name) = reference else {
            return;
        };
        let Ok(index) = names::position("", name, &self.old, String::as_str) else {
            return;
        };
        if self.is_in_place {
            name.clone_from(&self.new[index]);
        } else if !self.new.contains(&self.old[index]) {
            *reference = None;
        }
    }
}
