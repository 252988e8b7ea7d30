//! Tells whether a file has changed, without reading it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A path, and what the file system said of it at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    path: PathBuf,
    size: Option<u64>,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// The stamp of a file or folder, which need not exist.
    pub fn of(path: &Path) -> Self {
        let metadata = path.metadata().ok();
        Self {
            path: path.to_owned(),
            size: metadata.as_ref().map(|metadata| metadata.len()),
            modified: metadata.and_then(|metadata| metadata.modified().ok()),
        }
    }

    /// Whether the file is no longer as it was.
    pub fn is_outdated(&self) -> bool {
        *self != Self::of(&self.path)
    }
}
