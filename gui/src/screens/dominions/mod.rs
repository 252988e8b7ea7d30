//! The Dominions screens.

pub(super) mod army_fear;
pub(super) mod spells;
pub(super) mod tab;
