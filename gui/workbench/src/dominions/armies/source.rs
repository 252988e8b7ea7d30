//! Sources of fear, as files and forms have them.

use crate::base::limits::{each, within};
use crate::base::{Outcome, Problem};
use crate::dominions::troop::{Described, Troop};
use crate::question::is_default;
use crate::question::schema::Choice;
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use wargauge_kernel::morale::full::{Known, Rules, Source, Trait};
use wargauge_kernel::morale::{ROUNDS, Spell};

/// The games' own sources, with their names and what they do.
pub const SOURCES: &[Described<Known>] = &[
    Described {
        item: Known::WailingWinds,
        name: "Wailing Winds",
        help: "An enchantment that strikes random squares with fear.",
    },
    Described {
        item: Known::BloodRain,
        name: "Blood Rain",
        help: "An enchantment that wears morale down, on both sides.",
    },
    Described {
        item: Known::Terror,
        name: "Terror",
        help: "Fear on 2 + level squares.",
    },
    Described {
        item: Known::Panic,
        name: "Panic",
        help: "Strikes 1 + 2 × level squares. In Dominions 6 it only frightens.",
    },
    Described {
        item: Known::Despair,
        name: "Despair",
        help: "Frightens 3 + level squares, unless magic resistance negates it. Dominions 6 only.",
    },
    Described {
        item: Known::Frighten,
        name: "Frighten",
        help: "A heavy blow to the morale of one square.",
    },
    Described {
        item: Known::TuneOfFear,
        name: "Tune of Fear",
        help: "Fear on 25 squares.",
    },
    Described {
        item: Known::Agony,
        name: "Agony",
        help: "A wound and fear on 2 × level squares, unless magic resistance negates it.",
    },
    Described {
        item: Known::FearAura,
        name: "Fear aura",
        help: "A frightful unit in contact with the squad.",
    },
    Described {
        item: Known::Dread,
        name: "Dread",
        help: "A fear aura that some kinds of sight ignore. Dominions 6 only.",
    },
    Described {
        item: Known::SermonOfCourage,
        name: "Sermon of Courage",
        help: "The army's own priest: +1 morale on 5 × level squares.",
    },
    Described {
        item: Known::Fanaticism,
        name: "Fanaticism",
        help: "The army's own priest: +1 morale for everyone.",
    },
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

/// One of the games' sources, perhaps with other stats, or a spell of the player's own.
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
    pub fn aura_of(troop: Troop) -> Self {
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
        if !self.name.trim().is_empty() {
            return &self.name;
        }
        let known = SOURCES.iter().find(|known| Some(known.item) == self.spell);
        known.map_or("Own spell", |known| known.name)
    }

    /// The source before any of its stats is replaced.
    pub fn base(&self, rules: Rules) -> Outcome<Source> {
        let strength = self.strength.unwrap_or(1);
        let own = |spell: Spell| match self.hit_rate {
            Some(rate) => Source::enchantment(spell.with_hit_rate(rate)),
            None => Source::cast(spell, 1),
        };
        match (self.spell, self.effect) {
            (Some(known), None) => {
                let level = within("level", self.caster_level(), 0..=99)?;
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

    /// The source with every stat in place, but not yet aimed.
    pub(super) fn source(&self, rules: Rules) -> Outcome<Source> {
        let base = self.base(rules)?;
        self.check_keys_fit(&base)?;
        let spell = self.changed_spell(base.spell(), rules)?;
        let count = within("count", self.count.unwrap_or(1), 1..=Source::MAX_COUNT)?;
        let mut source = base.with_spell(spell).with_count(count);
        if let Some(squares) = self.squares {
            source = source.with_squares(within("squares", squares, 1..=self.most_squares())?);
        }
        if let Some(penetration) = self.penetration {
            source = source.with_penetration(penetration);
        }
        if self.wounds {
            source = source.wounding();
        }
        if self.both_sides {
            source = source.on_both_sides();
        }
        for &spared in &self.spares {
            source = source.sparing(spared);
        }
        if let Some((first, others)) = self.spans()?.split_first() {
            source = source.on_rounds(first.clone());
            for span in others {
                source = source.also_on_rounds(span.clone());
            }
        }
        Ok(source)
    }

    fn check_keys_fit(&self, base: &Source) -> Outcome<()> {
        let is_enchantment = base.squares().is_none();
        if self.count.is_some() && is_enchantment {
            return Err(Problem::at("count", "enchantments do not stack"));
        }
        if self.squares.is_some() && is_enchantment {
            return Err(Problem::at(
                "squares",
                "an enchantment has a hit rate instead",
            ));
        }
        if self.hit_rate.is_some() && !is_enchantment {
            return Err(Problem::at("hit_rate", "only an enchantment has one"));
        }
        if self.level.is_some() && self.lowest_level().is_none() {
            return Err(Problem::at("level", "this source does not depend on one"));
        }
        Ok(())
    }

    fn changed_spell(&self, mut spell: Spell, rules: Rules) -> Outcome<Spell> {
        if let Some(rate) = self.hit_rate {
            spell = spell.with_hit_rate(within("hit_rate", rate, 0.0..=1.0)?);
        }
        let cap = self.malus_cap.unwrap_or(spell.malus_cap());
        spell = spell.with_malus_cap(within("malus_cap", cap, 0..=Spell::MAX_MALUS)?);
        if let Some(strength) = self.strength {
            within("strength", strength, 0..=Spell::MAX_MALUS)?;
            spell = spell.with_malus_step(rules.step(strength));
        }
        if self.resistible {
            spell = spell.with_resistance(true);
        }
        Ok(spell)
    }

    fn spans(&self) -> Outcome<Vec<RangeInclusive<u32>>> {
        let pieces: Vec<&str> = self
            .rounds
            .iter()
            .flat_map(|text| text.split([',', ';']))
            .filter(|piece| !piece.trim().is_empty())
            .collect();
        each("rounds", &pieces, |piece| span(piece))
    }

    /// The lowest level at which it is cast, if it depends on one.
    pub fn lowest_level(&self) -> Option<u8> {
        self.spell.and_then(Known::lowest_level)
    }

    pub(super) fn caster_level(&self) -> u8 {
        self.level.or(self.lowest_level()).unwrap_or(0)
    }

    /// The most squares that it can cover or touch.
    pub fn most_squares(&self) -> u32 {
        if self.is_aura() { 9 } else { 1000 }
    }

    /// Whether it is a fear aura or dread.
    pub fn is_aura(&self) -> bool {
        matches!(self.spell, Some(Known::FearAura | Known::Dread))
    }
}

fn span(text: &str) -> Outcome<RangeInclusive<u32>> {
    const LAST_ROUND: u32 = ROUNDS as u32 - 1;
    let plain = text
        .to_lowercase()
        .replace(['–', '—', '+'], "-")
        .replace("to", "-")
        .replace("..", "-");
    let (from, to) = plain.split_once('-').unwrap_or((&plain, &plain));
    let to = if to.trim().is_empty() {
        Ok(LAST_ROUND)
    } else {
        to.trim().parse()
    };
    match (from.trim().parse(), to) {
        (Ok(from), Ok(to)) if from <= to && to <= LAST_ROUND => Ok(from..=to),
        _ => Err(Problem::new(format!(
            "\"{}\" is not rounds from 0 to {LAST_ROUND}, such as 3, 0-5 or 10-",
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
    /// A set with no name of its own.
    pub fn of(sources: Vec<SourceSpec>) -> Self {
        Self {
            name: String::new(),
            sources,
        }
    }

    /// What it is called.
    pub fn title(&self) -> String {
        match (self.name.trim(), &self.sources[..]) {
            ("", []) => "No fear".to_owned(),
            ("", sources) => sources.iter().map(SourceSpec::title).unique().join(" + "),
            (name, _) => name.to_owned(),
        }
    }
}
