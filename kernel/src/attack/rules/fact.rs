//! The facts of the table that a clause can ask for.

use crate::attack::Condition;
use crate::{Cause, Error};
use core::fmt;
use core::str::FromStr;

/// Something that is true or false of two units as they stand.
///
/// A unit's strength is counted in models, leaders included, or in wounds if it started as one model.
///
/// ```
/// use wargauge_kernel::attack::rules::Fact;
///
/// assert_eq!("within 9".parse(), Ok(Fact::Within(9)));
/// assert_eq!(Fact::Within(9).opposite(), Some(Fact::Beyond(9)));
/// assert_eq!(Fact::EnemyBelowHalfStrength.to_string(), "enemy-below-half-strength");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The unit is below its starting strength.
    BelowStartingStrength,
    /// The unit is at its starting strength.
    AtStartingStrength,
    /// The unit is below half its starting strength.
    BelowHalfStrength,
    /// The unit has half its starting strength or more.
    NotBelowHalfStrength,
    /// The unit has half its starting strength or less.
    AtMostHalfStrength,
    /// The unit has more than half its starting strength.
    AboveHalfStrength,
    /// The enemy is below its starting strength.
    EnemyBelowStartingStrength,
    /// The enemy is at its starting strength.
    EnemyAtStartingStrength,
    /// The enemy is below half its starting strength.
    EnemyBelowHalfStrength,
    /// The enemy has half its starting strength or more.
    EnemyNotBelowHalfStrength,
    /// The enemy has half its starting strength or less.
    EnemyAtMostHalfStrength,
    /// The enemy has more than half its starting strength.
    EnemyAboveHalfStrength,
    /// The member that owns the rule has at most so many wounds left, as for a Damaged profile.
    WoundsAtMost(u16),
    /// The two units are within so many inches, as they always are in melee.
    Within(u16),
    /// They are farther apart than that.
    Beyond(u16),
    /// The unit has so many models or more, leaders included.
    ModelsAtLeast(u16),
    /// The unit has so many models or fewer.
    ModelsAtMost(u16),
    /// The enemy has so many models or more.
    EnemyModelsAtLeast(u16),
    /// The enemy has so many models or fewer.
    EnemyModelsAtMost(u16),
    /// The enemy's printed Toughness is this or more.
    EnemyToughnessAtLeast(u16),
    /// The enemy's printed Toughness is this or less.
    EnemyToughnessAtMost(u16),
    /// No friend is near the unit.
    Alone,
    /// None of the enemy's friends is near it.
    EnemyAlone,
    /// This situation does not hold.
    Not(Condition),
}

impl Fact {
    /// One of each kind, with a usual number or situation.
    pub const KINDS: &[Self] = &[
        Self::Within(12),
        Self::Beyond(12),
        Self::BelowStartingStrength,
        Self::AtStartingStrength,
        Self::BelowHalfStrength,
        Self::NotBelowHalfStrength,
        Self::AtMostHalfStrength,
        Self::AboveHalfStrength,
        Self::EnemyBelowStartingStrength,
        Self::EnemyAtStartingStrength,
        Self::EnemyBelowHalfStrength,
        Self::EnemyNotBelowHalfStrength,
        Self::EnemyAtMostHalfStrength,
        Self::EnemyAboveHalfStrength,
        Self::WoundsAtMost(4),
        Self::ModelsAtLeast(10),
        Self::ModelsAtMost(5),
        Self::EnemyModelsAtLeast(10),
        Self::EnemyModelsAtMost(5),
        Self::EnemyToughnessAtLeast(8),
        Self::EnemyToughnessAtMost(5),
        Self::Alone,
        Self::EnemyAlone,
        Self::Not(Condition::Advanced),
    ];

