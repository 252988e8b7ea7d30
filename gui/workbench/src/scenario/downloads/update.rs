//! Downloads a set beside the old one, and swaps the two once the new one is whole and has lost little.

use super::DataSet;
use super::host::{Host, RemoteFile};
use super::record::{self, Record};
use super::staging::Staging;
use crate::base::{Outcome, Problem};
use crate::files::{self, FILE_LIMIT_MB};
use crate::question::Work;
use crate::wh40k::data::TOTAL_LIMIT_MB;
use std::path::Path;

/// What to do if the new files have lost much of what the old ones have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnLoss {
    /// Keep the old files.
    KeepOld,
    /// Replace them all the same.
    TakeNew,
}

/// How an update ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Updated {
    /// The files at hand are the newest.
    Unchanged,
    /// The new files are in use.
    Replaced,
    /// The old files stay, and this says what the new ones have lost.
    HeldBack(String),
}

/// A file of the set, and its path in the set's folder.
struct Wanted {
    path: String,
    file: RemoteFile,
}

impl Wanted {
    /// Its bytes, if a folder has it just as the host lists it.
    fn copy_in(&self, folder: &Path) -> Option<Vec<u8>> {
        let bytes = files::read_bytes(&folder.join(&self.path), FILE_LIMIT_MB).ok()?;
        self.file.is(&bytes).then_some(bytes)
    }
}

impl DataSet {
    /// Brings the set up to date from the host at `address`. If that fails or is stopped, the old files
    /// stay as they are, and those that have come are kept for the next try.
    pub fn update(
        self,
        address: &str,
        home: &Path,
        on_loss: OnLoss,
        work: &Work,
    ) -> Outcome<Updated> {
        let outcome =
            Host::new(address).and_then(|host| self.fetch_from(&host, home, on_loss, work));
        outcome.map_err(|problem| {
            let (title, cause) = (self.title(), problem.to_string());
            let stop = if cause.ends_with(['.', '?']) { "" } else { "." };
            Problem::new(format!(
                "{title} was not downloaded: {cause}{stop} Your data is as it was."
            ))
        })
    }

    fn fetch_from(
        self,
        host: &Host,
        home: &Path,
        on_loss: OnLoss,
        work: &Work,
    ) -> Outcome<Updated> {
        let (record, wanted) = self.list(host, work)?;
        let folder = self.folder(home);
        let staging = Staging::beside(&folder, work)?;
        let is_in_use = |wanted: &&Wanted| wanted.copy_in(&folder).is_some();
        let (unchanged, changed): (Vec<&Wanted>, Vec<&Wanted>) = wanted.iter().partition(is_in_use);
        if changed.is_empty() && Record::of(self, home).as_ref() == Some(&record) {
            staging.discard();
            return Ok(Updated::Unchanged);
        }

        let paths: Vec<&str> = changed.iter().map(|wanted| wanted.path.as_str()).collect();
        staging.keep_only(&paths)?;
        fetch(host, &changed, &staging, work)?;
        for wanted in unchanged {
            let bytes = wanted.copy_in(&folder).ok_or_else(|| {
                Problem::new(format!(
                    "{} was changed meanwhile. Try again",
                    wanted.file.name
                ))
            })?;
            staging.put(&wanted.path, &bytes)?;
        }
        let note = serde_json::to_vec_pretty(&record).map_err(Problem::new)?;
        staging.put(record::FILE_NAME, &note)?;

        let loss = self.loss(&staging.folder, &folder)?;
        work.go_on()?;
        if let (Some(loss), OnLoss::KeepOld) = (loss, on_loss) {
            return Ok(Updated::HeldBack(format!(
                "{} was not updated: {loss}. Your data is as it was, and its makers may mend theirs in a few days.",
                self.title()
            )));
        }
        staging.swap_in()?;
        Ok(Updated::Replaced)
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
}

/// Fetches the files that no earlier try has.
fn fetch(host: &Host, wanted: &[&Wanted], staging: &Staging, work: &Work) -> Outcome<()> {
    let total: u64 = wanted.iter().map(|wanted| wanted.file.size).sum();
    let mut done = 0;
    let mut arrived = |count: usize| {
        done += count;
        work.reach(done, total as usize)
    };
    for wanted in wanted {
        match wanted.copy_in(&staging.folder) {
            Some(bytes) => arrived(bytes.len())?,
            None => staging.put(&wanted.path, &host.fetch(&wanted.file, &mut arrived)?)?,
        }
    }
    Ok(())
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
    if total > (TOTAL_LIMIT_MB as u64) << 20 {
        let cause = format!("its files are over the limit of {TOTAL_LIMIT_MB} MB");
        return Err(Problem::new(cause));
    }
    Ok(())
}
