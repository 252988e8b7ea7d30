//! What a hit may do on a field, beyond damage, fear and conditions.

use crate::keyed::keyed_enum;
use crate::morale::full::{Buff, Buffs};

keyed_enum! {
    /// What lies on a square. It acts once a round by its level, which is 7 at most, and then loses a level.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Cloud {
        /// Fatigue, and from level 3 damage. It cancels frost.
        Heat = "heat",
        /// The same, of cold.
        Frost = "frost",
        /// Poison.
        Poison = "poison",
        /// Damage, which magic resistance negates.
        Death = "death",
        /// Fatigue of fire, and a little poison.
        Sulphur = "sulphur",
        /// Rusts armour.
        Rust = "rust",
        /// Sleep, which magic resistance negates.
        Sleep = "sleep",
        /// False damage, which magic resistance negates.
        Shimmer = "shimmer",
        /// Takes strength, and from level 2 a hit point, which magic resistance negates.
        Leeching = "leeching",
    }
}

/// A roll by which a unit escapes a hit on a field, apart from magic resistance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Avoidance {
    /// The hit lands if three open dice are above its defence.
    Defence,
    /// It lands if this and a DRN are above its size, its strength and a DRN.
    SizeAndStrength(u8),
    /// Its morale is rolled as magic resistance would be.
    Morale,
}

/// Something that a hit does only on a field. Shapes are indices in the armoury.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldEffect {
    /// Gives buffs, with a power for a fire shield (the caster's spare levels) or an astral shield (his level).
    Grant(Buffs, u8),
    /// Heals so many hit points.
    Heal(u16),
    /// Takes so much fatigue away.
    Refresh(u16),
    /// Gives so many mirror images.
    Images(u8),
    /// Kills, whatever the luck and the shapes.
    Kill,
    /// Takes a unit off the field, as fled.
    SendHome,
    /// Turns it to stone for 3 to 6 rounds, after which it dies unless it resists magic.
    Petrify,
    /// Kills with so many percent, and otherwise heals so many hit points and sends it berserk.
    LifeOrDeath(u8, u16),
    /// If it is an Astral mage, it and the caster each add a die to their levels. The lower dies, or both.
    Duel,
    /// Turns it to the caster's side, where it only fights. Its own side counts it as dead.
    Charm,
    /// Turns it into a shape.
    Transform(u16),
    /// If the effects before have killed it, it rises in a shape on the caster's side.
    RaiseSlain(u16),
    /// Breaks its armour and shield, if this and a DRN are above a DRN.
    BreakArmour(u8),
    /// Moves it to a random square within so many.
    Blink(u8),
    /// Brings a unit of a shape to the caster's side, beside him: one for each bolt. An enchantment brings its bolts with its hit rate in each pulse.
    Summon(u16),
    /// The same, at a random edge of the field.
    SummonAtEdge(u16),
    /// Lays a cloud of a level on each square that is struck.
    Cloud(Cloud, u8),
}

impl FieldEffect {
    /// Whether it is meant for the caster's own side.
    pub fn is_boon(self) -> bool {
        match self {
            Self::Grant(buffs, _) => !buffs.iter().all(Buff::is_bane),
            Self::Heal(_)
            | Self::Refresh(_)
            | Self::Images(_)
            | Self::SendHome
            | Self::Blink(_) => true,
            Self::Summon(_) | Self::SummonAtEdge(_) => true,
            Self::Kill | Self::Petrify | Self::LifeOrDeath(..) | Self::Duel | Self::Charm => false,
            Self::Transform(_) | Self::RaiseSlain(_) | Self::BreakArmour(_) | Self::Cloud(..) => {
                false
            }
        }
    }

    /// The shape that it names.
    pub const fn shape(self) -> Option<u16> {
        match self {
            Self::Transform(shape)
            | Self::RaiseSlain(shape)
            | Self::Summon(shape)
            | Self::SummonAtEdge(shape) => Some(shape),
            _ => None,
        }
    }

    pub(crate) const fn brings_a_unit(self) -> bool {
        matches!(
            self,
            Self::Charm | Self::RaiseSlain(_) | Self::Summon(_) | Self::SummonAtEdge(_)
        )
    }
}
