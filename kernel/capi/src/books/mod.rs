//! The whole ledger: every mechanism of an army rule, on any lines.

mod battlefield;
mod lines;
mod rule;
mod settle;

pub use battlefield::*;
pub use lines::*;
pub use rule::*;
pub use settle::*;
