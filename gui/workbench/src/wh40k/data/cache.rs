//! Keeps the catalogues that were last read, for scenarios that name them by their path.

use super::bsdata::Library;
use super::read::{CATALOGUE_EXTENSIONS, read_library};
use crate::base::Outcome;
use crate::files::{self, Stamp};
use crate::question::Work;
use std::path::Path;
use std::sync::{Arc, Mutex};

/// The catalogues that were last read. They are read again once any of their files has changed.
#[derive(Default)]
pub struct LibraryCache {
    last: Mutex<Option<Kept>>,
}

struct Kept {
    stamps: Vec<Stamp>,
    library: Arc<Library>,
}

impl LibraryCache {
    /// Keeps catalogues that have just been read from a path.
    pub fn keep(&self, path: &Path, library: &Arc<Library>) {
        self.store(stamps(path), library);
    }

    /// The catalogues at a path.
    pub(crate) fn get(&self, path: &Path, work: &Work) -> Outcome<Arc<Library>> {
        let stamps = stamps(path);
        if let Ok(last) = self.last.lock()
            && let Some(kept) = &*last
            && kept.stamps == stamps
        {
            return Ok(Arc::clone(&kept.library));
        }
        let library = Arc::new(read_library(path, work)?);
        self.store(stamps, &library);
        Ok(library)
    }

    fn store(&self, stamps: Vec<Stamp>, library: &Arc<Library>) {
        if let Ok(mut last) = self.last.lock() {
            *last = Some(Kept {
                stamps,
                library: Arc::clone(library),
            });
        }
    }
}

/// The stamp of a path, and of each catalogue below it.
fn stamps(path: &Path) -> Vec<Stamp> {
    let mut paths = files::find_files(path, &CATALOGUE_EXTENSIONS).unwrap_or_default();
    paths.push(path.to_owned());
    paths.iter().map(|path| Stamp::of(path)).collect()
}
