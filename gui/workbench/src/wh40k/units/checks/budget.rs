//! Bounds the work of a view that solves many volleys.

use crate::base::{Outcome, Problem};

/// A few seconds of one core. It is counted in the kernel's steps, and not timed, so that every
/// machine gives the same answer.
const STEPS_OF_A_VIEW: u64 = 60_000_000_000;
/// For trying the free choices of one attack, or for its working. Real units need under a hundredth of it.
const STEPS_OF_AN_EXTRA: u64 = STEPS_OF_A_VIEW / 30;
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
