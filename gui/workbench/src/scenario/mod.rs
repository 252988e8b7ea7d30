//! Scenarios of every kind, and the files that hold them.

pub mod bookmark;
pub mod document;
pub mod downloads;
pub mod examples;
pub mod expect;
pub mod hand_over;
pub mod import;
mod kinds;
mod one_line;
pub mod origin;
mod portable;
pub mod recovery;
pub mod schema;
pub mod settings;
mod upgrade;

pub use kinds::{Caches, Kind, Scenario, View};
