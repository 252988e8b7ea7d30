//! What both test binaries stand on: scenarios from text, scratch folders and the real data.

use std::path::{Path, PathBuf};
use tempfile::TempDir;
use wargauge_workbench::question::Work;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::document::Document;

pub const COMMANDER: &str = "version = 1\nkind = \"morale\"\nrules = \"dom6\"\nspells = [\"blood-rain\"]\nmorale = 14\nsquad_size = 1\n";

pub fn repository() -> PathBuf {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = folders.find(|folder| folder.join("fixtures").is_dir());
    root.expect("the tests run in a checkout").to_owned()
}

/// A path in the real data, which is not ours to ship. Tests that need it are ignored by default.
pub fn reference(path: &str) -> PathBuf {
    let folder = std::env::var_os("WARGAUGE_REFERENCE");
    PathBuf::from(folder.expect("WARGAUGE_REFERENCE names the folder")).join(path)
}

pub fn solve(text: &str) -> Report {
    Document::parse(text)
        .unwrap()
        .run(&Work::default())
        .unwrap()
}

/// The message for a scenario that cannot be read or run.
pub fn refusal(text: &str) -> String {
    Document::parse(text)
        .and_then(|document| document.run(&Work::default()))
        .unwrap_err()
        .to_string()
}

/// A scratch folder, which is deleted when it is dropped.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}
