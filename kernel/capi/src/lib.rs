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
//! Add it at the end of its struct, where 0 means what the struct did without it, so that programs need
//! only be compiled again. Raise `WG_VERSION`, and run the tests with `UPDATE_HEADER=1`, which
//! writes the header, the JavaScript layouts and the TypeScript types. For those last two:
//!
//! - The length of an array `weapons` is in `weapon_count`. If it is in another field, the array's
//!   doc ends in "Its length is `count`."
//! - An input whose doc ends in "Required." cannot be left out in TypeScript.
//! - Use [`WgFlag`], [`WgAmount`] and [`WgWords`] where they fit.

#![no_std]
#![expect(
    clippy::missing_safety_doc,
    reason = "one contract, stated above, covers every function"
)]

mod call;
mod dice;
mod dominions;
mod failure;
mod fields;
mod ledger;
mod memory;
mod phase;
mod reading;
mod replay;
mod state;
mod table;
mod wh40k;
mod words;

pub use call::*;
pub use dice::*;
pub use dominions::*;
pub use failure::*;
pub use fields::*;
pub use ledger::*;
pub use phase::*;
pub use reading::WG_ZERO;
pub use replay::*;
pub use table::*;
pub use wh40k::*;
pub use words::*;
