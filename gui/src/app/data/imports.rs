//! Takes in the catalogues, lists and units that have been imported.

use super::sources::{Request, Source};
use crate::app::App;
use crate::app::documents::leaving::Leaving;
use eframe::egui::Context;
use std::path::PathBuf;
use wargauge_workbench::base::Problem;
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::import::Imported;
use wargauge_workbench::scenario::{Kind, Scenario};
use wargauge_workbench::wh40k::army::Side;
use wargauge_workbench::wh40k::data::{Library, Roster};
use wargauge_workbench::wh40k::units::Army;

/// Where the player's list came from, and what it gave.
pub(crate) struct LastList {
    source: Source,
    army: Army,
}

impl App {
    pub(crate) fn follow_imports(&mut self, ctx: &Context) {
        if let Some((request, outcome)) = self.imports.finished() {
            match outcome {
                Ok(Imported::Library(library)) => self.receive_library(request, library),
                Ok(Imported::Roster(roster)) => self.receive_roster(request, roster),
                Ok(Imported::Units(games)) => self.receive_units(request, games),
                Err(problem) => self.report_failure(&request, &problem),
            }
            ctx.request_repaint();
        }
        self.imports.start_next(self.shared.library.clone(), ctx);
    }

    /// Only what the player has just asked for is worth a dialog.
    fn report_failure(&mut self, request: &Request, problem: &Problem) {
        let what = match request {
            Request::New(_)
            | Request::NewUnits(_)
            | Request::DownloadedCatalogues(_)
            | Request::DownloadedUnits(_) => return self.fail(problem),
            Request::Rematch(_) => "Your list was not matched again",
            Request::RememberedCatalogues(_) => "The catalogues were not loaded",
            Request::RememberedUnits(_) => "The Dominions units were not loaded",
        };
        self.status = format!("{what}. {problem}");
    }

    fn receive_library(&mut self, request: Request, library: Library) {
        if let Request::New(Source::Path(path)) = request {
            let count = library.opened().map(|army| army.units.len()).sum();
            self.status = format!("Read {}.", format::plural(count, "datasheet"));
            self.use_new_catalogues(path, &library);
            if !matches!(self.session().kind(), Kind::Attack | Kind::Ledger) {
                self.show(Kind::Army);
            }
        } else if let Request::DownloadedCatalogues(path) = request {
            // A download can end at any moment, so it must not switch screens.
            self.use_new_catalogues(path, &library);
        }
        self.shared.set_library(library, self.settings.data_paths());
    }

    /// BSData and Game Datacards are kept beside each other, and each replaces only data of its own sort.
    fn use_new_catalogues(&mut self, path: PathBuf, library: &Library) {
        if !library.has_bsdata() {
            self.settings.datacards = Some(path);
        } else {
            self.settings.catalogues = Some(path);
            self.settings.datacards.take_if(|_| library.has_datacards());
        }
        self.remember();
        let paths = self.settings.data_paths();
        if paths.len() > 1 {
            self.imports
                .push(Request::RememberedCatalogues(paths.clone()));
        }
        if let Scenario::Ledger(scenario) = &mut self.session_mut().document.scenario
            && scenario.catalogues != paths
        {
            scenario.catalogues = paths;
            scenario.detachment.clear();
        }
        // A list that has been saved is updated only on request.
        let is_saved = self.session_of(Kind::Army).origin().is_some();
        if let Some(source) = self.untouched_list().filter(|_| !is_saved).cloned() {
            self.imports.push(Request::Rematch(source));
        }
    }

    fn receive_roster(&mut self, request: Request, mut roster: Roster) {
        if let Request::New(source) = request {
            if let Source::Path(path) = &source {
                self.note_recent(path);
            }
            self.show(Kind::Army);
            let is_same_list = self.shared.side == Side::Own
                && self.untouched_list() == Some(&source)
                && self.keeps_battle_size(&roster);
            if self.session().has_edited_list(self.shared.side) && !is_same_list {
                self.ask_before(Leaving::Import(source, Box::new(roster)));
            } else {
                self.take_roster(source, roster);
            }
        } else if let Request::Rematch(source) = request
            && self.untouched_list() == Some(&source)
        {
            // It is still the same army, so it keeps its battle size.
            roster.limit = None;
            self.session_of_mut(Kind::Army).end_step();
            self.put_roster(source, roster, Side::Own);
        }
    }

    fn keeps_battle_size(&self, roster: &Roster) -> bool {
        let Scenario::Army(scenario) = &self.document().scenario else {
            return true;
        };
        roster
            .limit
            .is_none_or(|limit| limit == scenario.battle_size)
    }

    /// The source of the player's list, if that has not been edited since, and so can be matched anew.
    fn untouched_list(&self) -> Option<&Source> {
        let last = self.last_list.as_ref()?;
        let Scenario::Army(scenario) = &self.session_of(Kind::Army).document.scenario else {
            return None;
        };
        (scenario.army == last.army).then_some(&last.source)
    }

    /// Puts a new list on the side that is being edited.
    pub(crate) fn take_roster(&mut self, source: Source, roster: Roster) {
        let side = self.shared.side;
        let session = self.session_of_mut(Kind::Army);
        match side {
            Side::Own => session.leave_file(),
            Side::Enemy => session.end_step(),
        }
        self.put_roster(source, roster, side);
        self.shared.selected = 0;
    }

    fn put_roster(&mut self, source: Source, mut roster: Roster, side: Side) {
        roster
            .army
            .for_each_rule(&mut |rule| self.shared.corrections.apply(rule));
        let units = format::plural(roster.army.units.len(), "unit");
        self.status = match roster.army.without_stats().count() {
            0 => format!("Imported {units} with {}th-edition stats.", roster.edition),
            bare => format!(
                "Imported {units}, but no stats for {bare}. Download the game data to get them."
            ),
        };
        let Scenario::Army(scenario) = &mut self.session_of_mut(Kind::Army).document.scenario
        else {
            return;
        };
        scenario.take(roster, side);
        if side == Side::Own {
            let army = scenario.army.clone();
            self.last_list = Some(LastList { source, army });
        }
    }
}
