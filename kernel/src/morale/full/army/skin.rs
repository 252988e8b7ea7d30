//! The skins that spells, items and blessings give.

use super::resistance::Element;
use crate::keyed::keyed_enum;

keyed_enum! {
    /// A hardened skin, from the weakest to the strongest. A unit has only its best.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Skin {
        /// Natural protection up to 10, and a weakness to fire.
        Barkskin = "barkskin",
        /// Natural protection up to 15, and a weakness to cold.
        Stoneskin = "stoneskin",
        /// Natural protection up to 20, and a weakness to shock.
        Ironskin = "ironskin",
    }
}

impl Skin {
    /// What it adds to the resistance to its [weakness](Self::weakness).
    pub const RESISTANCE: i8 = -5;

    /// What it makes of a natural protection: so much more up to a limit, but always a little more.
    pub fn harden(self, natural: u8) -> u8 {
        let (gain, limit, least_gain) = match self {
            Self::Barkskin => (7, 10, 1),
            Self::Stoneskin => (10, 15, 3),
            Self::Ironskin => (13, 20, 5),
        };
        let up_to_limit = natural.saturating_add(gain).min(limit);
        up_to_limit.max(natural.saturating_add(least_gain))
    }

    /// The element that it makes a unit vulnerable to.
    pub const fn weakness(self) -> Element {
        match self {
            Self::Barkskin => Element::Fire,
            Self::Stoneskin => Element::Cold,
            Self::Ironskin => Element::Shock,
        }
    }
}
