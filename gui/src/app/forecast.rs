//! Keeps a screen's results in step with its form, without ever blocking a frame.

use eframe::egui::Context;
use std::sync::Arc;
use std::time::{Duration, Instant};
use wargauge_workbench::base::Problem;
use wargauge_workbench::base::job::{Job, Update};
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::{Scenario, View};

/// How long stale work may run on to give its first rough answer. Were it always stopped at once,
/// a slider that moves in every frame would never move the plot.
const GRACE: Duration = Duration::from_millis(120);

#[derive(Default)]
pub(super) struct Forecast {
    /// The newest report, which stays in view until the next one comes.
    pub(super) report: Option<Arc<Report>>,
    pub(super) problem: Option<Problem>,
    asked: Option<(Scenario, View)>,
    running: Option<Running>,
    /// Finished views of the scenario in `asked`.
    finished: Vec<(View, Arc<Report>)>,
}

struct Running {
    job: Job,
    since: Instant,
    has_drafted: bool,
}

impl Forecast {
    pub(super) fn follow(&mut self, document: &Document, ctx: &Context) {
        self.collect();
        let same_scenario = self
            .asked
            .as_ref()
            .is_some_and(|(scenario, _)| *scenario == document.scenario);
        if same_scenario
            && self
                .asked
                .as_ref()
                .is_some_and(|(_, view)| *view == document.view)
        {
            return;
        }
        if self
            .running
            .as_ref()
            .is_some_and(|running| !running.has_drafted && running.since.elapsed() < GRACE)
        {
            return ctx.request_repaint_after(GRACE);
        }
        if !same_scenario {
            self.finished.clear();
        }
        self.asked = Some((document.scenario.clone(), document.view));
        if let Some((_, report)) = self
            .finished
            .iter()
            .find(|(view, _)| *view == document.view)
        {
            (self.report, self.problem, self.running) = (Some(report.clone()), None, None);
            return ctx.request_repaint();
        }
        let ctx = ctx.clone();
        let job = Job::solve(document.scenario.clone(), document.view, move || {
            ctx.request_repaint()
        });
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
                (self.report, self.problem, running.has_drafted) = (Some(report.into()), None, true)
            }
            Some(Update::Done(Err(problem))) => {
                (self.problem, self.running) = (Some(problem), None)
            }
            Some(Update::Done(Ok(report))) => {
                let report = Arc::new(report);
                self.finished
                    .extend(self.asked.as_ref().map(|(_, view)| (*view, report.clone())));
                (self.report, self.problem, self.running) = (Some(report), None, None);
            }
        }
    }

    /// Stops the work, and keeps the rough answer if there is one.
    pub(super) fn stop(&mut self) {
        if self
            .running
            .take()
            .is_some_and(|running| !running.has_drafted)
        {
            self.problem = Some(Problem::new("Stopped. Change anything to start again."));
        }
    }

    /// The share done, once work has run for long enough to be worth showing.
    pub(super) fn progress(&self) -> Option<f32> {
        self.running
            .as_ref()
            .filter(|running| running.since.elapsed() > GRACE)
            .map(|running| running.job.progress())
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether the report in view answers an earlier question.
    pub(super) fn is_stale(&self) -> bool {
        self.problem.is_some()
            || self.progress().is_some()
                && self
                    .running
                    .as_ref()
                    .is_some_and(|running| !running.has_drafted)
    }

    /// The report, unless it answers an earlier question.
    pub(super) fn current(&self) -> Option<&Arc<Report>> {
        let is_awaited = self
            .running
            .as_ref()
            .is_some_and(|running| !running.has_drafted);
        self.report
            .as_ref()
            .filter(|_| self.problem.is_none() && !is_awaited)
    }
}
