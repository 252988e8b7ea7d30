//! Keeps the catalogues that were last read, for scenarios that name them by their paths.

use super::bsdata::Library;
use super::read::{CATALOGUE_EXTENSIONS, read_libraries};
use crate::base::Outcome;
use crate::base::limits::counted;
use crate::files::{self, Stamp};
use crate::question::Work;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

const MOST_PATHS: usize = 50;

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
    /// Keeps catalogues that have just been read from these paths.
    pub fn keep(&self, paths: &[PathBuf], library: &Arc<Library>) {
        self.store(stamps(paths), library);
    }

    /// The catalogues at these paths, as one set, unless there are no paths.
    pub(crate) fn get(&self, paths: &[PathBuf], work: &Work) -> Outcome<Option<Arc<Library>>> {
        counted("catalogues", paths, 0..=MOST_PATHS)?;
        if paths.is_empty() {
            return Ok(None);
        }
        let stamps = stamps(paths);
        if let Ok(last) = self.last.lock()
            && let Some(kept) = &*last
            && kept.stamps == stamps
        {
            return Ok(Some(Arc::clone(&kept.library)));
        }
        let library = Arc::new(read_libraries(paths, work)?);
        self.store(stamps, &library);
        Ok(Some(library))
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

/// The stamp of each path, and of each catalogue below it.
fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let mut stamps = Vec::new();
    for path in paths {
        let below = files::find_files(path, &CATALOGUE_EXTENSIONS).unwrap_or_default();
        stamps.extend(below.iter().chain([path]).map(|path| Stamp::of(path)));
    }
    stamps
}
