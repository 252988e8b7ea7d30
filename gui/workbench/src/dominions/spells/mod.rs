//! Scenarios of kind `morale`: Dominions fear spells.

mod compare;
mod curves;
pub(crate) mod log;
mod replay;
mod verdict;
mod views;

pub use compare::{Compare, CompareBy, Variant};

use crate::base::limits::within;
use crate::base::{Effort, Outcome, Problem};
use crate::question::schema::Choice;
use crate::question::{Question, Work, is_default, views};
use crate::report::Report;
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

/// The name of a game.
pub fn game_title(game: Game) -> &'static str {
    if game == Game::Dom5 {
        "Dominions 5"
    } else {
        "Dominions 6"
    }
}

/// Spells against a commander or a squad, and what to compare that with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct MoraleScenario {
    /// The game.
    #[schemars(with = "Choice<Game>")]
    pub rules: Game,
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
    #[serde(default, skip_serializing_if = "is_default")]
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
}

fn human_density() -> u32 {
    3
}

views! {
    /// The ways to look at fear spells.
    pub enum MoraleView {
        Routed { key: "routed", title: "Routed" },
        Malus { key: "malus", title: "Morale lost" },
        HeatMap { key: "heat-map", title: "Heat map" },
        Replay { key: "replay", title: "One battle" },
    }
}

impl Question for MoraleScenario {
    type View = MoraleView;
    type Cache = ();

    fn answer(&self, view: MoraleView, _: &(), work: &Work) -> Outcome<Report> {
        let variants = self.variants()?;
        match view {
            MoraleView::Malus => {
                curves::solve(&variants, work, |curves| views::malus(self, curves))
            }
            MoraleView::HeatMap => curves::solve(&self.heat_rows(), work, |curves| {
                views::heat_map(self, curves)
            }),
            MoraleView::Replay => replay::report(self),
            MoraleView::Routed => {
                curves::solve(&variants, work, |curves| views::routed(self, curves))
            }
        }
    }
}

impl MoraleScenario {
    /// The spells as the kernel takes them, in striking order.
    pub fn kernel_spells(&self) -> Vec<Spell> {
        let spell = |name: SpellName| {
            let spell = match name {
                SpellName::BloodRain => Spell::blood_rain(self.rules),
                SpellName::WailingWinds => {
                    let winds = Spell::wailing_winds(self.rules);
                    self.malus_cap
                        .map_or(winds, |cap| winds.with_malus_cap(cap))
                }
            };
            self.hit_rate
                .filter(|_| spell.hit_rate() > 0.0)
                .map_or(spell, |rate| spell.with_hit_rate(rate))
        };
        self.striking_order().into_iter().map(spell).collect()
    }

    fn striking_order(&self) -> Vec<SpellName> {
        let mut names = self.spells.clone();
        names.sort();
        names
    }

    fn battle<'a>(&self, spells: &'a [Spell]) -> Outcome<Battle<'a>> {
        Ok(Battle::new(
            self.rules,
            spells,
            Troops::squad(self.morale, self.squad_size).with_per_square(self.per_square),
        )?)
    }

    fn effort(&self) -> Outcome<Effort> {
        Effort::from_keys(self.trials, self.precision, Effort::DEFAULT_PRECISION)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or(Effort::DEFAULT_SEED)
    }

    fn check(&self) -> Outcome<()> {
        within("morale", self.morale, 0..=Troops::MAX_MORALE)?;
        within("squad_size", self.squad_size, 1..=Troops::MAX_SIZE)?;
        within("per_square", self.per_square, 1..=Troops::MAX_PER_SQUARE)?;
        within("hit_rate", self.hit_rate.unwrap_or(0.0), 0.0..=1.0)?;
        within(
            "malus_cap",
            self.malus_cap.unwrap_or(0),
            0..=Spell::MAX_MALUS,
        )?;
        if let Some(pair) = self
            .striking_order()
            .windows(2)
            .find(|pair| pair[0] == pair[1])
        {
            return Err(Problem::at(
                "spells",
                format!("{} is listed twice", pair[0].title()),
            ));
        }
        self.effort().map(drop)
    }

    fn spells_title(&self) -> String {
        let titles: Vec<&str> = self
            .striking_order()
            .into_iter()
            .rev()
            .map(SpellName::title)
            .collect();
        if titles.is_empty() {
            "No spell".to_owned()
        } else {
            titles.join(" + ")
        }
    }

    fn troops_title(&self) -> String {
        if self.squad_size == 1 {
            "commander".to_owned()
        } else {
            format!("squad of {}", self.squad_size)
        }
    }
}
