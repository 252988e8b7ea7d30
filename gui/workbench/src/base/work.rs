//! The link between a running scenario and whoever waits for it.

use crate::base::{Outcome, Problem};
use crate::report::Report;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

type DraftSink = Box<dyn Fn(Report) + Send + Sync>;

/// Progress and rough results one way, and the wish to stop the other.
#[derive(Default)]
pub struct Work {
    stopped: AtomicBool,
    progress_bits: AtomicU32,
    drafts: Option<DraftSink>,
}

impl Work {
    /// Work that shows `sink` rough reports while the final one is still being sampled.
    pub fn with_drafts(sink: impl Fn(Report) + Send + Sync + 'static) -> Self {
        Self {
            drafts: Some(Box::new(sink)),
            ..Self::default()
        }
    }

    /// Asks the scenario to give up soon.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The share done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress_bits.load(Relaxed))
    }

    /// Notes how far the work has come, and fails if it is no longer wanted.
    pub(crate) fn reach(&self, done: usize, total: usize) -> Outcome<()> {
        self.progress_bits.store(
            (done as f32 / total.max(1) as f32).min(1.0).to_bits(),
            Relaxed,
        );
        self.go_on()
    }

    /// Works on every item, on all cores, with progress. Of several problems, the first item's is given.
    pub(crate) fn map<'a, T: Sync, U: Send>(
        &self,
        items: &'a [T],
        task: impl Fn(&'a T) -> Outcome<U> + Sync,
    ) -> Outcome<Vec<U>> {
        let started = AtomicUsize::new(0);
        let step = |item| {
            self.reach(started.fetch_add(1, Relaxed), items.len())
                .and_then(|()| task(item))
        };
        items
            .par_iter()
            .map(step)
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    pub(crate) fn go_on(&self) -> Outcome<()> {
        if self.stopped.load(Relaxed) {
            Err(Problem::new("stopped"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn draft(&self, report: impl FnOnce() -> Outcome<Report>) -> Outcome<()> {
        self.drafts
            .as_ref()
            .map_or(Ok(()), |sink| report().map(sink))
    }
}

/// Sets how many threads all later work uses. Without it, every core is used.
pub fn use_threads(threads: usize) -> Outcome<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(Problem::new)
}
