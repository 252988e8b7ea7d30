//! Weapon abilities.

use super::unit::check_face;
use crate::Error;
use crate::dice::Amount;

/// A weapon ability. Two copies never stack: the better one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ability {
    /// Wounds are critical from this face. The effect's keyword says against whom.
    Anti(u8),
    /// Fires after advancing.
    Assault,
    /// This many more attacks for every five models in the target.
    Blast(u8),
    /// Like Blast, in melee, if the attacks are not split. 11th edition only.
    Cleave(u8),
    /// Fires while engaged. Also printed as Pistol.
    CloseQuarters,
    /// At long range, a 4+ that hits is critical.
    Conversion,
    /// Critical wounds allow no save.
    DevastatingWounds,
    /// Used besides the model's other melee weapon.
    ExtraAttacks,
    /// May harm its own unit.
    Hazardous,
    /// +1 to hit when stationary.
    Heavy,
    /// The target has no cover.
    IgnoresCover,
    /// Fires at an unseen target.
    IndirectFire,
    /// +1 to wound after charging.
    Lance,
    /// Critical hits wound without a roll.
    LethalHits,
    /// More damage within half range.
    Melta(Amount),
    /// Fires once in a battle.
    OneShot,
    /// -2 to the hazard roll.
    Overcharge,
    /// Strikes a character first.
    Precision,
    /// A psychic attack. In 11th edition it ignores penalties to hit.
    Psychic,
    /// More attacks within half range.
    RapidFire(Amount),
    /// Critical hits score this many more.
    SustainedHits(Amount),
    /// Hits without a roll.
    Torrent,
    /// Re-rolls failed wounds.
    TwinLinked,
}

impl Ability {
    pub(super) fn check(self) -> Result<(), Error> {
        match self {
            Self::Anti(face) => check_face(face),
            Self::SustainedHits(extra) => extra.check("Sustained Hits", 12),
            Self::Melta(extra) | Self::RapidFire(extra) => extra.check("an ability's number", 100),
            Self::Assault
            | Self::Blast(_)
            | Self::Cleave(_)
            | Self::CloseQuarters
            | Self::Conversion
            | Self::DevastatingWounds
            | Self::ExtraAttacks
            | Self::Hazardous
            | Self::Heavy
            | Self::IgnoresCover
            | Self::IndirectFire
            | Self::Lance
            | Self::LethalHits
            | Self::OneShot
            | Self::Overcharge
            | Self::Precision
            | Self::Psychic
            | Self::Torrent
            | Self::TwinLinked => Ok(()),
        }
    }
}
