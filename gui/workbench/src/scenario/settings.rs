//! What the app remembers between runs.

use crate::base::{Outcome, Problem};
use crate::files;
use crate::wh40k::units::Corrections;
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
}

const FILE_NAME: &str = "settings.json";
const MOST_RECENT: usize = 10;

/// The folder of the settings: `WARGAUGE_HOME` if set, or else the system's place for them.
pub fn home() -> Option<PathBuf> {
    std::env::var_os("WARGAUGE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::config_dir()?.join("wargauge")))
}

impl Settings {
    /// Reads the settings. Missing or damaged ones give the defaults.
    pub fn load(home: &Path) -> Self {
        let text = files::read_text(&home.join(FILE_NAME), 16);
        text.ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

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

    /// Writes the settings.
    pub fn save(&self, home: &Path) -> Outcome<()> {
        std::fs::create_dir_all(home).map_err(|error| Problem::new(error).in_file(home))?;
        files::write_atomically(
            &home.join(FILE_NAME),
            &serde_json::to_vec_pretty(self).map_err(Problem::new)?,
        )
    }
}
