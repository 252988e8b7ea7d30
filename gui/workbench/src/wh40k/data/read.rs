//! Opens files and folders of 40k data, which are told apart by their content.

use super::bsdata::{DataFile, Library};
use super::datacards;
use super::lists::{self, Roster};
use super::tree::{self, List};
use crate::base::{Outcome, Problem};
use crate::files::archive::{self, ARCHIVE_LIMIT_MB, FILE_LIMIT_MB, NamedBytes, TOTAL_LIMIT_MB};
use crate::files::{self};
use crate::question::Work;
use std::path::{Path, PathBuf};

/// The extensions of the files that a folder of catalogues is read from.
pub const CATALOGUE_EXTENSIONS: [&str; 5] = ["json", "cat", "gst", "catz", "gstz"];
const ZIPPED_EXTENSIONS: [&str; 6] = ["json", "cat", "gst", "catz", "gstz", "ros"];

/// What a file or folder turned out to hold.
pub enum Contents {
    /// Catalogues.
    Library(Library),
    /// An army list.
    Roster(Roster),
}

/// Reads a catalogue with its linked files beside it, a folder or zip of catalogues, or a roster,
/// whose units are looked up in `library` or else among the starter armies.
pub fn read(path: &Path, library: Option<&Library>, work: &Work) -> Outcome<Contents> {
    let contents = if path.is_dir() {
        read_folder(path, work).map(Contents::Library)
    } else {
        read_file(path, library, work)
    };
    contents.map_err(|problem| problem.in_file(path))
}

/// Reads catalogues, and refuses anything else.
pub fn read_library(path: &Path, work: &Work) -> Outcome<Library> {
    match read(path, None, work)? {
        Contents::Library(library) => Ok(library),
        Contents::Roster(_) => Err(Problem::new("is an army list, not a catalogue").in_file(path)),
    }
}

/// Reads the catalogues at several paths as one set, such as BSData's and Game Datacards'.
pub fn read_libraries(paths: &[PathBuf], work: &Work) -> Outcome<Library> {
    if let [only] = paths {
        return read_library(only, work);
    }
    let mut parsed = Vec::new();
    for path in paths {
        let found = data_files(path, work).map_err(|problem| problem.in_file(path))?;
        if found.iter().all(Result::is_err) {
            // Read alone, it says what is wrong with it.
            read_library(path, work)?;
        }
        parsed.extend(found);
    }
    Library::new(parsed, None, work)
}

/// The files in a folder or a zip, or one file and its neighbours.
fn data_files(path: &Path, work: &Work) -> Outcome<Vec<Outcome<DataFile>>> {
    if path.is_dir() {
        return parse_files(&files::find_files(path, &CATALOGUE_EXTENSIONS)?, work);
    }
    let unpacked = archive::unpack(named_bytes(path, ARCHIVE_LIMIT_MB)?, &ZIPPED_EXTENSIONS)?;
    let mut parsed = work.map(&unpacked, |file| Ok(parse_catalogue(file.clone())))?;
    if let [Ok(DataFile::BsData(_))] = parsed[..] {
        parsed.extend(
            parse_files(&neighbours(path), work)?
                .into_iter()
                .filter(Result::is_ok),
        );
    }
    Ok(parsed)
}

/// Reads a pasted army list, in any form.
pub fn read_pasted(text: &str, library: Option<&Library>) -> Outcome<Roster> {
    let text = files::decode(text.as_bytes().to_vec())?;
    if tree::is_markup(&text) {
        lists::from_tree(&tree::parse(&text)?, library)
    } else {
        lists::from_text(&text, library)
    }
}

fn read_file(path: &Path, library: Option<&Library>, work: &Work) -> Outcome<Contents> {
    let mut unpacked = archive::unpack(named_bytes(path, ARCHIVE_LIMIT_MB)?, &ZIPPED_EXTENSIONS)?;
    if unpacked.len() != 1 {
        let trees = work.map(&unpacked, |file| Ok(parse_catalogue(file.clone())))?;
        return Library::new(trees, None, work).map(Contents::Library);
    }
    let text = files::decode(unpacked.remove(0).bytes)?;
    if !tree::is_markup(&text) {
        return lists::from_text(&text, library).map(Contents::Roster);
    }
    let root = match parse_data(&text)? {
        DataFile::BsData(root) => root,
        cards @ DataFile::Datacards(_) => {
            return Library::new(vec![Ok(cards)], None, work).map(Contents::Library);
        }
    };
    if root.list == List::Roster {
        return lists::from_tree(&root, library).map(Contents::Roster);
    }
    // Links name ids, not files, so every neighbour is read. One that cannot be is no concern here.
    let mut trees = vec![Ok(DataFile::BsData(root))];
    trees.extend(
        parse_files(&neighbours(path), work)?
            .into_iter()
            .filter(Result::is_ok),
    );
    Library::new(trees, Some(0), work).map(Contents::Library)
}

/// The other catalogues in a file's folder.
fn neighbours(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(files::folder_of(path)) else {
        return Vec::new();
    };
    let mut found: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    found.retain(|other| {
        other.file_name() != path.file_name()
            && CATALOGUE_EXTENSIONS.contains(&files::extension(other).as_str())
            && other.is_file()
    });
    found.sort();
    found
}

fn read_folder(folder: &Path, work: &Work) -> Outcome<Library> {
    Library::new(data_files(folder, work)?, None, work)
}

/// Each file's tree, or why it has none.
fn parse_files(paths: &[PathBuf], work: &Work) -> Outcome<Vec<Outcome<DataFile>>> {
    let bytes: u64 = paths
        .iter()
        .filter_map(|path| path.metadata().ok())
        .map(|metadata| metadata.len())
        .sum();
    if bytes > TOTAL_LIMIT_MB << 20 {
        return Err(Problem::new(format!(
            "the folder's catalogues are over the limit of {TOTAL_LIMIT_MB} MB"
        )));
    }
    work.map(paths, |path| {
        Ok(named_bytes(path, FILE_LIMIT_MB).and_then(parse_catalogue))
    })
}

fn named_bytes(path: &Path, limit_mb: u64) -> Outcome<NamedBytes> {
    Ok(NamedBytes {
        name: path.to_owned(),
        bytes: files::read_bytes(path, limit_mb)?,
    })
}

/// Reads one catalogue, which may be zipped on its own.
fn parse_catalogue(file: NamedBytes) -> Outcome<DataFile> {
    let name = file.name.clone();
    only_text(file)
        .and_then(|text| parse_data(&text))
        .map_err(|problem| problem.in_file(&name))
}

fn parse_data(text: &str) -> Outcome<DataFile> {
    if datacards::is_datacards(text) {
        return datacards::parse(text).map(|army| DataFile::Datacards(Box::new(army)));
    }
    tree::parse(text).map(DataFile::BsData)
}

fn only_text(file: NamedBytes) -> Outcome<String> {
    let mut unpacked = archive::unpack(file, &ZIPPED_EXTENSIONS)?;
    if unpacked.len() != 1 {
        return Err(Problem::new("is a zip of several files"));
    }
    files::decode(unpacked.remove(0).bytes)
}