    /// Its name in files and in C, where its number or its situation follows after a space.
    pub const fn key(self) -> &'static str {
        match self {
            Self::BelowStartingStrength => "below-starting-strength",
            Self::AtStartingStrength => "at-starting-strength",
            Self::BelowHalfStrength => "below-half-strength",
            Self::NotBelowHalfStrength => "not-below-half-strength",
            Self::AtMostHalfStrength => "at-most-half-strength",
            Self::AboveHalfStrength => "above-half-strength",
            Self::EnemyBelowStartingStrength => "enemy-below-starting-strength",
            Self::EnemyAtStartingStrength => "enemy-at-starting-strength",
            Self::EnemyBelowHalfStrength => "enemy-below-half-strength",
            Self::EnemyNotBelowHalfStrength => "enemy-not-below-half-strength",
            Self::EnemyAtMostHalfStrength => "enemy-at-most-half-strength",
            Self::EnemyAboveHalfStrength => "enemy-above-half-strength",
            Self::WoundsAtMost(_) => "wounds-at-most",
            Self::Within(_) => "within",
            Self::Beyond(_) => "beyond",
            Self::ModelsAtLeast(_) => "models-at-least",
            Self::ModelsAtMost(_) => "models-at-most",
            Self::EnemyModelsAtLeast(_) => "enemy-models-at-least",
            Self::EnemyModelsAtMost(_) => "enemy-models-at-most",
            Self::EnemyToughnessAtLeast(_) => "enemy-toughness-at-least",
            Self::EnemyToughnessAtMost(_) => "enemy-toughness-at-most",
            Self::Alone => "alone",
            Self::EnemyAlone => "enemy-alone",
            Self::Not(_) => "not",
        }
    }

    /// Its number, if its kind has one.
    pub const fn number_mut(&mut self) -> Option<&mut u16> {
        match self {
            Self::WoundsAtMost(number)
            | Self::Within(number)
            | Self::Beyond(number)
            | Self::ModelsAtLeast(number)
            | Self::ModelsAtMost(number)
            | Self::EnemyModelsAtLeast(number)
            | Self::EnemyModelsAtMost(number)
            | Self::EnemyToughnessAtLeast(number)
            | Self::EnemyToughnessAtMost(number) => Some(number),
            _ => None,
        }
    }

    /// The fact that holds exactly when this one does not, if there is one.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::BelowStartingStrength => Self::AtStartingStrength,
            Self::AtStartingStrength => Self::BelowStartingStrength,
            Self::BelowHalfStrength => Self::NotBelowHalfStrength,
            Self::NotBelowHalfStrength => Self::BelowHalfStrength,
            Self::EnemyBelowStartingStrength => Self::EnemyAtStartingStrength,
            Self::EnemyAtStartingStrength => Self::EnemyBelowStartingStrength,
            Self::EnemyBelowHalfStrength => Self::EnemyNotBelowHalfStrength,
            Self::EnemyNotBelowHalfStrength => Self::EnemyBelowHalfStrength,
            Self::AtMostHalfStrength => Self::AboveHalfStrength,
            Self::AboveHalfStrength => Self::AtMostHalfStrength,
            Self::EnemyAtMostHalfStrength => Self::EnemyAboveHalfStrength,
            Self::EnemyAboveHalfStrength => Self::EnemyAtMostHalfStrength,
            Self::Within(inches) => Self::Beyond(inches),
            Self::Beyond(inches) => Self::Within(inches),
            Self::ModelsAtLeast(least) => Self::ModelsAtMost(least.checked_sub(1)?),
            Self::ModelsAtMost(most) => Self::ModelsAtLeast(most.checked_add(1)?),
            Self::EnemyModelsAtLeast(least) => Self::EnemyModelsAtMost(least.checked_sub(1)?),
            Self::EnemyModelsAtMost(most) => Self::EnemyModelsAtLeast(most.checked_add(1)?),
            Self::EnemyToughnessAtLeast(least) => Self::EnemyToughnessAtMost(least.checked_sub(1)?),
            Self::EnemyToughnessAtMost(most) => Self::EnemyToughnessAtLeast(most.checked_add(1)?),
            Self::WoundsAtMost(_) | Self::Alone | Self::EnemyAlone | Self::Not(_) => return None,
        })
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.key())?;
        let mut fact = *self;
        if let Some(number) = fact.number_mut() {
            return write!(formatter, " {number}");
        }
        match self {
            Self::Not(situation) => write!(formatter, " {}", situation.key()),
            _ => Ok(()),
        }
    }
}

impl FromStr for Fact {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let unknown = Cause::UnknownKey.error();
        let (key, rest) = text.trim().split_once([' ']).unwrap_or((text.trim(), ""));
        let mut kinds = Self::KINDS.iter().copied();
        let found = kinds.find(|kind| kind.key().eq_ignore_ascii_case(key));
        let mut fact = found.ok_or(unknown)?;
        if let Some(number) = fact.number_mut() {
            *number = rest.trim().parse().map_err(|_| unknown)?;
        } else if let Self::Not(situation) = &mut fact {
            *situation = rest.trim().parse()?;
            if !crate::attack::Conditions::SITUATIONS.has(*situation) {
                return Err(Cause::NotASituation.error());
            }
        } else if !rest.is_empty() {
            return Err(unknown);
        }
        Ok(fact)
    }
}
