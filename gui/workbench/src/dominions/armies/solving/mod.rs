//! The odds of those battles, within a budget.

mod blocks;
pub(super) mod odds;
pub(super) mod search;
pub(super) mod solve;
pub(super) mod trials;
pub(super) mod workload;
