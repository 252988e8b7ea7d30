//! The C interface of the Wargauge kernel. `include/wargauge.h` is generated from this crate, and
//! `library/` builds it as a static, shared or WebAssembly library.
//!
//! # Safety
//!
//! Every function checks for null pointers and bad values. Beyond that it trusts that a pointer
//! leads to what its type, its `size` and its count say, that text ends in a 0 byte, and that the
//! context's memory overlaps nothing else that is passed.
//!
//! # Adding a field
//!
//! It goes past the struct's present `size`, padding included, and 0 must mean what the struct did
//! without it. Its `Growable::OLDEST` is then set to the size before.

#![no_std]
#![expect(
    clippy::missing_safety_doc,
    reason = "one contract, stated above, covers every function"
)]

mod army_rules;
mod attack;
mod call;
mod dice;
mod effect;
mod failure;
mod ledger;
mod memory;
mod morale;
mod phase;
mod reading;
mod replay;

pub use army_rules::*;
pub use attack::*;
pub use call::*;
pub use dice::*;
pub use effect::*;
pub use failure::*;
pub use ledger::*;
pub use morale::*;
pub use phase::*;
pub use replay::*;
