//! Defences that wear out during a volley: a fragile invulnerable save, and nullified saves.

use crate::attack::{Model, Unit};
use crate::{Cause, Error};

/// How much of them the target has used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wear {
    nullified_saves: u8,
    has_lost_fragile_save: bool,
}

/// What follows from a failed saving throw.
pub(crate) struct FailedSave {
    pub(crate) wear: Wear,
    pub(crate) is_nullified: bool,
}

impl Wear {
    /// A model with the saves that it has left.
    #[inline(always)]
    pub(crate) fn on(self, model: &Model) -> Model {
        if self.has_lost_fragile_save && model.is_fragile() {
            model.with_invulnerable(None)
        } else {
            *model
        }
    }

    /// A model fails a save against a weapon whose first `most_nullified` deal no damage.
    #[inline(always)]
    pub(crate) fn fail_save(self, model: &Model, most_nullified: u8) -> FailedSave {
        let is_nullified = self.nullified_saves < most_nullified;
        let wear = Self {
            nullified_saves: self.nullified_saves + u8::from(is_nullified),
            has_lost_fragile_save: self.has_lost_fragile_save || model.is_fragile(),
        };
        FailedSave { wear, is_nullified }
    }
}

/// Numbers each [`Wear`] that a volley can cause, with none as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wears {
    pub(crate) most_nullified: u8,
    pub(crate) has_fragile_save: bool,
}

impl Wears {
    #[inline(always)]
    pub(crate) const fn count(self) -> usize {
        self.per_fragile_state() * (1 + self.has_fragile_save as usize)
    }

    /// Those that either of two volleys can cause.
    #[cfg(feature = "unit-rules")]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self {
            most_nullified: if self.most_nullified > other.most_nullified {
                self.most_nullified
            } else {
                other.most_nullified
            },
            has_fragile_save: self.has_fragile_save || other.has_fragile_save,
        }
    }

    pub(crate) fn number(self, wear: Wear) -> usize {
        usize::from(wear.has_lost_fragile_save) * self.per_fragile_state()
            + usize::from(wear.nullified_saves)
    }

    pub(crate) fn wear(self, number: usize) -> Wear {
        Wear {
            nullified_saves: (number % self.per_fragile_state()) as u8,
            has_lost_fragile_save: number >= self.per_fragile_state(),
        }
    }

    #[inline(always)]
    const fn per_fragile_state(self) -> usize {
        self.most_nullified as usize + 1
    }
}

/// [`Wear`] remembers one fragile save.
#[inline(always)]
pub(crate) fn check_fragile_saves(unit: &Unit<'_>) -> Result<(), Error> {
    let mut is_taken = false;
    for model in unit.models.iter().filter(|model| model.is_fragile()) {
        if is_taken || model.count > 1 {
            return Err(Cause::SeveralFragileSaves.error());
        }
        is_taken = true;
    }
    Ok(())
}
