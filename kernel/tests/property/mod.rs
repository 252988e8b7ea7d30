//! Runs property tests the same way every time, since many of them are statistical.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

/// Checks a property on some random inputs, and panics with the smallest that fails.
#[track_caller]
pub fn check<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// One of some values. Repeating one makes it likelier.
#[allow(dead_code, reason = "not every test program needs it")]
pub fn one_of<T: Clone + std::fmt::Debug + 'static>(options: &[T]) -> proptest::sample::Select<T> {
    proptest::sample::select(options.to_vec())
}
