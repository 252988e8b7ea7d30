//! Dominions units, spells and nations, from the community's tables and from mods.

mod armour;
mod bestiary;
mod companions;
mod draft;
mod magic;
mod mods;
mod monster;
mod nation;
mod register;
mod spell_row;
mod table;

pub use bestiary::{Bestiary, search};
pub use nation::Nation;

use crate::base::{Outcome, Problem};
use crate::files;
use companions::LIMIT_MB;
use draft::Draft;
use std::path::{Path, PathBuf};
use wargauge_kernel::morale::Game;

/// Whether a file has the name of one of the inspector's tables that are read.
pub fn is_read_table(name: &Path) -> bool {
    name == Path::new("BaseU.csv") || companions::is_companion(name)
}

/// Whether a path is for [`read_units`]. Only the start of a file is looked at.
pub fn holds_units(path: &Path) -> bool {
    const EXTENSIONS: [&str; 3] = ["csv", "tsv", "dm"];
    const SIGNS: [&str; 6] = [
        "#modname",
        "#newmonster",
        "#selectmonster",
        "#newspell",
        "#selectspell",
        "idnamewpn1",
    ];
    let path = table_at(path);
    if !path.is_file() {
        return false;
    }
    if EXTENSIONS.contains(&files::extension(&path).as_str()) {
        return true;
    }
    let start = files::start_of(&path)
        .unwrap_or_default()
        .replace([',', ';', '"'], "");
    SIGNS.iter().any(|sign| start.contains(sign))
}

/// The unit table in a folder or beside one of the other tables, or else the path itself.
fn table_at(path: &Path) -> PathBuf {
    let folders = if companions::is_companion(path) {
        vec![files::folder_of(&files::absolute(path)).to_path_buf()]
    } else {
        vec![path.to_owned(), path.join("gamedata")]
    };
    folders
        .iter()
        .find_map(|folder| companions::file_in(folder, "BaseU.csv"))
        .unwrap_or_else(|| path.to_owned())
}

/// Reads unit tables with the tables beside them, and then applies mods in order. A later table replaces an earlier one of its
/// game. A mod goes to the game that it names, or else to the last table's.
pub fn read_units(paths: &[PathBuf]) -> Outcome<Vec<Bestiary>> {
    let mut drafts: Vec<Draft> = Vec::new();
    let mut mod_files = Vec::new();
    for path in paths {
        let path = table_at(path);
        if path.is_dir() {
            return Err(Problem::new("has no BaseU.csv").in_file(&path));
        }
        let text = files::read_text(&path, LIMIT_MB)?;
        if mods::is_mod(&text) || files::extension(&path) == "dm" {
            mod_files.push((path, text));
            continue;
        }
        let mut draft = table::read(&text).map_err(|problem| problem.in_file(&path))?;
        if draft.game == Game::Dom6 {
            companions::read(&mut draft, files::folder_of(&files::absolute(&path)));
        }
        drafts.retain(|other| other.game != draft.game);
        drafts.push(draft);
    }
    for (path, text) in mod_files {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        mods::apply(draft_for(&mut drafts, &text), &text, &file_name)
            .map_err(|problem| problem.in_file(&path))?;
    }
    Ok(drafts.into_iter().map(Draft::finish).collect())
}

/// The units of the game that a mod is for.
fn draft_for<'a>(drafts: &'a mut Vec<Draft>, mod_text: &str) -> &'a mut Draft {
    let last_game = drafts.last().map(|draft| draft.game);
    let game = mods::game_of(mod_text).or(last_game).unwrap_or_default();
    let place = drafts
        .iter()
        .position(|draft| draft.game == game)
        .unwrap_or(drafts.len());
    if place == drafts.len() {
        drafts.push(Draft::new(game));
    }
    &mut drafts[place]
}
