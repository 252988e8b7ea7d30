//! Unpacks zips, within limits.

use super::tree::{self, Node};
use crate::base::{Outcome, Problem};
use crate::files;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

pub(super) const ARCHIVE_LIMIT_MB: u64 = 128;
pub(super) const FILE_LIMIT_MB: u64 = 32;
pub(super) const TOTAL_LIMIT_MB: u64 = 384;
const MOST_ENTRIES: usize = 5000;

/// A file's contents, and its name for messages.
pub(super) struct Source {
    pub(super) name: PathBuf,
    pub(super) bytes: Vec<u8>,
}

impl Source {
    /// Reads one catalogue, which may be zipped on its own.
    pub(super) fn parse(&self) -> Outcome<Node> {
        let only = |mut sources: Vec<Source>| {
            sources
                .pop()
                .filter(|_| sources.is_empty())
                .ok_or_else(|| Problem::new("is a zip of several files"))
        };
        let tree = unpack(&self.name, self.bytes.clone())
            .and_then(only)
            .and_then(|source| files::decode(source.bytes))
            .and_then(|text| tree::parse(&text));
        tree.map_err(|problem| problem.in_file(&self.name))
    }
}

/// The data files in a zip, or else the file itself.
pub(super) fn unpack(name: &Path, bytes: Vec<u8>) -> Outcome<Vec<Source>> {
    let too_large = |limit: u64| Problem::new(format!("holds more than the limit of {limit} MB"));
    if !bytes.starts_with(b"PK\x03\x04") && !bytes.starts_with(b"PK\x05\x06") {
        return if bytes.len() as u64 > FILE_LIMIT_MB << 20 {
            Err(too_large(FILE_LIMIT_MB))
        } else {
            Ok(vec![Source {
                name: name.to_owned(),
                bytes,
            }])
        };
    }
    let damaged =
        |error: &dyn std::fmt::Display| Problem::new(format!("is a damaged zip: {error}"));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    if archive.len() > MOST_ENTRIES {
        return Err(Problem::new(format!(
            "holds more than the limit of {MOST_ENTRIES} files"
        )));
    }
    let (mut sources, mut total, is_alone) = (Vec::new(), 0, archive.len() == 1);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|error| damaged(&error))?;
        let Some(inner) = entry.enclosed_name() else {
            continue;
        };
        let is_hidden = inner
            .iter()
            .any(|part| part.to_string_lossy().starts_with(['.', '_']));
        let is_data = super::EXTENSIONS
            .iter()
            .chain(&["ros"])
            .any(|known| *known == files::extension(&inner));
        if !entry.is_file() || !is_alone && (is_hidden || !is_data) {
            continue;
        }
        // The size that a zip states cannot be trusted, so the read itself is limited.
        let mut bytes = Vec::new();
        entry
            .take((FILE_LIMIT_MB << 20) + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(&error))?;
        total += bytes.len() as u64;
        if bytes.len() as u64 > FILE_LIMIT_MB << 20 || total > TOTAL_LIMIT_MB << 20 {
            return Err(too_large(if total > TOTAL_LIMIT_MB << 20 {
                TOTAL_LIMIT_MB
            } else {
                FILE_LIMIT_MB
            }));
        }
        sources.push(Source { name: inner, bytes });
    }
    Ok(sources)
}
