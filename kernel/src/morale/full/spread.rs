//! Sums over trials. They are integers, so the order of adding never shows in a result.

use crate::method::{add_each, add_trials, root};
use crate::{Error, Estimate};

/// How much of a squad or an army had routed by one round, over many trials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    trials: u64,
    size: u32,
    routed: u64,
    squares: u128,
    dead: u64,
    /// The trials by their share routed, rounded up to a whole percent.
    by_percent: [u32; 101],
}

impl Spread {
    /// A spread with no trials.
    pub const EMPTY: Self = Self {
        trials: 0,
        size: 1,
        routed: 0,
        squares: 0,
        dead: 0,
        by_percent: [0; 101],
    };

    /// Adds other trials of the same squad and round, such as another thread's.
    ///
    /// # Errors
    /// If the two hold 2^32 trials or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.count_trials(other.trials)?;
        self.size = self.size.max(other.size);
        self.routed += other.routed;
        self.squares += other.squares;
        self.dead += other.dead;
        add_each(&mut self.by_percent, &other.by_percent);
        Ok(())
    }

    /// How many trials it holds.
    pub const fn trials(&self) -> u64 {
        self.trials
    }

    /// The mean share that had routed.
    pub fn routed(&self) -> Estimate {
        let trials = self.trials.max(1) as f64;
        let size = f64::from(self.size);
        let scatter = (self.squares * u128::from(self.trials))
            .saturating_sub(u128::from(self.routed).pow(2)) as f64;
        // A rout that no trial has seen may still happen, so one more trial is taken to differ wholly.
        let deviations = scatter / trials / (size * size) + 1.0;
        Estimate {
            value: self.routed as f64 / size / trials,
            error: root(deviations / (trials * (trials - 1.0).max(1.0))),
        }
    }

    /// The mean share that had fallen.
    pub fn dead(&self) -> f64 {
        self.dead as f64 / f64::from(self.size) / self.trials.max(1) as f64
    }

    /// The share routed that this part of the trials did not exceed, rounded up to a whole percent.
    pub fn quantile(&self, part: f64) -> f64 {
        let mut seen = 0;
        for (percent, &count) in self.by_percent.iter().enumerate() {
            seen += u64::from(count);
            if seen > 0 && seen as f64 >= part * self.trials as f64 {
                return percent as f64 / 100.0;
            }
        }
        1.0
    }

    /// The chance that no more than this many percent had routed.
    pub fn at_most(&self, percent: u8) -> Estimate {
        let counts = self.by_percent.iter().take(usize::from(percent) + 1);
        Estimate::share(counts.map(|&count| u64::from(count)).sum(), self.trials)
    }

    pub(super) fn count_trials(&mut self, more: u64) -> Result<(), Error> {
        add_trials(&mut self.trials, more)
    }

    #[inline]
    pub(super) fn record(&mut self, routed: u32, dead: u32, size: u32) {
        self.size = size;
        self.routed += u64::from(routed);
        self.squares += u128::from(u64::from(routed).pow(2));
        self.dead += u64::from(dead);
        let percent = (100 * routed).div_ceil(size.max(1)) as usize;
        self.by_percent[percent.min(100)] += 1;
    }
}
