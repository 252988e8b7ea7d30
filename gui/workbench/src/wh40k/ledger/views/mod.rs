//! The ledger's views.

mod common;
pub(super) mod detachment;
pub(super) mod kill_and_soak;
pub(super) mod panel;
pub(super) mod ranking;
pub(super) mod rituals;
pub(super) mod rules;
pub(super) mod why;
