//! Dominions 5 and 6.

pub mod armies;
pub mod data;
pub mod spells;
