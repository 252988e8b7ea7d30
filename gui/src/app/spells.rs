//! What the window does for the Spells screen: growing its form, starting a battle, and taking in the game's tables.

use super::App;
use super::data::sources::Request;
use std::path::PathBuf;
use wargauge_kernel::morale::Game;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::dominions::data::Bestiary;
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Kind, Scenario, examples};

impl App {
    /// Turns the simple form into the one for whole armies, as a step that can be undone.
    pub(super) fn grow_spells(&mut self) {
        let session = self.session_of_mut(Kind::Morale);
        let Scenario::Dominions(scenario) = &session.document.scenario else {
            return;
        };
        if scenario.simple.is_none() {
            return;
        }
        let mut grown = Document::new(Scenario::Dominions(Box::new(scenario.grown())));
        if session.origin().is_some() {
            grown.title.clone_from(&session.document.title);
        }
        session.end_step();
        session.document = grown;
    }

    /// Has the armies fight. Where the player has made none, the example of a battle takes the screen.
    pub(super) fn start_fight(&mut self) {
        self.show(Kind::Dominions);
        let session = self.session();
        let Scenario::Dominions(scenario) = &session.document.scenario else {
            return;
        };
        let is_own_work = session.is_unsaved() || session.origin().is_some();
        if scenario.simple.is_none() && (is_own_work || scenario.caster.is_some()) {
            return self.edit_spells(DominionsScenario::start_fight);
        }
        if self.dominions_game() == Game::Dom5 {
            self.status =
                "Dominions 5 has no weapon tables, so this battle is in Dominions 6.".to_owned();
        }
        self.before_battle = Some(self.document().clone());
        self.go_on_to(first_battle().clone());
    }

    /// Has the enemy stand again. An example that is untouched gives way to what it replaced.
    pub(super) fn stop_fight(&mut self) {
        let is_untouched = self.document().scenario == first_battle().scenario;
        match self.before_battle.take().filter(|_| is_untouched) {
            Some(earlier) => self.go_on_to(earlier),
            None => self.edit_spells(|scenario| scenario.fight = false),
        }
    }

    /// Changes the scenario, as one step of undo.
    fn edit_spells(&mut self, change: impl FnOnce(&mut DominionsScenario)) {
        let session = self.session_of_mut(Kind::Dominions);
        session.end_step();
        if let Scenario::Dominions(scenario) = &mut session.document.scenario {
            change(scenario);
        }
        session.document.keep_view_valid();
    }

    /// Puts a document on the screen. Edits that have no file are left to undo, without a question.
    fn go_on_to(&mut self, document: Document) {
        let session = self.session_mut();
        if session.is_unsaved() && session.origin().is_none() {
            session.end_step();
            session.document = document;
        } else {
            self.load(document);
        }
    }

    pub(super) fn dominions_game(&self) -> Game {
        match &self.session_of(Kind::Dominions).document.scenario {
            Scenario::Dominions(scenario) => scenario.rules,
            _ => Game::default(),
        }
    }

    pub(super) fn receive_units(&mut self, request: Request, games: Vec<Bestiary>) {
        match request {
            Request::NewUnits(paths) => {
                let count = games.iter().map(|game| game.units.len()).sum();
                self.status = format!("Read {}.", format::plural(count, "Dominions unit"));
                self.use_tables(paths);
                self.show_an_army();
            }
            Request::DownloadedUnits(paths) => {
                self.use_tables(paths);
                if self.session().kind() == Kind::Morale {
                    self.show_an_army();
                }
            }
            _ => {}
        }
        self.shared
            .set_bestiaries(games, self.settings.unit_files.clone());
    }

    pub(super) fn forget_units(&mut self) {
        self.use_tables(Vec::new());
        self.shared.set_bestiaries(Vec::new(), Vec::new());
    }

    /// A scenario that had the tables in use goes on to the new ones.
    fn use_tables(&mut self, paths: Vec<PathBuf>) {
        let before = std::mem::replace(&mut self.settings.unit_files, paths.clone());
        self.remember();
        if let Scenario::Dominions(scenario) =
            &mut self.session_of_mut(Kind::Dominions).document.scenario
            && !before.is_empty()
            && scenario.tables == before
        {
            scenario.tables = paths;
        }
    }

    /// The simple form has no use for tables, so it gives way unless it holds the player's own work.
    fn show_an_army(&mut self) {
        self.show(Kind::Dominions);
        let session = self.session_mut();
        let is_untouched =
            session.kind() == Kind::Morale && !session.is_unsaved() && session.origin().is_none();
        if is_untouched && let Some(example) = examples::of_kind(Kind::Dominions).next() {
            session.replace(example.document.clone(), None);
        }
    }
}

fn first_battle() -> &'static Document {
    let example = examples::named("two-armies-fight").expect("a test starts a battle");
    &example.document
}
