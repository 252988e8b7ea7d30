//! Downloads a set beside the old one, and swaps the two once the new one is whole and can be read.

use super::DataSet;
use super::host::{Host, RemoteFile};
use super::record::{self, Record};
use crate::base::{Outcome, Problem};
use crate::dominions::data::read_units;
use crate::files;
use crate::files::archive::{FILE_LIMIT_MB, TOTAL_LIMIT_MB};
use crate::question::Work;
use crate::wh40k::data::read_library;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// A file of the set, and its path in the set's folder.
struct Wanted {
    path: String,
    file: RemoteFile,
}

impl DataSet {
    /// Brings the set up to date from the host at `address`, and says whether any file was fetched.
    /// If that fails or is stopped, the old files stay as they are.
    pub fn update(self, address: &str, home: &Path, work: &Work) -> Outcome<bool> {
        self.try_to_update(&Host::new(address), home, work)
            .map_err(|problem| {
                let cause = problem.to_string();
                let stop = if cause.ends_with(['.', '?']) { "" } else { "." };
                Problem::new(format!(
                    "{} was not downloaded: {cause}{stop} Your data is as it was.",
                    self.title()
                ))
            })
    }

    fn try_to_update(self, host: &Host, home: &Path, work: &Work) -> Outcome<bool> {
        let (record, wanted) = self.list(host, work)?;
        let folder = self.folder(home);
        let staging = Staging::beside(&folder, work)?;
        let before = Record::of(self, home).unwrap_or_default();
        let is_at_hand = |Wanted { path, file }: &Wanted| {
            let size = folder.join(path).metadata().map(|own| own.len());
            before.files.get(path) == Some(&file.sha) && size.is_ok_and(|size| size == file.size)
        };
        let (at_hand, missing): (Vec<Wanted>, Vec<Wanted>) =
            wanted.into_iter().partition(is_at_hand);
        if missing.is_empty() && before == record {
            return Ok(false);
        }
        for Wanted { path, .. } in &at_hand {
            let old = folder.join(path);
            staging.put(path, &fs::read(&old).map_err(on_disk(&old))?)?;
        }
        let total: u64 = missing.iter().map(|wanted| wanted.file.size).sum();
        let mut done = 0;
        for Wanted { path, file } in &missing {
            let bytes = host.fetch(file, |count| {
                done += count;
                work.reach(done, total as usize)
            })?;
            staging.put(path, &bytes)?;
        }
        let note = serde_json::to_vec_pretty(&record).map_err(Problem::new)?;
        staging.put(record::FILE_NAME, &note)?;
        self.check_readable(&staging.folder, &folder)?;
        work.go_on()?;
        staging.swap_with(&folder).map_err(on_disk(&folder))?;
        Ok(true)
    }

    fn list(self, host: &Host, work: &Work) -> Outcome<(Record, Vec<Wanted>)> {
        let mut record = Record::default();
        let mut wanted = Vec::new();
        for source in self.sources() {
            work.go_on()?;
            let mut snapshot = host.snapshot(&source)?;
            snapshot
                .files
                .retain(|file| is_plain(&file.name) && (source.is_wanted)(Path::new(&file.name)));
            if snapshot.files.is_empty() {
                let cause = format!("{} has none of the usual files", source.repository);
                return Err(Problem::new(cause));
            }
            // The first source has the units.
            if record.date.is_empty() {
                record.date = snapshot.date;
            }
            for file in snapshot.files {
                let path = format!("{}/{}", source.kept_in, file.name);
                record.files.insert(path.clone(), file.sha.clone());
                wanted.push(Wanted { path, file });
            }
        }
        check_sizes(&wanted)?;
        Ok((record, wanted))
    }

    /// A file that could never be read does not hold up the rest, but none may be lost.
    fn check_readable(self, new: &Path, old: &Path) -> Outcome<()> {
        let unread = self.unread_files(new).map_err(|problem| {
            Problem::new(format!("the new files cannot be read ({})", problem.cause))
        })?;
        if unread.is_empty() {
            return Ok(());
        }
        let Ok(unread_before) = self.unread_files(old) else {
            return Ok(());
        };
        let was_read = |name: &&String| {
            let mut sources = self.sources().into_iter();
            let was_there = sources.any(|source| old.join(source.kept_in).join(name).exists());
            was_there && !unread_before.contains(name)
        };
        match unread.iter().find(was_read) {
            Some(name) => Err(Problem::new(format!(
                "the new {name} is missing or cannot be read. Try again in a few days"
            ))),
            None => Ok(()),
        }
    }

    fn unread_files(self, folder: &Path) -> Outcome<Vec<String>> {
        if self.is_40k() {
            let library = read_library(folder, &Work::default())?;
            return Ok(library.unread_files().to_vec());
        }
        let games = read_units(&[folder.to_owned()])?.into_iter();
        Ok(games.flat_map(|game| game.unread_tables).collect())
    }
}

/// A name from the host must not lead out of the folder, on any system.
fn is_plain(name: &str) -> bool {
    !name.starts_with('.')
        && !name.contains(|letter: char| letter.is_control() || "/\\:".contains(letter))
}

fn check_sizes(wanted: &[Wanted]) -> Outcome<()> {
    let mut total = 0;
    for Wanted { file, .. } in wanted {
        if file.size > FILE_LIMIT_MB << 20 {
            let cause = format!("{} is over the limit of {FILE_LIMIT_MB} MB", file.name);
            return Err(Problem::new(cause));
        }
        total += file.size;
    }
    if total > TOTAL_LIMIT_MB << 20 {
        let cause = format!("its files are over the limit of {TOTAL_LIMIT_MB} MB");
        return Err(Problem::new(cause));
    }
    Ok(())
}

fn on_disk(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(error).in_file(path)
}

/// The folder that a download fills. It is removed unless it is swapped in.
struct Staging {
    folder: PathBuf,
    /// Keeps a second Wargauge from filling it too.
    _lock: File,
}

impl Staging {
    fn beside(folder: &Path, work: &Work) -> Outcome<Self> {
        let parent = folder.with_file_name("");
        fs::create_dir_all(&parent).map_err(on_disk(&parent))?;
        let lock = File::create(folder.with_extension("lock")).map_err(on_disk(&parent))?;
        // A download that has just been cancelled lets go when its next piece arrives.
        let start = Instant::now();
        while lock.try_lock().is_err() {
            if start.elapsed() > LONGEST_WAIT {
                return Err(Problem::new("another download of it is under way"));
            }
            work.go_on()?;
            thread::sleep(LONGEST_WAIT / 30);
        }
        let staging = Self {
            folder: folder.with_extension("new"),
            _lock: lock,
        };
        // A download that was killed leaves its files behind.
        staging.clear();
        Ok(staging)
    }

    fn put(&self, path: &str, bytes: &[u8]) -> Outcome<()> {
        let path = self.folder.join(path);
        fs::create_dir_all(path.with_file_name("")).map_err(on_disk(&path))?;
        files::write_atomically(&path, bytes)
    }

    fn swap_with(&self, folder: &Path) -> io::Result<()> {
        if !folder.exists() {
            return fs::rename(&self.folder, folder);
        }
        let old = folder.with_extension("old");
        let _ = fs::remove_dir_all(&old);
        fs::rename(folder, &old)?;
        if let Err(error) = fs::rename(&self.folder, folder) {
            fs::rename(&old, folder)?;
            return Err(error);
        }
        let _ = fs::remove_dir_all(&old);
        Ok(())
    }

    /// What cannot be removed now is removed by the next download.
    fn clear(&self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.clear();
    }
}
