//! Sums over trials. They are integers, so the order of adding never shows in a result.

use super::{ROUNDS, RoutCurve};
use crate::method::{add_trials, require_same_seed};
use crate::{Error, Method};

/// The fixed-point value of a whole squad.
const WHOLE: f64 = (1u32 << 30) as f64;

/// A trial worth less than this plays Russian roulette, and goes on at this worth or not at all.
pub(super) const ROULETTE_WORTH: f64 = 0.125;

/// The sums of a [`Sampler`](super::Sampler)'s trials. Its size does not grow with them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(super) seed: u64,
    trials: u64,
    standing: [u64; ROUNDS],
    squares: [u128; ROUNDS],
}

impl Tally {
    /// An empty tally for trials from this seed.
    pub const fn new(seed: u64) -> Self {
        Self { seed, trials: 0, standing: [0; ROUNDS], squares: [0; ROUNDS] }
    }

    /// Adds other trials of the same battle, such as another thread's.
    ///
    /// # Errors
    /// If the seeds differ, or the two hold 2^32 trials or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        require_same_seed(self.seed, other.seed)?;
        self.count_trials(other.trials)?;
        self.standing.iter_mut().zip(other.standing).for_each(|(sum, part)| *sum += part);
        self.squares.iter_mut().zip(other.squares).for_each(|(sum, part)| *sum += part);
        Ok(())
    }

    /// The estimate so far, with its standard errors.
    ///
    /// # Errors
    /// If there are fewer than two trials, which give no error bar.
    pub fn curve(&self) -> Result<RoutCurve, Error> {
        if self.trials < 2 {
            return Err(Error::Invalid("an estimate needs at least two trials"));
        }
        let trials = self.trials as f64;
        let error = |round: usize| {
            let sum = u128::from(self.standing[round]);
            let spread = (self.squares[round] * u128::from(self.trials)).saturating_sub(sum * sum) as f64;
            // Where few trials or none differ, their spread says too little: four more are assumed to.
            let deviations = spread / trials / (WHOLE * WHOLE) + 4.0 * ROULETTE_WORTH * ROULETTE_WORTH;
            libm::sqrt(deviations / (trials * (trials - 1.0)))
        };
        Ok(RoutCurve {
            routed: self.standing.map(|sum| 1.0 - sum as f64 / WHOLE / trials),
            errors: core::array::from_fn(error),
            method: Method::Sampled { trials: self.trials, seed: self.seed },
        })
    }

    pub(super) fn count_trials(&mut self, more: u64) -> Result<(), Error> {
        add_trials(&mut self.trials, more)
    }

    /// Adds a trial's weighted share still standing at the end of a round.
    #[inline]
    pub(super) fn record(&mut self, round: usize, share: f64) {
        let fixed = u64::from((share * WHOLE + 0.5) as u32);
        if let (Some(sum), Some(squares)) = (self.standing.get_mut(round), self.squares.get_mut(round)) {
            *sum += fixed;
            *squares += u128::from(fixed * fixed);
        }
    }
}
