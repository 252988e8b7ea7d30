//! The games' own sources of fear and courage.

use crate::error::require_range;
use crate::keyed::keyed_enum;
use crate::morale::full::{Rules, Source, Switch, Trait};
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

/// One game's version of a known source.
#[derive(Clone, Copy)]
enum Hit {
    /// The game does not have it.
    Absent,
    /// Fear of this strength.
    Fear(u8),
    /// Frighten of this strength.
    Frighten(u8),
    /// A wound, and then fear of this strength.
    WoundAndFear(u8),
    /// A prayer.
    Hearten,
    /// An enchantment as the community study has it.
    Study(Spell),
    /// Fear that grows with the aura's value.
    Aura,
}

/// A known source.
struct Row {
    lowest_level: Option<u8>,
    squares: u32,
    squares_per_level: u32,
    dom6: Hit,
    dom5: Hit,
    is_negated_by_magic_resistance: bool,
    strikes_both_sides: bool,
    spares_friends: bool,
    spares: &'static [Trait],
}

impl Row {
    const fn new(dom6: Hit, dom5: Hit) -> Self {
        Self {
            lowest_level: None,
            squares: 1,
            squares_per_level: 0,
            dom6,
            dom5,
            is_negated_by_magic_resistance: false,
            strikes_both_sides: false,
            spares_friends: false,
            spares: &[],
        }
    }
}

impl Known {
    const fn row(self) -> Row {
        use Game::{Dom5, Dom6};
        use Hit::{Absent, Aura, Fear, Frighten, Hearten, Study, WoundAndFear};
        match self {
            Self::BloodRain => Row {
                strikes_both_sides: true,
                ..Row::new(
                    Study(Spell::blood_rain(Dom6)),
                    Study(Spell::blood_rain(Dom5)),
                )
            },
            Self::WailingWinds => Row::new(
                Study(Spell::wailing_winds(Dom6)),
                Study(Spell::wailing_winds(Dom5)),
            ),
            Self::Frighten => Row::new(Frighten(5), Fear(6)),
            Self::Panic => Row {
                lowest_level: Some(2),
                squares_per_level: 2,
                spares_friends: true,
                ..Row::new(Frighten(1), Fear(3))
            },
            Self::Despair => Row {
                lowest_level: Some(2),
                squares: 3,
                squares_per_level: 1,
                is_negated_by_magic_resistance: true,
                spares_friends: true,
                ..Row::new(Frighten(4), Absent)
            },
            Self::Terror => Row {
                lowest_level: Some(3),
                squares: 2,
                squares_per_level: 1,
                ..Row::new(Fear(3), Fear(5))
            },
            Self::TuneOfFear => Row {
                squares: 25,
                spares_friends: true,
                spares: &[Trait::Mindless],
                ..Row::new(Fear(3), Fear(5))
            },
            Self::Agony => Row {
                lowest_level: Some(2),
                squares: 0,
                squares_per_level: 2,
                is_negated_by_magic_resistance: true,
                spares: &[Trait::Undead, Trait::Inanimate],
                ..Row::new(WoundAndFear(3), WoundAndFear(4))
            },
            Self::FearAura => Row {
                lowest_level: Some(5),
                ..Row::new(Aura, Aura)
            },
            Self::Dread => Row {
                lowest_level: Some(5),
                spares: &[Trait::IgnoresDread],
                ..Row::new(Aura, Absent)
            },
            Self::SermonOfCourage => Row {
                lowest_level: Some(2),
                squares: 0,
                squares_per_level: 5,
                ..Row::new(Hearten, Hearten)
            },
            Self::Fanaticism => Row {
                squares: Source::BATTLEFIELD,
                ..Row::new(Hearten, Hearten)
            },
        }
    }

    /// The lowest path level that casts it, or the lowest value at which an aura works.
    /// It is `None` where the level changes nothing.
    pub const fn lowest_level(self) -> Option<u8> {
        self.row().lowest_level
    }

    /// Whether it is a fear aura or dread.
    pub const fn is_aura(self) -> bool {
        matches!(self.row().dom6, Hit::Aura)
    }
}

impl Source {
    /// A source of the games, for a caster of this path level or an aura of this value.
    ///
    /// # Errors
    /// If the game does not have it, or the caster's level is too low.
    pub const fn known(known: Known, rules: Rules, level: u8) -> Result<Self, Error> {
        let row = known.row();
        let mut extra_levels = 0;
        if !known.is_aura()
            && let Some(lowest) = row.lowest_level
        {
            require_range!("the caster's level", level, lowest, 20);
            extra_levels = level - lowest;
        }
        let hit = match rules.game {
            Game::Dom6 => row.dom6,
            Game::Dom5 => row.dom5,
        };
        let squares = row.squares + row.squares_per_level * level as u32;
        let mut source = match hit {
            Hit::Absent => return Err(Cause::NotInDominions5.error()),
            Hit::Fear(strength) => Self::cast(rules.fear(strength), squares),
            Hit::Frighten(strength) => Self::cast(rules.frighten(strength), squares),
            Hit::WoundAndFear(strength) => Self::cast(rules.fear(strength), squares).wounding(),
            Hit::Hearten => Self::prayer(squares),
            Hit::Study(spell) => Self::enchantment(spell),
            Hit::Aura => Self::aura(rules, level),
        };
        if row.is_negated_by_magic_resistance {
            let bonus = if rules.has(Switch::LevelsPenetrate) {
                extra_levels / 2
            } else {
                0
            };
            source = source.with_penetration(Self::USUAL_PENETRATION + bonus);
        }
        if row.strikes_both_sides {
            source = source.on_both_sides();
        }
        if row.spares_friends {
            source = source.sparing_friends();
        }
        let mut spares = row.spares;
        while let [spared, rest @ ..] = spares {
            source = source.sparing(*spared);
            spares = rest;
        }
        Ok(source)
    }
}
