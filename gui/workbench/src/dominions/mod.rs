//! Dominions 5 and 6.
//!
//! What the folders share is at the bottom: the games' titles, the troop and the replay log.
//! No folder imports another.

mod game;
mod log;
mod troop;

pub mod armies;
pub mod data;
pub mod spells;

pub use game::game_title;
pub use troop::{Described, TRAITS, Troop, archetypes};
