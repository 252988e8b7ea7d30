//! The Warhammer 40,000 screens, and the editors that they share.

pub(super) mod armies;
pub(super) mod attack;
pub(super) mod blessings;
pub(super) mod datasheet;
pub(super) mod ledger;

mod effects;
mod options;
mod picker;
mod unit;
