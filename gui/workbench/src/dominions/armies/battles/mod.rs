//! Checks a scenario, and makes the kernel's battles of it.

mod caveats;
pub(super) mod checked;
mod deployment;
pub(super) mod field;
pub(super) mod group;
pub(super) mod leadership;
pub(super) mod limits;
pub(super) mod mages;
mod magic;
pub(super) mod memory;
mod repertoire;
mod resolve;
pub(super) mod script;
pub(super) mod setup;
pub(super) mod spellbook;
pub(super) mod study;
