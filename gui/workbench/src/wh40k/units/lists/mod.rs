//! Army lists, and the edits that a player makes to them.

pub(super) mod army;
pub(super) mod detachment;
pub(super) mod enhancing;
pub(super) mod printing;
pub(super) mod refit;
