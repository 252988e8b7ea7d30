//! One file for each view of a turn.

pub(super) mod chain;
pub(super) mod commit;
mod common;
pub(super) mod loadouts;
pub(super) mod plan;
mod plan_report;
pub(super) mod swaps;
