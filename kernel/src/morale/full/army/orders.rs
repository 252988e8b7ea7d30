//! Where a squad stands on the field, and what it is told to do.

use crate::Error;
use crate::accessors::{builders, getters};
use crate::error::require_range;
use crate::keyed::keyed_enum;
use core::ops::RangeInclusive;

keyed_enum! {
    /// The shape in which a squad starts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Formation {
        /// As wide as it is deep.
        #[default]
        Box = "box",
        /// One rank. It needs a good leader.
        Line = "line",
        /// Two ranks. It needs a good leader.
        DoubleLine = "double-line",
        /// One rank, on every other square. It needs a good leader.
        SparseLine = "sparse-line",
        /// A chequered box.
        Skirmish = "skirmish",
    }
}

keyed_enum! {
    /// What a squad or a commander does, once it has stopped holding.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Order {
        /// A commander stays behind any troops. Others fire if they have a missile of range 20 or more, and else attack.
        #[default]
        None = "none",
        /// Closes for melee, and throws javelins on the way. A mage casts his script once first.
        Attack = "attack",
        /// Gets in range and shoots until it is out of missiles, and then attacks.
        Fire = "fire",
        /// Fires, but backs away from a target that comes near.
        KeepDistance = "keep-distance",
        /// Stays round its commander, and attacks once he has gone.
        Guard = "guard",
        /// Leaves the field as if routed. A mage casts his script once first.
        Retreat = "retreat",
        /// Follows the troops, shooting and casting.
        StayBehind = "stay-behind",
        /// Casts from where he stands.
        Cast = "cast",
        /// Walks on until his spells are in range.
        AdvanceAndCast = "advance-and-cast",
    }
}

keyed_enum! {
    /// Which enemy squad it goes for first. If there is none such, and once that has gone, it takes the closest.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub enum Target {
        /// The closest.
        #[default]
        Closest = "closest",
        /// That of a random enemy.
        Random = "random",
        /// That of a random archer.
        Archers = "archers",
        /// That of a random rider or fast unit.
        Cavalry = "cavalry",
        /// That of a random flier.
        Fliers = "fliers",
        /// That of a random unit of size 7 or more, or else of size 6.
        Large = "large",
        /// That of a random unit at the rear.
        Rear = "rear",
    }
}

/// The formation, place and orders of a squad or a commander. They only matter on a [field](crate::morale::full::field).
///
/// ```
/// use wargauge_kernel::morale::full::{Order, Orders, Target};
///
/// // Hold and attack the rear, from the front of one flank.
/// let flankers = Orders::NONE.with_hold(2).with_order(Order::Attack).with_target(Target::Rear).at(27, 11);
/// assert_eq!(flankers.place(), Some((27, 11)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orders {
    formation: Formation,
    place: Option<(u8, u8)>,
    hold: u8,
    order: Order,
    target: Target,
}

impl Orders {
    /// A box in the usual place, with no orders.
    pub const NONE: Self = Self {
        formation: Formation::Box,
        place: None,
        hold: 0,
        order: Order::None,
        target: Target::Closest,
    };
    /// The columns of the deployment zone, counted from 0 at an army's own edge.
    pub const COLUMNS: RangeInclusive<u8> = 10..=27;
    /// The rows of the deployment zone, counted from 0 on a field of 40.
    pub const ROWS: RangeInclusive<u8> = 11..=28;
    /// The column and row of a squad that has no place.
    pub const PLACE_OF_A_SQUAD: (u8, u8) = (19, 20);
    /// The column and row of a commander who has no place.
    pub const PLACE_OF_A_COMMANDER: (u8, u8) = (12, 20);
    /// The most rounds that it can hold.
    pub const MAX_HOLD: u8 = 5;

    /// Centres it on a column and a row of the deployment zone.
    pub const fn at(self, column: u8, row: u8) -> Self {
        Self {
            place: Some((column, row)),
            ..self
        }
    }

    builders! {
        /// Sets the shape in which it starts.
        with_formation(formation: Formation),
        /// Sets the rounds for which it stands first, shooting and casting if it can. A squad's "hold and attack" is 2.
        with_hold(hold: u8),
        /// Sets what it does then.
        with_order(order: Order),
        /// Sets whom it goes for.
        with_target(target: Target),
    }

    getters! {
        /// The shape in which it starts.
        formation: Formation,
        /// The column and row of its centre, if they were given.
        place: Option<(u8, u8)>,
        /// The rounds for which it stands first.
        hold: u8,
        /// What it does then.
        order: Order,
        /// Whom it goes for.
        target: Target,
    }

    pub(crate) const fn check(&self) -> Result<(), Error> {
        require_range!("the rounds of holding", self.hold, 0, Self::MAX_HOLD);
        if let Some((column, row)) = self.place {
            let (columns, rows) = (Self::COLUMNS, Self::ROWS);
            require_range!("a squad's column", column, *columns.start(), *columns.end());
            require_range!("a squad's row", row, *rows.start(), *rows.end());
        }
        Ok(())
    }
}
