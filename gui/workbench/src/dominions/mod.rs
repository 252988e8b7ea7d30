//! Dominions 5 and 6.

pub mod armies;
pub mod data;
mod log;
pub mod spells;
mod troop;
