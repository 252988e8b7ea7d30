//! Works out one unit's lines, such as Kill and Soak, from its stats and its abilities.

pub(crate) mod abilities;
pub(crate) mod appraisal;
pub(crate) mod measure;
mod part_time;
pub(crate) mod setup;
pub(crate) mod version;
