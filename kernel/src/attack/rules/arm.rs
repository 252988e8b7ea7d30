//! A row of weapons as a party carries it.

use crate::accessors::{builders, getters};
use crate::attack::{Condition, Weapon};

/// The part of a turn in which a weapon attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The Shooting phase.
    Shooting,
    /// The Fight phase.
    Melee,
}

impl Phase {
    /// Both, in the order of a turn.
    pub const ALL: [Self; 2] = [Self::Shooting, Self::Melee];

    /// What is true of every attack in it.
    pub const fn condition(self) -> Condition {
        match self {
            Self::Shooting => Condition::Ranged,
            Self::Melee => Condition::Melee,
        }
    }

    pub(super) const fn other(self) -> Self {
        match self {
            Self::Shooting => Self::Melee,
            Self::Melee => Self::Shooting,
        }
    }
}

/// A row of like weapons with its name, its bearer and its phase, or one rule's mortal wounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arm<'a> {
    pub(crate) name: &'a str,
    pub(crate) weapon: Weapon<'a>,
    pub(crate) member: Option<usize>,
    pub(crate) mode_group: Option<u16>,
    pub(crate) phase: Phase,
    pub(crate) bearer: Option<usize>,
    /// Whether these are mortal wounds that follow the phase's attacks.
    pub(crate) comes_last: bool,
}

impl<'a> Arm<'a> {
    /// Weapons of the party's member at this index. Rules may ask for words in their name.
    pub const fn new(member: usize, name: &'a str, weapon: Weapon<'a>) -> Self {
        Self {
            name,
            weapon,
            member: Some(member),
            mode_group: None,
            bearer: None,
            comes_last: false,
            phase: if weapon.is_melee() {
                Phase::Melee
            } else {
                Phase::Shooting
            },
        }
    }

    builders! {
        /// Marks it as one mode of a weapon. Of a member's rows with the same number, only one is used.
        with_mode_group(mode_group: Option<u16>),
        /// Sets its phase. Mortal wounds need this in melee, as their weapon has no phase of its own.
        with_phase(phase: Phase),
        /// Sets which row of its member's models carries it. Otherwise that is the row with the most models.
        with_bearer(bearer: Option<usize>),
    }

    getters! {
        /// The name of the weapons, or of the rule.
        name: &'a str,
        /// The weapons.
        weapon: Weapon<'a>,
        /// The index of the member that carries it, or `None` for a rule's mortal wounds.
        member: Option<usize>,
        /// The number that it shares with the weapon's other modes.
        mode_group: Option<u16>,
        /// The phase in which it attacks.
        phase: Phase,
        /// The row of its member's models that carries it, if that was set.
        bearer: Option<usize>,
    }
}
