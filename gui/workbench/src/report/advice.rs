//! A change to the scenario that a report suggests, and that one click can make.

use super::battlefield::Side;

/// A suggested change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// What the click does, in words.
    pub label: String,
    /// What it changes.
    pub change: Suggestion,
}

/// What taking advice does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggestion {
    /// The squad that is solved for gets this number of units.
    Size(u32),
    /// These mages get new scripts, and the research that those need.
    Scripts(Vec<NewScript>),
}

/// A script for one mage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewScript {
    /// Whose it is.
    pub mage: MageIndex,
    /// The names of its spells.
    pub spells: Vec<String>,
    /// A school by its name, and the level to which it must first be researched.
    pub research: Option<(&'static str, u8)>,
}

/// Where a mage is found in a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MageIndex {
    /// Among the mages of a set.
    InSet {
        /// The index of the set.
        set: usize,
        /// His index in it.
        mage: usize,
    },
    /// Among the commanders of an army.
    InArmy {
        /// Whose army it is.
        side: Side,
        /// His index in it.
        commander: usize,
    },
}

impl MageIndex {
    /// The army that he fights in.
    pub fn side(self) -> Side {
        match self {
            Self::InSet { .. } => Side::Own,
            Self::InArmy { side, .. } => side,
        }
    }
}
