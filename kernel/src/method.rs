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
