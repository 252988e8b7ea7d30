//! Scenarios of every kind, and the files that hold them.

pub mod document;
pub mod examples;
pub mod expect;
pub mod import;
mod kinds;
pub mod origin;
pub mod recovery;
pub mod schema;
pub mod settings;

pub use kinds::{Caches, Kind, Scenario, View};
