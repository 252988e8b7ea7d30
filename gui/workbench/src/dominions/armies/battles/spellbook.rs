//! The spells that a scenario knows: its own, its tables' and the built-in ones.

use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem, names};
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::dominions::data::{Arsenal, Bestiary, read_units};
use crate::dominions::spell_card::{SpellCard, built_in_spells};
use crate::files::Stamp;
use itertools::Itertools;
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

const MOST_OWN_SPELLS: usize = 500;
const MOST_TABLES: usize = 50;
const MOST_WARNINGS: usize = 3;

type Games = Arc<Vec<Bestiary>>;

/// The tables that were read last, so that an edit does not read them again.
#[derive(Default)]
pub struct KeptTables(Mutex<Option<(Vec<Stamp>, Games)>>);

impl KeptTables {
    /// Keeps what has been read from these paths elsewhere.
    pub fn keep(&self, paths: &[PathBuf], games: &Games) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            Some((stamps(paths), games.clone()));
    }

    /// What these paths hold, if they are the last that were read and have not changed since.
    pub fn kept(&self, paths: &[PathBuf]) -> Option<Games> {
        let kept = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let (_, games) = kept.filter(|(kept, _)| *kept == stamps(paths))?;
        Some(games)
    }

    fn read(&self, paths: &[PathBuf]) -> Outcome<Games> {
        if let Some(games) = self.kept(paths) {
            return Ok(games);
        }
        let games = Arc::new(read_units(paths)?);
        self.keep(paths, &games);
        Ok(games)
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    paths.iter().map(|path| Stamp::of(path)).collect()
}

/// What a spell shares with one that it replaces.
fn identity(spell: &SpellCard) -> (String, Vec<String>) {
    (names::fold(&spell.name), spell.nations.clone())
}

#[derive(Default)]
pub(crate) struct Spellbook {
    /// Namesakes stay if they are for different nations, or if both are the tables'.
    pub(crate) spells: Vec<SpellCard>,
    /// Whether tables have added to them.
    pub(crate) has_tables: bool,
    /// The names of the nations, if the tables have all of them.
    nations: Vec<String>,
    /// The tables and mods that were read, for their units and items.
    pub(super) games: Games,
    /// The names of those that were not found.
    pub(super) missing_tables: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

impl Spellbook {
    /// The tables are read only if they are needed. Those that are missing are named, and the rest are used.
    pub(crate) fn open(scenario: &DominionsScenario, kept: &KeptTables) -> Outcome<Self> {
        let needs_spells = scenario.needs_spells();
        counted("spells", &scenario.spells, 0..=MOST_OWN_SPELLS)?;
        counted("tables", &scenario.tables, 0..=MOST_TABLES)?;
        each("spells", &scenario.spells, SpellCard::check)?;
        let mut book = Self::default();
        let needs_tables = scenario.needs_tables();
        let tables = scenario.tables.iter().filter(|_| needs_tables).cloned();
        let (found, missing): (Vec<PathBuf>, Vec<PathBuf>) = tables.partition(|path| path.exists());
        book.missing_tables = missing.iter().map(|path| names::of_file(path)).collect();
        let lost = if scenario.has_casters() {
            "spells"
        } else {
            "units and items"
        };
        for name in &book.missing_tables {
            book.warnings
                .push(format!("{name} is missing, so its {lost} are left out."));
        }
        if !found.is_empty() {
            book.games = kept.read(&found)?;
        }
        let mut built_in = built_in_spells().iter().collect();
        let games = book.games.clone();
        let arsenal = Arsenal::new(scenario.rules, &games);
        let own = each("spells", &scenario.spells, |spell| {
            spell.filled_by(&|id| arsenal.unit(id))
        })?;
        book.spells = own.into_iter().unique_by(identity).collect();
        let of_game = games.iter().filter(|game| game.game == scenario.rules);
        for game in of_game.filter(|_| needs_spells) {
            book.add(game);
            built_in = game.built_in_spells.clone();
        }
        book.add_spells(built_in);
        Ok(book)
    }

    fn add(&mut self, game: &Bestiary) {
        self.has_tables = game.spells.iter().any(SpellCard::is_simulated);
        // Without their effects, the tables' spells must not hide the built-in ones.
        if self.has_tables {
            self.add_spells(&game.spells);
        }
        if game.has_all_nations {
            self.nations
                .extend(game.nations.iter().map(|nation| nation.name.clone()));
        }
        let about_spells = game
            .warnings
            .iter()
            .filter(|warning| warning.contains("spell"))
            .chain(&game.spell_warnings)
            .unique();
        let mut about_spells = about_spells.cloned();
        self.warnings
            .extend(about_spells.by_ref().take(MOST_WARNINGS));
        if let more @ 1.. = about_spells.count() {
            self.warnings.push(format!(
                "Importing the tables and mods gives {more} more about spells."
            ));
        }
    }

    /// Adds those that no spell in the book replaces.
    fn add_spells<'a>(&mut self, spells: impl IntoIterator<Item = &'a SpellCard>) {
        let known: HashSet<_> = self.spells.iter().map(identity).collect();
        let is_new = |spell: &&SpellCard| !known.contains(&identity(spell));
        self.spells
            .extend(spells.into_iter().filter(is_new).cloned());
    }

    /// The spell of this name. Of several namesakes, it is the one that passes the test.
    pub(crate) fn find(
        &self,
        name: &str,
        is_fit: impl Fn(&SpellCard) -> bool,
    ) -> Outcome<&SpellCard> {
        let first =
            names::find("spell", name, &self.spells, |spell| &spell.name).map_err(Problem::new)?;
        let mut namesakes = self.spells.iter().filter(|spell| spell.name == first.name);
        Ok(namesakes.find(|spell| is_fit(spell)).unwrap_or(first))
    }

    /// One spell of each name, among those that pass a test.
    pub(crate) fn those(&self, is_wanted: impl Fn(&SpellCard) -> bool) -> Vec<&SpellCard> {
        self.spells
            .iter()
            .filter(|spell| is_wanted(spell))
            .unique_by(|spell| names::fold(&spell.name))
            .collect()
    }

    /// Refuses a nation that the tables do not have, since its spells would be left out in silence.
    pub(crate) fn check_nation(&self, nation: &str) -> Outcome<()> {
        let mut of_spells = self.spells.iter().flat_map(|spell| &spell.nations);
        if nation.is_empty()
            || self.nations.is_empty()
            || of_spells.any(|own| names::same(own, nation))
        {
            return Ok(());
        }
        names::position("nation", nation, &self.nations, String::as_str)
            .map(|_| ())
            .map_err(|cause| Problem::at("nation", cause))
    }
}
