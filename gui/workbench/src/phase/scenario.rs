//! A `battle` scenario, as files and forms have it.

use super::content::{Content, RANDOM};
use crate::base::names;
use crate::question::schema::Choice;
use crate::question::{is_default, points};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::phase::Side;

/// Who attacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Attacker {
    /// The first army.
    First,
    /// The second army.
    Second,
    /// Either, at random in each battle.
    #[default]
    Random,
}

/// A number of one unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct RegimentEntry {
    /// The unit's name.
    pub unit: String,
    /// Its troops.
    pub amount: u32,
}

/// One side.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct ArmyEntry {
    /// Its name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The size of a random army, in place of regiments.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<u32>,
    /// Its starting morale, if not 100.
    #[serde(
        skip_serializing_if = "is_default",
        deserialize_with = "points::optional"
    )]
    pub morale: Option<f64>,
    /// Its regiments.
    #[serde(skip_serializing_if = "is_default")]
    pub regiments: Vec<RegimentEntry>,
}

/// What "How many do I need?" asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Goal {
    /// The army that grows or shrinks.
    #[schemars(with = "Choice<Side>")]
    pub army: Side,
    /// The chance of winning to reach.
    pub chance: f64,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            army: Side::First,
            chance: 0.9,
        }
    }
}

/// Two armies and where they meet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct BattleScenario {
    /// A terrain's name, or [`RANDOM`].
    #[serde(default = "random")]
    pub terrain: String,
    /// Who attacks.
    #[serde(default)]
    pub attacker: Attacker,
    /// Whether special events happen.
    #[serde(default = "yes", alias = "enable_special_events")]
    pub special_events: bool,
    /// The unit types that fight. With no list, all do.
    #[serde(default, skip_serializing_if = "is_default")]
    pub valid_unit_types: Option<Vec<String>>,
    /// The morale at or below which an army is beaten.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "points::required"
    )]
    pub rout_at: f64,
    /// The battles to sample.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trials: Option<u64>,
    /// The precision to sample to in points, in place of trials.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "points::optional"
    )]
    pub precision: Option<f64>,
    /// The seed of the samples and of the one battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// The sides.
    pub armies: [ArmyEntry; 2],
    /// What "How many do I need?" asks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Goal,
    /// The units, types, terrains and events, where they are not the standard ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub content: Content,
}

fn random() -> String {
    RANDOM.to_owned()
}

fn yes() -> bool {
    true
}

impl BattleScenario {
    /// An army's name, or "First army" or "Second army" if it has none.
    pub fn army_name(&self, side: Side) -> &str {
        match (self.armies[side as usize].name.as_str(), side) {
            ("", Side::First) => "First army",
            ("", Side::Second) => "Second army",
            (name, _) => name,
        }
    }

    /// Whether units of this type fight.
    pub fn is_valid_type(&self, unit_type: &str) -> bool {
        match &self.valid_unit_types {
            Some(valid) => valid.iter().any(|name| names::same(name, unit_type)),
            None => true,
        }
    }

    /// Lets units of a type fight, or keeps them out.
    pub fn set_valid_type(&mut self, unit_type: &str, is_valid: bool) {
        let fights = |name: &&String| {
            if *name == unit_type {
                is_valid
            } else {
                self.is_valid_type(name)
            }
        };
        let valid: Vec<String> = self.content.types.iter().filter(fights).cloned().collect();
        let is_every_type = valid.len() == self.content.types.len();
        self.valid_unit_types = if is_every_type { None } else { Some(valid) };
    }

    /// Follows an edit that renamed one unit, type or terrain, so that whatever named it still does.
    pub fn follow_renaming(&mut self, before: &Content) {
        if let Some(unit) = Renaming::find(&before.units, &self.content.units, |unit| &unit.name) {
            for regiment in self.armies.iter_mut().flat_map(|army| &mut army.regiments) {
                unit.follow(&mut regiment.unit);
            }
        }
        if let Some(terrain) = Renaming::find(&before.terrains, &self.content.terrains, |terrain| {
            &terrain.name
        }) {
            terrain.follow(&mut self.terrain);
        }
        if let Some(unit_type) = Renaming::find(&before.types, &self.content.types, |name| name) {
            for unit in &mut self.content.units {
                unit_type.follow(&mut unit.unit_type);
            }
            for valid in self.valid_unit_types.iter_mut().flatten() {
                unit_type.follow(valid);
            }
        }
    }
}

struct Renaming {
    old: String,
    new: String,
}

impl Renaming {
    /// The one name that differs between two lists, if there is just one.
    fn find<T>(before: &[T], after: &[T], name: fn(&T) -> &String) -> Option<Self> {
        if before.len() != after.len() {
            return None;
        }
        let pairs = before.iter().map(name).zip(after.iter().map(name));
        let (old, new) = pairs.filter(|(old, new)| old != new).exactly_one().ok()?;
        // If two had the same name, their mentions cannot be told apart.
        let namesakes = before.iter().filter(|entry| names::same(name(entry), old));
        if namesakes.count() > 1 {
            return None;
        }
        Some(Self {
            old: old.clone(),
            new: new.clone(),
        })
    }

    fn follow(&self, mention: &mut String) {
        if names::same(mention, &self.old) {
            mention.clone_from(&self.new);
        }
    }
}
