//! Keeps a screen's results in step with its form, without ever blocking a frame.

use crate::background;
use eframe::egui::Context;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wargauge_workbench::base::{Problem, Update};
use wargauge_workbench::files::Stamp;
use wargauge_workbench::question::Job;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Caches, Scenario, View};

/// How long stale work may run on to give its first rough answer. Were it always stopped at once,
/// a slider that moves in every frame would never move the plot.
const GRACE: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(crate) struct Forecast {
    /// The newest report, which stays in view until the next one comes.
    pub(crate) report: Option<Arc<Report>>,
    pub(crate) problem: Option<Problem>,
    asked: Option<Asked>,
    running: Option<Running>,
    /// Finished views of the scenario in `asked`.
    finished: HashMap<View, Arc<Report>>,
}

struct Asked {
    scenario: Scenario,
    /// The files that the scenario names, as they were then.
    files: Vec<Stamp>,
    view: View,
}

impl Asked {
    fn has_input_of(&self, document: &Document) -> bool {
        self.scenario == document.scenario && !self.files.iter().any(Stamp::is_outdated)
    }
}

struct Running {
    job: Job,
    since: Instant,
    has_drafted: bool,
}

impl Forecast {
    pub(crate) fn follow(&mut self, document: &Document, caches: &Arc<Caches>, ctx: &Context) {
        self.collect();
        let last = self
            .asked
            .as_ref()
            .filter(|asked| asked.has_input_of(document));
        if last.is_some_and(|asked| asked.view == document.view) {
            return;
        }
        if self.is_awaited() && self.progress().is_none() {
            ctx.request_repaint_after(GRACE);
            return;
        }
        if last.is_none() {
            self.finished.clear();
        }
        let mut document = document.clone();
        self.asked = Some(Asked {
            files: document.stamps(),
            scenario: document.scenario.clone(),
            view: document.view,
        });
        match self.finished.get(&document.view) {
            Some(report) => {
                self.running = None;
                self.show(Arc::clone(report));
                ctx.request_repaint();
            }
            None => self.start(document, Arc::clone(caches), ctx),
        }
    }

    fn start(&mut self, document: Document, caches: Arc<Caches>, ctx: &Context) {
        let Document { scenario, view, .. } = document;
        let job = background::start(ctx, move |work| scenario.run(view, &caches, work));
        self.running = Some(Running {
            job,
            since: Instant::now(),
            has_drafted: false,
        });
    }

    fn collect(&mut self) {
        let Some(running) = &mut self.running else {
            return;
        };
        match running.job.poll() {
            None => {}
            Some(Update::Draft(report)) => {
                running.has_drafted = true;
                self.show(report.into());
            }
            Some(Update::Done(Err(problem))) => {
                self.running = None;
                self.problem = Some(problem);
            }
            Some(Update::Done(Ok(report))) => {
                self.running = None;
                let report = Arc::new(report);
                if let Some(asked) = &self.asked {
                    self.finished.insert(asked.view, Arc::clone(&report));
                }
                self.show(report);
            }
        }
    }

    fn show(&mut self, report: Arc<Report>) {
        self.report = Some(report);
        self.problem = None;
    }

    /// Stops the work, and keeps the rough answer if there is one.
    pub(crate) fn stop(&mut self) {
        if self.is_awaited() {
            self.problem = Some(Problem::new("Stopped. Change anything to start again."));
        }
        self.running = None;
    }

    /// Stops the work, to start it again when it is next followed.
    pub(crate) fn pause(&mut self) {
        if self.running.take().is_some() {
            self.asked = None;
        }
    }

    /// The share done, once work has run for long enough to be worth showing.
    pub(crate) fn progress(&self) -> Option<f32> {
        let running = self.running.as_ref()?;
        (running.since.elapsed() > GRACE).then(|| running.job.progress())
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether work is under way that has not yet given even a rough answer.
    fn is_awaited(&self) -> bool {
        self.running
            .as_ref()
            .is_some_and(|running| !running.has_drafted)
    }

    /// Whether the report in view answers an earlier question.
    pub(crate) fn is_stale(&self) -> bool {
        self.problem.is_some() || self.is_awaited() && self.progress().is_some()
    }

    /// The report, unless it answers an earlier question.
    pub(crate) fn current(&self) -> Option<&Arc<Report>> {
        if self.problem.is_some() || self.is_awaited() {
            return None;
        }
        self.report.as_ref()
    }
}
