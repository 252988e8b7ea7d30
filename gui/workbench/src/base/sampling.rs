//! Runs trials on all cores, in stages, so that a rough answer comes at once and then sharpens.
//!
//! The stages depend on the tallies alone, never on time or threads, so a seed fixes the result.

use crate::base::problem::within;
use crate::base::work::Work;
use crate::base::{Outcome, Problem};
use crate::report::{CONFIDENCE_95, Report};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// When to stop sampling.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    /// After this many trials.
    Trials(u64),
    /// When every 95% interval is within this many percentage points.
    Precision(f64),
}

impl Effort {
    /// The seed of a scenario that names none.
    pub const DEFAULT_SEED: u64 = 1;
    /// The precision of a scenario that names neither it nor trials.
    pub const DEFAULT_PRECISION: f64 = 0.2;
    /// The most trials of one estimate.
    pub const MAX_TRIALS: u64 = 1_000_000_000;

    pub(crate) fn from_keys(
        trials: Option<u64>,
        precision: Option<f64>,
        usual: f64,
    ) -> Outcome<Self> {
        match (trials, precision) {
            (Some(_), Some(_)) => Err(Problem::at(
                "precision",
                "give either trials or precision, not both",
            )),
            (Some(trials), None) => {
                within("trials", trials, 2..=Self::MAX_TRIALS).map(Self::Trials)
            }
            (None, points) => {
                within("precision", points.unwrap_or(usual), 0.01..=10.0).map(Self::Precision)
            }
        }
    }

    /// The standard error that a precision asks for.
    pub(crate) fn standard_error(self) -> Option<f64> {
        if let Self::Precision(points) = self {
            Some(points / (100.0 * CONFIDENCE_95))
        } else {
            None
        }
    }

    /// How many trials look to be needed in all, after `done` have left this standard error.
    fn goal(self, done: u64, error: f64) -> u64 {
        /// Fewer trials than this say too little about their own spread.
        const FEWEST: u64 = 256;
        match self {
            Self::Trials(trials) => trials,
            Self::Precision(_) if done < FEWEST => FEWEST,
            Self::Precision(points) => match 100.0 * CONFIDENCE_95 * error / points {
                excess if excess <= 1.0 => done,
                excess => ((done as f64 * excess * excess * 1.03) as u64).min(Self::MAX_TRIALS),
            },
        }
    }
}

/// Runs the trials with these numbers.
pub(crate) type Stage<'a, T> = Box<dyn Fn(Range<u64>) -> Outcome<T> + Sync + 'a>;

/// Something that is estimated from numbered trials.
pub(crate) trait Estimate: Sync {
    type Tally: Clone + Send;

    fn effort(&self) -> Effort;
    /// How many trials take a few milliseconds at most. Work is shared out and stopped in such batches.
    fn batch(&self) -> u64;
    fn run(&self, trials: Range<u64>) -> Outcome<Self::Tally>;
    /// How to run further trials, of `goal` in all, now that these are known.
    fn next_stage(&self, _so_far: &Self::Tally, _goal: u64) -> Outcome<Stage<'_, Self::Tally>> {
        Ok(Box::new(|trials| self.run(trials)))
    }
    fn merge(tally: &mut Self::Tally, more: &Self::Tally) -> Outcome<()>;
    /// The largest standard error of any share in the tally.
    fn worst_error(&self, tally: &Self::Tally) -> Outcome<f64>;
}

/// Samples every estimate to its effort, and reports on the tallies.
pub(crate) fn sample<E: Estimate>(
    estimates: &[E],
    work: &Work,
    report: impl Fn(&[E::Tally]) -> Outcome<Report>,
) -> Outcome<Report> {
    report(&tallies(estimates, work, |tallies| {
        work.draft(|| report(tallies))
    })?)
}

/// Samples every estimate to its effort, showing `rough` the tallies between stages.
pub(crate) fn tallies<E: Estimate>(
    estimates: &[E],
    work: &Work,
    rough: impl Fn(&[E::Tally]) -> Outcome<()>,
) -> Outcome<Vec<E::Tally>> {
    let first_stage = |estimate: &E| {
        (estimate.batch() / estimates.len() as u64)
            .max(8)
            .min(estimate.effort().goal(0, 1.0))
    };
    let mut done: Vec<u64> = estimates.iter().map(first_stage).collect();
    let mut tallies: Vec<E::Tally> = estimates
        .par_iter()
        .zip(&done)
        .map(|(estimate, &end)| work.go_on().and_then(|()| estimate.run(0..end)))
        .collect::<Outcome<_>>()?;
    loop {
        let goal = |index: usize| {
            Ok(estimates[index]
                .effort()
                .goal(done[index], estimates[index].worst_error(&tallies[index])?))
        };
        let goals: Vec<u64> = (0..estimates.len()).map(goal).collect::<Outcome<_>>()?;
        if goals == done {
            return Ok(tallies);
        }
        rough(&tallies)?;
        let (finished, total) = (AtomicU64::new(done.iter().sum()), goals.iter().sum::<u64>());
        let stage = |(((estimate, tally), done), goal): (((&E, &mut E::Tally), &mut u64), &u64)| {
            let (start, end, batch) = (*done, (*done * 4).min(*goal), estimate.batch().max(1));
            *done = end;
            if start == end {
                return Ok(());
            }
            let (run, tally) = (estimate.next_stage(tally, *goal)?, Mutex::new(tally));
            (0..(end - start).div_ceil(batch))
                .into_par_iter()
                .try_for_each(|number| {
                    let trials = start + number * batch..end.min(start + (number + 1) * batch);
                    work.reach(
                        finished.fetch_add(trials.end - trials.start, Relaxed) as usize,
                        total as usize,
                    )?;
                    let more = run(trials)?;
                    E::merge(*tally.lock().map_err(Problem::new)?, &more)
                })
        };
        estimates
            .par_iter()
            .zip(&mut tallies)
            .zip(&mut done)
            .zip(&goals)
            .try_for_each(stage)?;
    }
}
