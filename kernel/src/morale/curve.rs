use super::ROUNDS;
use crate::Method;

/// The share of the troops that has routed by the end of each round.
#[derive(Clone, Debug, PartialEq)]
pub struct RoutCurve {
    pub(super) routed: [f64; ROUNDS],
    pub(super) errors: [f64; ROUNDS],
    pub(super) method: Method,
}

impl RoutCurve {
    pub(super) fn exact(routed: [f64; ROUNDS]) -> Self {
        Self {
            routed,
            errors: [0.0; ROUNDS],
            method: Method::Exact { tail: 0.0 },
        }
    }

    /// By round, the chance that a commander has routed, or the expected share of a squad.
    pub const fn routed(&self) -> &[f64; ROUNDS] {
        &self.routed
    }

    /// By round, the standard error of [`routed`](Self::routed). It is 0 for an exact curve.
    pub const fn errors(&self) -> &[f64; ROUNDS] {
        &self.errors
    }

    /// How the curve was obtained.
    pub const fn method(&self) -> Method {
        self.method
    }

    /// The share that is still there when the spells end.
    pub const fn held(&self) -> f64 {
        1.0 - self.routed[ROUNDS - 1]
    }

    /// The first round by which half have routed, or `None` if more than half hold.
    pub fn median_round(&self) -> Option<usize> {
        self.routed.iter().position(|&share| share >= 0.5)
    }
}
