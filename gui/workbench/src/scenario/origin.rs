//! The file behind an open document, and the guards on writing over it.

use super::document::{self, Document};
use super::portable;
use crate::base::{Outcome, Problem, names};
use crate::files::{self, SCENARIO_LIMIT_MB, Syntax, absolute};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// A file, as it was when last read or written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    /// Where it is.
    pub path: PathBuf,
    text: String,
}

impl Document {
    /// Reads a file.
    pub fn open(path: &Path) -> Outcome<Self> {
        Origin::open(path).map(|(document, _)| document)
    }
}

impl Origin {
    /// Reads a document, and remembers its file.
    pub fn open(path: &Path) -> Outcome<(Document, Self)> {
        let origin = Self {
            path: absolute(path),
            text: files::read_text(path, SCENARIO_LIMIT_MB)?,
        };
        Ok((
            origin.document().map_err(|problem| problem.in_file(path))?,
            origin,
        ))
    }

    /// The document that the file held.
    pub fn document(&self) -> Outcome<Document> {
        let folder = self.path.with_file_name("");
        Ok(Document::parse(&self.text)?.with_paths(|path| portable::from_folder(path, &folder)))
    }

    /// Writes a document over this file, unless someone else has changed it meanwhile.
    pub fn save(&self, document: &Document) -> Outcome<Self> {
        let on_disk = || files::read_text(&self.path, SCENARIO_LIMIT_MB);
        if self.path.exists() && !on_disk().is_ok_and(|text| text == self.text) {
            let cause = "was changed by another program, so it was left alone; use Save as to keep your version";
            return Err(Problem::new(cause).in_file(&self.path));
        }
        Self::save_as(document, &self.path, Some(self))
    }

    /// Writes a document, in the syntax that the name asks for, but never over a newer release's file.
    /// It keeps the comments of the file that the document is `from`.
    pub fn save_as(document: &Document, path: &Path, from: Option<&Self>) -> Outcome<Self> {
        let refuse = |problem: Problem| problem.in_file(path);
        if path.is_file()
            && files::read_text(path, SCENARIO_LIMIT_MB).is_ok_and(|text| document::is_newer(&text))
        {
            return Err(refuse(Problem::new(
                "is from a newer Wargauge, so it was left alone; choose another name",
            )));
        }
        let folder = absolute(path).with_file_name("");
        let text = document
            .with_paths(|path| portable::written(path, &folder))
            .to_text(Syntax::of_path(path))
            .map_err(refuse)?;
        let text = files::with_comments_of(from.map_or("", |old| &old.text), text);
        if text.len() as u64 > SCENARIO_LIMIT_MB << 20 {
            return Err(refuse(Problem::new(format!(
                "was not saved: it would be over the limit of {SCENARIO_LIMIT_MB} MB"
            ))));
        }
        // What is past a limit would not open again.
        files::parse(&text)
            .and_then(|tree| files::check_lengths(&tree))
            .map_err(refuse)?;
        files::write_atomically(path, text.as_bytes())?;
        Ok(Self {
            path: absolute(path),
            text,
        })
    }

    /// The file's name without its folder.
    pub fn name(&self) -> String {
        names::of_file(&self.path)
    }
}
