//! The rarer effects that the rules of units need, behind the feature `unit-rules`.
//!
//! Only `changes`, which reads them, is left out without the feature. The other code is always
//! compiled, but is reached through a [`Gated`] value, so the optimiser drops it.

#[cfg(feature = "unit-rules")]
mod changes;
mod critical_wounds;
mod extras;
mod gated;
mod model_rows;
mod mortal_table;
mod uses;
mod wear;

pub(super) use critical_wounds::CriticalWounds;
pub(super) use extras::{Extras, LimitedUses, Overrides};
pub(super) use gated::Gated;
pub(super) use model_rows::ModelRows;
pub(super) use mortal_table::MortalTable;
pub(super) use uses::{Use, Uses};
pub(super) use wear::{Wear, Wears, check_fragile_saves};
