//! The free choices that a unit makes for itself: an option of a rule, or the weapon that gains from it.

use crate::accessors::getters;

/// A real unit with its leaders has three at most. Any further rule takes its first option and weapon.
const MOST_CHOICES: usize = 8;

/// What a unit has chosen for one of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(super) rule: u16,
    pub(super) option: Option<u8>,
    pub(super) arm: Option<u16>,
}

impl Choice {
    getters! {
        /// The rule's index in [`Party::rules`](super::Party::rules).
        rule: u16,
        /// The option that it takes, if the rule has free ones and the player has taken none.
        option: Option<u8>,
        /// The index in [`Party::arms`](super::Party::arms) of the weapon that gains, or of one whose bearer does.
        arm: Option<u16>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choices(pub(super) [Option<Choice>; MOST_CHOICES]);

impl Choices {
    pub(super) const NONE: Self = Self([None; MOST_CHOICES]);
}
