//! The content of the game, as data.

use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::{Cause, Error};

pub(super) const MOST_TYPES: usize = 16;

/// A multiplier on strength, kept to three decimals. It runs from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Factor(pub(super) u32);

impl Factor {
    /// A factor in thousandths: 1,500 is ×1.5.
    pub const fn thousandths(thousandths: u32) -> Self {
        Self(thousandths)
    }

    /// The multiplier.
    pub const fn value(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    const fn is_in_range(self) -> bool {
        self.0 <= 100_000
    }
}

/// An army's morale, kept to two decimals. It runs from 0 to 1,000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Morale(pub(super) u32);

impl Morale {
    /// The usual start, 100.
    pub const FULL: Self = Self(10_000);
    pub(super) const HIGHEST: Self = Self(100_000);

    /// Morale in hundredths: 2,550 is 25.5.
    pub const fn hundredths(hundredths: u32) -> Self {
        Self(hundredths)
    }

    /// The morale.
    pub const fn value(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

/// A kind of soldier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit<'a> {
    name: &'a str,
    pub(super) unit_type: u8,
    pub(super) attack: u16,
    pub(super) defence: u16,
}

impl<'a> Unit<'a> {
    /// The highest attack or defence.
    pub const MAX_STAT: u16 = 10_000;

    /// A unit whose type is an index in the rules' list of types.
    pub const fn new(name: &'a str, unit_type: u8, attack: u16, defence: u16) -> Self {
        Self {
            name,
            unit_type,
            attack,
            defence,
        }
    }

    getters! {
        /// Its name.
        name: &'a str,
        /// Its strength when its army attacks.
        attack: u16,
        /// Its strength when its army defends.
        defence: u16,
    }

    /// Its type's index in the rules' list.
    pub const fn unit_type(&self) -> usize {
        self.unit_type as usize
    }
}

/// Ground that favours one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terrain<'a> {
    name: &'a str,
    attacker: Factor,
    defender: Factor,
}

impl<'a> Terrain<'a> {
    /// A terrain with its factor for each side.
    pub const fn new(name: &'a str, attacker: Factor, defender: Factor) -> Self {
        Self {
            name,
            attacker,
            defender,
        }
    }

    /// Its name.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// Its factor on the attacker's strength, or on the defender's.
    pub const fn factor(&self, is_attacker: bool) -> Factor {
        if is_attacker {
            self.attacker
        } else {
            self.defender
        }
    }
}

/// Something that may befall a side, and then stays for the rest of the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpecialEvent<'a> {
    name: &'a str,
    factor: Factor,
}

impl<'a> SpecialEvent<'a> {
    /// An event with its factor on strength.
    pub const fn new(name: &'a str, factor: Factor) -> Self {
        Self { name, factor }
    }

    getters! {
        /// Its name.
        name: &'a str,
        /// Its factor on strength.
        factor: Factor,
    }
}

/// The units, terrains and events in play. [`Battle::new`](super::Battle::new) checks them.
///
/// ```
/// use wargauge_kernel::phase::{Factor, Morale, Rules, Terrain};
///
/// // Every battle is a siege with no special events, and an army runs at 20 morale.
/// const WALLS: Terrain = Terrain::new("Walls", Factor::thousandths(500), Factor::thousandths(1_500));
/// const SIEGE: Rules = Rules::STANDARD
///     .with_terrains(&[WALLS])
///     .with_events(&[])
///     .with_rout_at(Morale::hundredths(2_000));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules<'a> {
    pub(super) types: &'a [&'a str],
    pub(super) units: &'a [Unit<'a>],
    pub(super) terrains: &'a [Terrain<'a>],
    pub(super) events: &'a [SpecialEvent<'a>],
    pub(super) rout_at: Morale,
}

impl<'a> Rules<'a> {
    /// Six units of three types, four terrains and three events. Morale alone never ends a battle.
    pub const STANDARD: Rules<'static> = Rules {
        types: &["infantry", "cavalry", "artillery"],
        units: &[
            Unit::new("Spearman", 0, 1, 5),
            Unit::new("Samurai", 0, 3, 10),
            Unit::new("Knight", 1, 5, 12),
            Unit::new("Winged Hussar", 1, 7, 15),
            Unit::new("Catapult", 2, 15, 20),
            Unit::new("Ballista", 2, 20, 15),
        ],
        terrains: &[
            Terrain::new("Plains", Factor(1000), Factor(1000)),
            Terrain::new("River crossing", Factor(900), Factor(1100)),
            Terrain::new("Hills", Factor(800), Factor(1200)),
            Terrain::new("Mountains", Factor(600), Factor(1400)),
        ],
        events: &[
            SpecialEvent::new("Divine intervention", Factor(2000)),
            SpecialEvent::new("Superb general", Factor(1500)),
            SpecialEvent::new("Mutiny", Factor(500)),
        ],
        rout_at: Morale(0),
    };

    /// Sets the names of up to 16 unit types, and up to 1,000 units. A type with no unit is left out of random armies.
    pub const fn with_units(self, types: &'a [&'a str], units: &'a [Unit<'a>]) -> Self {
        Self {
            types,
            units,
            ..self
        }
    }

    builders! {
        /// Sets from 1 to 100 terrains.
        with_terrains(terrains: &'a [Terrain<'a>]),
        /// Sets up to 32 special events. With none, they are off.
        with_events(events: &'a [SpecialEvent<'a>]),
        /// Sets the morale at or below which an army is beaten.
        with_rout_at(rout_at: Morale),
    }

    getters! {
        /// The names of the unit types.
        types: &'a [&'a str],
        /// The units.
        units: &'a [Unit<'a>],
        /// The terrains.
        terrains: &'a [Terrain<'a>],
        /// The special events.
        events: &'a [SpecialEvent<'a>],
        /// The morale at or below which an army is beaten.
        rout_at: Morale,
    }

    pub(super) const fn check(&self) -> Result<(), Error> {
        const BAD_FACTOR: Error = Error::OutOfRange {
            what: "a factor",
            min: 0,
            max: 100,
        };
        require_range!("the number of unit types", self.types.len(), 1, MOST_TYPES);
        require_range!("the number of units", self.units.len(), 1, 1000);
        require_range!("the number of terrains", self.terrains.len(), 1, 100);
        require_range!("the number of events", self.events.len(), 0, u32::BITS);
        let mut units = self.units;
        let mut terrains = self.terrains;
        let mut events = self.events;
        let mut greatest_product = 1.0;
        while let [unit, rest @ ..] = units {
            require_range!("a unit's type", unit.unit_type, 0, self.types.len() - 1);
            require_range!("attack", unit.attack, 0, Unit::MAX_STAT);
            require_range!("defence", unit.defence, 0, Unit::MAX_STAT);
            units = rest;
        }
        while let [terrain, rest @ ..] = terrains {
            if !terrain.attacker.is_in_range() || !terrain.defender.is_in_range() {
                return Err(BAD_FACTOR);
            }
            terrains = rest;
        }
        while let [event, rest @ ..] = events {
            if !event.factor.is_in_range() {
                return Err(BAD_FACTOR);
            }
            events = rest;
            greatest_product *= event.factor.value().max(1.0);
        }
        // With this, a strength fits in 110 bits, which leaves room to multiply it by a morale.
        if greatest_product > 1000.0 {
            Err(Cause::EventsTooStrong.error())
        } else {
            Ok(())
        }
    }
}
