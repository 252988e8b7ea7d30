//! A bound on the worth of any plan, for a turn that is too large to solve at once.
//!
//! Every bit gets a price, and each target buys what pays best for it. No plan is worth more than all
//! the prices and profits together, whatever the prices are; they are moved to make that sum low.
//! A target's lattice holds the bits that suit it best. Any other strike counts as the most that it could add.

use super::allot::highest;
use super::context::{Context, MOST_STEPS, MOST_TARGETS};
use super::lattice::Lattice;
use super::resources::{Bits, MARK, MOST_ATTACKERS, Pool, STRATAGEMS, each, shooter};
use super::strike::{Target, dot};
use crate::Error;
use crate::dice::series::{add, at, part};
use crate::memory::{take, take_zeroed};

const MOST_ROUNDS: usize = 400;
/// After so many rounds with no gain, the prices move by half as much.
const PATIENCE: usize = 12;
/// A strike may add about this many times what it does alone.
const LIKELY_EXCESS: f64 = 2.0;

/// A number for each shooter.
type ByShooter<T> = [T; 2 * MOST_ATTACKERS];

struct Market<'m, 'c> {
    context: &'m Context<'c>,
    pools: [Pool; MOST_TARGETS],
    /// For each target, the most that each subset of its pool is worth.
    worths: &'m [f64],
    /// For each strike outside its target's pool, the most that it adds.
    extras: &'m [f64],
}

/// `worth` is that of the best plan that is known.
pub(super) fn by_prices(
    context: &Context<'_>,
    worth: f64,
    mut memory: &mut [f64],
) -> Result<f64, Error> {
    let size = 1 << context.pool_size;
    let worths = take_zeroed(&mut memory, context.targets.len() * size)?;
    let extras = take_zeroed(&mut memory, context.strikes.len())?;
    let best_alone = alone(context, None)?;
    let mut pools = [context.pool_of(0); MOST_TARGETS];
    for ((place, pool), own) in context
        .places()
        .zip(&mut pools)
        .zip(worths.chunks_mut(size))
    {
        if !context.is_wanted() {
            return Ok(f64::INFINITY);
        }
        pool.bits = suited_bits(context, &alone(context, Some(place))?, &best_alone);
        let target = context.target(place)?;
        let mut memory = &mut *memory;
        let lattice = Lattice::new(context, place, target, *pool, &mut memory)?;
        lattice.read_into(own, |slot, worth| *slot = worth);
        let rises = take_zeroed(&mut memory, target.track.table_length())?;
        fill_rises(&lattice, *pool, rises);
        for ((_, strike), extra) in context.numbered().zip(&mut *extras) {
            if strike.target == place && context.resources.needs(strike) & !pool.bits != 0 {
                let mut rises = &*rises;
                let rows = strike.rows(lattice.states);
                let gains =
                    rows.map(|(_, row)| dot(row, rises.split_off(..row.len()).unwrap_or_default()));
                *extra = gains.fold(0.0, f64::max);
            }
        }
    }
    let market = Market {
        context,
        pools,
        worths,
        extras,
    };
    market.lowest_bound(worth, &best_alone, memory)
}

/// The most that each shooter's strikes are worth on their own, at one target or at any.
fn alone(context: &Context<'_>, place: Option<u8>) -> Result<ByShooter<f64>, Error> {
    let mut best = [0.0f64; 2 * MOST_ATTACKERS];
    for strike in
        (context.strikes.iter()).filter(|strike| place.is_none_or(|place| place == strike.target))
    {
        let target = context.target(strike.target)?;
        // A kill is the work of several, so each is judged by its wounds.
        let wound = target.whole_worth()
            / target.track.wounds_lost(target.track.states() - 1).max(1) as f64;
        let worth = context.worth_alone(strike, &Target::new(target.track).with_wound_worth(wound));
        if let Some(best) = best.get_mut(shooter(strike)) {
            *best = best.max(worth);
        }
    }
    Ok(best)
}

/// The mark, the stratagems, and the shooters that it would be worst to overrate here.
fn suited_bits(context: &Context<'_>, here: &ByShooter<f64>, anywhere: &ByShooter<f64>) -> Bits {
    let resources = &context.resources;
    let shared = each(resources.all & (MARK | STRATAGEMS)).take(context.pool_size as usize);
    let mut bits = shared.fold(0, |all, bit| all | bit);
    loop {
        let fits = |&unit: &usize| {
            let more = bits | resources.of_shooter(unit) & resources.all;
            at(here, unit) > 0.0 && more != bits && more.count_ones() <= context.pool_size
        };
        let mut open = resources.shooters().filter(fits).peekable();
        if open.peek().is_none() {
            return bits;
        }
        let (_, unit) =
            highest(open.map(|unit| (LIKELY_EXCESS * at(here, unit) - at(anywhere, unit), unit)));
        bits |= resources.of_shooter(unit) & resources.all;
    }
}

/// Fills a table with the most that going from one state to a later one is worth, whatever is still to strike.
fn fill_rises(lattice: &Lattice<'_>, pool: Pool, rises: &mut [f64]) {
    for subset in 0..pool.subsets() {
        let worths = lattice.with(subset);
        let mut rest = &mut *rises;
        for (state, from) in worths.iter().enumerate() {
            let row = rest
                .split_off_mut(..worths.len() - state)
                .unwrap_or_default();
            for (rise, to) in row.iter_mut().zip(part(worths, state, worths.len())) {
                *rise = rise.max(to - from);
            }
        }
    }
}

