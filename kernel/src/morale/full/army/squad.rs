//! Squads and commanders.

use crate::Error;
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::morale::Troops;
use crate::morale::full::{Formation, Leader, Orders, Unit};

/// Units that check morale together. A commander is a squad of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Squad<'a> {
    pub(crate) units: &'a [Unit],
    pub(crate) leader: Option<Leader>,
    pub(crate) commander: Option<usize>,
    pub(crate) skirmishes: bool,
    pub(crate) bonus: i8,
    pub(crate) orders: Orders,
}

impl<'a> Squad<'a> {
    /// The most kinds of unit in a squad.
    pub const MAX_KINDS: usize = 16;

    /// A squad. Its units fill their squares in order, and each kind starts a new square.
    pub const fn new(units: &'a [Unit]) -> Self {
        Self {
            units,
            leader: None,
            commander: None,
            skirmishes: false,
            bonus: 0,
            orders: Orders::NONE,
        }
    }

    /// A commander, which must be a single unit.
    pub const fn commander(unit: &'a [Unit; 1], leader: Leader) -> Self {
        Self {
            leader: Some(leader),
            ..Self::new(unit)
        }
    }

    /// Puts it under the commander at this index in the army.
    pub const fn led_by(self, commander: usize) -> Self {
        Self {
            commander: Some(commander),
            ..self
        }
    }

    /// Gives it a formation, a place and orders. A loose formation makes it [skirmish](Self::with_skirmish).
    pub const fn with_orders(self, orders: Orders) -> Self {
        let is_loose = matches!(
            orders.formation(),
            Formation::Skirmish | Formation::SparseLine
        );
        Self {
            orders,
            skirmishes: self.skirmishes || is_loose,
            ..self
        }
    }

    builders! {
        /// Sets whether it stands in a skirmish or sparse line.
        with_skirmish(skirmishes: bool),
        /// Sets a morale modifier that no other rule covers.
        with_bonus(bonus: i8),
    }

    getters! {
        /// Its kinds of unit.
        units: &'a [Unit],
        /// What makes it a commander, if it is one.
        leader: Option<Leader>,
        /// Whether it was put in a skirmish or sparse line.
        skirmishes: bool,
        /// Its morale modifier that no other rule covers.
        bonus: i8,
        /// Its formation, place and orders.
        orders: Orders,
    }

    /// The index in the army of the commander who leads it.
    pub const fn commander_index(&self) -> Option<usize> {
        self.commander
    }

    /// How many units it has.
    pub const fn size(&self) -> u32 {
        let mut rest = self.units;
        let mut size = 0u32;
        while let [unit, others @ ..] = rest {
            rest = others;
            size = size.saturating_add(unit.count);
        }
        size
    }

    pub(crate) const fn check(&self) -> Result<(), Error> {
        require_range!(
            "the kinds of unit in a squad",
            self.units.len(),
            1,
            Self::MAX_KINDS
        );
        let largest = if self.leader.is_some() {
            1
        } else {
            Troops::MAX_SIZE
        };
        require_range!("squad size", self.size(), 1, largest);
        let mut rest = self.units;
        while let [unit, others @ ..] = rest {
            require_range!("the number of a unit", unit.count, 1, Troops::MAX_SIZE);
            require_range!("morale", unit.morale, 0, Troops::MAX_MORALE);
            require_range!("size", unit.size(), 1, 10);
            rest = others;
        }
        Ok(())
    }
}
