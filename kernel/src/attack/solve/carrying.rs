//! Fires a volley whose batches pass on the dice that it may change only once.
//!
//! There is a vector for each set of those changes that is left. A batch can count just the cases
//! in which it leaves some of them unused. By inclusion and exclusion, that gives each exact set.

use super::Solver;
use crate::Error;
use crate::attack::pool::Pool;
use crate::attack::unit_effects::Uses;
use crate::dice::series::{add_scaled, part, part_mut, set_scaled};
use crate::memory::{take, take_zeroed};

impl<'a> Solver<'a> {
    /// The memory that [`fire_carrying`](Self::fire_carrying) needs besides that of a batch.
    pub(super) fn carrying_slots(&self) -> usize {
        ((2 << self.plan.get().carried().count()) + 2) * self.states.width()
    }

    /// The sets of changes that a pool may be offered, each with how often it is fired for that set.
    pub(super) fn offers(&self, pool: &Pool<'_>) -> impl Iterator<Item = (Uses, usize)> {
        let plan = self.plan.get();
        let (offers, wanted) = (plan.offers(pool.index), plan.wanted_after(pool.index));
        plan.carried().subsets().map(move |used| {
            let offered = offers.without(used);
            (offered, 1 << offered.only(wanted).count())
        })
    }

    /// As [`fire`](Self::fire), but shows `each` a vector for every set of carried changes that may be left.
    pub(super) fn fire_carrying(
        &'a self,
        vector: &mut [f64],
        mut memory: &mut [f64],
        mut each: impl FnMut(Uses, &[f64]),
    ) -> Result<f64, Error> {
        let plan = self.plan.get();
        let carried = plan.carried();
        let width = vector.len();
        let place = |left: Uses| left.number_in(carried) * width;
        let mut before = take_zeroed(&mut memory, width << carried.count())?;
        let mut after = take(&mut memory, width << carried.count())?;
        let start = take(&mut memory, width)?;
        let end = take(&mut memory, width)?;
        set_scaled(part_mut(before, place(carried), width), vector, 1.0);
        let mut tail = 0.0;
        for pool in self.pools.iter() {
            let wanted = plan.wanted_after(pool.index);
            let mut worst_tail = 0.0f64;
            after.fill(0.0);
            for left in carried.subsets() {
                let source = part(before, place(left), width);
                if source.iter().all(|&chance| chance == 0.0) {
                    continue;
                }
                let offered = plan.offers(pool.index).without(carried.without(left));
                let untouched = left.without(offered).only(wanted);
                for unused in offered.only(wanted).subsets() {
                    set_scaled(start, source, 1.0);
                    let batch = self.batch(pool, offered)?.leaving_unused(unused);
                    worst_tail = worst_tail.max(batch.fire(start, end, None, memory)?);
                    // The funnel is counted once, with the firing that has every case.
                    let length = if unused == Uses::NONE {
                        width
                    } else {
                        self.states.count
                    };
                    for kept in unused.subsets() {
                        let is_even = unused.without(kept).count().is_multiple_of(2);
                        let sum = part_mut(after, place(untouched.with(kept)), length);
                        add_scaled(sum, end, if is_even { 1.0 } else { -1.0 });
                    }
                }
            }
            for chance in after.iter_mut() {
                *chance = chance.max(0.0);
            }
            core::mem::swap(&mut before, &mut after);
            tail += worst_tail;
        }
        vector.fill(0.0);
        for left in carried.subsets() {
            let odds = part(before, place(left), width);
            add_scaled(vector, odds, 1.0);
            each(left, odds);
        }
        Ok(tail)
    }
}
