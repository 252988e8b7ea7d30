//! Work on a background thread, polled by the window.

use super::monitor::Monitor;
use super::problem::{Outcome, Problem};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};
use std::thread;

/// News from a job.
pub enum Update<T, Draft> {
    /// A rough result. More is to come.
    Draft(Box<Draft>),
    /// The last word.
    Done(Outcome<T>),
}

/// A running task. Dropping it stops the work, so a stale answer has nowhere to land.
pub struct Job<T, Draft> {
    updates: mpsc::Receiver<Update<T, Draft>>,
    monitor: Arc<Monitor<Draft>>,
}

impl<T: Send + 'static, Draft: Send + 'static> Job<T, Draft> {
    /// Starts a task, which calls `wake` whenever it has news.
    pub fn start(
        task: impl FnOnce(&Monitor<Draft>) -> Outcome<T> + Send + 'static,
        wake: impl Fn() + Clone + Send + Sync + 'static,
    ) -> Self {
        let (sender, updates) = mpsc::channel();
        let send = move |update: Update<T, Draft>| {
            if sender.send(update).is_ok() {
                wake();
            }
        };
        let send_draft = send.clone();
        let monitor = Arc::new(Monitor::with_drafts(move |draft| {
            send_draft(Update::Draft(Box::new(draft)))
        }));
        let shared = Arc::clone(&monitor);
        thread::spawn(move || {
            // A fault of ours must not leave the window waiting for ever, with unsaved work in it.
            let outcome = catch_unwind(AssertUnwindSafe(|| task(&shared)));
            send(Update::Done(outcome.unwrap_or_else(|_| {
                Err(Problem::new("Wargauge failed on this; please report it"))
            })));
        });
        Self { updates, monitor }
    }

    /// The newest update since the last call.
    pub fn poll(&self) -> Option<Update<T, Draft>> {
        self.updates.try_iter().last()
    }

    /// The last word, if it has come. Rough results are passed over.
    pub fn finished(&self) -> Option<Outcome<T>> {
        match self.poll()? {
            Update::Done(outcome) => Some(outcome),
            Update::Draft(_) => None,
        }
    }

    /// The share done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.monitor.progress()
    }
}

impl<T, Draft> Drop for Job<T, Draft> {
    fn drop(&mut self) {
        self.monitor.stop();
    }
}
