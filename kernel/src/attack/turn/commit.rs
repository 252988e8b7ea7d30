//! The cheapest sets of units and stratagems that destroy one target.

use super::allot::highest;
use super::context::{Context, Steps, Turn};
use super::lattice::Lattice;
use super::order;
use super::resources::{Bits, MARK, MOST_ATTACKERS, ResourcePool, STRATAGEMS, each};
use super::strike::Target;
use crate::Error;
use crate::accessors::getters;
use crate::dice::series::at;
use crate::memory::{claim, take};

const WORK: u64 = 3_000_000_000;
const ROUNDING: f64 = 1e-12;

/// Some strikes at one target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Commitment {
    steps: Steps,
    wipe: f64,
    points: u32,
    command_points: u32,
    is_exact: bool,
}

impl Commitment {
    /// The indices of its strikes, in their best order.
    pub fn steps(&self) -> &[u16] {
        &self.steps
    }

    getters! {
        /// The chance that they destroy the target.
        wipe: f64,
        /// The price of its units.
        points: u32,
        /// The cost of its stratagems.
        command_points: u32,
        /// Whether every cheaper set was ruled out. Of many units, only the best for their price are tried.
        is_exact: bool,
    }
}

struct Committing<'s, 'c> {
    context: &'s Context<'c>,
    target_index: u8,
    target: Target,
    prices: &'s [u32],
}

impl Turn<'_> {
    /// Shows `found` the sets that destroy a target with a chance, for as long as it asks for more. The
    /// cheapest come first: by the `prices` of their attackers, and then by command points. None holds
    /// all of an earlier one. If no set reaches the chance, it is shown the nearest.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed), if the memory is too small, or if there is no such target.
    pub fn commit(
        &self,
        target_index: u8,
        chance: f64,
        prices: &[u32],
        memory: &mut [f64],
        mut keep_going: impl FnMut() -> bool,
        mut found: impl FnMut(Commitment) -> bool,
    ) -> Result<(), Error> {
        let context = Context::new(self, &mut keep_going)?;
        let mut memory = claim(memory, context.slots())?;
        context.allow(WORK);
        let committing = Committing {
            context: &context,
            target_index,
            target: context.target(target_index)?.for_the_kill(),
            prices,
        };
        let (pool, is_exact) = committing.pool();
        let wipe_bounds = take(&mut memory, pool.subsets())?;
        Lattice::of_wipes(&context, target_index, pool, memory)?
            .read_into(wipe_bounds, |bound, wipe| *bound = wipe);
        let (_, nearest) = highest(wipe_bounds.iter().copied().zip(0..));
        let subset_costs = take(&mut memory, pool.subsets())?;
        committing.fill_costs(pool, subset_costs);

        let mut has_found = false;
        while context.spend(wipe_bounds.len()) {
            let open = (1..wipe_bounds.len())
                .filter(|&subset| at(wipe_bounds, subset) >= chance - ROUNDING);
            let (merit, subset) = highest(
                open.map(|subset| (at(wipe_bounds, subset) - at(subset_costs, subset), subset)),
            );
            if merit == f64::NEG_INFINITY {
                break;
            }
            let commitment = committing.in_order(pool.narrowed_to(subset), is_exact, memory)?;
            let is_enough = commitment.wipe >= chance - ROUNDING;
            for (other, bound) in wipe_bounds.iter_mut().enumerate() {
                if other == subset || is_enough && other & subset == subset {
                    *bound = f64::NEG_INFINITY;
                }
            }
            has_found |= is_enough;
            if is_enough && !found(commitment) {
                break;
            }
        }
        if !has_found {
            found(committing.in_order(pool.narrowed_to(nearest), is_exact, memory)?);
        }
        Ok(())
    }
}

impl Committing<'_, '_> {
    fn price(&self, attacker: usize) -> u32 {
        self.prices.get(attacker).copied().unwrap_or(0)
    }

    fn points(&self, bits: Bits) -> u32 {
        let used = (0..MOST_ATTACKERS)
            .filter(|&unit| self.context.resources.of_attacker(unit) & bits != 0);
        used.fold(0, |sum, unit| sum.saturating_add(self.price(unit)))
    }

    /// The bits that are tried, and whether they are all that can strike here.
    fn pool(&self) -> (ResourcePool, bool) {
        let context = self.context;
        let here = || {
            context
                .numbered()
                .filter(|(_, strike)| strike.target == self.target_index)
        };
        let all = context.held(here().map(|(step, _)| step));
        let by_wounds = Target::new(self.target.track).with_wound_worth(1.0);
        let shared = each(all & (MARK | STRATAGEMS)).take(context.pool_size as usize);
        let mut bits = shared.fold(0, |all, bit| all | bit);
        loop {
            let with = |unit: usize| bits | context.resources.of_attacker(unit) & all;
            let rated = here().filter_map(|(_, strike)| {
                let unit = usize::from(strike.attacker);
                let fits = with(unit) != bits && with(unit).count_ones() <= context.pool_size;
                fits.then(|| {
                    (
                        context.worth_alone(strike, &by_wounds)
                            / f64::from(self.price(unit).max(1)),
                        unit,
                    )
                })
            });
            match highest(rated) {
                (f64::NEG_INFINITY, _) => return (context.pool_of(bits), bits == all),
                (_, unit) => bits = with(unit),
            }
        }
    }

    /// Ranks the subsets as one number: by points, then command points, then size. A subset that
    /// leaves out something free, such as the mark, costs infinity and so is never chosen.
    fn fill_costs(&self, pool: ResourcePool, subset_costs: &mut [f64]) {
        const MORE_THAN_ALL_COSTS: f64 = 2048.0;
        let resources = &self.context.resources;
        let affords = pool.affords(resources);
        for (subset, subset_cost) in subset_costs.iter_mut().enumerate() {
            let bits = pool.narrowed_to(subset).bits;
            let units = (0..MOST_ATTACKERS).map(|unit| resources.of_attacker(unit));
            let free = units
                .filter(|own| own & bits != 0)
                .fold(MARK, |all, own| all | own);
            let cost = MORE_THAN_ALL_COSTS * f64::from(self.points(bits))
                + f64::from(resources.cost(bits));
            let is_offered = affords(subset) && free & pool.bits & !bits == 0;
            // Of sets with no price, the smaller comes first.
            let size = f64::from(bits.count_ones());
            *subset_cost = if is_offered {
                32.0 * cost + 2.0 * size
            } else {
                f64::INFINITY
            };
        }
    }

    fn in_order(
        &self,
        pool: ResourcePool,
        is_exact: bool,
        memory: &mut [f64],
    ) -> Result<Commitment, Error> {
        let order = order::best(self.context, self.target_index, &self.target, pool, memory)?;
        let held = self.context.held(order.steps.iter().copied());
        Ok(Commitment {
            wipe: order.score.min(1.0),
            points: self.points(held),
            command_points: self.context.resources.cost(held),
            is_exact: is_exact && order.is_proven,
            steps: order.steps,
        })
    }
}
