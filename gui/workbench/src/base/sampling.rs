//! Runs trials on all cores, in stages, so that a rough answer comes at once and then sharpens.
//!
//! The stages depend on the tallies alone, never on time or threads, so a seed fixes the result.

use super::limits::within;
use super::monitor::Monitor;
use super::problem::{Outcome, Problem};
use rayon::prelude::*;
use std::iter::zip;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Standard errors in half of a 95% interval.
pub const CONFIDENCE_95: f64 = 1.96;

/// Fewer trials than this say too little about their own spread.
pub(crate) const FEWEST_FOR_A_PRECISION: u64 = 256;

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
        match self {
            Self::Precision(points) => Some(points / (100.0 * CONFIDENCE_95)),
            Self::Trials(_) => None,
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
    /// Rounds a trial number up to the end of its block, for samplers that play trials in blocks.
    fn block_end(&self, trial: u64) -> u64 {
        trial
    }
    /// A precision takes at least this many trials, since fewer say too little about their own spread.
    fn fewest_trials(&self) -> u64 {
        FEWEST_FOR_A_PRECISION
    }
    /// A stage ends with at most this many times the trials that it began with.
    fn growth(&self) -> u64 {
        4
    }
    fn run(&self, trials: Range<u64>) -> Outcome<Self::Tally>;
    /// How to run further trials, of `goal` in all, now that these are known.
    fn next_stage(&self, _so_far: &Self::Tally, _goal: u64) -> Outcome<Stage<'_, Self::Tally>> {
        Ok(Box::new(|trials| self.run(trials)))
    }
    fn merge(tally: &mut Self::Tally, more: &Self::Tally) -> Outcome<()>;
    /// The largest standard error of any share in the tally.
    fn worst_error(&self, tally: &Self::Tally) -> Outcome<f64>;
}

/// Samples every estimate to the effort at its index, showing `rough` the tallies between stages.
/// `error_of` gives the standard error to judge a tally by, for the estimate at an index.
pub(crate) fn tallies<E: Estimate, Draft>(
    estimates: &[E],
    efforts: &[Effort],
    error_of: impl Fn(usize, &E::Tally) -> Outcome<f64>,
    work: &Monitor<Draft>,
    rough: impl Fn(&[E::Tally]) -> Outcome<()>,
) -> Outcome<Vec<E::Tally>> {
    let mut done: Vec<u64> = zip(estimates, efforts)
        .map(|(estimate, &effort)| first_stage(estimate, effort, estimates.len()))
        .collect();
    let mut tallies: Vec<E::Tally> = estimates
        .par_iter()
        .zip(&done)
        .map(|(estimate, &trials)| {
            work.go_on()?;
            estimate.run(0..trials)
        })
        .collect::<Outcome<_>>()?;

    loop {
        let mut goals = Vec::new();
        let mut ends = Vec::new();
        for (index, estimate) in estimates.iter().enumerate() {
            let error = error_of(index, &tallies[index])?;
            let goal = goal_of(estimate, efforts[index], done[index], error);
            let longest_stage = estimate.block_end(done[index] * estimate.growth());
            goals.push(goal);
            ends.push(goal.min(longest_stage));
        }
        if goals == done {
            return Ok(tallies);
        }
        rough(&tallies)?;

        // The trials of all the estimates count towards one progress bar.
        let started = AtomicU64::new(done.iter().sum());
        let total: u64 = goals.iter().sum();
        let starting =
            |trials| work.reach(started.fetch_add(trials, Relaxed) as usize, total as usize);
        let all = tallies.par_iter_mut().enumerate();
        all.try_for_each(|(index, tally)| {
            let trials = done[index]..ends[index];
            run_stage(&estimates[index], tally, trials, goals[index], &starting)
        })?;
        done = ends;
    }
}

/// How many trials look to be needed in all, after `done` have left this standard error.
/// A given number of trials is played exactly. For a precision, it is rounded up to whole blocks.
fn goal_of(estimate: &impl Estimate, effort: Effort, done: u64, error: f64) -> u64 {
    let excess = match effort {
        Effort::Trials(trials) => return trials,
        Effort::Precision(points) => 100.0 * CONFIDENCE_95 * error / points,
    };
    let goal = if done < estimate.fewest_trials() {
        estimate.fewest_trials()
    } else if excess <= 1.0 {
        done
    } else {
        // The error falls with the square root of the trials. A small margin avoids a last, tiny stage.
        let needed = done as f64 * excess * excess * 1.03;
        (needed as u64).min(Effort::MAX_TRIALS)
    };
    estimate.block_end(goal)
}

/// For each round of a curve, the trial after which it needs no more sampling: it is then as precise
/// as was asked, or as the noisiest round. `rounds` has each one's trials so far and standard error.
pub(crate) fn last_trials(rounds: &[(u64, f64)], effort: Effort, goal: u64) -> Vec<f64> {
    /// Aiming a little lower keeps a round that was cut short from ending up the noisiest.
    const MARGIN: f64 = 1.25;

    let when_done = |&(trials, error): &(u64, f64)| error * (trials as f64 / goal as f64).sqrt();
    let worst_when_done = rounds.iter().map(when_done).fold(0.0, f64::max);
    let wanted = effort.standard_error().unwrap_or(worst_when_done);
    let done = rounds[0].0 as f64;
    let last_trial = |&(trials, error): &(u64, f64)| {
        let more = trials as f64 * (MARGIN * (error / wanted).powi(2) - 1.0);
        (done + more).max(FEWEST_FOR_A_PRECISION as f64)
    };
    rounds.iter().map(last_trial).collect()
}

/// How many rounds a batch that starts at this trial must play.
pub(crate) fn rounds_to_play(last_trials: &[f64], start: u64) -> usize {
    let last_round = last_trials.iter().rposition(|&last| last > start as f64);
    last_round.unwrap_or(0) + 1
}

/// The trials of the first rough answer, for which all the estimates together take about one batch.
fn first_stage(estimate: &impl Estimate, effort: Effort, estimates: usize) -> u64 {
    let share_of_batch = (estimate.batch() / estimates as u64).max(8);
    estimate
        .block_end(share_of_batch)
        .min(goal_of(estimate, effort, 0, 1.0))
}

/// Adds some trials to a tally, batch by batch on all cores. `starting` hears of each batch's size.
fn run_stage<E: Estimate>(
    estimate: &E,
    tally: &mut E::Tally,
    trials: Range<u64>,
    goal: u64,
    starting: &(impl Fn(u64) -> Outcome<()> + Sync),
) -> Outcome<()> {
    if trials.is_empty() {
        return Ok(());
    }
    let run = estimate.next_stage(tally, goal)?;
    let tally = Mutex::new(tally);
    let batch_size = estimate.batch().max(1);
    let batches = (trials.end - trials.start).div_ceil(batch_size);
    (0..batches).into_par_iter().try_for_each(|batch| {
        let [start, end] = [batch, batch + 1].map(|batch| {
            let even = trials.start + batch * batch_size;
            estimate.block_end(even).min(trials.end)
        });
        if start == end {
            return Ok(());
        }
        starting(end - start)?;
        let more = run(start..end)?;
        E::merge(*tally.lock().map_err(Problem::new)?, &more)
    })
}
