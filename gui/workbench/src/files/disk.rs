//! Bytes to and from the disk.

use super::paths::{extension, folder_of};
use super::text::decode;
use crate::base::{Outcome, Problem};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The most files of any sort in a folder or a zip. The Dominions 6 inspector has about 16,000.
pub(super) const MOST_FILES: usize = 100_000;

/// Reads a file of at most `limit_mb` megabytes.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Outcome<Vec<u8>> {
    let cause = match read_up_to(path, limit_mb << 20) {
        Ok(Some(bytes)) => return Ok(bytes),
        Ok(None) => format!("is larger than the limit of {limit_mb} MB"),
        Err(error) => format!("cannot be read: {error}"),
    };
    Err(Problem::new(cause).in_file(path))
}

/// The bytes of a file, unless there are more than `limit`.
fn read_up_to(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > limit {
        return Ok(None);
    }
    // A pipe or a device states no size, so the read is limited too.
    let mut bytes = Vec::with_capacity(size as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Reads a file as [`decode`] does.
pub fn read_text(path: &Path, limit_mb: u64) -> Outcome<String> {
    decode(read_bytes(path, limit_mb)?).map_err(|problem| problem.in_file(path))
}

/// The ASCII at the start of a file, in lower case and without spaces. It tells what sort of file this is.
pub(crate) fn start_of(path: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(path)
        .ok()?
        .take(4096)
        .read_to_end(&mut start)
        .ok()?;
    let text = String::from_utf8_lossy(&start).to_lowercase();
    Some(text.replace(
        |letter: char| letter.is_whitespace() || ['\0', '\u{feff}', '\u{fffd}'].contains(&letter),
        "",
    ))
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Outcome<()> {
    replace(path, bytes)
        .map_err(|error| Problem::new(format!("was not saved: {error}")).in_file(path))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Saving through a link changes the file behind it, and keeps the link.
    let target = behind_links(path)?;
    let old = fs::metadata(&target).ok();
    if let Some(old) = &old
        && (!old.is_file() || old.permissions().readonly())
    {
        return Err(io::Error::other("it is read-only, or not a plain file"));
    }
    // `tempfile` alone would make the file private to its owner.
    let create = |path: &Path| File::options().write(true).create_new(true).open(path);
    let mut draft = tempfile::Builder::new()
        .prefix(".wargauge-")
        .make_in(folder_of(&target), create)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Where a path leads, whether or not a file is there yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&target) else {
            return Ok(target);
        };
        target = folder_of(&target).join(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The files with these extensions in a folder and up to five levels below it, in order of name.
pub fn find_files(folder: &Path, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    let entries = WalkDir::new(folder)
        .max_depth(6)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()));
    let mut found = Vec::new();
    for (seen, entry) in entries.enumerate() {
        if seen > MOST_FILES {
            return Err(too_many_files().in_file(folder));
        }
        let path = entry
            .map_err(|error| Problem::new(format!("cannot be read: {error}")).in_file(folder))?
            .into_path();
        if extensions.contains(&extension(&path).as_str()) && path.is_file() {
            found.push(path);
        }
    }
    Ok(found)
}

pub(super) fn too_many_files() -> Problem {
    Problem::new(format!(
        "holds more than the limit of {MOST_FILES} files; choose a smaller part of it"
    ))
}

/// Whether a file or folder is one that git, an editor or an archiver has added.
pub(super) fn is_hidden(name: &OsStr) -> bool {
    name == "__MACOSX" || name != "." && name.as_encoded_bytes().starts_with(b".")
}
