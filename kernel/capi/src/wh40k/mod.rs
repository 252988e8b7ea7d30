//! Warhammer 40,000: attacks, units with their rules, turns, and the odds of army rules.

mod army_rules;
mod attack;
mod clause;
mod effect;
mod engagement;
mod losses;
mod manoeuvre;
mod party;
mod turn;

pub use army_rules::*;
pub use attack::*;
pub use clause::*;
pub use effect::*;
pub use engagement::*;
pub use manoeuvre::*;
pub use party::*;
pub use turn::*;
