//! The odds of those battles, within a budget.

pub(super) mod odds;
pub(super) mod search;
pub(super) mod solve;
pub(super) mod trials;
pub(super) mod workload;
