//! A unit as files and forms hold it: its stats, its leaders and its losses.

pub(super) mod bearers;
pub(super) mod card;
pub(super) mod catalogue;
pub(crate) mod differences;
pub(super) mod joining;
pub(super) mod losses;
pub(super) mod resize;
pub(super) mod rows;
pub mod typical;
