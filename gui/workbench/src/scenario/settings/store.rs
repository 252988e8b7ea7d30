//! The file of the settings, which several windows and commands may write at the same time.

use super::{Settings, salvage};
use crate::base::{Outcome, Problem};
use crate::files::{self, FORMAT_VERSION};
use crate::scenario::upgrade;
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

const FILE_NAME: &str = "settings.json";
const LIMIT_MB: u64 = 16;
/// A program that is suspended while it has the lock must not hang this one.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// One program's hold on the file. It writes only what this program has changed.
pub struct SettingsFile {
    home: PathBuf,
    /// This program's settings as they were when last read or written.
    known: Settings,
    damage: Option<String>,
}

impl SettingsFile {
    /// Reads the settings in a folder. Of a damaged file it keeps all that can be read.
    pub fn open(home: &Path) -> (Self, Settings) {
        let stored = Stored::read(&home.join(FILE_NAME));
        let mut settings = stored.settings;
        let mut file = Self {
            home: home.to_owned(),
            known: settings.clone(),
            damage: None,
        };
        if let Some(fault) = stored.fault
            && let Err(problem) = file.save(&mut settings)
        {
            file.damage = Some(format!(
                "Your settings are damaged: {fault}. They are left as they are. {problem}"
            ));
        }
        (file, settings)
    }

    /// Writes what has changed in `settings` since the last time, on top of what others have written.
    /// `settings` gains their corrections and recent files.
    pub fn save(&mut self, settings: &mut Settings) -> Outcome<()> {
        let path = self.home.join(FILE_NAME);
        let failed = |error| Problem::new(format!("was not saved: {error}")).in_file(&path);
        let _lock = lock(&self.home).map_err(failed)?;
        let stored = Stored::read(&path);
        if let Some(fault) = &stored.fault {
            let aside = copy_aside(&path).map_err(failed)?;
            self.damage = Some(format!(
                "Your settings were damaged: {fault}. What could be read is in use, and the whole file is kept as {}.",
                aside.display()
            ));
        }
        // A file that is gone or damaged does not mean that the player has taken anything back.
        let mut merged = stored.settings;
        if stored.fault.is_some() || !path.exists() {
            merged.fill_from(&self.known);
        }
        merged.take_changes(&self.known, settings);
        let written = Versioned {
            version: Some(FORMAT_VERSION),
            settings: merged,
        };
        let bytes = serde_json::to_vec_pretty(&written).map_err(Problem::new)?;
        files::write_atomically(&path, &bytes)?;
        settings.corrections = written.settings.corrections;
        settings.recent = written.settings.recent;
        self.known = settings.clone();
        Ok(())
    }

    /// What to tell the player of a damaged file, once.
    pub fn take_damage(&mut self) -> Option<String> {
        self.damage.take()
    }
}

/// The settings as the file has them.
#[derive(Serialize, Deserialize)]
struct Versioned {
    version: Option<u32>,
    #[serde(flatten)]
    settings: Settings,
}

#[derive(Default)]
struct Stored {
    settings: Settings,
    /// The first thing that could not be read.
    fault: Option<String>,
}

impl Stored {
    fn read(path: &Path) -> Self {
        if !path.exists() {
            return Self::default();
        }
        let text = match files::read_text(path, LIMIT_MB) {
            Ok(text) => text,
            Err(problem) => {
                return Self {
                    fault: Some(format!("the file {}", problem.cause)),
                    ..Self::default()
                };
            }
        };
        let (version, mut settings, fault) = match serde_json::from_str(&text) {
            Ok(Versioned { version, settings }) => (version, settings, None),
            Err(error) => (None, salvage::settings(&text), Some(error.to_string())),
        };
        upgrade::corrections(version, &mut settings.corrections);
        Self { settings, fault }
    }
}

/// Keeps other programs from writing between this one's reading and its writing.
fn lock(home: &Path) -> io::Result<File> {
    fs::create_dir_all(home)?;
    files::lock(&home.join("settings.lock"), LONGEST_WAIT, || false)?
        .ok_or_else(|| io::Error::other("another Wargauge is writing it"))
}

/// The copy has a name of its own, so that no earlier one is written over.
fn copy_aside(path: &Path) -> io::Result<PathBuf> {
    let mut copy = tempfile::Builder::new()
        .prefix("settings-damaged-")
        .suffix(".json")
        .tempfile_in(files::folder_of(path))?;
    io::copy(&mut File::open(path)?, &mut copy)?;
    copy.as_file().sync_all()?;
    Ok(copy.keep()?.1)
}
