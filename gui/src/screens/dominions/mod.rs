//! The Spells screen.

pub(super) mod armies;
pub(super) mod tab;
