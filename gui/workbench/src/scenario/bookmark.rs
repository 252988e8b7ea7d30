//! Where the window was left, so that it opens there again. Unsaved work is in [`recovery`](super::recovery).

use super::document::Document;
use super::origin::Origin;
use crate::base::{Outcome, Problem};
use crate::files::{self, SCENARIO_LIMIT_MB};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "last-place.json";

/// What a screen had, before any unsaved edits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Contents {
    /// A file, which is read again.
    File(PathBuf),
    /// The text of an example or of a pasted scenario.
    Text(String),
}

/// One screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// Its document.
    pub contents: Contents,
    /// The key of its view.
    pub view: String,
    /// Whether it was the one in view.
    pub is_shown: bool,
}

impl Page {
    /// Its document on its view, and the file behind that.
    pub fn open(&self) -> Outcome<(Document, Option<Origin>)> {
        let (mut document, origin) = match &self.contents {
            Contents::File(path) => {
                let (document, origin) = Origin::open(path)?;
                (document, Some(origin))
            }
            Contents::Text(text) => (Document::parse(text)?, None),
        };
        // The view may be of a form that the unsaved edits had led to.
        let _ = document.choose_view(&self.view);
        Ok((document, origin))
    }
}

/// The whole window.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bookmark {
    /// Its screens.
    pub pages: Vec<Page>,
    /// Its width and height, unless it filled the screen.
    pub size: Option<[f32; 2]>,
    /// How much its contents were enlarged.
    pub zoom: Option<f32>,
}

impl Bookmark {
    /// Reads the bookmark. A missing or damaged one is empty.
    pub fn load(home: &Path) -> Self {
        let text = files::read_text(&home.join(FILE_NAME), 8 * SCENARIO_LIMIT_MB);
        text.ok()
            .and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    /// Writes the bookmark.
    pub fn save(&self, home: &Path) -> Outcome<()> {
        std::fs::create_dir_all(home).map_err(|error| Problem::new(error).in_file(home))?;
        let bytes = serde_json::to_vec(self).map_err(Problem::new)?;
        files::write_atomically(&home.join(FILE_NAME), &bytes)
    }
}
