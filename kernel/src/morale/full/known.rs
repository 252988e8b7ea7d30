//! The games' own sources of fear and courage.

use super::{Rule, Rules, Source, Trait};
use crate::error::require_range;
use crate::keyed::keyed_enum;
use crate::morale::{Game, Spell};
use crate::{Cause, Error};

keyed_enum! {
    /// A spell or aura of the games.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[expect(missing_docs, reason = "they have the games' names")]
    pub enum Known {
        BloodRain = "blood-rain",
        WailingWinds = "wailing-winds",
        Frighten = "frighten",
        Panic = "panic",
        Despair = "despair",
        Terror = "terror",
        TuneOfFear = "tune-of-fear",
        Agony = "agony",
        FearAura = "fear-aura",
        Dread = "dread",
        SermonOfCourage = "sermon-of-courage",
        Fanaticism = "fanaticism",
    }
}

impl Known {
    /// The lowest path level that casts it, or the lowest value at which an aura works.
    /// It is `None` where the level changes nothing.
    pub const fn lowest_level(self) -> Option<u8> {
        match self {
            Self::Panic | Self::Despair | Self::Agony | Self::SermonOfCourage => Some(2),
            Self::Terror => Some(3),
            Self::FearAura | Self::Dread => Some(5),
            Self::BloodRain
            | Self::WailingWinds
            | Self::Frighten
            | Self::TuneOfFear
            | Self::Fanaticism => None,
        }
    }
}

impl Source {
    /// A source of the games, for a caster of this path level or an aura of this value.
    ///
    /// # Errors
    /// If the game does not have it, or the caster's level is too low.
    pub const fn known(known: Known, rules: Rules, level: u8) -> Result<Self, Error> {
        let is_aura = matches!(known, Known::FearAura | Known::Dread);
        if !is_aura && let Some(lowest) = known.lowest_level() {
            require_range!("the caster's level", level, lowest, 20);
        }
        let is_dom5 = matches!(rules.game, Game::Dom5);
        let terror = rules.fear(if is_dom5 { 5 } else { 3 });
        let agony = rules.fear(if is_dom5 { 4 } else { 3 });
        // A spell's area grows with its caster's level.
        let squares = level as u32;
        let mut penetration = Self::USUAL_PENETRATION;
        if let (true, Some(lowest)) = (rules.has(Rule::LevelsPenetrate), known.lowest_level()) {
            penetration += level.saturating_sub(lowest) / 2;
        }
        Ok(match known {
            Known::Despair | Known::Dread if is_dom5 => {
                return Err(Cause::NotInDominions5.error());
            }
            Known::BloodRain => Self::enchantment(Spell::blood_rain(rules.game)).on_both_sides(),
            Known::WailingWinds => Self::enchantment(Spell::wailing_winds(rules.game)),
            Known::Frighten if is_dom5 => Self::cast(rules.fear(6), 1),
            Known::Frighten => Self::cast(rules.frighten(5), 1),
            Known::Panic if is_dom5 => Self::cast(rules.fear(3), 1 + 2 * squares),
            Known::Panic => Self::cast(rules.frighten(1), 1 + 2 * squares),
            Known::Despair => {
                Self::cast(rules.frighten(4), 3 + squares).with_penetration(penetration)
            }
            Known::Terror => Self::cast(terror, 2 + squares),
            Known::TuneOfFear => Self::cast(terror, 25).sparing(Trait::Mindless),
            Known::Agony => Self::cast(agony, 2 * squares)
                .wounding()
                .with_penetration(penetration)
                .sparing(Trait::Undead)
                .sparing(Trait::Inanimate),
            Known::FearAura => Self::aura(rules, level),
            Known::Dread => Self::aura(rules, level).sparing(Trait::IgnoresDread),
            Known::SermonOfCourage => Self::prayer(5 * squares),
            Known::Fanaticism => Self::prayer(Self::BATTLEFIELD),
        })
    }
}
