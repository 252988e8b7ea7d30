//! The scenario, as files and forms have it.

pub(super) mod addition;
pub(super) mod army;
pub(super) mod blessings;
pub(super) mod change;
pub(super) mod compare;
pub(super) mod keeping;
mod muster;
mod places;
pub(super) mod rounds;
pub(super) mod scenario;
pub(super) mod set;
pub(super) mod source;
pub(super) mod switches;
pub(super) mod vary;
