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
pub type Draft = (Document, Option<Origin>);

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
    writer: Option<(Sender<Vec<Draft>>, JoinHandle<()>)>,
    problems: Receiver<Problem>,
}

impl Keeper {
    /// Takes over the newest abandoned work in `home`, or starts with none.
    pub fn start(home: &Path) -> Outcome<(Self, Found)> {
        let (root, mut found) = (home.join("unsaved"), Found::default());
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
                locked(&folder).map(|lock| (folder, lock)).map_err(failed)?
            }
        };
        let ((sender, drafts), (complain, problems)) = (mpsc::channel(), mpsc::channel());
        let writer = thread::spawn(move || keep_writing(&folder, lock, &drafts, &complain));
        Ok((
            Self {
                writer: Some((sender, writer)),
                problems,
            },
            found,
        ))
    }

    /// Replaces what is kept.
    pub fn keep(&self, drafts: Vec<Draft>) {
        self.writer
            .iter()
            .zip([drafts])
            .for_each(|((sender, _), drafts)| drop(sender.send(drafts)));
    }

    /// Why the last write failed, once.
    pub fn problem(&self) -> Option<Problem> {
        self.problems.try_iter().last()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((sender, writer)) = self.writer.take() {
            drop(sender);
            drop(writer.join());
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
    folders.into_iter().rev().find_map(|folder| {
        let (lock, path) = (locked(&folder).ok()?, folder.join(FILE_NAME));
        if path.exists() {
            let before = found.problems.len();
            found.drafts = read(&path, &mut found.problems);
            // What could not be read is moved out of the next write's way.
            if found.problems.len() > before {
                let aside = folder.with_extension("unread.json");
                let aside = (0..)
                    .map(|number| aside.with_extension(format!("{number}.json")))
                    .find(|path| !path.exists())?;
                fs::rename(&path, &aside).ok()?;
                found
                    .problems
                    .iter_mut()
                    .skip(before)
                    .for_each(|problem| problem.file = Some(aside.display().to_string()));
            }
        }
        Some((folder, lock))
    })
}

fn read(path: &Path, problems: &mut Vec<Problem>) -> Vec<Draft> {
    // Each screen stores two texts, which quoting can double.
    let text = files::read_text(path, 4 * SCENARIO_LIMIT_MB * Kind::ALL.len() as u64);
    let stored = text.and_then(|text| {
        serde_json::from_str::<Vec<Stored>>(&text).map_err(|_| Problem::new("is damaged"))
    });
    let stored = stored
        .map_err(|problem| problems.push(problem))
        .unwrap_or_default();
    let draft =
        |Stored { scenario, origin }| Document::parse(&scenario).map(|document| (document, origin));
    stored
        .into_iter()
        .filter_map(|stored| draft(stored).map_err(|problem| problems.push(problem)).ok())
        .collect()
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
            drop(complain.send(problem));
        }
        thread::sleep(REST);
    }
    if !path.exists() {
        drop(lock);
        // An empty folder that stays behind does no harm: the next window uses it.
        drop(fs::remove_dir_all(folder));
    }
}

fn write(path: &Path, drafts: Vec<Draft>) -> Outcome<()> {
    if drafts.is_empty() {
        return if path.exists() {
            fs::remove_file(path).map_err(|error| Problem::new(error).in_file(path))
        } else {
            Ok(())
        };
    }
    let store = |(document, origin): Draft| {
        Ok(Stored {
            scenario: document.to_text(Syntax::Json)?,
            origin,
        })
    };
    let stored = drafts
        .into_iter()
        .map(store)
        .collect::<Outcome<Vec<Stored>>>()?;
    files::write_atomically(path, &serde_json::to_vec(&stored).map_err(Problem::new)?)
}
