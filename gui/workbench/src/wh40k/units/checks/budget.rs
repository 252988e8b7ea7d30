//! Bounds the work of a view that solves many volleys.

use super::engagement::{Engagement, Prepared};
use crate::base::{Outcome, Problem};
use wargauge_kernel::attack::engagement::Fired;

/// A few seconds of one core. It is counted in the kernel's steps, and not timed, so that every
/// machine gives the same answer.
const STEPS_OF_A_VIEW: u64 = 60_000_000_000;
/// For trying the free choices of one attack, or for its working. Real units need under a hundredth of it.
const STEPS_OF_AN_EXTRA: u64 = STEPS_OF_A_VIEW / 30;
/// What setting up one row of weapons is worth, however small its volley.
const STEPS_OF_A_ROW: u64 = 100_000;

/// The work that a view has left.
pub(crate) struct Budget {
    steps: u64,
}

impl Budget {
    pub(super) const NONE: Self = Self { steps: 0 };

    pub(crate) fn of_an_extra() -> Self {
        Self {
            steps: STEPS_OF_AN_EXTRA,
        }
    }

    pub(crate) fn of_a_view() -> Self {
        Self {
            steps: STEPS_OF_A_VIEW,
        }
    }

    /// How many more solves of this cost it allows.
    pub(crate) fn solves_left(&self, cost: u64) -> usize {
        usize::try_from(self.steps / cost.max(1)).unwrap_or(usize::MAX)
    }

    /// Sets work aside before it is done, or refuses with some advice.
    pub(crate) fn reserve(&mut self, cost: u64, advice: &str) -> Outcome<()> {
        self.steps = self.steps.checked_sub(cost).ok_or_else(|| {
            Problem::new(format!("This would take too long to work out; {advice}."))
        })?;
        Ok(())
    }
}

impl Engagement<'_> {
    /// The cost of solving the attack of these weapons once.
    pub(crate) fn cost(&self, fired: &[Fired]) -> Outcome<u64> {
        cost(&self.prepared, fired)
    }

    /// About the cost of rating every weapon, and then of solving the attack of the best.
    pub(crate) fn cost_of_choosing(&self) -> Outcome<u64> {
        cost_of_choosing(&self.prepared)
    }
}

fn cost(prepared: &Prepared<'_>, fired: &[Fired]) -> Outcome<u64> {
    let weapons: Vec<_> = prepared.weapons(fired).collect();
    let steps = prepared.volley(&weapons).steps_needed()?;
    Ok(steps + STEPS_OF_A_ROW * fired.len().max(1) as u64)
}

pub(super) fn cost_of_choosing(prepared: &Prepared<'_>) -> Outcome<u64> {
    let mut each_alone = STEPS_OF_A_ROW;
    for (row, arm) in prepared.arms().enumerate() {
        let count = arm.weapon().count();
        each_alone += cost(prepared, &[Fired { row, count }])?;
    }
    Ok(2 * each_alone)
}
