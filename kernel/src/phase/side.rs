//! The two sides of a battle.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// One of the two armies.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Side {
        /// The first.
        First = "first",
        /// The second.
        Second = "second",
    }
}

impl Side {
    /// Both, in order. `side as usize` is a side's index here.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other side.
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}
