//! The Spells screen. Its form starts simple, and grows to real mages and whole armies.

pub(super) mod armies;
mod model;
pub(super) mod simple;
pub(super) mod tab;
