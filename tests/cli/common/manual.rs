//! What the logic and product tests of `manual` share.

use crate::support::repository;
use wargauge_workbench::files;

/// The README and each page, with its path.
pub fn pages() -> Vec<(std::path::PathBuf, String)> {
    let paths = files::find_files(&repository().join("docs"), &["md"]).unwrap();
    paths
        .into_iter()
        .chain([repository().join("README.md")])
        .map(|path| (path.clone(), std::fs::read_to_string(path).unwrap()))
        .collect()
}
