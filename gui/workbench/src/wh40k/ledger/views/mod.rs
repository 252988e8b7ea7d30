//! The ledger's views.

mod common;
pub(crate) mod detachment;
pub(crate) mod kill_and_soak;
pub(crate) mod panel;
pub(crate) mod ranking;
pub(crate) mod rituals;
pub(crate) mod rules;
pub(crate) mod why;
