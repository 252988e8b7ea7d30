//! What a commander can lead, and what he adds to his troops.

use crate::accessors::{builders, getters};
use crate::keyed::keyed_enum;
use crate::morale::full::{Trait, Unit};

keyed_enum! {
    /// The kinds of leadership, each of which is counted apart.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Leadership {
        /// For the living.
        Ordinary = "ordinary",
        /// For the undead and demons, even if they are magic beings.
        Undead = "undead",
        /// For other magic beings.
        Magic = "magic",
    }
}

impl Leadership {
    /// The kind that a unit needs.
    pub const fn needed_by(unit: &Unit) -> Self {
        if unit.is_unholy() {
            Self::Undead
        } else if unit.is(Trait::MagicBeing) {
            Self::Magic
        } else {
            Self::Ordinary
        }
    }
}

/// What makes a unit a commander.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leader {
    pub(crate) leadership: u16,
    undead: u16,
    magic: u16,
    pub(crate) inspirational: i8,
    pub(crate) taskmaster: i8,
    pub(crate) beastmaster: i8,
}

impl Leader {
    /// The most squads that one commander leads.
    pub const MAX_SQUADS: u8 = 5;

    /// A leader of ordinary troops.
    pub const fn new(leadership: u16) -> Self {
        Self {
            leadership,
            undead: 0,
            magic: 0,
            inspirational: 0,
            taskmaster: 0,
            beastmaster: 0,
        }
    }

    builders! {
        /// Sets its leadership of the undead and demons.
        with_undead_leadership(undead: u16),
        /// Sets its leadership of magic beings.
        with_magic_leadership(magic: u16),
        /// Sets what it adds to all its troops' morale.
        with_inspirational(inspirational: i8),
        /// Sets what it adds to its slaves' morale.
        with_taskmaster(taskmaster: i8),
        /// Sets what it adds to its animals' morale.
        with_beastmaster(beastmaster: i8),
    }

    getters! {
        /// Its leadership of ordinary troops.
        leadership: u16,
        /// What it adds to all its troops' morale.
        inspirational: i8,
        /// What it adds to its slaves' morale.
        taskmaster: i8,
        /// What it adds to its animals' morale.
        beastmaster: i8,
    }

    /// Its leadership of the undead and demons.
    pub const fn undead_leadership(&self) -> u16 {
        self.undead
    }

    /// Its leadership of magic beings.
    pub const fn magic_leadership(&self) -> u16 {
        self.magic
    }

    /// Its leadership of one kind.
    pub const fn of_kind(&self, kind: Leadership) -> u16 {
        match kind {
            Leadership::Ordinary => self.leadership,
            Leadership::Undead => self.undead,
            Leadership::Magic => self.magic,
        }
    }
}
