//! Work on a background thread, polled by the window.

use crate::base::work::Work;
use crate::base::{Outcome, Problem};
use crate::report::Report;
use crate::scenario::{Scenario, View};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread;

/// News from a job.
pub enum Update<T> {
    /// A rough report. More is to come.
    Draft(Box<Report>),
    /// The last word.
    Done(Outcome<T>),
}

/// A running task. Dropping it stops the work, so a stale answer has nowhere to land.
pub struct Job<T = Report> {
    updates: mpsc::Receiver<Update<T>>,
    work: Arc<Work>,
}

impl<T: Send + 'static> Job<T> {
    /// Starts a task, which calls `wake` whenever it has news.
    pub fn start(
        task: impl FnOnce(&Work) -> Outcome<T> + Send + 'static,
        wake: impl Fn() + Clone + Send + Sync + 'static,
    ) -> Self {
        let (sender, updates) = mpsc::channel();
        let send = move |update: Update<T>| {
            if sender.send(update).is_ok() {
                wake();
            }
        };
        let send_draft = send.clone();
        let work = Arc::new(Work::with_drafts(move |report| {
            send_draft(Update::Draft(Box::new(report)))
        }));
        let shared = Arc::clone(&work);
        thread::spawn(move || {
            // A fault of ours must not leave the window waiting for ever, with unsaved work in it.
            let outcome = catch_unwind(AssertUnwindSafe(|| task(&shared)));
            send(Update::Done(outcome.unwrap_or_else(|_| {
                Err(Problem::new("Wargauge failed on this; please report it"))
            })));
        });
        Self { updates, work }
    }

    /// The newest update since the last call.
    pub fn poll(&self) -> Option<Update<T>> {
        self.updates.try_iter().last()
    }

    /// The share done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.work.progress()
    }
}

impl Job {
    /// Starts computing one view of a scenario.
    pub fn solve(
        scenario: Scenario,
        view: View,
        wake: impl Fn() + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::start(move |work| scenario.run(view, work), wake)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.work.stop();
    }
}
