//! Bytes to and from the disk, and the text in them.

use crate::base::{Outcome, Problem};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Reads a file of at most `limit_mb` megabytes.
pub fn read_bytes(path: &Path, limit_mb: u64) -> Outcome<Vec<u8>> {
    let limit = limit_mb << 20;
    let read = || -> io::Result<Option<Vec<u8>>> {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        if size > limit {
            return Ok(None);
        }
        // A pipe or a device states no size, so the read is limited too.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(limit + 1).read_to_end(&mut bytes)?;
        Ok((bytes.len() as u64 <= limit).then_some(bytes))
    };
    match read() {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => {
            Err(Problem::new(format!("is larger than the limit of {limit_mb} MB")).in_file(path))
        }
        Err(error) => Err(Problem::new(format!("cannot be read: {error}")).in_file(path)),
    }
}

/// Reads a file as [`decode`] does.
pub fn read_text(path: &Path, limit_mb: u64) -> Outcome<String> {
    decode(read_bytes(path, limit_mb)?).map_err(|problem| problem.in_file(path))
}

/// The text in UTF-8, UTF-16 or Windows-1252 bytes, with no byte-order mark and with `\n` line ends.
pub fn decode(bytes: Vec<u8>) -> Outcome<String> {
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or(match bytes[..] {
        [0, 1..=255, ..] => (UTF_16BE, 0),
        [1..=255, 0, ..] => (UTF_16LE, 0),
        _ => (UTF_8, 0),
    });
    let text = if encoding == UTF_8 && mark == 0 {
        String::from_utf8(bytes)
            .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
    } else {
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
        text.ok_or_else(|| {
            Problem::new(format!(
                "is damaged: it is not valid {} text",
                encoding.name()
            ))
        })?
        .into_owned()
    };
    if text.contains('\0') {
        return Err(Problem::new("is not a text file"));
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    })
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Outcome<()> {
    let write = || -> io::Result<()> {
        // Saving through a link changes the file behind it, and keeps the link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let old = fs::metadata(&target).ok();
        if old
            .as_ref()
            .is_some_and(|old| !old.is_file() || old.permissions().readonly())
        {
            return Err(io::Error::other("it is read-only, or not a plain file"));
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let mut draft = tempfile::Builder::new()
            .prefix(".wargauge-")
            .make_in(folder, create)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft
            .persist(&target)
            .map(drop)
            .map_err(|error| error.error)
    };
    write().map_err(|error| Problem::new(format!("was not saved: {error}")).in_file(path))
}

/// The files with these extensions in a folder and up to three levels below it, in order of name.
pub fn find_files(folder: &Path, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
    const MOST_ENTRIES: usize = 20_000;
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let mut found = Vec::new();
    for (seen, entry) in walkdir::WalkDir::new(folder)
        .max_depth(4)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_visible)
        .enumerate()
    {
        if seen == MOST_ENTRIES {
            return Err(Problem::new(format!(
                "holds more than {MOST_ENTRIES} files; choose a smaller folder"
            ))
            .in_file(folder));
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

/// A file's extension in lower case, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// A path as people type or paste it: perhaps in quotes, perhaps starting with `~`.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    path.strip_prefix("~")
        .ok()
        .and_then(|rest| Some(dirs::home_dir()?.join(rest)))
        .unwrap_or_else(|| path.to_owned())
}

/// A path that still leads to the same place when the program is started elsewhere.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
