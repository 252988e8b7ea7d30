//! A unit as an army list has it, and whom it can lead.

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

    /// The other unit's name.
    pub const fn unit(&self) -> &'a str {
        self.unit
    }

    /// The keyword that such a leader needs.
    pub const fn by(&self) -> &'a str {
        self.by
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

    /// Sets its faction keywords.
    pub const fn with_faction(self, faction: &'a [&'a str]) -> Self {
        Self { faction, ..self }
    }

    /// Sets the units that it can lead, each by its name or by its keywords.
    pub const fn with_bodyguards(self, bodyguards: &'a [&'a str]) -> Self {
        Self { bodyguards, ..self }
    }

    /// Sets the units whose leaders can lead it too.
    pub const fn with_led_as(self, led_as: &'a [LedAs<'a>]) -> Self {
        Self { led_as, ..self }
    }

    /// Sets the index in the list of the unit that it is attached to.
    pub const fn with_leading(self, leading: Option<usize>) -> Self {
        Self { leading, ..self }
    }

    /// The name of its datasheet.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Its models and keywords.
    pub const fn unit(&self) -> Unit<'a> {
        self.unit
    }

    /// Its price.
    pub const fn points(&self) -> u32 {
        self.points
    }

    /// Its faction keywords.
    pub const fn faction(&self) -> &'a [&'a str] {
        self.faction
    }

    /// The units that it can lead.
    pub const fn bodyguards(&self) -> &'a [&'a str] {
        self.bodyguards
    }

    /// The units whose leaders can lead it too.
    pub const fn led_as(&self) -> &'a [LedAs<'a>] {
        self.led_as
    }

    /// The index of the unit that it is attached to.
    pub const fn leading(&self) -> Option<usize> {
        self.leading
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
