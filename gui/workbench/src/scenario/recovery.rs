//! Keeps a copy of unsaved work on disk, so that it comes back after a crash.
//!
//! Each window has a folder of its own, which it locks. The system frees the lock when the window
//! dies, so an unlocked folder holds abandoned work, and the next window takes it over.

use super::document::Document;
use super::origin::Origin;
use crate::base::{Outcome, Problem, Worker};
use crate::files::{self, SCENARIO_LIMIT_MB, Syntax};
use crate::scenario::Kind;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const FILE_NAME: &str = "work.json";
/// The rest after each write, which spares the disk while a slider is dragged.
const REST: Duration = Duration::from_millis(200);
/// How soon a write that has failed is tried again.
pub const RETRY: Duration = Duration::from_millis(500);

/// One screen's unsaved document, and the file that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    /// The document as edited.
    pub document: Document,
    /// Its file, if it has one.
    pub origin: Option<Origin>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The text of a scenario file, which carries its own format version.
    scenario: String,
    origin: Option<Origin>,
}

/// What a window finds as it starts.
#[derive(Default)]
pub struct Found {
    /// The work of the last window that did not close properly.
    pub drafts: Vec<Draft>,
    /// Why some work could not be brought back. Its file is kept.
    pub problems: Vec<Problem>,
}

/// Writes one window's drafts in the background. Dropping it waits for the last write.
pub struct Keeper {
    writer: Worker<Vec<Draft>>,
    /// How a write has ended, whenever that differs from the one before.
    outcomes: Receiver<Outcome<()>>,
    problem: Option<Problem>,
}

impl Keeper {
    /// Takes over the newest abandoned work in `home`, or starts with none.
    /// `wake` is called whenever [`problem`](Self::problem) has news.
    pub fn start(home: &Path, wake: impl Fn() + Send + 'static) -> (Self, Found) {
        let root = home.join("unsaved");
        let mut found = Found::default();
        let held = adopt(&root, &mut found);
        let copies = Copies { root, held };
        let (tell, outcomes) = mpsc::channel();
        let report = move |outcome| {
            let _ = tell.send(outcome);
            wake();
        };
        let keeper = Self {
            writer: Worker::start(move |drafts| copies.keep_writing(&drafts, report)),
            outcomes,
            problem: None,
        };
        (keeper, found)
    }

    /// Replaces what is kept.
    pub fn keep(&self, drafts: Vec<Draft>) {
        self.writer.send(drafts);
    }

    /// Why the drafts are not on disk, for as long as they are not.
    pub fn problem(&mut self) -> Option<&Problem> {
        if let Some(outcome) = self.outcomes.try_iter().last() {
            self.problem = outcome.err();
        }
        self.problem.as_ref()
    }
}

fn locked(folder: &Path) -> io::Result<File> {
    let lock = files::lock(&folder.join("lock"), Duration::ZERO, || true)?;
    lock.ok_or_else(|| ErrorKind::WouldBlock.into())
}

/// Locks and reads the newest folder that no window holds.
fn adopt(root: &Path, found: &mut Found) -> Option<(PathBuf, File)> {
    let mut folders: Vec<PathBuf> = fs::read_dir(root)
        .ok()?
        .flatten()
        .map(|entry| entry.path())
        .collect();
    folders.sort_by_key(|folder| {
        fs::metadata(folder.join(FILE_NAME))
            .and_then(|data| data.modified())
            .ok()
    });
    for folder in folders.into_iter().rev() {
        let Ok(lock) = locked(&folder) else { continue };
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return Some((folder, lock));
        }
        let (drafts, problems) = read(&path).unwrap_or_else(|problem| (Vec::new(), vec![problem]));
        found.drafts = drafts;
        if problems.is_empty() {
            return Some((folder, lock));
        }
        let aside = set_aside(&path, &folder);
        let kept_at = aside.as_ref().unwrap_or(&path).display().to_string();
        for mut problem in problems {
            problem.file = Some(kept_at.clone());
            found.problems.push(problem);
        }
        if aside.is_some() {
            return Some((folder, lock));
        }
    }
    None
}

