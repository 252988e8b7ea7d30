//! Unpacks zips, within limits.

use super::paths::extension;
use crate::base::{Outcome, Problem};
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

/// The largest zip.
pub(crate) const ARCHIVE_LIMIT_MB: u64 = 128;
/// The largest file, in a zip or not.
pub(crate) const FILE_LIMIT_MB: u64 = 32;
/// The most that a zip or a folder may hold.
pub(crate) const TOTAL_LIMIT_MB: u64 = 384;
const MOST_ENTRIES: usize = 5000;

/// A file's contents, and its name for messages.
#[derive(Clone)]
pub(crate) struct NamedBytes {
    pub(crate) name: PathBuf,
    pub(crate) bytes: Vec<u8>,
}

/// The files with these extensions in a zip, or its only file. What is no zip comes back as it is.
pub(crate) fn unpack(file: NamedBytes, extensions: &[&str]) -> Outcome<Vec<NamedBytes>> {
    let is_zip = file.bytes.starts_with(b"PK\x03\x04") || file.bytes.starts_with(b"PK\x05\x06");
    if !is_zip {
        check_size(file.bytes.len(), FILE_LIMIT_MB)?;
        return Ok(vec![file]);
    }
    let mut archive = zip::ZipArchive::new(Cursor::new(file.bytes)).map_err(damaged)?;
    if archive.len() > MOST_ENTRIES {
        return Err(Problem::new(format!(
            "holds more than the limit of {MOST_ENTRIES} files"
        )));
    }
    let has_one_entry = archive.len() == 1;
    let mut files = Vec::new();
    let mut total = 0;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let Some(name) = entry.enclosed_name() else {
            continue;
        };
        let is_wanted =
            has_one_entry || !is_hidden(&name) && extensions.contains(&extension(&name).as_str());
        if !entry.is_file() || !is_wanted {
            continue;
        }
        // The size that a zip states cannot be trusted, so the read itself is limited.
        let mut bytes = Vec::new();
        entry
            .take((FILE_LIMIT_MB << 20) + 1)
            .read_to_end(&mut bytes)
            .map_err(damaged)?;
        total += bytes.len();
        check_size(total, TOTAL_LIMIT_MB)?;
        check_size(bytes.len(), FILE_LIMIT_MB)?;
        files.push(NamedBytes { name, bytes });
    }
    Ok(files)
}

/// Archivers add folders such as `__MACOSX`.
fn is_hidden(name: &Path) -> bool {
    name.iter()
        .any(|part| part.to_string_lossy().starts_with(['.', '_']))
}

fn check_size(bytes: usize, limit_mb: u64) -> Outcome<()> {
    if bytes as u64 > limit_mb << 20 {
        return Err(Problem::new(format!(
            "holds more than the limit of {limit_mb} MB"
        )));
    }
    Ok(())
}

fn damaged(error: impl Display) -> Problem {
    Problem::new(format!("is a damaged zip: {error}"))
}
