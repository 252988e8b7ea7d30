//! The two games.

use super::check::INTACT_BONUS;
use crate::keyed::keyed_enum;

keyed_enum! {
    /// Whose rules apply.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Game {
        /// Dominions 6.
        #[default]
        Dom6 = "dom6",
        /// Dominions 5.
        Dom5 = "dom5",
    }
}

impl Game {
    /// What the classic model adds to a lone unit's standard check.
    pub(super) fn lone_bonus(self) -> i32 {
        match self {
            Self::Dom6 => 0,
            Self::Dom5 => INTACT_BONUS,
        }
    }

    /// The malus after upkeep, given the toss of a fair coin.
    #[inline]
    pub(super) fn decay(self, malus: u8, heads: bool) -> u8 {
        match self {
            Self::Dom6 => malus.saturating_sub(u8::from(heads)),
            Self::Dom5 => malus / 2,
        }
    }
}
