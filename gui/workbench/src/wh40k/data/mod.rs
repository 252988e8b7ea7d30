//! Players' own data: BSData catalogues, army lists and Dominions units, told apart by their content.

mod archive;
mod catalogue;
mod datasheet;
mod prose;
mod roster;
mod summary;
mod tree;
mod weapon;

pub use crate::dominions::data::{Bestiary, WHERE_TO_GET_UNITS, holds_units, read_units, search};
pub use catalogue::{Choices, Library, Loadout, Wargear};
pub use roster::Roster;

use crate::base::work::Work;
use crate::base::{Outcome, Problem};
use crate::files;
use archive::Source;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use tree::{List, Node};

/// Where players get the catalogues.
pub const WHERE_TO_GET: &str =
    "For every datasheet, download the zip of github.com/BSData/wh40k-11e and open it here.";

const EXTENSIONS: [&str; 5] = ["json", "cat", "gst", "catz", "gstz"];

/// What a file or folder turned out to hold.
pub enum Imported {
    /// Catalogues.
    Library(Library),
    /// An army list.
    Roster(Roster),
    /// Dominions units, by game.
    Units(Vec<Bestiary>),
}

/// Reads a catalogue with its linked files beside it, a folder or zip of catalogues, or a roster,
/// whose units are looked up in `library` or else among the starter armies.
pub fn read(path: &Path, library: Option<&Library>, work: &Work) -> Outcome<Imported> {
    if holds_units(path) {
        return read_units(&[path.to_owned()]).map(Imported::Units);
    }
    if path.is_dir() {
        return read_folder(path, work).map(Imported::Library);
    }
    let read = || {
        let mut sources =
            archive::unpack(path, files::read_bytes(path, archive::ARCHIVE_LIMIT_MB)?)?;
        if sources.len() != 1 {
            return Library::new(work.map(&sources, |source| Ok(source.parse()))?, None, work)
                .map(Imported::Library);
        }
        let text = files::decode(sources.remove(0).bytes)?;
        if !tree::is_markup(&text) {
            return roster::from_text(&text, library).map(Imported::Roster);
        }
        let root = tree::parse(&text)?;
        if root.list == List::Roster {
            return roster::from_tree(&root, library).map(Imported::Roster);
        }
        // Links name ids, not files, so every neighbour is read. One that cannot be is no concern here.
        let folder = std::fs::read_dir(
            path.parent()
                .filter(|parent| !parent.as_os_str().is_empty())
                .unwrap_or(Path::new(".")),
        );
        let entries = folder
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut neighbours: Vec<_> = entries
            .filter(|other| {
                other.file_name() != path.file_name()
                    && EXTENSIONS.contains(&files::extension(other).as_str())
                    && other.is_file()
            })
            .collect();
        neighbours.sort();
        let linked = parse_files(&neighbours, work)?
            .into_iter()
            .filter(Result::is_ok);
        Library::new(
            [Ok(root)].into_iter().chain(linked).collect(),
            Some(0),
            work,
        )
        .map(Imported::Library)
    };
    read().map_err(|problem| problem.in_file(path))
}

/// Reads catalogues, and refuses anything else.
pub fn read_library(path: &Path, work: &Work) -> Outcome<Library> {
    match read(path, None, work)? {
        Imported::Library(library) => Ok(library),
        Imported::Units(_) => {
            Err(Problem::new("holds Dominions units, not a catalogue").in_file(path))
        }
        Imported::Roster(_) => Err(Problem::new("is an army list, not a catalogue").in_file(path)),
    }
}

static LAST_READ: Mutex<Option<(PathBuf, Arc<Library>)>> = Mutex::new(None);

/// Keeps catalogues at hand for scenarios that name their path.
pub fn remember(path: &Path, library: &Arc<Library>) {
    LAST_READ
        .lock()
        .into_iter()
        .for_each(|mut last| *last = Some((path.to_owned(), Arc::clone(library))));
}

/// The catalogues at a path, read again only if others were read since.
pub(crate) fn remembered_library(path: &Path, work: &Work) -> Outcome<Arc<Library>> {
    let known = LAST_READ
        .lock()
        .ok()
        .and_then(|last| last.clone())
        .filter(|(known, _)| known == path);
    known.map_or_else(
        || {
            read_library(path, work)
                .map(Arc::new)
                .inspect(|library| remember(path, library))
        },
        |(_, library)| Ok(library),
    )
}

/// Reads a pasted army list, in any form.
pub fn read_pasted(text: &str, library: Option<&Library>) -> Outcome<Roster> {
    let text = files::decode(text.as_bytes().to_vec())?;
    if tree::is_markup(&text) {
        roster::from_tree(&tree::parse(&text)?, library)
    } else {
        roster::from_text(&text, library)
    }
}

fn read_folder(folder: &Path, work: &Work) -> Outcome<Library> {
    let trees = parse_files(&files::find_files(folder, &EXTENSIONS)?, work)?;
    Library::new(trees, None, work).map_err(|problem| problem.in_file(folder))
}

fn parse_files(paths: &[PathBuf], work: &Work) -> Outcome<Vec<Outcome<Node>>> {
    let bytes: u64 = paths
        .iter()
        .filter_map(|path| path.metadata().ok())
        .map(|data| data.len())
        .sum();
    if bytes > archive::TOTAL_LIMIT_MB << 20 {
        return Err(Problem::new(format!(
            "the folder's catalogues are over the limit of {} MB",
            archive::TOTAL_LIMIT_MB
        )));
    }
    work.map(paths, |path| {
        Ok(
            files::read_bytes(path, archive::FILE_LIMIT_MB).and_then(|bytes| {
                Source {
                    name: path.to_owned(),
                    bytes,
                }
                .parse()
            }),
        )
    })
}

/// The start of a file in lower case, without spaces or the marks of its encoding.
pub(crate) fn start_of(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(4096).read_to_end(&mut start))
        .ok()?;
    Some(
        String::from_utf8_lossy(&start)
            .to_lowercase()
            .replace(['\0', ' ', '\n', '\r', '\t', '\u{feff}', '\u{fffd}'], ""),
    )
}

/// Whether a pasted text is a scenario, and not an army list.
pub fn is_scenario(text: &str) -> bool {
    let has_kind = |table: &serde_json::Map<_, _>| {
        table
            .keys()
            .any(|key: &String| crate::base::names::same(key, "kind"))
    };
    let is_start = |line: &str| {
        line.split_once('=')
            .is_some_and(|(key, _)| crate::base::names::same(key, "kind"))
    };
    text.lines().take(50).any(is_start)
        || text.len() < 1 << 20 && serde_json::from_str(text).is_ok_and(|table| has_kind(&table))
}

/// Whether a path is for [`read`], and not a scenario. Only the start of a file is looked at.
pub fn is_importable(path: &Path) -> bool {
    let Some(start) = start_of(path) else {
        return path.is_dir();
    };
    let is_data = [
        "{\"catalogue\"",
        "{\"gamesystem\"",
        "{\"roster\"",
        "pk\u{3}",
    ]
    .iter()
    .any(|sign| start.starts_with(sign));
    let is_scenario = start.starts_with('{')
        || ["kind=", "battle_configuration"]
            .iter()
            .any(|sign| start.contains(sign))
        || ["toml", "yaml", "yml"].contains(&files::extension(path).as_str());
    is_data || !is_scenario
}
