//! Sources of fear, as files and forms have them.

use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem};
use crate::question::is_default;
use crate::question::schema::Choice;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use wargauge_kernel::morale::full::{Known, Rules, Source, Trait};
use wargauge_kernel::morale::{ROUNDS, Spell};

/// The games' own sources, with their names and what they do.
pub const SOURCES: &[(Known, &str, &str)] = &[
    (
        Known::WailingWinds,
        "Wailing Winds",
        "An enchantment that strikes random squares with fear.",
    ),
    (
        Known::BloodRain,
        "Blood Rain",
        "An enchantment that wears morale down, on both sides.",
    ),
    (Known::Terror, "Terror", "Fear on 2 + level squares."),
    (
        Known::Panic,
        "Panic",
        "Strikes 1 + 2 × level squares. In Dominions 6 it only frightens.",
    ),
    (
        Known::Despair,
        "Despair",
        "Frightens 3 + level squares, unless magic resistance negates it. Dominions 6 only.",
    ),
    (
        Known::Frighten,
        "Frighten",
        "A heavy blow to the morale of one square.",
    ),
    (Known::TuneOfFear, "Tune of Fear", "Fear on 25 squares."),
    (
        Known::Agony,
        "Agony",
        "A wound and fear on 2 × level squares, unless magic resistance negates it.",
    ),
    (
        Known::FearAura,
        "Fear aura",
        "A frightful unit in contact with the squad.",
    ),
    (
        Known::Dread,
        "Dread",
        "A fear aura that some kinds of sight ignore. Dominions 6 only.",
    ),
    (
        Known::SermonOfCourage,
        "Sermon of Courage",
        "The army's own priest: +1 morale on 5 × level squares.",
    ),
    (
        Known::Fanaticism,
        "Fanaticism",
        "The army's own priest: +1 morale for everyone.",
    ),
];

/// What a spell of the player's own does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Takes morale, and soon forces a check.
    Fear,
    /// Takes morale.
    Frighten,
    /// Gives 1 morale.
    Prayer,
}

/// One of the games' sources, perhaps with other figures, or a spell of the player's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SourceSpec {
    /// Which of the games' it is.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Option<Choice<Known>>")]
    pub spell: Option<Known>,
    /// What it does, if it is none of them.
    #[serde(skip_serializing_if = "is_default")]
    pub effect: Option<Effect>,
    /// What to call it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The caster's path level, or the value of an aura.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// The casts in a round, or the bearers of an aura.
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<u32>,
    /// Rounds such as `3`, `0-5` or `10-`. With none it acts in all.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "serde_json::Value")]
    pub rounds: Vec<String>,
    /// The one squad or commander that it falls on.
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<String>,
    /// The morale that a hit takes.
    #[serde(skip_serializing_if = "is_default")]
    pub strength: Option<u8>,
    /// The most morale that it can take.
    #[serde(skip_serializing_if = "is_default")]
    pub malus_cap: Option<u8>,
    /// An enchantment's chance of striking a square in a pulse.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_rate: Option<f64>,
    /// The squares that a cast covers, or that an aura touches.
    #[serde(skip_serializing_if = "is_default")]
    pub squares: Option<u32>,
    /// Its side of the roll against magic resistance.
    #[serde(skip_serializing_if = "is_default")]
    pub penetration: Option<u8>,
    /// Whether high morale resists it.
    #[serde(skip_serializing_if = "is_default")]
    pub resistible: bool,
    /// Whether a hit wounds too.
    #[serde(skip_serializing_if = "is_default")]
    pub wounds: bool,
    /// Whether it falls on the caster's army too.
    #[serde(skip_serializing_if = "is_default")]
    pub both_sides: bool,
    /// The traits of units that it passes over.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Vec<Choice<Trait>>")]
    pub spares: Vec<Trait>,
}

impl SourceSpec {
    /// One of the games' sources, as it comes.
    pub fn known(known: Known) -> Self {
        Self {
            spell: Some(known),
            ..Self::default()
        }
    }

    /// A unit's Fear or Dread, whichever is stronger.
    pub fn aura_of(troop: super::Troop) -> Self {
        let known = if troop.dread > troop.fear {
            Known::Dread
        } else {
            Known::FearAura
        };
        Self {
            level: Some(troop.fear.max(troop.dread)),
            name: troop.name,
            ..Self::known(known)
        }
    }

    /// What it is called.
    pub fn title(&self) -> &str {
        let usual = SOURCES
            .iter()
            .find(|(known, ..)| Some(*known) == self.spell)
            .map_or("Own spell", |(_, name, _)| name);
        if self.name.trim().is_empty() {
            usual
        } else {
            &self.name
        }
    }

