//! The screen of the phase battle.

pub(super) mod battle;
mod content;
