//! The phase battle.

mod battle;
mod step;

pub use battle::*;
pub use step::*;
