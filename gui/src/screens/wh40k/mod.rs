//! The Warhammer 40,000 screens, and the editors that they share.

pub(super) mod armies;
pub(super) mod attack;
pub(super) mod blessings;
pub(super) mod datasheet;
pub(super) mod ledger;
pub(super) mod rule_box;
pub(super) mod rule_sheet;

mod clauses;
pub(super) mod comparison;
mod controls;
mod effects;
mod muster;
mod options;
mod picker;
mod rules;
mod side;
pub(super) mod turn;
mod unit;
mod updates;
