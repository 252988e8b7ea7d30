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

    /// Adds a trial's share standing and its controls, each from 0 to 1. Rounding them up with the
    /// chance of their fraction, by a `dither` from 0 to 1, leaves their means as they are.
    #[inline]
    pub(super) fn record(&mut self, values: [f64; 3], dither: f64) {
        let fixed = values.map(|value| u64::from((value * f64::from(WHOLE) + dither) as u16));
        for index in 0..3 {
            self.sums[index] += fixed[index];
            self.squares[index] += fixed[index] * fixed[index];
            self.products[index] += fixed[index] * fixed[(index + 1) % 3];
        }
    }

    /// The share routed, given the true means of the controls.
    pub(super) fn routed(&self, true_means: [f64; 2]) -> Estimate {
        let trials = self.trials as f64;
        let whole = f64::from(WHOLE);
        let mean = |index: usize| self.sums[index] as f64 / whole / trials;
        // The sum of the products of two values' deviations from their means.
        let scatter = |products: u64, one: usize, other: usize| {
            let exact = u128::from(products) * u128::from(self.trials);
            let exact = exact
                .wrapping_sub(u128::from(self.sums[one]) * u128::from(self.sums[other]))
                as i128;
            // In two halves, which spares a board the code for converting 128 bits.
            let halves = ((exact >> 48) as i64, (exact & ((1 << 48) - 1)) as i64);
            (halves.0 as f64 * (1u64 << 48) as f64 + halves.1 as f64) / trials / (whole * whole)
        };
        let [share, first, second] =
            [0, 1, 2].map(|index| scatter(self.squares[index], index, index));
        let [share_first, first_second, share_second] =
            [0, 1, 2].map(|index| scatter(self.products[index], index, (index + 1) % 3));

        let mut standing = mean(0);
        let mut unexplained = share;
        let mut leverage = 0.0;
        // A control that is off by many of its own errors has not shown its rare values yet, and is not trusted.
        let mut control = |with_share: f64, with_itself: f64, offset: f64| {
            let is_trusted = self.trials >= FEWEST_TO_REGRESS
                && with_itself > 1e-9 * trials
                && (offset * trials) * (offset * trials) < 25.0 * with_itself;
            if is_trusted {
                standing -= with_share / with_itself * offset;
                unexplained -= with_share * with_share / with_itself;
                leverage += offset * offset / with_itself * trials;
            }
            is_trusted
        };
        let offsets = [mean(1) - true_means[0], mean(2) - true_means[1]];
        // The second control is used for what it adds to the first.
        let overlap = if control(share_first, first, offsets[0]) {
            first_second / first
        } else {
            0.0
        };
        control(
            share_second - overlap * share_first,
            second - overlap * first_second,
            offsets[1] - overlap * offsets[0],
        );

        let unseen = (4.0 * root(mean(0)) + 0.001).min(UNSEEN_DEVIATION);
        let [seen, unseen] = [
            unexplained.max(0.0) * (1.0 + leverage),
            4.0 * unseen * unseen,
        ];
        let fading = unseen / (unseen + 4.0 * seen);
        let deviations = seen + unseen * fading * fading * fading;
        Estimate {
            value: (1.0 - standing).clamp(0.0, 1.0),
            error: root(deviations / (trials * (trials - 3.0).max(1.0))),
        }
    }
}
