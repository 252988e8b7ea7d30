//! The dials that bring army rules in.

use crate::keyed::keyed_enum;

keyed_enum! {
    /// A kind of rule, which the ledger brings in by a share from 0 to 1.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Dial {
        /// Effects on a chosen target.
        Marks = "marks",
        /// Choices made each round.
        Rounds = "rounds",
        /// States that hold part of the time.
        States = "states",
        /// Auras.
        Aura = "aura",
        /// Units that switch a rule on.
        Enabler = "enabler",
        /// Orders.
        Orders = "orders",
        /// Units that return.
        Spawn = "spawn",
        /// Charging after an advance.
        Move = "move",
        /// The army rules that are on none of the eight dials above.
        Faction = "faction",
        /// A sensible loadout and size, in place of a datasheet's first.
        Loadouts = "loadouts",
        /// Datasheet abilities, for their owner and for its friends.
        Abilities = "abilities",
        /// What a leader and its bodyguard gain together.
        Leaders = "leaders",
        /// What a transport gains its cargo.
        Transports = "transports",
        /// Playing the mission.
        Mission = "mission",
        /// A detachment's rules.
        Detachment = "detachment",
    }
}

/// A setting of every [`Dial`].
///
/// ```
/// use wargauge_kernel::army_rules::{Dial, Dials};
///
/// let without_orders = Dials::WHOLE_GAME.with(Dial::Orders, 0.0);
/// assert_eq!(without_orders.get(Dial::Aura), 1.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dials([f64; Dial::ALL.len()]);

impl Dials {
    /// All at 0, which gives the baseline.
    pub const OFF: Self = Self([0.0; Dial::ALL.len()]);
    /// Every rule at its odds, with a third of the army's attacks on its marked target.
    pub const WHOLE_GAME: Self = Self([1.0; Dial::ALL.len()]).with(Dial::Marks, 0.35);

    /// Sets one dial.
    pub const fn with(mut self, dial: Dial, share: f64) -> Self {
        self.0[dial as usize] = share;
        self
    }

    /// One dial's setting.
    pub const fn get(&self, dial: Dial) -> f64 {
        self.0[dial as usize % Dial::ALL.len()]
    }
}
