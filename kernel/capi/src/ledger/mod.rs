//! The whole ledger: every mechanism of an army rule, on any lines.

mod battlefield;
mod lines;
mod rule;
mod settle;
mod short;

pub use battlefield::*;
pub use lines::*;
pub use rule::*;
pub use settle::*;
pub use short::*;
