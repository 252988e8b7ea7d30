//! The kinds of damage that a unit may resist.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// What a unit may have a resistance to.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    #[expect(missing_docs, reason = "they have the games' names")]
    pub enum Element {
        Fire = "fire",
        Cold = "cold",
        Shock = "shock",
        Poison = "poison",
        Acid = "acid",
    }
}

impl Element {
    pub(crate) const COUNT: usize = Self::ALL.len();
}

keyed_enum! {
    /// A kind of physical damage.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Edge {
        /// Adds a quarter to the damage that gets through.
        Slash = "slash",
        /// Takes 15% off protection.
        Pierce = "pierce",
        /// Does nothing more.
        Blunt = "blunt",
    }
}

impl Edge {
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }
}
