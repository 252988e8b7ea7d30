//! The link between running work and whoever waits for it.

use super::problem::{Outcome, Problem};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

type DraftSink<Draft> = Box<dyn Fn(Draft) + Send + Sync>;

/// Progress and rough results one way, and the wish to stop the other.
pub struct Monitor<Draft> {
    stopped: AtomicBool,
    /// The bits of an `f32`, which has no atomic type of its own.
    progress_bits: AtomicU32,
    drafts: Option<DraftSink<Draft>>,
}

impl<Draft> Default for Monitor<Draft> {
    fn default() -> Self {
        Self {
            stopped: AtomicBool::new(false),
            progress_bits: AtomicU32::new(0),
            drafts: None,
        }
    }
}

impl<Draft> Monitor<Draft> {
    /// A monitor that shows `sink` rough results while the final one is still being sampled.
    pub fn with_drafts(sink: impl Fn(Draft) + Send + Sync + 'static) -> Self {
        Self {
            drafts: Some(Box::new(sink)),
            ..Self::default()
        }
    }

    /// Asks the work to give up soon.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// The share done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress_bits.load(Relaxed))
    }

    /// Notes how far the work has come, and fails if it is no longer wanted.
    pub(crate) fn reach(&self, done: usize, total: usize) -> Outcome<()> {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        self.progress_bits.store(share.to_bits(), Relaxed);
        self.go_on()
    }

    /// Works on every item, on all cores, with progress. Of several problems, the first item's is given.
    pub(crate) fn map<'a, T: Sync, U: Send>(
        &self,
        items: &'a [T],
        task: impl Fn(&'a T) -> Outcome<U> + Sync,
    ) -> Outcome<Vec<U>> {
        let started = AtomicUsize::new(0);
        let outcomes: Vec<Outcome<U>> = items
            .par_iter()
            .map(|item| {
                self.reach(started.fetch_add(1, Relaxed), items.len())?;
                task(item)
            })
            .collect();
        outcomes.into_iter().collect()
    }

    /// Fails if the work is no longer wanted.
    pub(crate) fn go_on(&self) -> Outcome<()> {
        if self.stopped.load(Relaxed) {
            return Err(Problem::new("stopped"));
        }
        Ok(())
    }

    /// Makes a rough result, if anybody is waiting for one.
    pub(crate) fn draft(&self, make: impl FnOnce() -> Outcome<Draft>) -> Outcome<()> {
        if let Some(sink) = &self.drafts {
            sink(make()?);
        }
        Ok(())
    }
}

/// Sets how many threads all later work uses. Without it, every core is used.
pub fn use_threads(threads: usize) -> Outcome<()> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(Problem::new)
}
