//! The games' data and players' lists, as they are downloaded and imported.

pub(super) mod downloads;
pub(super) mod imports;
mod rules;
pub(super) mod sources;
