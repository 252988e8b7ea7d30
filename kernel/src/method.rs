use crate::{Cause, Error};
use core::ops::AddAssign;

/// How a result was obtained.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Calculated, with no error beyond floating-point rounding and the cut-off tail.
    Exact {
        /// An upper bound on the probability left out, always under 1e-15.
        tail: f64,
    },
    /// Estimated from random trials. The result carries its standard errors.
    Sampled {
        /// How many trials were run.
        trials: u64,
        /// The seed that they came from.
        seed: u64,
    },
}

/// A sampled value and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) value: f64,
    pub(crate) error: f64,
}

impl Estimate {
    /// A slot to fill an array with.
    pub const ZERO: Self = Self {
        value: 0.0,
        error: 0.0,
    };

    /// The value.
    pub const fn value(self) -> f64 {
        self.value
    }

    /// Its standard error.
    pub const fn error(self) -> f64 {
        self.error
    }

    /// The error is Agresti and Coull's, which stays honest when all trials end alike.
    pub(crate) fn share(count: u64, trials: u64) -> Self {
        let count = count as f64;
        let trials = trials as f64;
        let cautious = (count + 2.0) / (trials + 4.0);
        Self {
            value: count / trials.max(1.0),
            error: root(cautious * (1.0 - cautious) / (trials + 4.0)),
        }
    }
}

/// Adds to a tally's count of trials. More than 2^32 could overflow its sums.
pub(crate) fn add_trials(trials: &mut u64, more: u64) -> Result<(), Error> {
    let too_many = Error::OutOfRange {
        what: "trials",
        min: 0,
        max: u32::MAX.into(),
    };
    let sum = trials.saturating_add(more);
    if sum > u32::MAX.into() {
        return Err(too_many);
    }
    *trials = sum;
    Ok(())
}

/// Adds one tally's counts to another's.
pub(crate) fn add_each<T: Copy + AddAssign>(sums: &mut [T], counts: &[T]) {
    for (sum, &count) in sums.iter_mut().zip(counts) {
        *sum += count;
    }
}

pub(crate) fn require_same_seed(one: u64, other: u64) -> Result<(), Error> {
    if one == other {
        Ok(())
    } else {
        Err(Cause::DifferentSeeds.error())
    }
}

/// A square root for error bars, good to the last bit or two. `libm`'s takes a kilobyte of a board's flash.
pub(crate) fn root(number: f64) -> f64 {
    // Halving the exponent comes within 7%, and each of Newton's steps doubles the correct digits.
    let mut root = f64::from_bits((number.to_bits() >> 1) + (1f64.to_bits() >> 1));
    for _ in 0..4 {
        root = 0.5 * (root + number / root);
    }
    if number > 0.0 { root } else { 0.0 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_root_is_right_at_every_size() {
        assert_eq!(super::root(0.0), 0.0);
        for number in (-2000..2000).map(|power| libm::pow(1.1, power.into())) {
            assert!(
                (super::root(number) / libm::sqrt(number) - 1.0).abs() < 5e-16,
                "{number}"
            );
        }
    }
}
