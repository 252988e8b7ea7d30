mod connections;
mod fetching;
pub mod host;
mod updates;
