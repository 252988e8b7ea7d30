//! What a clause needs, and what can be known of that.

use super::arm::Phase;
use super::fact::Fact;
use crate::attack::{Condition, Conditions};

/// The situations that a known distance decides for each gun by itself.
pub(super) const BY_DISTANCE: Conditions = Conditions::NONE
    .and(Condition::HalfRange)
    .and(Condition::LongRange);

/// One thing that must be so for a clause to hold. Tests are written as for [`has_keywords`](super::has_keywords).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need<'a> {
    /// Its owner must have made its attacks of this phase.
    After(Phase),
    /// Its owner must lead a unit.
    Leading,
    /// A fact of the table.
    Fact(Fact),
    /// A situation.
    Situation(Condition),
    /// The unit must pass this test.
    Unit(&'a str),
    /// The enemy must pass this test.
    Enemy(&'a str),
    /// A leader of the unit must pass this test.
    Leader(&'a str),
    /// A model of the unit must pass this test.
    Contains(&'a str),
    /// The unit itself or a friend near it must pass this test.
    Near(&'a str),
}

impl Need<'_> {
    /// Whether one of the two holds exactly when the other does not.
    pub(super) fn is_opposite_of(self, other: Self) -> bool {
        match (self, other) {
            (Self::Situation(one), Self::Fact(Fact::Not(other)))
            | (Self::Fact(Fact::Not(one)), Self::Situation(other)) => one == other,
            (Self::Fact(one), Self::Fact(other)) => one.opposite() == Some(other),
            _ => false,
        }
    }
}

/// What is known of a [`Need`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    /// It is met.
    True,
    /// The engagement does not say.
    Unknown,
    /// It is not met, unless the player says so with [`Switch::On`](super::Switch::On).
    False,
    /// It is not met, whatever the player says.
    Impossible,
}
