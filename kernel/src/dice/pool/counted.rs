//! Pools whose number of dice is itself rolled, as in `(d4)d6`.

use super::Pool;
use super::cost::Size;
use crate::Error;
use crate::dice::extent::{Extent, MOST_STEPS};
use crate::dice::series::{add_scaled, part_mut};
use crate::memory::take;

impl Pool {
    /// With fewer dice than it keeps or drops, it keeps or drops them all.
    pub(in crate::dice) fn with_count(&self, count: i64) -> Self {
        Self {
            count: count.clamp(0, u32::MAX.into()) as u32,
            ..*self
        }
    }

    /// What solving takes for all these counts, with the odds of one of them in the scratch.
    pub(in crate::dice) fn size_for(&self, counts: Extent) -> Size {
        let mut all = self.with_count(counts.lowest).size();
        let mut extent = all.extent();
        for count in counts.lowest..=counts.highest {
            // It will be refused, and measuring the rest would only delay that.
            if all.steps > MOST_STEPS {
                break;
            }
            let one = self.with_count(count).size();
            extent.lowest = extent.lowest.min(one.extent().lowest);
            extent.highest = extent.highest.max(one.extent().highest);
            all.scratch = all.scratch.max(one.length + one.scratch);
            all.steps += one.steps + one.length as f64;
            all.tail = all.tail.max(one.tail);
        }
        Size {
            lowest: extent.lowest,
            length: extent.length(),
            ..all
        }
    }

    /// Adds to `odds`, which start at `lowest`, those of each count by its chance.
    pub(in crate::dice) fn solve_for(
        &self,
        counts: impl Iterator<Item = (i64, f64)>,
        lowest: i64,
        odds: &mut [f64],
        scratch: &mut [f64],
    ) -> Result<(), Error> {
        for (count, chance) in counts {
            let pool = self.with_count(count);
            let size = pool.size();
            let mut free = &mut *scratch;
            let own = take(&mut free, size.length as usize)?;
            pool.solve(own, free)?;
            let shifted = part_mut(odds, (size.lowest - lowest) as usize, usize::MAX);
            add_scaled(shifted, own, chance);
        }
        Ok(())
    }
}
