//! The changes to a single die, of which a volley may have just one use.

use crate::attack::Roll;
#[cfg(feature = "unit-rules")]
use crate::attack::{Change, Reroll};

/// What is done to one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    RerollSave,
    SixToSave,
    RerollHit,
    RerollWound,
    /// A re-roll or a 6.
    ChangeDamage,
    SixToHit,
    SixToWound,
    RerollAttacks,
}

impl Use {
    pub(crate) const ALL: [Self; 8] = [
        Self::RerollSave,
        Self::SixToSave,
        Self::RerollHit,
        Self::RerollWound,
        Self::ChangeDamage,
        Self::SixToHit,
        Self::SixToWound,
        Self::RerollAttacks,
    ];

    #[cfg(feature = "unit-rules")]
    pub(crate) const fn of(change: Change) -> Option<Self> {
        match change {
            Change::Reroll(roll, Reroll::Single) | Change::RerollOneDie(roll) => {
                Some(Self::reroll(roll))
            }
            Change::SetDieToSix(roll) => Some(Self::six(roll)),
            _ => None,
        }
    }

    pub(crate) const fn reroll(roll: Roll) -> Self {
        match roll {
            Roll::Attacks => Self::RerollAttacks,
            Roll::Hit => Self::RerollHit,
            Roll::Wound => Self::RerollWound,
            Roll::Save => Self::RerollSave,
            Roll::Damage => Self::ChangeDamage,
        }
    }

    pub(crate) const fn six(roll: Roll) -> Self {
        match roll {
            Roll::Hit => Self::SixToHit,
            Roll::Wound => Self::SixToWound,
            Roll::Save => Self::SixToSave,
            Roll::Attacks | Roll::Damage => Self::reroll(roll),
        }
    }

    pub(crate) const fn is_the_targets(self) -> bool {
        matches!(self, Self::RerollSave | Self::SixToSave)
    }
}

/// A set of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Uses(u8);

impl Uses {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) const fn and(self, one: Use) -> Self {
        Self(self.0 | (1 << one as u8))
    }

    pub(crate) const fn has(self, one: Use) -> bool {
        self.0 & (1 << one as u8) != 0
    }

    pub(crate) const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) const fn only(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub(crate) const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(crate) const fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Use> {
        Use::ALL.into_iter().filter(move |&one| self.has(one))
    }

    /// Each subset, from the empty one to the whole.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> {
        core::iter::successors(Some(Self::NONE), move |&last| {
            (last != self).then_some(Self(last.0.wrapping_sub(self.0) & self.0))
        })
    }

    /// Those that change the target's dice.
    #[cfg(feature = "unit-rules")]
    pub(crate) fn of_the_target(self) -> Self {
        self.iter().filter(|one| one.is_the_targets()).collect()
    }

    /// Its place among the [`subsets`](Self::subsets) of another set.
    pub(crate) fn number_in(self, whole: Self) -> usize {
        whole
            .subsets()
            .position(|subset| subset == self)
            .unwrap_or(0)
    }
}

impl FromIterator<Use> for Uses {
    fn from_iter<I: IntoIterator<Item = Use>>(uses: I) -> Self {
        uses.into_iter().fold(Self::NONE, Self::and)
    }
}
