//! Everything in the Wargauge app that is not a rule or a widget: files, threads and reports.
//!
//! Data flows one way: file or form, [`scenario`], kernel, [`report`], then a plot, a table or JSON.
//! This crate serves the app alone, and changes without notice.

pub mod army;
pub mod attack;
pub mod battle;
pub mod blessings;
pub mod dice;
pub mod document;
pub mod dominions;
pub mod examples;
pub mod expect;
pub mod figure;
pub mod file;
pub mod import;
pub mod job;
pub mod ledger;
pub mod morale;
pub mod names;
pub mod origin;
mod problem;
pub mod recovery;
pub mod report;
mod sampling;
pub mod scenario;
pub mod schema;
pub mod settings;
pub mod wh40k;
pub mod work;

pub use problem::{Outcome, Problem};
pub use sampling::Effort;