fn price_of(bits: Bits, prices: &[f64]) -> f64 {
    each(bits)
        .map(|bit| at(prices, bit.trailing_zeros() as usize))
        .sum()
}

fn count(bits: Bits, amount: f64, demand: &mut [f64]) {
    each(bits).for_each(|bit| add(demand, bit.trailing_zeros() as usize, amount));
}

impl Market<'_, '_> {
    /// By the subgradient method: what is wanted twice gets dearer, and what nobody wants cheaper.
    fn lowest_bound(
        &self,
        worth: f64,
        best_alone: &ByShooter<f64>,
        mut memory: &mut [f64],
    ) -> Result<f64, Error> {
        let resources = &self.context.resources;
        let prices = take_zeroed(&mut memory, MOST_STEPS)?;
        let demand = take(&mut memory, MOST_STEPS)?;
        let bills = take(&mut memory, 1 << self.context.pool_size)?;
        for unit in resources.shooters() {
            let bits = resources.of_shooter(unit);
            count(
                bits,
                0.5 * at(best_alone, unit) / f64::from(bits.count_ones()),
                prices,
            );
        }
        let mut lowest = f64::INFINITY;
        let mut pace = 1.0;
        let mut idle_rounds = 0;
        for _ in (0..MOST_ROUNDS).take_while(|_| self.context.is_wanted()) {
            demand.fill(0.0);
            let mut bound = self.supply(prices, demand);
            for place in self.context.places() {
                bound += self.profit(place, prices, demand, bills);
            }
            idle_rounds = if bound < lowest { 0 } else { idle_rounds + 1 };
            if idle_rounds > 0 && idle_rounds % PATIENCE == 0 {
                pace /= 2.0;
            }
            lowest = lowest.min(bound);
            let imbalance = dot(demand, demand);
            if imbalance == 0.0 || lowest <= worth + self.context.tolerance {
                break;
            }
            for (price, excess) in prices.iter_mut().zip(&*demand) {
                *price = (*price + pace * (bound - worth) / imbalance * excess).max(0.0);
            }
        }
        Ok(lowest)
    }

    /// The price of the dearest bits that can all be used.
    fn supply(&self, prices: &[f64], demand: &mut [f64]) -> f64 {
        let resources = &self.context.resources;
        let stratagems = self.context.pool_of(resources.all & STRATAGEMS);
        let affords = stratagems.affords(resources);
        let affordable = (0..stratagems.subsets()).filter(|&subset| affords(subset));
        let (_, dearest) = highest(affordable.map(|subset| {
            (
                price_of(stratagems.narrowed_to(subset).bits, prices),
                subset,
            )
        }));
        let bits = resources.all & !STRATAGEMS | stratagems.narrowed_to(dearest).bits;
        count(bits, -1.0, demand);
        price_of(bits, prices)
    }

    /// The most that one target gains over what it pays. `bills` is room for the price of each subset.
    fn profit(&self, place: u8, prices: &[f64], demand: &mut [f64], bills: &mut [f64]) -> f64 {
        let Some(&pool) = self.pools.get(usize::from(place)) else {
            return 0.0;
        };
        let worths = part(
            self.worths,
            usize::from(place) * bills.len(),
            pool.subsets(),
        );
        bills.fill(0.0);
        for (turn, bit) in each(pool.bits).enumerate() {
            let price = price_of(bit, prices);
            for subset in 0..1 << turn {
                add(bills, subset | 1 << turn, at(bills, subset) + price);
            }
        }
        // The mark is the highest bit, so the subsets that have it come last.
        let unmarked = if pool.bits & MARK == 0 {
            worths.len()
        } else {
            worths.len() / 2
        };
        let offers = [
            (0..unmarked, pool.bits & MARK == 0),
            (unmarked..worths.len(), true),
        ];
        let mut best = (0.0, 0, false);
        for (subsets, is_marked) in offers {
            let (inside, subset) =
                highest(subsets.map(|subset| (at(worths, subset) - at(bills, subset), subset)));
            let profit = inside + self.outside(place, is_marked, prices, &mut []);
            if profit > best.0 {
                best = (profit, subset, is_marked);
            }
        }
        let (profit, subset, is_marked) = best;
        count(pool.narrowed_to(subset).bits, 1.0, demand);
        self.outside(place, is_marked, prices, demand);
        profit
    }

    /// The profit of each shooter's best strike from outside the pool.
    fn outside(&self, place: u8, is_marked: bool, prices: &[f64], demand: &mut [f64]) -> f64 {
        let mut best: ByShooter<(f64, Bits)> = [(0.0, 0); 2 * MOST_ATTACKERS];
        for (strike, &extra) in self.context.strikes.iter().zip(self.extras) {
            if strike.target != place || extra == 0.0 || strike.is_marked && !is_marked {
                continue;
            }
            let bits = self.context.resources.needs(strike) & !MARK;
            let profit = extra - price_of(bits, prices);
            if let Some(best) = best.get_mut(shooter(strike)).filter(|best| profit > best.0) {
                *best = (profit, bits);
            }
        }
        best.iter().for_each(|&(_, bits)| count(bits, 1.0, demand));
        best.iter().map(|(profit, _)| profit).sum()
    }
}
