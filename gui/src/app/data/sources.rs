//! The queue of files and texts that are waiting to be imported, in the background and in turn.

use crate::background;
use eframe::egui::Context;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use wargauge_workbench::base::Outcome;
use wargauge_workbench::dominions::data::read_units;
use wargauge_workbench::question::{Job, Work};
use wargauge_workbench::scenario::import::{self, Imported};
use wargauge_workbench::scenario::settings::Settings;
use wargauge_workbench::wh40k::data::{self, Library};

/// Where 40k data comes from.
#[derive(Clone, PartialEq)]
pub(crate) enum Source {
    Path(PathBuf),
    Pasted(String),
}

#[derive(Clone)]
pub(crate) enum Request {
    /// What the player has just opened or pasted.
    New(Source),
    /// The player's list once more, against catalogues that have been opened since.
    Rematch(Source),
    DownloadedCatalogues(PathBuf),
    RememberedCatalogues(Vec<PathBuf>),
    /// Dominions unit tables and mods, which are read together.
    NewUnits(Vec<PathBuf>),
    DownloadedUnits(Vec<PathBuf>),
    RememberedUnits(Vec<PathBuf>),
}

impl Request {
    fn read(&self, library: Option<&Library>, work: &Work) -> Outcome<Imported> {
        match self {
            Self::New(source) | Self::Rematch(source) => match source {
                Source::Path(path) => import::read(path, library, work),
                Source::Pasted(text) => data::read_pasted(text, library)
                    .map(Imported::Roster)
                    .map_err(|problem| problem.inside("The pasted text")),
            },
            Self::RememberedCatalogues(paths) => {
                data::read_libraries(paths, work).map(Imported::Library)
            }
            Self::DownloadedCatalogues(path) => {
                data::read_library(path, work).map(Imported::Library)
            }
            Self::NewUnits(paths) | Self::DownloadedUnits(paths) | Self::RememberedUnits(paths) => {
                read_units(paths).map(Imported::Units)
            }
        }
    }
}

/// A list waits its turn, so that it is matched against catalogues that were still loading.
#[derive(Default)]
pub(crate) struct Imports {
    waiting: VecDeque<Request>,
    running: Option<(Request, Job<Imported>)>,
}

impl Imports {
    /// Starts with the data of the last run.
    pub(crate) fn new(settings: &Settings) -> Self {
        let mut imports = Self::default();
        if !settings.data_paths().is_empty() {
            imports.push(Request::RememberedCatalogues(settings.data_paths()));
        }
        if !settings.unit_files.is_empty() {
            imports.push(Request::RememberedUnits(settings.unit_files.clone()));
        }
        imports
    }

    pub(crate) fn push(&mut self, request: Request) {
        self.waiting.push_back(request);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }

    pub(crate) fn progress(&self) -> Option<f32> {
        self.running.as_ref().map(|(_, job)| job.progress())
    }

    pub(crate) fn stop(&mut self) {
        self.running = None;
    }

    /// The request that has just ended, and what it gave.
    pub(crate) fn finished(&mut self) -> Option<(Request, Outcome<Imported>)> {
        let (_, job) = self.running.as_ref()?;
        let outcome = job.finished()?;
        let (request, _) = self.running.take()?;
        Some((request, outcome))
    }

    pub(crate) fn start_next(&mut self, library: Option<Arc<Library>>, ctx: &Context) {
        if self.running.is_none()
            && let Some(request) = self.waiting.pop_front()
        {
            let asked = request.clone();
            let job = background::start(ctx, move |work| asked.read(library.as_deref(), work));
            self.running = Some((request, job));
        }
    }
}
