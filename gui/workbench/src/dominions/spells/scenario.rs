//! A `morale` scenario, as files and forms have it.

use crate::base::limits::within;
use crate::base::{Effort, Outcome, Problem};
use crate::dominions::game::game_title;
use crate::dominions::model::Model;
use crate::question::budget::Budget;
use crate::question::schema::Choice;
use crate::question::{is_default, points};
use crate::report::format;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::{Battle, Game, Spell, Troops};

/// A battlefield enchantment, in the order in which they strike.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum SpellName {
    /// Blood Rain.
    BloodRain,
    /// Wailing Winds.
    WailingWinds,
}

impl SpellName {
    /// The name in the game.
    pub fn title(self) -> &'static str {
        match self {
            Self::BloodRain => "Blood Rain",
            Self::WailingWinds => "Wailing Winds",
        }
    }
}

/// Spells against a commander or a squad, and what to compare that with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct MoraleScenario {
    /// The game.
    #[schemars(with = "Choice<Game>")]
    pub rules: Game,
    /// The set of morale rules, in place of the community study's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub model: Option<Model>,
    /// The spells cast.
    pub spells: Vec<SpellName>,
    /// The troops' morale.
    pub morale: i32,
    /// The number of units; 1 is a commander.
    pub squad_size: u32,
    /// Units in each square.
    #[serde(default = "human_density")]
    pub per_square: u32,
    /// The chance of a strike on a square in a pulse, in place of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_rate: Option<f64>,
    /// Wailing Winds' malus cap, in place of the game's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub malus_cap: Option<u8>,
    /// The trials of a sampled curve.
    #[serde(default, skip_serializing_if = "is_default")]
    pub trials: Option<u64>,
    /// The precision of a sampled curve in points, in place of trials.
    #[serde(
        default,
        skip_serializing_if = "is_default",
        deserialize_with = "points::optional"
    )]
    pub precision: Option<f64>,
    /// The seed of the trials and of the replay.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<u64>,
    /// What to vary, for a curve each.
    #[serde(default, skip_serializing_if = "is_default")]
    pub compare: Option<Compare>,
    /// Curves that stay on the plot whatever else changes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pinned: Vec<MoraleScenario>,
    /// Whether the headline is also worked out under the other rule sets, which only people read.
    #[serde(skip)]
    pub shows_range: bool,
}

fn human_density() -> u32 {
    3
}
/// What differs between the curves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CompareBy {
    /// Each spell alone, and all together.
    Spells,
    /// The troops' morale.
    Morale,
    /// The number of units.
    SquadSize,
    /// Units in each square.
    #[serde(alias = "density")]
    PerSquare,
    /// Dominions 6 and 5.
    #[serde(alias = "rules")]
    Game,
}

impl CompareBy {
    /// The values used when the scenario lists none. It is empty if this is not a number.
    pub fn usual_values(self) -> &'static [u32] {
        match self {
            Self::Morale => &[10, 12, 14, 16, 18, 20, 22, 24, 26, 28],
            Self::SquadSize => &[1, 5, 10, 30, 100],
            Self::PerSquare => &[1, 2, 3, 5],
            Self::Spells | Self::Game => &[],
        }
    }
}

/// A comparison.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Compare {
    /// What to vary.
    pub by: CompareBy,
    /// The values to give it, in place of the usual ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<u32>,
}

impl MoraleScenario {
    /// Its set of morale rules.
    pub fn model(&self) -> Model {
        self.model.unwrap_or(Model::Study)
    }

    /// The precision if it names neither that nor trials. The study's rules are far quicker to sample.
    pub fn usual_precision(&self) -> f64 {
        match self.model() {
            Model::Study => Effort::DEFAULT_PRECISION,
            Model::Manual | Model::Full => 0.5,
        }
    }

