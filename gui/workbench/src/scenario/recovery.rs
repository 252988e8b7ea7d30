//! Keeps a copy of unsaved work on disk, so that it comes back after a crash.
//!
//! Each window has a folder of its own, which it locks. The system frees the lock when the window
//! dies, so an unlocked folder holds abandoned work, and the next window takes it over.

use super::document::Document;
use super::origin::Origin;
use crate::base::{Outcome, Problem};
use crate::files::{self, SCENARIO_LIMIT_MB, Syntax};
use crate::scenario::Kind;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

const FILE_NAME: &str = "work.json";
/// The rest after each write, which spares the disk while a slider is dragged.
const REST: Duration = Duration::from_millis(200);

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
    writer: Option<Writer>,
    problems: Receiver<Problem>,
}

struct Writer {
    drafts: Sender<Vec<Draft>>,
    thread: JoinHandle<()>,
}

impl Keeper {
    /// Takes over the newest abandoned work in `home`, or starts with none.
    pub fn start(home: &Path) -> Outcome<(Self, Found)> {
        let root = home.join("unsaved");
        let mut found = Found::default();
        let failed = |error: std::io::Error| Problem::new(error).in_file(&root);
        fs::create_dir_all(&root).map_err(failed)?;
        let (folder, lock) = match adopt(&root, &mut found) {
            Some(adopted) => adopted,
            None => {
                let folder = tempfile::Builder::new()
                    .prefix("window-")
                    .tempdir_in(&root)
                    .map_err(failed)?
                    .keep();
                let lock = locked(&folder).map_err(failed)?;
                (folder, lock)
            }
        };
        let (sender, drafts) = mpsc::channel();
        let (complain, problems) = mpsc::channel();
        let thread = thread::spawn(move || keep_writing(&folder, lock, &drafts, &complain));
        Ok((
            Self {
                writer: Some(Writer {
                    drafts: sender,
                    thread,
                }),
                problems,
            },
            found,
        ))
    }

    /// Replaces what is kept.
    pub fn keep(&self, drafts: Vec<Draft>) {
        if let Some(writer) = &self.writer {
            // The thread outlives this keeper, so it is there to receive.
            let _ = writer.drafts.send(drafts);
        }
    }

    /// Why the last write failed, once.
    pub fn problem(&self) -> Option<Problem> {
        self.problems.try_iter().last()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some(writer) = self.writer.take() {
            // The thread ends once nobody can send to it.
            drop(writer.drafts);
            let _ = writer.thread.join();
        }
    }
}

fn locked(folder: &Path) -> std::io::Result<File> {
    let lock = File::options()
        .create(true)
        .append(true)
        .read(true)
        .open(folder.join("lock"))?;
    lock.try_lock()?;
    Ok(lock)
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
        let Found { drafts, problems } = read(&path);
        found.drafts = drafts;
        if problems.is_empty() {
            return Some((folder, lock));
        }
        let aside = set_aside(&path, &folder);
        let kept_at = aside.as_ref().unwrap_or(&path).display().to_string();
        found
            .problems
            .extend(problems.into_iter().map(|problem| Problem {
                file: Some(kept_at.clone()),
                ..problem
            }));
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

fn read(path: &Path) -> Found {
    let mut found = Found::default();
    match read_stored(path) {
        Ok(all) => {
            for Stored { scenario, origin } in all {
                match Document::parse(&scenario) {
                    Ok(document) => found.drafts.push(Draft { document, origin }),
                    Err(problem) => found.problems.push(problem),
                }
            }
        }
        Err(problem) => found.problems.push(problem),
    }
    found
}

fn read_stored(path: &Path) -> Outcome<Vec<Stored>> {
    // Each screen stores two texts, which quoting can double.
    let text = files::read_text(path, 4 * SCENARIO_LIMIT_MB * Kind::ALL.len() as u64)?;
    serde_json::from_str(&text).map_err(|_| Problem::new("is damaged"))
}

fn keep_writing(
    folder: &Path,
    lock: File,
    drafts: &Receiver<Vec<Draft>>,
    complain: &Sender<Problem>,
) {
    let path = folder.join(FILE_NAME);
    while let Ok(first) = drafts.recv() {
        if let Err(problem) = write(&path, drafts.try_iter().last().unwrap_or(first)) {
            let _ = complain.send(problem);
        }
        thread::sleep(REST);
    }
    if !path.exists() {
        drop(lock);
        // An empty folder that stays behind does no harm: the next window uses it.
        let _ = fs::remove_dir_all(folder);
    }
}

fn write(path: &Path, drafts: Vec<Draft>) -> Outcome<()> {
    if drafts.is_empty() {
        if path.exists() {
            fs::remove_file(path).map_err(|error| Problem::new(error).in_file(path))?;
        }
        return Ok(());
    }
    let mut stored = Vec::new();
    for Draft { document, origin } in drafts {
        stored.push(Stored {
            scenario: document.to_text(Syntax::Json)?,
            origin,
        });
    }
    files::write_atomically(path, &serde_json::to_vec(&stored).map_err(Problem::new)?)
}
