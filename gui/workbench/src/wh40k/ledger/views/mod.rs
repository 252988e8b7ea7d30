//! The ledger's views.

pub(crate) mod caption;
mod common;
pub(crate) mod detachment;
pub(crate) mod kill_and_soak;
pub(crate) mod left_out;
pub(crate) mod panel;
pub(crate) mod ranking;
pub(crate) mod result;
pub(crate) mod rituals;
pub(crate) mod rules;
pub(crate) mod why;
