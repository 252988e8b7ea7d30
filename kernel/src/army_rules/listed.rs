//! A unit as an army list has it, and whom it can lead.

use crate::accessors::{builders, getters};
use crate::attack::Unit;
use crate::attack::keywords::same_words;

/// A unit's welcome to the leaders of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LedAs<'a> {
    unit: &'a str,
    by: &'a str,
}

impl<'a> LedAs<'a> {
    /// Leaders with the keyword `by` can join this unit if they can join the one named `unit`.
    pub const fn new(unit: &'a str, by: &'a str) -> Self {
        Self { unit, by }
    }

    getters! {
        /// The other unit's name.
        unit: &'a str,
        /// The keyword that such a leader needs.
        by: &'a str,
    }
}

/// A unit in an [`ArmyList`](super::ArmyList).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListedUnit<'a> {
    name: &'a str,
    unit: Unit<'a>,
    points: u32,
    faction: &'a [&'a str],
    bodyguards: &'a [&'a str],
    led_as: &'a [LedAs<'a>],
    leading: Option<usize>,
}

impl<'a> ListedUnit<'a> {
    /// A unit of the datasheet with this name, at this price.
    pub const fn new(name: &'a str, unit: Unit<'a>, points: u32) -> Self {
        Self {
            name,
            unit,
            points,
            faction: &[],
            bodyguards: &[],
            led_as: &[],
            leading: None,
        }
    }

    builders! {
        /// Sets its faction keywords.
        with_faction(faction: &'a [&'a str]),
        /// Sets the units that it can lead, each by its name or by its keywords.
        with_bodyguards(bodyguards: &'a [&'a str]),
        /// Sets the units whose leaders can lead it too.
        with_led_as(led_as: &'a [LedAs<'a>]),
        /// Sets the index in the list of the unit that it is attached to.
        with_leading(leading: Option<usize>),
    }

    getters! {
        /// The name of its datasheet.
        name: &'a str,
        /// Its models and keywords.
        unit: Unit<'a>,
        /// Its price.
        points: u32,
        /// Its faction keywords.
        faction: &'a [&'a str],
        /// The units that it can lead.
        bodyguards: &'a [&'a str],
        /// The units whose leaders can lead it too.
        led_as: &'a [LedAs<'a>],
        /// The index of the unit that it is attached to.
        leading: Option<usize>,
    }

    /// Whether its datasheet lists the other as a bodyguard: by name, by keywords, or as a unit
    /// that the other is led as. Letter case and separators do not matter.
    pub fn can_lead(&self, other: &Self) -> bool {
        self.bodyguards.iter().any(|listed| {
            let stands_in =
                |led_as: &LedAs<'_>| self.is(led_as.by) && same_words(listed, led_as.unit);
            same_words(listed, other.name)
                || other.is(listed)
                || listed.split(' ').all(|keyword| other.is(keyword))
                || other.led_as.iter().any(stands_in)
        })
    }

    /// Whether it has this keyword or faction keyword.
    pub(super) fn is(&self, keyword: &str) -> bool {
        let mut own = self.unit.keywords().iter().chain(self.faction);
        own.any(|own| same_words(own, keyword))
    }
}