/// Moves a file that could not be read out of the next write's way, and says where to.
fn set_aside(path: &Path, folder: &Path) -> Option<PathBuf> {
    let mut names = (0..).map(|number| folder.with_extension(format!("unread.{number}.json")));
    let aside = names.find(|name| !name.exists())?;
    fs::rename(path, &aside).ok()?;
    Some(aside)
}

/// The drafts in a file, and the problems of those that cannot be read.
fn read(path: &Path) -> Outcome<(Vec<Draft>, Vec<Problem>)> {
    // Each screen stores two texts, which quoting can double.
    let text = files::read_text(path, 4 * SCENARIO_LIMIT_MB * Kind::ALL.len() as u64)?;
    let all: Vec<Stored> = serde_json::from_str(&text).map_err(|_| Problem::new("is damaged"))?;
    let drafts = all.into_iter().map(|Stored { scenario, origin }| {
        Document::parse(&scenario).map(|document| Draft { document, origin })
    });
    Ok(drafts.partition_result())
}

/// Where one window's drafts are written.
struct Copies {
    root: PathBuf,
    /// Its folder and the lock on that, once it has one.
    held: Option<(PathBuf, File)>,
}

impl Copies {
    fn keep_writing(mut self, sent: &Receiver<Vec<Draft>>, report: impl Fn(Outcome<()>)) {
        let mut drafts = Vec::new();
        let mut last = Ok(());
        loop {
            let is_last_try = match sent.recv_timeout(RETRY) {
                Ok(first) => {
                    drafts = sent.try_iter().last().unwrap_or(first);
                    false
                }
                Err(RecvTimeoutError::Timeout) if last.is_ok() => continue,
                Err(RecvTimeoutError::Disconnected) if last.is_ok() => break,
                Err(cause) => cause == RecvTimeoutError::Disconnected,
            };
            let outcome = self.write(&drafts);
            if outcome.is_ok() != last.is_ok() {
                report(outcome.clone());
            }
            last = outcome;
            if is_last_try {
                break;
            }
            thread::sleep(REST);
        }
        if let Some((folder, lock)) = self.held
            && !folder.join(FILE_NAME).exists()
        {
            drop(lock);
            // An empty folder that stays behind does no harm: the next window uses it.
            let _ = fs::remove_dir_all(folder);
        }
    }

    fn write(&mut self, drafts: &[Draft]) -> Outcome<()> {
        if drafts.is_empty() {
            return self.remove();
        }
        let mut stored = Vec::new();
        for Draft { document, origin } in drafts {
            stored.push(Stored {
                scenario: document.to_text(Syntax::Json)?,
                origin: origin.clone(),
            });
        }
        let bytes = serde_json::to_vec(&stored).map_err(Problem::new)?;
        let folder = self
            .folder()
            .map_err(|error| Problem::new(error).in_file(&self.root))?;
        files::write_atomically(&folder.join(FILE_NAME), &bytes)
    }

    fn remove(&self) -> Outcome<()> {
        let Some((folder, _)) = &self.held else {
            return Ok(());
        };
        match fs::remove_file(folder.join(FILE_NAME)) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Problem::new(error).in_file(folder))
            }
            _ => Ok(()),
        }
    }

    /// Its folder, which is made anew if there is none, as after the player has cleared the disk.
    fn folder(&mut self) -> io::Result<PathBuf> {
        if let Some((folder, _)) = self.held.as_ref().filter(|(folder, _)| folder.is_dir()) {
            return Ok(folder.clone());
        }
        fs::create_dir_all(&self.root)?;
        let made = tempfile::Builder::new()
            .prefix("window-")
            .tempdir_in(&self.root)?;
        let lock = locked(made.path())?;
        let folder = made.keep();
        self.held = Some((folder.clone(), lock));
        Ok(folder)
    }
}
