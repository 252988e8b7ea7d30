//! How a battle's trials are cut into blocks. Larger blocks even out luck better, but the error is
//! taken from the differences between them, so there must always be enough.

use crate::base::Effort;
use crate::base::sampling::FEWEST_FOR_A_PRECISION;

/// Blocks grow with the trials so far.
const BLOCKS_IN_A_DOUBLING: u64 = 8;
const SMALLEST_BLOCK: u64 = 8;
/// A precision is not believed before there are the trials of so many planned blocks.
const FEWEST_BLOCKS: u64 = 12;
/// Blocks are planned so that there are about this many, or up to twice as many.
const PLANNED_BLOCKS: f64 = 16.0;
/// The variance of a trial in a large block is seldom less than this.
const LOW_VARIANCE: f64 = 0.02;

/// Both sizes are powers of two.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    /// The size that blocks have from the start. Only the first is cut up, for a rough answer.
    planned: u64,
    largest: u64,
}

impl Blocks {
    /// Blocks that start small, and grow up to this size.
    pub(crate) fn growing_to(largest: u64) -> Self {
        Self {
            planned: 1,
            largest: 1 << largest.max(1).ilog2(),
        }
    }

    /// The same, starting as large as an effort allows, within the trials that can be afforded.
    pub(crate) fn planned_for(self, effort: Effort, affordable: f64) -> Self {
        let trials = match (effort, effort.standard_error()) {
            (Effort::Trials(trials), _) => trials as f64 / 2.0,
            (Effort::Precision(_), error) => {
                error.map_or(0.0, |error| LOW_VARIANCE / error.powi(2))
            }
        };
        let size = (trials.min(affordable) / PLANNED_BLOCKS) as u64;
        Self {
            planned: 1 << size.clamp(1, self.largest).ilog2(),
            ..self
        }
    }

    /// Rounds a trial number up to the end of its block.
    pub(crate) fn end(self, trial: u64) -> u64 {
        let size = if trial <= self.planned {
            self.planned / BLOCKS_IN_A_DOUBLING
        } else {
            let doubling = trial.next_power_of_two() / 2;
            (doubling / BLOCKS_IN_A_DOUBLING).max(self.planned)
        };
        trial.next_multiple_of(size.max(SMALLEST_BLOCK).min(self.largest))
    }

    /// The trials that give enough blocks for an error to stop by.
    pub(crate) fn fewest_trials(self) -> u64 {
        (FEWEST_BLOCKS * self.planned).max(FEWEST_FOR_A_PRECISION)
    }
}