    /// The source before any of its figures is replaced.
    pub fn base(&self, rules: Rules) -> Outcome<Source> {
        let strength = self.strength.unwrap_or(1);
        let own = |spell: Spell| match self.hit_rate {
            Some(rate) => Source::enchantment(spell.with_hit_rate(rate)),
            None => Source::cast(spell, 1),
        };
        match (self.spell, self.effect) {
            (Some(known), None) => {
                let level = within(
                    "level",
                    self.level.or(known.lowest_level()).unwrap_or(0),
                    0..=99,
                )?;
                Source::known(known, rules, level)
                    .map_err(|error| Problem::new(format!("{}: {error}", self.title())))
            }
            (None, Some(Effect::Fear)) => Ok(own(rules.fear(strength))),
            (None, Some(Effect::Frighten)) => Ok(own(rules.frighten(strength))),
            (None, Some(Effect::Prayer)) => Ok(Source::prayer(1)),
            _ => Err(Problem::new(
                "give either a spell of the game, or the effect of your own",
            )),
        }
    }

    pub(super) fn source(&self, rules: Rules) -> Outcome<Source> {
        let mut source = self.base(rules)?;
        let is_enchantment = source.squares().is_none();
        let misfits = [
            (
                "count",
                self.count.is_some() && is_enchantment,
                "enchantments do not stack",
            ),
            (
                "squares",
                self.squares.is_some() && is_enchantment,
                "an enchantment has a hit rate instead",
            ),
            (
                "hit_rate",
                self.hit_rate.is_some() && !is_enchantment,
                "only an enchantment has one",
            ),
            (
                "level",
                self.level.is_some() && self.spell.and_then(Known::lowest_level).is_none(),
                "this source does not depend on one",
            ),
        ];
        if let Some((key, _, cause)) = misfits.into_iter().find(|misfit| misfit.1) {
            return Err(Problem::at(key, cause));
        }
        let usual = source.spell();
        let mut spell = usual
            .with_hit_rate(within(
                "hit_rate",
                self.hit_rate.unwrap_or(usual.hit_rate()),
                0.0..=1.0,
            )?)
            .with_malus_cap(within(
                "malus_cap",
                self.malus_cap.unwrap_or(usual.malus_cap()),
                0..=Spell::MAX_MALUS,
            )?);
        if let Some(strength) = self.strength {
            spell = spell.with_malus_step(rules.step(within(
                "strength",
                strength,
                0..=Spell::MAX_MALUS,
            )?));
        }
        source = source
            .with_spell(if self.resistible {
                spell.with_resistance(true)
            } else {
                spell
            })
            .with_count(within(
                "count",
                self.count.unwrap_or(1),
                1..=Source::MAX_COUNT,
            )?);
        if let Some(squares) = self.squares {
            source = source.with_squares(within(
                "squares",
                squares,
                1..=if self.is_aura() { 9 } else { 1000 },
            )?);
        }
        source = self
            .penetration
            .map_or(source, |penetration| source.with_penetration(penetration));
        source = if self.wounds {
            source.wounding()
        } else {
            source
        };
        source = if self.both_sides {
            source.on_both_sides()
        } else {
            source
        };
        source = self
            .spares
            .iter()
            .fold(source, |source, &spared| source.sparing(spared));
        let pieces: Vec<&str> = self
            .rounds
            .iter()
            .flat_map(|text| text.split([',', ';']))
            .filter(|piece| !piece.trim().is_empty())
            .collect();
        let mut spans = each("rounds", &pieces, |piece| span(piece))?.into_iter();
        Ok(spans.next().map_or(source, |first| {
            spans.fold(source.on_rounds(first), Source::also_on_rounds)
        }))
    }

    /// Whether it is a fear aura or dread.
    pub fn is_aura(&self) -> bool {
        matches!(self.spell, Some(Known::FearAura | Known::Dread))
    }
}

fn span(text: &str) -> Outcome<RangeInclusive<u32>> {
    let (last_round, plain) = (
        ROUNDS as u32 - 1,
        text.to_lowercase()
            .replace(['–', '—', '+'], "-")
            .replace("to", "-")
            .replace("..", "-"),
    );
    let (from, to) = plain.split_once('-').unwrap_or((&plain, &plain));
    let to = if to.trim().is_empty() {
        Ok(last_round)
    } else {
        to.trim().parse()
    };
    match (from.trim().parse(), to) {
        (Ok(from), Ok(to)) if from <= to && to <= last_round => Ok(from..=to),
        _ => Err(Problem::new(format!(
            "\"{}\" is not rounds from 0 to {last_round}, such as 3, 0-5 or 10-",
            text.trim()
        ))),
    }
}

/// Sources that act together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct SourceSet {
    /// Its name in the legend. Without one it goes by its sources'.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// What is cast.
    pub sources: Vec<SourceSpec>,
}

impl SourceSet {
    /// What it is called.
    pub fn title(&self) -> String {
        match (self.name.trim(), &self.sources[..]) {
            ("", []) => "No fear".to_owned(),
            ("", sources) => sources.iter().map(SourceSpec::title).unique().join(" + "),
            (name, _) => name.to_owned(),
        }
    }
}
