//! Scenarios of kind `battle`: two armies fight in phases.

mod content;
mod field;
mod many;
mod needed;
mod one;

pub use content::{Content, EventEntry, TerrainEntry, UnitEntry};

use crate::base::{Outcome, names};
use crate::files;
use crate::question::schema::Choice;
use crate::question::{Question, Work, is_default, views};
use crate::report::Report;
use field::Field;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wargauge_kernel::phase::Side;

/// The name of the terrain that stands for any.
pub const RANDOM: &str = "random";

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
    #[serde(skip_serializing_if = "is_default")]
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub rout_at: f64,
    /// The battles to sample.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trials: Option<u64>,
    /// The precision to sample to in points, in place of trials.
    #[serde(default, skip_serializing_if = "is_default")]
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

views! {
    /// The ways to look at a phase battle.
    pub enum BattleView {
        Odds { key: "odds", title: "Many battles" },
        Replay { key: "replay", title: "One battle" },
        Ground { key: "terrain", title: "By terrain" },
        Needed { key: "needed", title: "How many do I need?" },
    }
}

impl Question for BattleScenario {
    type View = BattleView;
    type Cache = ();

    fn answer(&self, view: BattleView, _: &(), work: &Work) -> Outcome<Report> {
        let field = Field::new(self)?;
        match view {
            BattleView::Replay => one::report(&field),
            BattleView::Ground => many::by_terrain(&field, work),
            BattleView::Needed => needed::report(&field, work),
            BattleView::Odds => many::odds(&field, work),
        }
    }
}

impl BattleScenario {
    /// An army's name, or its place if it has none.
    pub fn army_name(&self, side: Side) -> &str {
        Some(self.armies[side as usize].name.as_str())
            .filter(|name| !name.is_empty())
            .unwrap_or(["First army", "Second army"][side as usize])
    }

    /// Whether units of this type fight.
    pub fn is_valid_type(&self, unit_type: &str) -> bool {
        self.valid_unit_types
            .as_ref()
            .is_none_or(|valid| valid.iter().any(|name| names::same(name, unit_type)))
    }

    /// An army's troops, total attack and total defence, unless it is random or at fault.
    pub fn totals(&self, side: Side) -> Option<[u64; 3]> {
        Field::totals(self, side)
    }

    /// Reads the original program's `battle_configuration.yaml`, if that is what the tree is.
    /// It names no armies, so two random ones of 1,000 stand in.
    pub(crate) fn from_configuration(tree: &Value) -> Option<Outcome<Self>> {
        #[derive(Default, Deserialize)]
        struct Configuration {
            enable_special_events: Option<bool>,
            valid_unit_types: Option<Vec<String>>,
        }
        #[derive(Deserialize)]
        struct File {
            battle_configuration: Option<Configuration>,
        }
        let tree = tree.get("parameters").unwrap_or(tree);
        tree.as_object()?
            .keys()
            .find(|key| names::same(key, "battle_configuration"))?;
        Some(files::from_tree(tree).and_then(
            |File {
                 battle_configuration,
             }| {
                let Configuration {
                    enable_special_events,
                    valid_unit_types,
                } = battle_configuration.unwrap_or_default();
                let plain: Self =
                    files::from_tree(&json!({ "armies": [{ "size": 1000 }, { "size": 1000 }] }))?;
                Ok(Self {
                    special_events: enable_special_events.unwrap_or(true),
                    valid_unit_types,
                    ..plain
                })
            },
        ))
    }
}
