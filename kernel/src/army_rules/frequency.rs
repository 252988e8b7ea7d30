//! How much of a battle an ability is on for.

/// How often an ability holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Frequency {
    /// It is free, unlimited, and needs nothing of the table.
    Always,
    /// It is a choice that the player can make in most rounds.
    Often,
    /// It needs a fact of the table, such as an objective or a charge.
    Sometimes,
    /// It can be used twice.
    TwicePerBattle,
    /// It can be used once.
    OncePerBattle,
}

impl Frequency {
    /// Its share of what a unit does in a battle. A single use falls in one of the three or four
    /// rounds that a unit lasts.
    pub const fn share(self) -> f64 {
        match self {
            Self::Always => 1.0,
            Self::Often => 0.8,
            Self::TwicePerBattle => 0.6,
            Self::Sometimes => 0.5,
            Self::OncePerBattle => 0.3,
        }
    }
}
