//! Checks a scenario, and makes the kernel's battles of it.

pub(super) mod checked;
pub(super) mod group;
pub(super) mod leadership;
mod limits;
mod resolve;
pub(super) mod script;
pub(super) mod setup;
pub(super) mod spellbook;
pub(super) mod study;
