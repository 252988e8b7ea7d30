use crate::Error;

/// How a result was obtained.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Calculated, with no error beyond floating-point rounding and the cut-off tail.
    #[non_exhaustive]
    Exact {
        /// An upper bound on the probability left out, always under 1e-15.
        tail: f64,
    },
    /// Estimated from random trials. The result carries its standard errors.
    #[non_exhaustive]
    Sampled {
        /// How many trials were run.
        trials: u64,
        /// The seed that they came from.
        seed: u64,
    },
}

/// Adds to a tally's count of trials. More than 2^32 could overflow its sums.
pub(crate) fn add_trials(trials: &mut u64, more: u64) -> Result<(), Error> {
    let too_many = Error::OutOfRange { what: "trials", min: 0, max: u32::MAX.into() };
    *trials = trials.checked_add(more).filter(|&sum| sum <= u32::MAX.into()).ok_or(too_many)?;
    Ok(())
}

pub(crate) fn require_same_seed(one: u64, other: u64) -> Result<(), Error> {
    if one == other { Ok(()) } else { Err(Error::Invalid("tallies from different seeds cannot be merged")) }
}
