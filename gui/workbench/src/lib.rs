//! Everything in the Wargauge app that is not a rule or a widget: files, threads and reports.
//!
//! Data flows one way: file or form, [`scenario`], kernel, [`report`], then a plot, a table or JSON.
//! A folder imports only those above it in this list, and no game imports another.
//!
//! This crate serves the app alone, and changes without notice.

pub mod base;

pub mod files;

pub mod report;

pub mod question;

pub mod dice;
pub mod dominions;
pub mod phase;
pub mod wh40k;

pub mod scenario;
