//! `kind = "morale"`: the short spelling of a simple scenario.

use super::setting::HUMANS_PER_SQUARE;
use crate::dominions::armies::{Army, Compare, DominionsScenario, Simple};
use crate::dominions::model::Model;
use crate::question::schema::Choice;
use crate::question::{is_default, points};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::Known;
use wargauge_kernel::morale::{Game, Troops};

/// Spells against a commander or a squad, and what to compare that with.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct MoraleKeys {
    /// The game.
    #[schemars(with = "Choice<Game>")]
    rules: Game,
    /// The set of morale rules, in place of the community study's.
    #[serde(default, skip_serializing_if = "is_default")]
    model: Option<Model>,
    /// The spells cast.
    #[schemars(with = "Vec<String>", extend("items" = { "enum": ["blood-rain", "wailing-winds"] }))]
    spells: Vec<Known>,
    /// The troops' morale.
    morale: i32,
    /// The number of units; 1 is a commander.
    squad_size: u32,
    /// Units in each square.
    #[serde(default = "human_density")]
    per_square: u32,
    /// The chance of a strike on a square in a pulse, in place of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    hit_rate: Option<f64>,
    /// Wailing Winds' malus cap, in place of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    malus_cap: Option<u8>,
    /// The trials of a sampled curve.
    #[serde(default, skip_serializing_if = "is_default")]
    trials: Option<u64>,
    /// The precision of a sampled curve in points, in place of trials.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "points::optional"
    )]
    precision: Option<f64>,
    /// The seed of the trials and of the replay.
    #[serde(default, skip_serializing_if = "is_default")]
    seed: Option<u64>,
    /// What to vary, for a curve each.
    #[serde(default, skip_serializing_if = "is_default")]
    compare: Option<Compare>,
    /// Curves that stay on the plot whatever else changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pinned: Vec<MoraleKeys>,
}

fn human_density() -> u32 {
    HUMANS_PER_SQUARE
}

impl MoraleKeys {
    /// The scenario that they spell.
    pub(crate) fn lower(self) -> DominionsScenario {
        let mut scenario = DominionsScenario {
            trials: self.trials,
            precision: self.precision,
            seed: self.seed,
            simple: Some(Simple {
                hit_rate: self.hit_rate,
                malus_cap: self.malus_cap,
                compare: self.compare,
                pinned: self.pinned.into_iter().map(Self::lower).collect(),
            }),
            ..DominionsScenario::new(self.rules, Vec::new(), Army::default())
        };
        scenario.set_rules(self.model.unwrap_or(Model::Study).rules(self.rules));
        scenario.set_enchantments(self.spells);
        scenario.set_troops(
            Troops::squad(self.morale, self.squad_size).with_per_square(self.per_square),
        );
        scenario
    }

    /// The spelling of a scenario, if it is simple.
    pub(crate) fn of(scenario: &DominionsScenario) -> Option<Self> {
        let simple = scenario.simple.as_ref()?;
        let troops = scenario.troops();
        Some(Self {
            rules: scenario.rules,
            model: Model::of(scenario.kernel_rules()).filter(|&model| model != Model::Study),
            spells: scenario.enchantments().into_iter().rev().collect(),
            morale: troops.morale(),
            squad_size: troops.size(),
            per_square: troops.per_square(),
            hit_rate: simple.hit_rate,
            malus_cap: simple.malus_cap,
            trials: scenario.trials,
            precision: scenario.precision,
            seed: scenario.seed,
            compare: simple.compare.clone(),
            pinned: simple.pinned.iter().filter_map(Self::of).collect(),
        })
    }
}
