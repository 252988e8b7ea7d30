//! The cheapest sets of units and stratagems that destroy one target.

use super::allot::highest;
use super::context::{Context, Steps, Turn};
use super::lattice::Lattice;
use super::order;
use super::resources::{Bits, MARK, MOST_ATTACKERS, Pool, STRATAGEMS, each};
use super::strike::Target;
use crate::Error;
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
    is_of_all: bool,
}

impl Commitment {
    /// The places of its strikes, in their best order.
    pub fn steps(&self) -> &[u16] {
        &self.steps
    }

    /// The chance that they destroy the target.
    pub const fn wipe(&self) -> f64 {
        self.wipe
    }

    /// The price of its units.
    pub const fn points(&self) -> u32 {
        self.points
    }

    /// The cost of its stratagems.
    pub const fn command_points(&self) -> u32 {
        self.command_points
    }

    /// Whether every cheaper set was ruled out. Of many units, only the best for their price are tried.
    pub const fn is_exact(&self) -> bool {
        self.is_of_all
    }
}

struct Committing<'s, 'c> {
    context: &'s Context<'c>,
    place: u8,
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
        place: u8,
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
            place,
            target: context.target(place)?.for_the_kill(),
            prices,
        };
        let (pool, is_of_all) = committing.pool();
        let hopes = take(&mut memory, pool.subsets())?;
        Lattice::new(&context, place, &committing.target, pool, &mut &mut *memory)?
            .read_into(hopes, |hope, wipe| *hope = wipe);
        let (_, nearest) = highest(hopes.iter().copied().zip(0..));
        let bills = take(&mut memory, pool.subsets())?;
        committing.fill_bills(pool, bills);

        let mut has_found = false;
        while context.spend(hopes.len()) {
            let open = (1..hopes.len()).filter(|&subset| at(hopes, subset) >= chance - ROUNDING);
            let (bill, subset) =
                highest(open.map(|subset| (at(hopes, subset) - at(bills, subset), subset)));
            if bill == f64::NEG_INFINITY {
                break;
            }
            let commitment = committing.in_order(pool.narrowed_to(subset), is_of_all, memory)?;
            let is_enough = commitment.wipe >= chance - ROUNDING;
            for (other, hope) in hopes.iter_mut().enumerate() {
                if other == subset || is_enough && other & subset == subset {
                    *hope = f64::NEG_INFINITY;
                }
            }
            has_found |= is_enough;
            if is_enough && !found(commitment) {
                break;
            }
        }
        if !has_found {
            found(committing.in_order(pool.narrowed_to(nearest), is_of_all, memory)?);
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
    fn pool(&self) -> (Pool, bool) {
        let context = self.context;
        let here = || {
            context
                .numbered()
                .filter(|(_, strike)| strike.target == self.place)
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

    /// Points outweigh command points, and those any difference in chance. A set that leaves out
    /// what it has for nothing, such as the mark, is never chosen.
    fn fill_bills(&self, pool: Pool, bills: &mut [f64]) {
        const MORE_THAN_ALL_COSTS: f64 = 2048.0;
        let resources = &self.context.resources;
        let affords = pool.affords(resources);
        for (subset, bill) in bills.iter_mut().enumerate() {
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
            *bill = if is_offered {
                32.0 * cost + 2.0 * size
            } else {
                f64::INFINITY
            };
        }
    }

    fn in_order(
        &self,
        pool: Pool,
        is_of_all: bool,
        memory: &mut [f64],
    ) -> Result<Commitment, Error> {
        let order = order::best(self.context, self.place, &self.target, pool, memory)?;
        let held = self.context.held(order.steps.iter().copied());
        Ok(Commitment {
            wipe: order.score.min(1.0),
            points: self.points(held),
            command_points: self.context.resources.cost(held),
            is_of_all: is_of_all && order.is_proven,
            steps: order.steps,
        })
    }
}
