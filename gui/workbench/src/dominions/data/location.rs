//! Finds the unit table and the tables beside it, in a folder or in a zip.

use crate::base::limits::Total;
use crate::base::{Outcome, names};
use crate::files::{self, Bundle};
use itertools::Itertools;
use std::path::{Path, PathBuf};

pub(super) const UNIT_TABLE: &str = "BaseU.csv";
/// GitHub's zip has a folder around everything, and unpacking it often adds another.
const MOST_OUTER_FOLDERS: usize = 3;

/// A folder of tables, which may be in a zip.
pub(super) struct TableFolder<'a> {
    bundle: Bundle,
    files: Vec<PathBuf>,
    /// The bytes of all the tables and mods that are opened together.
    total: &'a Total,
}

impl<'a> TableFolder<'a> {
    /// The folder that a file is in.
    pub(super) fn around(file: &Path, total: &'a Total) -> Self {
        let bundle = Bundle::Folder(files::folder_of(&files::absolute(file)).to_owned());
        Self {
            files: bundle.children(Path::new("")),
            bundle,
            total,
        }
    }

    /// The folder with the unit table in a copy of the inspector, or of its `gamedata`.
    pub(super) fn within(bundle: Bundle, total: &'a Total) -> Option<Self> {
        Some(Self {
            files: tables_in(&bundle)?,
            bundle,
            total,
        })
    }

    /// The file that has this name, in any letter case.
    pub(super) fn file(&self, name: &str) -> Option<&Path> {
        named(name, &self.files)
    }

    pub(super) fn read(&self, file: &Path) -> Outcome<String> {
        self.bundle.read(file, self.total).and_then(files::decode)
    }
}

/// The unit table and whatever lies beside it, if a folder or a zip has one where the inspector does.
pub(super) fn tables_in(bundle: &Bundle) -> Option<Vec<PathBuf>> {
    let mut files = bundle.children(Path::new(""));
    for _ in 0..=MOST_OUTER_FOLDERS + 1 {
        if named(UNIT_TABLE, &files).is_some() {
            return Some(files);
        }
        let only = files.iter().map(PathBuf::as_path).exactly_one().ok();
        files = bundle.children(named("gamedata", &files).or(only)?);
    }
    None
}

fn named<'a>(name: &str, files: &'a [PathBuf]) -> Option<&'a Path> {
    let mut files = files.iter().map(PathBuf::as_path);
    files.find(|file| names::same(&names::of_file(file), name))
}
