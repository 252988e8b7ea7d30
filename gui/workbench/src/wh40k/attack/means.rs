//! The averages by which two volleys are compared.

use crate::base::Outcome;
use crate::wh40k::units::{Engagement, Fired};

/// Differences under this are rounding.
pub(super) const NOISE: f64 = 1e-9;

#[derive(Clone, Copy)]
pub(super) struct Means {
    pub(super) slain: f64,
    pub(super) wounds: f64,
    pub(super) wipe: f64,
}

impl Means {
    pub(super) fn of(engagement: &Engagement<'_>, fired: &[Fired]) -> Outcome<Self> {
        engagement.solve(fired, |odds| Self {
            slain: odds.slain().mean(),
            wounds: odds.wounds_lost().mean(),
            wipe: odds.wipe(),
        })
    }

    /// More models slain is better, and then more wounds.
    pub(super) fn beats(self, other: Self) -> bool {
        let slays_more = self.slain > other.slain + NOISE;
        let slays_as_many = self.slain > other.slain - NOISE;
        slays_more || slays_as_many && self.wounds > other.wounds + NOISE
    }
}
