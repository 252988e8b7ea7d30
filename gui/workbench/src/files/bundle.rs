//! A folder or a zip, whose files are listed and read in the same way.

use super::disk::{self, MOST_FILES, read_bytes};
use super::paths::extension;
use crate::base::limits::Total;
use crate::base::{Outcome, Problem};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use zip::ZipArchive;

/// The largest zip. Only the files that are wanted are unpacked.
const ZIP_LIMIT_MB: u64 = 512;
/// The largest file of game data, in a zip or not.
pub(crate) const FILE_LIMIT_MB: u64 = 32;

/// Its files go by their paths inside it. Hidden ones are left out.
pub(crate) enum Bundle {
    Folder(PathBuf),
    Zip(Zip),
}

pub(crate) struct Zip {
    archive: Mutex<ZipArchive<Box<dyn Seekable>>>,
    /// The index of each file in the archive.
    files: BTreeMap<PathBuf, usize>,
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

impl Bundle {
    /// The folder or the zip at a path, if it is either.
    pub(crate) fn open(path: &Path) -> Outcome<Option<Self>> {
        if path.is_dir() {
            return Ok(Some(Self::Folder(path.to_owned())));
        }
        let Some((file, size)) = zip_at(path) else {
            return Ok(None);
        };
        let zip = check_size(size, ZIP_LIMIT_MB).and_then(|()| Zip::new(BufReader::new(file)));
        zip.map(|zip| Some(Self::Zip(zip)))
            .map_err(|problem| problem.in_file(path))
    }

    /// A zip that has been read already, such as one inside another.
    pub(crate) fn unzip(bytes: Vec<u8>) -> Outcome<Self> {
        Zip::new(Cursor::new(bytes)).map(Self::Zip)
    }

    /// The files with these extensions, in order of name. A zip's only file may have any.
    pub(crate) fn find(&self, extensions: &[&str]) -> Outcome<Vec<PathBuf>> {
        match self {
            Self::Folder(root) => {
                let found = disk::find_files(root, extensions)?;
                let below = found.iter().filter_map(|path| path.strip_prefix(root).ok());
                Ok(below.map(Path::to_owned).collect())
            }
            Self::Zip(Zip { files, .. }) => {
                let is_wanted = |name: &&PathBuf| {
                    files.len() == 1 || extensions.contains(&extension(name).as_str())
                };
                Ok(files.keys().filter(is_wanted).cloned().collect())
            }
        }
    }

    /// The files and folders directly in one of its folders, in order of name.
    pub(crate) fn children(&self, folder: &Path) -> Vec<PathBuf> {
        match self {
            Self::Folder(root) => {
                let entries = root.join(folder).read_dir().into_iter().flatten().flatten();
                let names = entries.map(|entry| entry.file_name());
                let visible = names.filter(|name| !disk::is_hidden(name));
                visible.map(|name| folder.join(name)).sorted().collect()
            }
            Self::Zip(Zip { files, .. }) => {
                let below = files.keys().filter_map(|it| it.strip_prefix(folder).ok());
                let names = below.filter_map(|path| path.iter().next()).dedup();
                names.map(|name| folder.join(name)).collect()
            }
        }
    }

    /// The bytes of one of its files, which count towards a total.
    pub(crate) fn read(&self, name: &Path, total: &Total) -> Outcome<Vec<u8>> {
        match self {
            Self::Folder(root) => read_counted(&root.join(name), total),
            Self::Zip(zip) => zip.read(name, total),
        }
    }
}

impl Zip {
    fn new(source: impl Seekable + 'static) -> Outcome<Self> {
        let source: Box<dyn Seekable> = Box::new(source);
        let mut archive = ZipArchive::new(source).map_err(damaged)?;
        if archive.len() > MOST_FILES {
            return Err(disk::too_many_files());
        }
        let mut files = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            if let Some(name) = entry.enclosed_name()
                && entry.is_file()
                && !name.iter().any(disk::is_hidden)
            {
                files.insert(name, index);
            }
        }
        Ok(Self {
            archive: Mutex::new(archive),
            files,
        })
    }

    fn read(&self, name: &Path, total: &Total) -> Outcome<Vec<u8>> {
        let index = self.files.get(name);
        let index = *index.ok_or_else(|| Problem::new("is a folder, not a file"))?;
        let mut archive = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = entry.size();
        check_size(size, FILE_LIMIT_MB)?;
        total.add(size as usize)?;
        // The size that a zip states cannot be trusted, so the read itself is limited.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        let mut limited = entry.take(size + 1);
        limited.read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 > size {
            return Err(damaged("a file is larger than it says"));
        }
        Ok(bytes)
    }
}

/// The bytes of a file of game data, which count towards a total.
pub(crate) fn read_counted(path: &Path, total: &Total) -> Outcome<Vec<u8>> {
    let bytes = read_bytes(path, FILE_LIMIT_MB)?;
    total.add(bytes.len())?;
    Ok(bytes)
}

/// Whether bytes start as a zip does.
pub(crate) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// The file at a path and its size, if it is a zip. A pipe is left unread.
fn zip_at(path: &Path) -> Option<(File, u64)> {
    let metadata = path.metadata().ok().filter(|it| it.is_file())?;
    let mut file = File::open(path).ok()?;
    let mut start = [0; 4];
    file.read_exact(&mut start).ok()?;
    is_zip(&start).then_some((file, metadata.len()))
}

fn check_size(bytes: u64, limit_mb: u64) -> Outcome<()> {
    if bytes > limit_mb << 20 {
        return Err(Problem::new(format!(
            "holds more than the limit of {limit_mb} MB"
        )));
    }
    Ok(())
}

fn damaged(error: impl Display) -> Problem {
    Problem::new(format!("is a damaged zip: {error}"))
}
