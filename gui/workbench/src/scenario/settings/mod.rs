//! What the app remembers between runs.

mod salvage;
mod store;

pub use store::SettingsFile;

use crate::files;
use crate::wh40k::units::Corrections;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Light, dark, or whatever the desktop uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Follow the desktop.
    #[default]
    System,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

/// The player's preferences.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The colours of the window.
    pub theme: Theme,
    /// Where the BSData catalogues are.
    pub catalogues: Option<PathBuf>,
    /// Where the Game Datacards files are, if they are apart from those.
    pub datacards: Option<PathBuf>,
    /// The rules whose reading the player has corrected.
    pub corrections: Corrections,
    /// The Dominions unit tables and mods in use, in the order opened.
    pub unit_files: Vec<PathBuf>,
    /// The files last opened or saved, the newest first.
    pub recent: Vec<PathBuf>,
    /// The keys of a later release, which are written back as they are.
    #[serde(flatten)]
    unknown: serde_json::Map<String, serde_json::Value>,
}

const MOST_RECENT: usize = 10;

/// The folder of the settings: `WARGAUGE_HOME` if set, or else the system's place for them.
pub fn home() -> Option<PathBuf> {
    std::env::var_os("WARGAUGE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::config_dir()?.join("wargauge")))
}

impl Settings {
    /// Every path with 40k data.
    pub fn data_paths(&self) -> Vec<PathBuf> {
        self.catalogues
            .iter()
            .chain(&self.datacards)
            .cloned()
            .collect()
    }

    /// The unit files in use, with one more. Tables replace each other in order, and mods apply last.
    pub fn unit_files_with(&self, path: &Path) -> Vec<PathBuf> {
        let mut paths = self.unit_files.clone();
        paths.retain(|earlier| earlier != path && earlier.exists());
        paths.push(path.to_owned());
        paths
    }

    /// Puts a file at the top of the recent ones.
    pub fn note_recent(&mut self, path: &Path) {
        let path = files::absolute(path);
        self.recent.retain(|other| *other != path);
        self.recent.insert(0, path);
        self.recent.truncate(MOST_RECENT);
    }

    /// Makes the changes that lead from `before` to `now`, and leaves the rest alone.
    fn take_changes(&mut self, before: &Self, now: &Self) {
        if now.theme != before.theme {
            self.theme = now.theme;
        }
        if now.catalogues != before.catalogues {
            self.catalogues.clone_from(&now.catalogues);
        }
        if now.datacards != before.datacards {
            self.datacards.clone_from(&now.datacards);
        }
        self.corrections
            .take_changes(&before.corrections, &now.corrections);
        if now.unit_files != before.unit_files {
            let is_new = |path: &PathBuf| {
                !before.unit_files.contains(path) && !now.unit_files.contains(path)
            };
            self.unit_files.retain(is_new);
            self.unit_files.extend_from_slice(&now.unit_files);
        }
        if now.recent != before.recent {
            let all = now
                .recent
                .iter()
                .take(1)
                .chain(&self.recent)
                .chain(&now.recent);
            self.recent = all.unique().take(MOST_RECENT).cloned().collect();
        }
    }

    /// Takes from other settings whatever these lack.
    fn fill_from(&mut self, other: &Self) {
        let mut filled = other.clone();
        filled.take_changes(&Self::default(), self);
        *self = filled;
    }
}
