//! Sums over trials. They are integers, so the order of adding never shows in a result.
//!
//! Beside the share still standing, a trial gives two *controls* whose true means the one-unit chain
//! knows. A sample that was unlucky in them was probably unlucky in the share too, and a regression
//! takes that part of the noise out.

use crate::method::{add_trials, root};
use crate::{Error, Estimate};

/// The fixed-point value of 1. Products of two such values leave room for 2^32 trials.
const WHOLE: f32 = 65_535.0;
/// Fewer trials than this say too little about the regression.
const FEWEST_TO_REGRESS: u64 = 100;
/// Where few trials or none differ, their spread says too little: four more are taken to, by this much.
/// That allowance fades as the spread that was seen outgrows it.
const UNSEEN_DEVIATION: f64 = 0.125;

/// Where each value of a trial is summed.
const STANDING: usize = 0;
const UNSCATTERED: usize = 1;
const FEAR_HITS: usize = 2;

/// Both are from 0 to 1.
#[derive(Clone, Copy)]
pub(super) struct Controls {
    /// The share that has passed its individual checks.
    pub(super) unscattered: f64,
    pub(super) fear_hits: f64,
}

/// What one trial gives for one round.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) standing: f64,
    pub(super) controls: Controls,
}

/// The sums of a [`Sampler`](super::Sampler)'s trials for one round. Its size does not grow with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    trials: u64,
    sums: [u64; 3],
    squares: [u64; 3],
    /// The products of each value with the next, going round.
    products: [u64; 3],
}

impl Tally {
    /// A tally with no trials.
    pub const EMPTY: Self = Self {
        trials: 0,
        sums: [0; 3],
        squares: [0; 3],
        products: [0; 3],
    };

    /// Adds other trials of the same battle and round, such as another thread's.
    ///
    /// # Errors
    /// If the two hold 2^32 trials or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.count_trials(other.trials)?;
        for index in 0..3 {
            self.sums[index] += other.sums[index];
            self.squares[index] += other.squares[index];
            self.products[index] += other.products[index];
        }
        Ok(())
    }

    /// How many trials it holds.
    pub const fn trials(&self) -> u64 {
        self.trials
    }

    pub(super) fn count_trials(&mut self, more: u64) -> Result<(), Error> {
        add_trials(&mut self.trials, more)
    }

    /// Adds a trial in fixed point. Rounding its values up with the chance of their fraction, by a
    /// `dither` from 0 to 1, leaves their means as they are.
    #[inline]
    pub(super) fn record(&mut self, trial: Trial, dither: f64) {
        let values = [
            trial.standing,
            trial.controls.unscattered,
            trial.controls.fear_hits,
        ];
        let fixed = values.map(|value| u64::from((value * f64::from(WHOLE) + dither) as u16));
        for index in 0..3 {
            self.sums[index] += fixed[index];
            self.squares[index] += fixed[index] * fixed[index];
            self.products[index] += fixed[index] * fixed[(index + 1) % 3];
        }
    }

    /// The share routed, given the true means of the controls.
    fn mean(&self, index: usize) -> f64 {
        self.sums[index] as f64 / f64::from(WHOLE) / self.trials as f64
    }

    /// The sum of the products of two values' deviations from their means. `other` is `one` itself,
    /// or the next going round.
    fn scatter(&self, one: usize, other: usize) -> f64 {
        let products = if one == other {
            self.squares[one]
        } else {
            self.products[one]
        };
        let scaled = u128::from(products) * u128::from(self.trials);
        let exact =
            scaled.wrapping_sub(u128::from(self.sums[one]) * u128::from(self.sums[other])) as i128;
        // In two halves, which spares a board the code for converting 128 bits.
        let high = (exact >> 48) as i64;
        let low = (exact & ((1 << 48) - 1)) as i64;
        let whole = f64::from(WHOLE);
        (high as f64 * (1u64 << 48) as f64 + low as f64) / self.trials as f64 / (whole * whole)
    }

    /// The share routed, given the true means of the controls.
    pub(super) fn routed(&self, true_means: Controls) -> Estimate {
        let mut fit = Regression {
            trials: self.trials,
            standing: self.mean(STANDING),
            unexplained: self.scatter(STANDING, STANDING),
            leverage: 0.0,
        };
        let first = Control {
            with_standing: self.scatter(STANDING, UNSCATTERED),
            with_itself: self.scatter(UNSCATTERED, UNSCATTERED),
            offset: self.mean(UNSCATTERED) - true_means.unscattered,
        };
        let between = self.scatter(UNSCATTERED, FEAR_HITS);
        let overlap = if fit.take_in(&first) {
            between / first.with_itself
        } else {
            0.0
        };
        // The second control is used for what it adds to the first.
        fit.take_in(&Control {
            with_standing: self.scatter(FEAR_HITS, STANDING) - overlap * first.with_standing,
            with_itself: self.scatter(FEAR_HITS, FEAR_HITS) - overlap * between,
            offset: self.mean(FEAR_HITS) - true_means.fear_hits - overlap * first.offset,
        });

        let seen = fit.unexplained.max(0.0) * (1.0 + fit.leverage);
        let deviation = (4.0 * root(self.mean(STANDING)) + 0.001).min(UNSEEN_DEVIATION);
        let unseen = 4.0 * deviation * deviation;
        let fading = unseen / (unseen + 4.0 * seen);
        let deviations = seen + unseen * fading * fading * fading;
        let trials = self.trials as f64;
        Estimate {
            value: (1.0 - fit.standing).clamp(0.0, 1.0),
            error: root(deviations / (trials * (trials - 3.0).max(1.0))),
        }
    }
}

/// A control's scatters, and how far its mean is from the true one.
struct Control {
    with_standing: f64,
    with_itself: f64,
    offset: f64,
}

/// The share standing, corrected by the controls so far.
struct Regression {
    trials: u64,
    standing: f64,
    /// The scatter that the controls do not account for.
    unexplained: f64,
    /// What the corrections add to the variance.
    leverage: f64,
}

impl Regression {
    /// Uses a control if it can be trusted, and says whether it could. One that is off by many of
    /// its own errors has not shown its rare values yet.
    fn take_in(&mut self, control: &Control) -> bool {
        let Control {
            with_standing,
            with_itself,
            offset,
        } = *control;
        let trials = self.trials as f64;
        let is_trusted = self.trials >= FEWEST_TO_REGRESS
            && with_itself > 1e-9 * trials
            && (offset * trials) * (offset * trials) < 25.0 * with_itself;
        if is_trusted {
            self.standing -= with_standing / with_itself * offset;
            self.unexplained -= with_standing * with_standing / with_itself;
            self.leverage += offset * offset / with_itself * trials;
        }
        is_trusted
    }
}
