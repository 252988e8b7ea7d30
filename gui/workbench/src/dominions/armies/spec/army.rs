//! An army as files and forms have it. Squads and commanders are referred to by name.

use crate::base::names;
use crate::dominions::data::{Bestiary, Nation};
use crate::dominions::troop::Troop;
use crate::question::is_default;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::Leadership;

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
    /// Whether it fights in its home province.
    #[serde(skip_serializing_if = "is_default")]
    pub home_province: bool,
    /// Whether it fights in friendly dominion.
    #[serde(skip_serializing_if = "is_default")]
    pub friendly_dominion: bool,
    /// Its commanders.
    pub commanders: Vec<Troop>,
    /// Its squads.
    pub squads: Vec<SquadSpec>,
}

impl Army {
    /// The names of its commanders and then its squads. Repeats are numbered, so each is different.
    pub fn names(&self) -> Vec<String> {
        let commanders = self
            .commanders
            .iter()
            .map(|commander| name_or(&commander.name, "Commander"));
        let squads = self
            .squads
            .iter()
            .map(|squad| name_or(squad.title(), "Squad"));
        numbered(commanders.chain(squads))
    }

    pub(crate) fn commander_names(&self) -> Vec<String> {
        let mut names = self.names();
        names.truncate(self.commanders.len());
        names
    }

    /// Adds a squad of this unit, under the first commander.
    pub fn add_squad(&mut self, troop: Troop) {
        self.squads.push(SquadSpec {
            commander: self.commander_names().first().cloned(),
            units: vec![Troop { count: 20, ..troop }],
            ..SquadSpec::default()
        });
    }

    /// An army of a nation's first few kinds of troops, each under its best leader. One who can
    /// lead the whole squad comes first, and then one without magic.
    pub fn of_nation(bestiary: &Bestiary, nation: &Nation) -> Self {
        const SQUADS: usize = 3;
        let troops = nation.troops.iter().filter_map(|&id| bestiary.unit(id));
        let mut army = Self::default();
        for troop in troops.unique_by(|troop| &troop.name).take(SQUADS) {
            army.add_squad(troop.clone());
        }
        for index in 0..army.squads.len() {
            let kind = Leadership::needed_by(&army.squads[index].units[0].unit(bestiary.game));
            let commanders = nation.commanders.iter().filter_map(|&id| bestiary.unit(id));
            let able = commanders.filter(|commander| commander.leader().of_kind(kind) > 0);
            let size = army.squads[index].units[0].count;
            let best = able.max_by_key(|commander| {
                let leadership = u32::from(commander.leader().of_kind(kind));
                (leadership >= size, !commander.is_mage(), leadership)
            });
            if let Some(best) = best {
                army.put_under(index, best, kind, bestiary.game);
            }
        }
        army
    }

    /// Puts a squad under the last commander if he is of this sort and has room, and else under a new one.
    fn put_under(&mut self, squad: usize, commander: &Troop, kind: Leadership, game: Game) {
        let most = u32::from(commander.leader().of_kind(kind));
        let troop = &mut self.squads[squad].units[0];
        troop.count = troop.count.min(most);
        let mut needed = troop.count;
        let last = self.commander_names().pop();
        let led = self
            .squads
            .iter()
            .filter(|other| last.is_some() && other.commander == last);
        for troop in led.flat_map(|other| &other.units) {
            if Leadership::needed_by(&troop.unit(game)) == kind {
                needed += troop.count;
            }
        }
        if self.commanders.last() != Some(commander) || needed > most {
            self.commanders.push(commander.clone());
        }
        self.squads[squad].commander = self.commander_names().pop();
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
