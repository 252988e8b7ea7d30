//! The folder that a download fills, beside the data in use. It outlasts a failure, so that the next try goes on.

use crate::base::{Outcome, Problem};
use crate::files;
use crate::question::Work;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;
use walkdir::WalkDir;

/// A download that has just been cancelled keeps the lock until its next piece arrives.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

pub(super) struct Staging {
    pub(super) folder: PathBuf,
    /// The data in use.
    target: PathBuf,
    /// Where that goes during the swap.
    aside: PathBuf,
    /// Keeps a second Wargauge from filling it too.
    _lock: File,
}

impl Staging {
    pub(super) fn beside(target: &Path, work: &Work) -> Outcome<Self> {
        let parent = target.with_file_name("");
        fs::create_dir_all(&parent).map_err(on_disk(&parent))?;
        let staging = Self {
            folder: target.with_extension("new"),
            target: target.to_owned(),
            aside: target.with_extension("old"),
            _lock: lock(&target.with_extension("lock"), work)?,
        };
        // A download may have been killed in the middle of its swap.
        if !target.exists() && staging.aside.exists() {
            fs::rename(&staging.aside, target).map_err(on_disk(target))?;
        }
        Ok(staging)
    }

    pub(super) fn put(&self, path: &str, bytes: &[u8]) -> Outcome<()> {
        let path = self.folder.join(path);
        fs::create_dir_all(path.with_file_name("")).map_err(on_disk(&path))?;
        files::write_atomically(&path, bytes)
    }

    /// Removes whatever an earlier try has left, but for these files.
    pub(super) fn keep_only(&self, paths: &[&str]) -> Outcome<()> {
        let kept: Vec<PathBuf> = paths.iter().map(|path| self.folder.join(path)).collect();
        for entry in WalkDir::new(&self.folder).into_iter().flatten() {
            if !entry.file_type().is_dir() && !kept.iter().any(|path| path == entry.path()) {
                fs::remove_file(entry.path()).map_err(on_disk(entry.path()))?;
            }
        }
        Ok(())
    }

    /// Puts its files in the place of those in use.
    pub(super) fn swap_in(self) -> Outcome<()> {
        self.swap().map_err(on_disk(&self.target))
    }

    fn swap(&self) -> io::Result<()> {
        if !self.target.exists() {
            return fs::rename(&self.folder, &self.target);
        }
        let _ = fs::remove_dir_all(&self.aside);
        fs::rename(&self.target, &self.aside)?;
        if let Err(error) = fs::rename(&self.folder, &self.target) {
            fs::rename(&self.aside, &self.target)?;
            return Err(error);
        }
        let _ = fs::remove_dir_all(&self.aside);
        Ok(())
    }

    /// What cannot be removed now is removed by the next download.
    pub(super) fn discard(self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

fn lock(path: &Path, work: &Work) -> Outcome<File> {
    let file = files::lock(path, LONGEST_WAIT, || work.go_on().is_err()).map_err(on_disk(path))?;
    work.go_on()?;
    file.ok_or_else(|| Problem::new("another download of it is under way"))
}

fn on_disk(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(error).in_file(path)
}
