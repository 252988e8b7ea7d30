//! What a download holds, and how old it is.

use super::DataSet;
use crate::files;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

/// The dot keeps it out of the search for catalogues.
pub(super) const FILE_NAME: &str = ".download.json";

/// The note that lies beside a download.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The day on which its makers last changed its units, as `2026-07-22`.
    pub date: String,
    /// The host's hash of each file, by its path in the folder.
    pub(super) files: BTreeMap<String, String>,
}

impl Record {
    /// The record of a set, if that has been downloaded.
    pub fn of(set: DataSet, home: &Path) -> Option<Self> {
        let text = files::read_text(&set.folder(home).join(FILE_NAME), 1).ok()?;
        serde_json::from_str(&text).ok()
    }
}
