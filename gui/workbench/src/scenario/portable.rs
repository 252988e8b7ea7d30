//! Paths in scenario files, written so that they hold on another system and another computer.

use super::downloads::DataSet;
use super::settings;
use crate::base::{Problem, names};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Before a game's key, it stands for the folder of that game's download.
const DOWNLOADED: &str = "downloaded:";

fn download_at(path: &Path) -> Option<DataSet> {
    DataSet::at(path, &settings::home()?)
}

fn as_download(path: &Path) -> Option<PathBuf> {
    Some(format!("{DOWNLOADED}{}", download_at(path)?.key()).into())
}

/// A path as a text for other people holds it: only a name.
pub(super) fn shared(path: &Path) -> PathBuf {
    as_download(path).unwrap_or_else(|| names::of_file(path).into())
}

/// A path as a file in `folder` holds it. Those below the folder are relative, so that it can be moved.
pub(super) fn written(path: &Path, folder: &Path) -> PathBuf {
    if let Some(download) = as_download(path) {
        return download;
    }
    let path = match path.strip_prefix(folder) {
        Ok(below) if below.as_os_str().is_empty() => Path::new("."),
        Ok(below) => below,
        Err(_) => path,
    };
    // Windows reads either separator, and the others only this one.
    match path.to_str() {
        Some(text) if path.is_relative() => text.replace(MAIN_SEPARATOR, "/").into(),
        Some(_) | None => path.to_owned(),
    }
}

/// The folder on this computer that a written path stands for, if it names a download.
pub(super) fn download_named(written: &Path) -> Option<PathBuf> {
    let set = DataSet::named(written.to_str()?.strip_prefix(DOWNLOADED)?).ok()?;
    Some(set.folder(&settings::home()?))
}

/// Where a path leads that a file in `folder` holds. It may be written with `\`, as on Windows.
pub(super) fn from_folder(written: &Path, folder: &Path) -> PathBuf {
    let as_written = folder.join(written);
    let with_slashes = folder.join(written.to_string_lossy().replace('\\', "/"));
    if !as_written.exists() && with_slashes.exists() {
        with_slashes
    } else {
        as_written
    }
}

/// Says what to do, if a problem is that a download has not been made on this computer.
pub(super) fn explain_missing_download(problem: Problem) -> Problem {
    let path = Path::new(problem.file.as_deref().unwrap_or_default());
    match download_at(path).filter(|_| !path.exists()) {
        Some(set) => Problem::new(how_to_get(set)),
        None => problem,
    }
}

/// The same for a warning that such a download's folder is missing.
pub(super) fn explain_in_warning(warning: &mut String) {
    let Some(home) = settings::home() else { return };
    for set in DataSet::ALL {
        let folder = set.folder(&home);
        let start = format!("{} is missing", names::of_file(&folder));
        if warning.starts_with(&start) && !folder.exists() {
            *warning = format!("{warning} {}", how_to_get(set));
        }
    }
}

fn how_to_get(set: DataSet) -> String {
    format!(
        "This needs the {} data. Get it under File, Download game data, or with `wargauge data update {}`.",
        set.title(),
        set.key()
    )
}

/// The folders of the 40k editions that have been downloaded.
pub(super) fn downloaded_catalogues() -> Vec<PathBuf> {
    let editions = DataSet::ALL.into_iter().filter(|set| set.is_40k());
    let folders = editions.filter_map(|set| Some(set.folder(&settings::home()?)));
    folders.filter(|folder| folder.exists()).collect()
}
