//! Checks a scenario, and makes the kernel's battles of it.

pub(super) mod casting;
pub(super) mod checked;
pub(super) mod leadership;
mod limits;
mod resolve;
pub(super) mod setup;
pub(super) mod spellbook;
pub(super) mod study;
