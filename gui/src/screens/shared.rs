//! What the screens share, and what they keep that is no part of a document.

use super::dominions::battle::state::BattleState;
use super::wh40k::comparison::Comparison;
use super::wh40k::rule_sheet::RuleSheet;
use crate::command::Command;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use wargauge_kernel::morale::Game;
use wargauge_workbench::base::names;
use wargauge_workbench::dominions::SpellCard;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::dominions::data::{Arsenal, Bestiary};
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::downloads::DataSet;
use wargauge_workbench::scenario::{Caches, Scenario};
use wargauge_workbench::wh40k::army::Side;
use wargauge_workbench::wh40k::data::{Library, Loadout};
use wargauge_workbench::wh40k::units::{
    Army, Catalogue, Corrections, Entry, UnitCard, starter_armies,
};

#[derive(Default)]
pub(crate) struct Shared {
    /// What the screens ask of the app.
    pub(crate) commands: Vec<Command>,
    /// What the kinds of scenario keep between runs.
    pub(crate) caches: Arc<Caches>,
    /// The newest report on the screen in view, whose faults the form shows. It may be of an earlier edit.
    pub(crate) last_report: Option<Arc<Report>>,
    pub(crate) library: Option<Arc<Library>>,
    pub(crate) library_paths: Vec<PathBuf>,
    pub(super) bestiaries: Arc<Vec<Bestiary>>,
    /// The Dominions tables and mods that they were read from.
    pub(super) table_paths: Vec<PathBuf>,
    /// Each download and its date, by its folder.
    pub(crate) downloads: HashMap<PathBuf, (DataSet, String)>,
    /// The download that is under way, and the share of it done.
    pub(crate) downloading: Option<(DataSet, f32)>,
    pub(crate) can_drop_files: bool,
    pub(crate) corrections: Corrections,
    pub(super) rule_sheet: RuleSheet,
    pub(super) comparison: Comparison,
    pub(super) spells_tab: super::dominions::tab::Tab,
    pub(crate) battle: BattleState,
    /// The player's army, as the Armies screen has it.
    own_list: Army,
    /// The enemy, as the Armies screen has it.
    pub(super) enemy_list: Army,
    /// The edition that the Armies screen plays by.
    pub(super) edition: Option<u8>,
    /// The army that the Armies screen is editing.
    pub(crate) side: Side,
    /// The index of the unit whose datasheet is in view.
    pub(crate) selected: usize,
    pub(super) search: String,
    pub(super) role: &'static str,
    pub(super) shows_legends: bool,
    /// The options of the selected unit, and the entry that they were worked out for.
    pub(super) options: Option<(Entry, Option<Loadout>)>,
}

impl Shared {
    pub(crate) fn set_library(&mut self, library: Library, paths: Vec<PathBuf>) {
        let library = Arc::new(library);
        self.caches.ledger.library.keep(&paths, &library);
        self.caches.turn.keep(&paths, &library);
        self.options = None;
        self.library_paths = paths;
        // Freeing a whole library takes longer than a frame.
        let old = self.library.replace(library);
        std::thread::spawn(move || drop(old));
    }

    pub(crate) fn set_bestiaries(&mut self, bestiaries: Vec<Bestiary>, paths: Vec<PathBuf>) {
        self.bestiaries = Arc::new(bestiaries);
        self.caches.dominions.keep(&paths, &self.bestiaries);
        self.table_paths = paths;
    }

    pub(super) fn bestiary(&self, game: Game) -> Option<&Bestiary> {
        self.bestiaries
            .iter()
            .find(|bestiary| bestiary.game == game)
    }

    /// The units and items of the tables in use, or else the built-in ones.
    pub(super) fn arsenal(&self, game: Game) -> Arsenal<'_> {
        Arsenal::new(game, &self.bestiaries)
    }

    /// The tables that a scenario is solved with, unless it names its own and those are yet to be read.
    pub(super) fn tables_of(&self, scenario: &DominionsScenario) -> Option<Arc<Vec<Bestiary>>> {
        if scenario.tables.is_empty() || scenario.tables == self.table_paths {
            return Some(Arc::clone(&self.bestiaries));
        }
        self.caches.dominions.kept(&scenario.tables)
    }

    /// A scenario with all that the tables say of the units that it knows only by their ids.
    pub(super) fn filled_in(&self, scenario: &DominionsScenario) -> DominionsScenario {
        let mut filled = scenario.clone();
        if let Some(tables) = self.tables_of(scenario) {
            filled.fill_in(Arsenal::new(scenario.rules, &tables));
        }
        filled
    }

    /// The spells of the tables, unless those have none that can be simulated.
    pub(super) fn spells(&self, game: Game) -> Option<&[SpellCard]> {
        let spells = &self.bestiary(game)?.spells;
        spells.iter().any(SpellCard::is_simulated).then_some(spells)
    }

    /// Whether a list is being compared with the data in use.
    pub(crate) fn is_comparing(&self) -> bool {
        self.comparison.is_running()
    }

    /// Gives the tables in use to a scenario that needs some, and names none of its own.
    pub(super) fn lend_tables(&self, scenario: &mut DominionsScenario) {
        if scenario.tables.is_empty() && scenario.needs_tables() {
            scenario.tables.clone_from(&self.table_paths);
        }
    }

    /// Takes note of the lists on the Armies screen, for the other screens to pick from.
    /// If the player's has changed, gives it as it was.
    pub(crate) fn follow(&mut self, scenario: &Scenario) -> Option<Army> {
        let Scenario::Army(scenario) = scenario else {
            return None;
        };
        if self.enemy_list != scenario.enemy {
            self.enemy_list = scenario.enemy.clone();
        }
        if self.edition == Some(scenario.edition) && self.own_list == scenario.army {
            return None;
        }
        self.edition = Some(scenario.edition);
        // A list that was typed in names no edition of its own.
        let list = Army {
            edition: scenario.army.edition.or(self.edition),
            ..scenario.army.clone()
        };
        (self.own_list != list).then(|| std::mem::replace(&mut self.own_list, list))
    }

    pub(crate) fn own_list(&self) -> &Army {
        &self.own_list
    }

    /// The imported catalogues, or else the starter armies.
    pub(super) fn catalogues(&self) -> &[Catalogue] {
        match &self.library {
            Some(library) => library.catalogues(),
            None => starter_armies(),
        }
    }

    /// The index among the catalogues of the faction that an army is built from.
    pub(super) fn faction_of(&self, army: &Army) -> Option<usize> {
        match &self.library {
            Some(library) => library.find_army(&army.faction, army.edition),
            None => starter_armies()
                .iter()
                .position(|catalogue| catalogue.is_called(&army.faction)),
        }
    }

    /// A unit rebuilt from its catalogue and priced for an army, if that catalogue is at hand.
    pub(super) fn loadout(&self, army: &Army, entry: &Entry, size: Option<u32>) -> Option<Loadout> {
        self.library.as_ref()?.rebuild(army, entry, size)
    }

    /// Whether a datasheet passes the search and its filters.
    pub(super) fn finds(&self, unit: &UnitCard) -> bool {
        let wanted = names::fold(&self.search);
        let is_named = wanted.is_empty()
            || names::fold(&unit.led_title("")).contains(&wanted)
            || unit.is(&self.search);
        is_named
            && !unit.models.is_empty()
            && (self.shows_legends || !unit.is_legends())
            && (self.role.is_empty() || unit.is(self.role))
    }
}
