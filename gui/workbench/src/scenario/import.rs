//! Tells scenarios from each game's own data, and hands that data to its game.

use super::{one_line, portable};
use crate::base::{Outcome, Problem, names};
use crate::dominions::data::{self as dominions, Bestiary};
use crate::files;
use crate::question::Work;
use crate::report::Report;
use crate::wh40k::data::{self as wh40k, Contents, Library, Roster};
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

/// What a file or folder turned out to hold.
pub enum Imported {
    /// 40k catalogues.
    Library(Library),
    /// A 40k army list.
    Roster(Roster),
    /// Dominions units, by game.
    Units(Vec<Bestiary>),
}

impl Imported {
    /// The units that were read and that a search by name or id finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        match self {
            Self::Library(library) => library.report(wanted),
            Self::Roster(roster) => roster.report(wanted),
            Self::Units(games) => games
                .last()
                .map(|bestiary| bestiary.report(wanted))
                .unwrap_or_default(),
        }
    }
}

/// Reads any game's data. A list's units are looked up in `library`, or else among the starter armies.
pub fn read(path: &Path, library: Option<&Library>, work: &Work) -> Outcome<Imported> {
    if dominions::holds_units(path) {
        return dominions::read_units(&[path.to_owned()]).map(Imported::Units);
    }
    Ok(match wh40k::read(path, library, work)? {
        Contents::Library(library) => Imported::Library(library),
        Contents::Roster(roster) => Imported::Roster(roster),
    })
}

/// Reads a list with the catalogues that it needs, or a mod with the table that it changes.
/// A list for which none are named is read with those that have been downloaded.
pub fn read_with(path: &Path, catalogues: &[PathBuf], work: &Work) -> Outcome<Imported> {
    let located = |path: &PathBuf| portable::download_named(path).unwrap_or_else(|| path.clone());
    let mut catalogues: Vec<PathBuf> = catalogues.iter().map(located).collect();
    if catalogues.is_empty() {
        let alone = read(path, None, work)?;
        catalogues = portable::downloaded_catalogues();
        if catalogues.is_empty() || !matches!(alone, Imported::Roster(_)) {
            return Ok(alone);
        }
    }
    read_beside(path, &catalogues, work).map_err(portable::explain_missing_download)
}

fn read_beside(path: &Path, catalogues: &[PathBuf], work: &Work) -> Outcome<Imported> {
    if dominions::holds_units(path) {
        let all = [catalogues, &[path.to_owned()]].concat();
        return dominions::read_units(&all).map(Imported::Units);
    }
    if let Some(units) = catalogues.iter().find(|path| dominions::holds_units(path)) {
        return Err(Problem::new("holds Dominions units, not a catalogue").in_file(units));
    }
    let library = wh40k::read_libraries(catalogues, work)?;
    match read(path, Some(&library), work)? {
        // The one source is set beside the other.
        Imported::Library(own) if own.has_datacards() != library.has_datacards() => {
            drop((own, library));
            let all = [&[path.to_owned()], catalogues].concat();
            wh40k::read_libraries(&all, work).map(Imported::Library)
        }
        other => Ok(other),
    }
}

/// Whether a pasted text is a scenario, and not an army list.
pub fn is_scenario(text: &str) -> bool {
    let mut first_keys = text
        .lines()
        .take(50)
        .filter_map(|line| line.split_once('='));
    if one_line::is_in(text) || first_keys.any(|(key, _)| names::same(key, "kind")) {
        return true;
    }
    // An army list can pass for YAML, but has no such key.
    let has_kind = |table: &Map<String, Value>| table.keys().any(|key| names::same(key, "kind"));
    text.len() < 1 << 20
        && files::parse(text).is_ok_and(|tree| tree.as_object().is_some_and(has_kind))
}

/// Whether a path is for [`read`], and not a scenario. Only the start of a file is looked at.
pub fn is_importable(path: &Path) -> bool {
    const DATA_STARTS: [&str; 5] = [
        "{\"catalogue\"",
        "{\"gamesystem\"",
        "{\"roster\"",
        "{\"rulebook\"",
        "pk\u{3}",
    ];
    const SCENARIO_KEYS: [&str; 3] = ["kind=", "\"kind\":", "battle_configuration"];
    const DATACARDS_KEYS: [&str; 2] = ["\"compatibledataversion\":", "\"datasheets\":"];
    let Some(start) = files::start_of(path) else {
        return path.is_dir();
    };
    let is_data = DATA_STARTS.iter().any(|sign| start.starts_with(sign))
        || start.contains("\"roster§")
        || DATACARDS_KEYS.iter().any(|key| start.contains(key));
    let is_scenario = start.starts_with('{')
        || start.contains(one_line::START)
        || SCENARIO_KEYS.iter().any(|key| start.contains(key))
        || ["toml", "yaml", "yml"].contains(&files::extension(path).as_str());
    is_data || !is_scenario
}
