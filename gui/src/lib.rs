//! The window and the command line of Wargauge. This library exists for the tests, and is not a public API.

pub mod app;
mod background;
pub mod cli;
mod command;
mod results;
mod screens;
mod theme;
mod titles;
mod widgets;

pub use command::screen_keys;
