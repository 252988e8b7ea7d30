//! A rule as a unit has it: its clauses, whose it is, and whether it is switched on.

use super::clause::Clause;
use crate::accessors::{builders, getters};

/// Whose rule it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// A member of the party, by its index. The bodyguard is 0.
    Member(usize),
    /// A friend nearby. Its rule counts only when it is switched on.
    Supporter,
}

/// What the player has made of a rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Switch {
    /// None of it counts.
    Off,
    /// What is free and known to hold counts.
    #[default]
    Usual,
    /// It is used as the rules allow: its choices are made, its costs paid, and what is not known of
    /// the table is taken to suit it. The number says which of its options is taken, and is 0 for a
    /// rule that has none.
    Used(u8),
    /// The same, and it counts even where the table is known not to suit it. Of parts that need
    /// opposite facts, the last counts. See [`Truth`](super::Truth) for what cannot be forced.
    On(u8),
}

impl Switch {
    /// The option that the player has taken, if the rule is used or forced.
    pub const fn option(self) -> Option<u8> {
        match self {
            Self::Used(option) | Self::On(option) => Some(option),
            Self::Off | Self::Usual => None,
        }
    }
}

/// Some clauses under one name. Copies of a rule never stack. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule<'a> {
    pub(super) name: &'a str,
    pub(super) clauses: &'a [Clause<'a>],
    pub(super) owner: Owner,
    pub(super) switch: Switch,
}

impl<'a> Rule<'a> {
    /// A rule of the bodyguard, as it usually is.
    pub const fn new(name: &'a str, clauses: &'a [Clause<'a>]) -> Self {
        Self {
            name,
            clauses,
            owner: Owner::Member(0),
            switch: Switch::Usual,
        }
    }

    builders! {
        /// Sets whose it is.
        with_owner(owner: Owner),
        /// Switches it on or off.
        with_switch(switch: Switch),
    }

    getters! {
        /// Its name.
        name: &'a str,
        /// Its clauses.
        clauses: &'a [Clause<'a>],
        /// Whose it is.
        owner: Owner,
        /// Whether it is switched on or off.
        switch: Switch,
    }
}
