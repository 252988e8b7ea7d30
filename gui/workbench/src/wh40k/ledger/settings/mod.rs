//! What the user sets: the scenario, its dials and its shares.

pub(crate) mod dials;
pub(crate) mod relevance;
pub(crate) mod scenario;
pub(crate) mod shares;
