//! Where a squad or a commander stands in a fight and what it is told, as files and forms have it.

use crate::base::Outcome;
use crate::base::limits::within;
use crate::dominions::troop::Described;
use crate::question::is_default;
use crate::question::schema::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::morale::full::{Formation, Order, Orders, Target};

/// Every formation, with its name and its shape.
pub const FORMATIONS: &[Described<Formation>] = &[
    described(Formation::Box, "Box", "As wide as it is deep."),
    described(
        Formation::Line,
        "Line",
        "One rank. It needs a commander with leadership 100.",
    ),
    described(
        Formation::DoubleLine,
        "Double line",
        "Two ranks. It needs a commander with leadership 100.",
    ),
    described(
        Formation::SparseLine,
        "Sparse line",
        "One rank on every other square, for -1 morale. It needs a commander with leadership 100.",
    ),
    described(
        Formation::Skirmish,
        "Skirmish",
        "A chequered box, for -1 morale.",
    ),
];

/// Every order, with its name and what it does.
pub const ORDERS: &[Described<Order>] = &[
    described(
        Order::None,
        "No order",
        "A commander stays behind the troops. Archers fire, and the rest attack.",
    ),
    described(
        Order::Attack,
        "Attack",
        "Closes for melee, and throws javelins on the way. A mage casts his script once first.",
    ),
    described(
        Order::Fire,
        "Fire",
        "Gets in range and shoots until it is out of missiles, and then attacks.",
    ),
    described(
        Order::KeepDistance,
        "Fire and keep distance",
        "Backs away from a target that comes near.",
    ),
    described(
        Order::Guard,
        "Guard commander",
        "Stays round its commander, and attacks once he has gone.",
    ),
    described(Order::Retreat, "Retreat", "Leaves the field as if routed."),
    described(
        Order::StayBehind,
        "Stay behind troops",
        "Follows them, shooting and casting.",
    ),
    described(Order::Cast, "Cast spells", "Casts from where he stands."),
    described(
        Order::AdvanceAndCast,
        "Advance and cast",
        "Walks on until his spells are in range.",
    ),
];

/// Every kind of target, with its name and whom it means.
pub const TARGETS: &[Described<Target>] = &[
    described(Target::Closest, "Closest", "The closest squad."),
    described(Target::Random, "Any", "The squad of a random enemy."),
    described(Target::Archers, "Archers", "The squad of a random archer."),
    described(
        Target::Cavalry,
        "Cavalry",
        "The squad of a random rider or fast unit.",
    ),
    described(Target::Fliers, "Fliers", "The squad of a random flier."),
    described(
        Target::Large,
        "Large monsters",
        "The squad of a random unit of size 7 or more, or else of size 6.",
    ),
    described(
        Target::Rear,
        "Rearmost",
        "The squad of a random unit at the rear.",
    ),
];

const fn described<T>(item: T, name: &'static str, help: &'static str) -> Described<T> {
    Described { item, name, help }
}

/// The formation, place and orders of a squad or a commander in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct OrdersSpec {
    /// The shape in which a squad starts.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Choice<Formation>")]
    pub formation: Formation,
    /// The column of its centre, from 10 at the back to 27 at the front, and its row, from 11 to 28.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Option<[u8; 2]>,
    /// The rounds for which it stands first, shooting and casting if it can. "Hold and attack" is 2.
    #[serde(skip_serializing_if = "is_default")]
    pub hold: u8,
    /// What it does then.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Choice<Order>")]
    pub order: Order,
    /// Whom it goes for first.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(with = "Choice<Target>")]
    pub target: Target,
}

impl OrdersSpec {
    /// Whether the game offers an order to a commander, or else to a squad.
    pub fn is_offered(order: Order, is_commander: bool) -> bool {
        match order {
            Order::None | Order::Attack | Order::Fire | Order::KeepDistance | Order::Retreat => {
                true
            }
            Order::Guard => !is_commander,
            Order::StayBehind | Order::Cast | Order::AdvanceAndCast => is_commander,
        }
    }

    /// As the kernel takes them. A fault is placed inside `orders`.
    pub(super) fn checked(&self) -> Outcome<Orders> {
        let orders = Orders::NONE
            .with_formation(self.formation)
            .with_hold(within("orders.hold", self.hold, 0..=Orders::MAX_HOLD)?)
            .with_order(self.order)
            .with_target(self.target);
        Ok(match self.place {
            Some([column, row]) => orders.at(
                within("orders.place[0]", column, Orders::COLUMNS)?,
                within("orders.place[1]", row, Orders::ROWS)?,
            ),
            None => orders,
        })
    }
}
