//! Imports catalogues and army lists in the background, one after another.

use super::App;
use super::actions::Leaving;
use super::dialog::Dialog;
use eframe::egui::Context;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use wargauge_workbench::base::{Outcome, Update};
use wargauge_workbench::dominions::data::read_units;
use wargauge_workbench::question::Job;
use wargauge_workbench::report::format;
use wargauge_workbench::scenario::import::{self, Imported};
use wargauge_workbench::scenario::settings::Settings;
use wargauge_workbench::scenario::{Kind, Scenario};
use wargauge_workbench::wh40k::army::Side;
use wargauge_workbench::wh40k::data::{self, Library, Roster};
use wargauge_workbench::wh40k::units::Army;

#[derive(Clone, PartialEq)]
pub(super) enum Request {
    /// The catalogues of the last run.
    Remembered(PathBuf),
    Path(PathBuf),
    /// Dominions unit tables and mods, which are read together. They are remembered or new.
    Units {
        paths: Vec<PathBuf>,
        is_new: bool,
    },
    Pasted(String),
}

/// A list waits its turn, so that it is matched against catalogues that were still loading.
pub(super) struct Imports {
    waiting: VecDeque<Request>,
    running: Option<(Request, Job<Imported>)>,
    /// Where the player's list came from, and what it gave.
    last_list: Option<(Request, Army)>,
}

impl Imports {
    pub(super) fn new(settings: &Settings) -> Self {
        let units = (!settings.unit_files.is_empty()).then(|| Request::Units {
            paths: settings.unit_files.clone(),
            is_new: false,
        });
        Self {
            waiting: settings
                .catalogues
                .clone()
                .map(Request::Remembered)
                .into_iter()
                .chain(units)
                .collect(),
            running: None,
            last_list: None,
        }
    }

    pub(super) fn push(&mut self, request: Request) {
        self.waiting.push_back(request);
    }

    pub(super) fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    pub(super) fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(_, job)| job.progress())
    }

    pub(super) fn stop(&mut self) {
        self.running = None;
    }

    fn start_next(&mut self, library: Option<Arc<Library>>, ctx: &Context) {
        let Some(request) = self.waiting.pop_front() else {
            return;
        };
        let (ctx, asked) = (ctx.clone(), request.clone());
        let task = move |work: &_| match asked {
            Request::Remembered(path) => data::read_library(&path, work).map(Imported::Library),
            Request::Path(path) => import::read(&path, library.as_deref(), work),
            Request::Units { paths, .. } => read_units(&paths).map(Imported::Units),
            Request::Pasted(text) => data::read_pasted(&text, library.as_deref())
                .map(Imported::Roster)
                .map_err(|problem| problem.inside("The pasted text")),
        };
        self.running = Some((request, Job::start(task, move || ctx.request_repaint())));
    }
}

impl App {
    pub(super) fn follow_imports(&mut self, ctx: &Context) {
        if let Some(Update::Done(outcome)) = self
            .imports
            .running
            .as_ref()
            .and_then(|(_, job)| job.poll())
            && let Some((request, _)) = self.imports.running.take()
        {
            self.receive(request, outcome);
            ctx.request_repaint();
        }
        if self.imports.running.is_none() {
            self.imports.start_next(self.shared.library.clone(), ctx);
        }
    }

    fn receive(&mut self, request: Request, outcome: Outcome<Imported>) {
        match (outcome, request) {
            (Err(problem), Request::Remembered(_)) => {
                self.status = format!("The catalogues were not loaded. {problem}")
            }
            (Err(problem), Request::Units { is_new: false, .. }) => {
                self.status = format!("The Dominions units were not loaded. {problem}")
            }
            (Ok(Imported::Units(games)), request) => {
                if let Request::Units {
                    paths,
                    is_new: true,
                } = request
                {
                    self.status = format!(
                        "Read {}.",
                        format::plural(
                            games.iter().map(|game| game.units.len()).sum(),
                            "Dominions unit"
                        )
                    );
                    self.settings.unit_files = paths;
                    self.remember();
                    self.show(Kind::Dominions);
                }
                self.shared.bestiaries = games;
            }
            (Err(problem), _) => {
                self.dialog = Some(Dialog::Failed {
                    message: problem.to_string(),
                })
            }
            (Ok(Imported::Library(library)), Request::Path(path)) => {
                self.status = format!(
                    "Read {}.",
                    format::plural(
                        library
                            .opened()
                            .map(|catalogue| catalogue.units.len())
                            .sum(),
                        "datasheet"
                    )
                );
                self.settings.catalogues = Some(path.clone());
                self.remember();
                match &mut self.session_mut().document.scenario {
                    Scenario::Ledger(scenario) => {
                        (scenario.catalogues, scenario.list) = (Some(path.clone()), None)
                    }
                    Scenario::Attack(_) => {}
                    _ => self.show(Kind::Army),
                }
                self.shared.set_library(library, path);
                self.imports.waiting.extend(self.untouched_list().cloned());
            }
            (Ok(Imported::Library(library)), _) => self.shared.set_library(
                library,
                self.settings.catalogues.clone().unwrap_or_default(),
            ),
            (Ok(Imported::Roster(roster)), request) => {
                if let Request::Path(path) = &request {
                    self.note_recent(path);
                }
                self.show(Kind::Army);
                if self.session().has_edited_list(self.shared.side)
                    && self.untouched_list() != Some(&request)
                {
                    self.ask_before(Leaving::Import(Box::new((request, roster))));
                } else {
                    self.take_roster(request, roster);
                }
            }
        }
    }

    /// The source of the player's list, if that has not been edited since, and so can be matched anew.
    fn untouched_list(&self) -> Option<&Request> {
        let (request, army) = self.imports.last_list.as_ref()?;
        (self.shared.side == Side::Own && army == self.shared.own_list()).then_some(request)
    }

    pub(super) fn take_roster(&mut self, request: Request, roster: Roster) {
        let units = format::plural(roster.army.units.len(), "unit");
        self.status = match roster.army.without_stats().count() {
            0 => format!("Imported {units} with {}th-edition stats.", roster.edition),
            bare => format!(
                "Imported {units}, but no stats for {bare}. Open their catalogues to get them."
            ),
        };
        if self.shared.side == Side::Own {
            // It is another army now, which Save must not write over the old one's file.
            self.session_mut().origin = None;
        }
        if let Scenario::Army(scenario) = &mut self.sessions[self.shown].document.scenario {
            scenario.take(roster, self.shared.side);
            if self.shared.side == Side::Own {
                self.imports.last_list = Some((request, scenario.army.clone()));
            }
        }
        self.shared.selected = 0;
    }
}
