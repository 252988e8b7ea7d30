//! What a commander can lead, and what he adds to his troops.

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

    /// Sets its leadership of the undead and demons.
    pub const fn with_undead_leadership(self, undead: u16) -> Self {
        Self { undead, ..self }
    }

    /// Sets its leadership of magic beings.
    pub const fn with_magic_leadership(self, magic: u16) -> Self {
        Self { magic, ..self }
    }

    /// Sets what it adds to all its troops' morale.
    pub const fn with_inspirational(self, inspirational: i8) -> Self {
        Self {
            inspirational,
            ..self
        }
    }

    /// Sets what it adds to its slaves' morale.
    pub const fn with_taskmaster(self, taskmaster: i8) -> Self {
        Self { taskmaster, ..self }
    }

    /// Sets what it adds to its animals' morale.
    pub const fn with_beastmaster(self, beastmaster: i8) -> Self {
        Self {
            beastmaster,
            ..self
        }
    }

    /// Its leadership of ordinary troops.
    pub const fn leadership(&self) -> u16 {
        self.leadership
    }

    /// Its leadership of the undead and demons.
    pub const fn undead_leadership(&self) -> u16 {
        self.undead
    }

    /// Its leadership of magic beings.
    pub const fn magic_leadership(&self) -> u16 {
        self.magic
    }

    /// What it adds to all its troops' morale.
    pub const fn inspirational(&self) -> i8 {
        self.inspirational
    }

    /// What it adds to its slaves' morale.
    pub const fn taskmaster(&self) -> i8 {
        self.taskmaster
    }

    /// What it adds to its animals' morale.
    pub const fn beastmaster(&self) -> i8 {
        self.beastmaster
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
