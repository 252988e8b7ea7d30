//! Which files of the Game Datacards repository are the armies.

use crate::files;
use std::path::{Path, PathBuf};

/// The folders of the Combat Patrols, the rule books, Age of Sigmar, and an old copy of the 10th edition.
const OTHER_FOLDERS: [&str; 4] = ["/combatpatrol/", "/gdc/core/", "/aos/gdc/", "/10th/json/"];
const TENTH: &str = "/10th/gdc/";
const ELEVENTH: &str = "/11th/gdc/";

/// Of the files in a folder or a zip, leaves out the repository's others, unless there is nothing else.
pub(crate) fn keep_only_armies(opened: &Path, names: &mut Vec<PathBuf>) {
    let opened = files::absolute(opened);
    let top = opened.file_name().unwrap_or_default().to_string_lossy();
    let is_in = |name: &Path, folder: &str| {
        let path = format!("/{top}/{}", name.display());
        path.replace('\\', "/").to_lowercase().contains(folder)
    };
    let has_eleventh = names.iter().any(|name| is_in(name, ELEVENTH));
    let is_army = |name: &PathBuf| {
        let is_superseded = has_eleventh && is_in(name, TENTH);
        !is_superseded && !OTHER_FOLDERS.iter().any(|folder| is_in(name, folder))
    };
    if names.iter().any(is_army) {
        names.retain(is_army);
    }
}
