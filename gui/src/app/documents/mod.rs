//! Each screen's document and its results, and the ways in which they are opened, saved and left.

pub(super) mod exports;
mod files;
mod forecast;
mod hand_over;
pub(super) mod leaving;
pub(super) mod session;
