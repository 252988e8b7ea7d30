//! The ledger: what each unit of an army is worth with its rules, and who is credited.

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
