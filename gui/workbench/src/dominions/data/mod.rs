//! Dominions units, weapons, items, spells and nations, from the community's tables and from mods.

mod armour;
mod arsenal;
mod assembly;
mod bestiary;
mod buff_bits;
mod built_in;
mod columns;
mod companions;
mod draft;
mod effect_number;
mod enchantment;
mod gear;
mod gold;
mod item_row;
mod location;
mod magic;
mod mask;
mod mods;
mod monster;
mod nation;
mod register;
mod row;
mod spell_row;
mod stat;
mod summoned;
mod table;
mod weapon_row;

pub use arsenal::Arsenal;
pub use bestiary::{Bestiary, search};
pub use built_in::{ReadyArmy, ReadyCommander, built_in_bestiary, ready_armies};
pub use nation::Nation;

use crate::base::limits::{Total, counted};
use crate::base::{Outcome, Problem};
use crate::files::{self, Bundle};
use draft::Draft;
use location::{TableFolder, UNIT_TABLE};
use std::path::{Path, PathBuf};
use wargauge_kernel::morale::Game;

/// The limits on all the tables and mods that are opened together.
const TOTAL_LIMIT_MB: usize = 128;
const MOST_COMMANDS: usize = 3_000_000;
const MOST_PATHS: usize = 200;

/// Whether a file has the name of one of the inspector's tables that are read.
pub fn is_read_table(name: &Path) -> bool {
    name == Path::new(UNIT_TABLE) || companions::is_companion(name)
}

/// Whether a path is for [`read_units`]. Only the start of a file is looked at, or the names in a folder or a zip.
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
    if let Ok(Some(bundle)) = Bundle::open(path) {
        return location::tables_in(&bundle).is_some();
    }
    if !path.is_file() {
        return false;
    }
    if EXTENSIONS.contains(&files::extension(path).as_str()) {
        return true;
    }
    let start = files::start_of(path)
        .unwrap_or_default()
        .replace([',', ';', '"'], "");
    SIGNS.iter().any(|sign| start.contains(sign))
}

/// A unit table or a mod, and the folder that it is in.
struct Opened<'a> {
    path: PathBuf,
    text: String,
    folder: TableFolder<'a>,
}

/// Opens the unit table in a folder or a zip, or beside one of the other tables, or else the file itself.
fn open<'a>(path: &Path, total: &'a Total) -> Outcome<Opened<'a>> {
    let no_table = || Problem::new(format!("has no {UNIT_TABLE}"));
    let Some(bundle) = Bundle::open(path)? else {
        let folder = TableFolder::around(path, total);
        let path = match folder.file(UNIT_TABLE) {
            Some(table) if companions::is_companion(path) => path.with_file_name(table),
            Some(_) | None => path.to_owned(),
        };
        let text = files::decode(files::read_counted(&path, total)?)?;
        return Ok(Opened { path, text, folder });
    };
    let folder = TableFolder::within(bundle, total).ok_or_else(no_table)?;
    let table = folder.file(UNIT_TABLE).ok_or_else(no_table)?;
    Ok(Opened {
        path: path.join(table),
        text: folder.read(table)?,
        folder,
    })
}

/// Reads unit tables with the tables beside them, and then applies mods in order. A later table replaces an earlier one of its
/// game. A mod goes to the game that it names, or else to the last table's.
pub fn read_units(paths: &[PathBuf]) -> Outcome<Vec<Bestiary>> {
    counted("tables", paths, 0..=MOST_PATHS)?;
    let bytes = Total::megabytes(TOTAL_LIMIT_MB, "tables and mods");
    let commands = Total::of(MOST_COMMANDS, "commands of mods");
    let mut drafts: Vec<Draft> = Vec::new();
    let mut mod_files = Vec::new();
    // All are read before any is parsed, so that a refusal is quick.
    let opened = paths
        .iter()
        .map(|path| open(path, &bytes).map_err(|problem| problem.in_file(path)));
    for Opened { path, text, folder } in opened.collect::<Outcome<Vec<_>>>()? {
        if files::extension(&path) == "dm" || mods::is_mod(&text) {
            commands
                .add(text.matches('#').count())
                .and_then(|()| mods::check_names(&text))
                .map_err(|problem| problem.in_file(&path))?;
            mod_files.push((path, text));
            continue;
        }
        let mut draft = table::read(&text).map_err(|problem| problem.in_file(&path))?;
        if draft.game == Game::Dom6 {
            companions::read(&mut draft, &folder);
            bytes.check().map_err(|problem| problem.in_file(&path))?;
        }
        drafts.retain(|other| other.game != draft.game);
        drafts.push(draft);
    }
    for (path, text) in mod_files {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        mods::apply(draft_for(&mut drafts, &text), &text, &file_name)
            .map_err(|problem| problem.in_file(&path))?;
    }
    let mut games = drafts
        .into_iter()
        .map(Draft::finish)
        .collect::<Outcome<Vec<_>>>()?;
    for game in &mut games {
        mods::tell_apart(&mut game.spells, game.game);
    }
    Ok(games)
}

/// The units of the game that a mod is for.
fn draft_for<'a>(drafts: &'a mut Vec<Draft>, mod_text: &str) -> &'a mut Draft {
    let last_game = drafts.last().map(|draft| draft.game);
    let game = mods::game_of(mod_text).or(last_game).unwrap_or_default();
    let index = drafts
        .iter()
        .position(|draft| draft.game == game)
        .unwrap_or(drafts.len());
    if index == drafts.len() {
        drafts.push(Draft::new(game));
    }
    &mut drafts[index]
}