    /// The spells as the kernel takes them, in striking order.
    pub fn kernel_spells(&self) -> Vec<Spell> {
        self.striking_order()
            .into_iter()
            .map(|name| self.kernel_spell(name))
            .collect()
    }

    fn kernel_spell(&self, name: SpellName) -> Spell {
        let spell = match (name, self.malus_cap) {
            (SpellName::BloodRain, _) => Spell::blood_rain(self.rules),
            (SpellName::WailingWinds, None) => Spell::wailing_winds(self.rules),
            (SpellName::WailingWinds, Some(cap)) => {
                Spell::wailing_winds(self.rules).with_malus_cap(cap)
            }
        };
        let strikes = spell.hit_rate() > 0.0;
        match self.hit_rate {
            Some(rate) if strikes => spell.with_hit_rate(rate),
            _ => spell,
        }
    }

    pub(super) fn striking_order(&self) -> Vec<SpellName> {
        self.spells.iter().copied().sorted().collect()
    }

    pub(super) fn battle<'a>(&self, spells: &'a [Spell]) -> Outcome<Battle<'a>> {
        let troops = Troops::squad(self.morale, self.squad_size).with_per_square(self.per_square);
        Ok(Battle::new(self.rules, spells, troops)?)
    }

    pub(super) fn budget(&self) -> Outcome<Budget> {
        Budget::from_keys(self.trials, self.precision, self.usual_precision())
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(Effort::DEFAULT_SEED)
    }

    pub(super) fn compared_by(&self) -> Option<CompareBy> {
        self.compare.as_ref().map(|compare| compare.by)
    }

    pub(super) fn check(&self) -> Outcome<()> {
        within("morale", self.morale, 0..=Troops::MAX_MORALE)?;
        within("squad_size", self.squad_size, 1..=Troops::MAX_SIZE)?;
        within("per_square", self.per_square, 1..=Troops::MAX_PER_SQUARE)?;
        within("hit_rate", self.hit_rate.unwrap_or(0.0), 0.0..=1.0)?;
        within(
            "malus_cap",
            self.malus_cap.unwrap_or(0),
            0..=Spell::MAX_MALUS,
        )?;
        if let Some(title) = self
            .spells
            .iter()
            .map(|spell| spell.title())
            .duplicates()
            .next()
        {
            return Err(Problem::at("spells", format!("{title} is listed twice")));
        }
        self.budget()?;
        Ok(())
    }

    pub(super) fn spells_title(&self) -> String {
        if self.spells.is_empty() {
            return "No spell".to_owned();
        }
        self.striking_order()
            .into_iter()
            .rev()
            .map(SpellName::title)
            .join(" + ")
    }

    pub(super) fn troops_title(&self) -> String {
        if self.squad_size == 1 {
            "commander".to_owned()
        } else {
            format!("squad of {}", self.squad_size)
        }
    }

    /// The setting in words, leaving out the part that varies.
    pub(super) fn description(&self, varied: Option<CompareBy>) -> String {
        let is_fixed = |part: CompareBy| varied != Some(part);
        let mut parts = Vec::new();
        if is_fixed(CompareBy::Spells) {
            parts.push(self.spells_title());
        }
        if is_fixed(CompareBy::SquadSize) {
            parts.push(self.troops_title());
        }
        if is_fixed(CompareBy::Morale) {
            parts.push(format!("morale {}", self.morale));
        }
        if is_fixed(CompareBy::PerSquare) && self.squad_size > 1 {
            parts.push(format!("{} per square", self.per_square));
        }
        if let Some(rate) = self.hit_rate {
            parts.push(format!("hit rate {}%", format::short(100.0 * rate)));
        }
        if let Some(cap) = self.malus_cap {
            parts.push(format!("malus cap {cap}"));
        }
        if is_fixed(CompareBy::Game) {
            parts.push(game_title(self.rules).to_owned());
        }
        if let Some(model) = self.model {
            parts.push(format!("by {}", model.phrase()));
        }
        parts.join(", ")
    }
}
