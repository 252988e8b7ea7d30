//! A bound on the worth of any plan, for a turn that is too large to solve at once.
//!
//! Every bit gets a price, and each target buys what pays best for it. No plan is worth more than all
//! the prices and profits together, whatever the prices are; they are moved to make that sum low.
//! A target's lattice holds the bits that suit it best. Any other strike counts as the most that it could add.

use super::allot::highest;
use super::context::{Context, MOST_STEPS, MOST_TARGETS};
use super::lattice::Lattice;
use super::resources::{Bits, MARK, MOST_ATTACKERS, ResourcePool, STRATAGEMS, activation, each};
use super::strike::{Strike, Target, dot};
use crate::Error;
use crate::dice::series::{add, at, part, part_mut};
use crate::memory::{take, take_zeroed};

const MOST_PASSES: usize = 3;
const WORK: u64 = 2_000_000_000;
const CLOSE_ENOUGH: f64 = 1.005;
const MOST_ROUNDS: usize = 400;
/// After so many rounds with no gain, the prices move by half as much.
const PATIENCE: usize = 12;
/// An activation's first price, as a share of the most that it does alone.
const FIRST_PRICE: f64 = 0.5;

/// A number for each activation.
type ByActivation<T> = [T; 2 * MOST_ATTACKERS];

struct Market<'m, 'c> {
    context: &'m Context<'c>,
    /// By the index of each bit.
    prices: &'m mut [f64],
    pools: [ResourcePool; MOST_TARGETS],
    /// For each target, the most that each subset of its pool is worth.
    worths: &'m mut [f64],
    /// For each strike, the most that it adds from outside its target's pool.
    extras: &'m mut [f64],
}

/// `worth` is that of the best plan that is known.
pub(super) fn by_prices(
    context: &Context<'_>,
    worth: f64,
    mut memory: &mut [f64],
) -> Result<f64, Error> {
    let mut market = Market {
        context,
        prices: take_zeroed(&mut memory, MOST_STEPS)?,
        pools: [context.pool_of(0); MOST_TARGETS],
        worths: take_zeroed(&mut memory, context.targets.len() << context.pool_size)?,
        extras: take_zeroed(&mut memory, context.strikes.len())?,
    };
    market.guess()?;
    context.allow(WORK);
    let mut lowest = f64::INFINITY;
    // Each pass chooses the pools by the prices of the one before.
    for pass in 0..MOST_PASSES {
        for target_index in context.target_indices() {
            if !context.is_wanted() {
                return Ok(lowest);
            }
            market.stock(target_index, pass > 0, memory)?;
        }
        lowest = lowest.min(market.lowest_bound(worth, memory)?);
        if lowest <= CLOSE_ENOUGH * worth || !context.spend(0) {
            break;
        }
    }
    Ok(lowest)
}

/// Fills a table with the most that going from one state to a later one is worth, whatever is still to strike.
fn fill_rises(lattice: &Lattice<'_>, pool: ResourcePool, rises: &mut [f64]) {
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

/// The most that a strike adds to any one state and subset. That takes longer than going by the rises.
fn closer_extra(strike: &Strike<'_>, lattice: &Lattice<'_>, pool: ResourcePool) -> f64 {
    let gains = (0..pool.subsets()).flat_map(|subset| {
        let worths = lattice.with(subset);
        let rows = strike.rows(lattice.states);
        rows.map(move |(state, row)| dot(row, part(worths, state, row.len())) - at(worths, state))
    });
    gains.fold(0.0, f64::max)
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
    /// A first guess at the extras and the prices, from each strike's wounds alone.
    fn guess(&mut self) -> Result<(), Error> {
        let context = self.context;
        let mut best_alone: ByActivation<f64> = [0.0; 2 * MOST_ATTACKERS];
        for (strike, extra) in context.strikes.iter().zip(&mut *self.extras) {
            let target = context.target(strike.target)?;
            let wounds = target.track.wounds_lost(target.track.states() - 1).max(1);
            let by_wounds =
                Target::new(target.track).with_wound_worth(target.whole_worth() / wounds as f64);
            *extra = context.worth_alone(strike, &by_wounds);
            if let Some(best) = best_alone.get_mut(activation(strike)) {
                *best = best.max(*extra);
            }
        }
        for unit in context.resources.activations() {
            let bits = context.resources.of_activation(unit);
            count(
                bits,
                FIRST_PRICE * at(&best_alone, unit) / f64::from(bits.count_ones()),
                self.prices,
            );
        }
        Ok(())
    }

    /// Chooses a target's pool, and works out its worths and its extras.
    fn stock(
        &mut self,
        target_index: u8,
        has_prices: bool,
        mut memory: &mut [f64],
    ) -> Result<(), Error> {
        let context = self.context;
        let pool = context.pool_of(self.suited_bits(target_index));
        if let Some(own) = self.pools.get_mut(usize::from(target_index)) {
            *own = pool;
        }
        let target = context.target(target_index)?;
        let lattice = Lattice::new(context, target_index, target, pool, &mut memory)?;
        let worths = part_mut(
            self.worths,
            usize::from(target_index) << context.pool_size,
            pool.subsets(),
        );
        lattice.read_into(worths, |slot, worth| *slot = worth);
        let rises = take_zeroed(&mut memory, target.track.table_length())?;
        fill_rises(&lattice, pool, rises);
        context.spend(pool.subsets() * lattice.work);
        let all = context.strikes.iter().zip(&mut *self.extras);
        for (strike, extra) in all.filter(|(strike, _)| strike.target == target_index) {
            let mut rises = &*rises;
            let gains = (strike.rows(lattice.states))
                .map(|(_, row)| dot(row, rises.split_off(..row.len()).unwrap_or_default()));
            *extra = gains.fold(0.0, f64::max);
            let needs = context.resources.needs(strike);
            let matters = has_prices
                && needs & !pool.bits != 0
                && *extra > price_of(needs & !MARK, self.prices);
            if matters && context.spend(pool.subsets() * lattice.work) {
                *extra = closer_extra(strike, &lattice, pool);
            }
        }
        Ok(())
    }

    /// The mark, the stratagems, and the activations that would gain most here from outside.
    fn suited_bits(&self, target_index: u8) -> Bits {
        let context = self.context;
        let resources = &context.resources;
        let offers = self.best_offers(target_index, |_| true, f64::NEG_INFINITY);
        let shared = each(resources.all & (MARK | STRATAGEMS)).take(context.pool_size as usize);
        let mut bits = shared.fold(0, |all, bit| all | bit);
        loop {
            let with = |unit: usize| bits | resources.of_activation(unit) & resources.all;
            let fits = |&(_, unit): &(f64, usize)| {
                with(unit) != bits && with(unit).count_ones() <= context.pool_size
            };
            match highest(
                offers
                    .iter()
                    .map(|&(profit, _)| profit)
                    .zip(0..)
                    .filter(fits),
            ) {
                (f64::NEG_INFINITY, _) => return bits,
                (_, unit) => bits = with(unit),
            }
        }
    }

    /// For each activation, the highest extra less its price among some strikes at a target, and the bits of that strike.
    fn best_offers(
        &self,
        target_index: u8,
        is_offered: impl Fn(Bits) -> bool,
        least: f64,
    ) -> ByActivation<(f64, Bits)> {
        let mut best = [(least, 0); 2 * MOST_ATTACKERS];
        let all = self.context.strikes.iter().zip(&*self.extras);
        for (strike, extra) in all.filter(|(strike, _)| strike.target == target_index) {
            let needs = self.context.resources.needs(strike);
            let profit = extra - price_of(needs & !MARK, self.prices);
            if let Some(best) = best
                .get_mut(activation(strike))
                .filter(|best| profit > best.0 && is_offered(needs))
            {
                *best = (profit, needs & !MARK);
            }
        }
        best
    }

    /// By the subgradient method: what is wanted twice gets dearer, and what nobody wants cheaper.
    fn lowest_bound(&mut self, worth: f64, mut memory: &mut [f64]) -> Result<f64, Error> {
        let demand = take(&mut memory, MOST_STEPS)?;
        let subset_costs = take(&mut memory, 1 << self.context.pool_size)?;
        let context = self.context;
        let mut lowest = f64::INFINITY;
        let mut pace = 1.0;
        let mut idle_rounds = 0;
        for _ in (0..MOST_ROUNDS).take_while(|_| context.is_wanted()) {
            demand.fill(0.0);
            let mut bound = self.supply(demand);
            for target_index in self.context.target_indices() {
                bound += self.profit(target_index, demand, subset_costs);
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
            for (price, excess) in self.prices.iter_mut().zip(&*demand) {
                *price = (*price + pace * (bound - worth) / imbalance * excess).max(0.0);
            }
        }
        Ok(lowest)
    }

    /// The price of the dearest bits that can all be used.
    fn supply(&self, demand: &mut [f64]) -> f64 {
        let resources = &self.context.resources;
        let stratagems = self.context.pool_of(resources.all & STRATAGEMS);
        let affords = stratagems.affords(resources);
        let affordable = (0..stratagems.subsets()).filter(|&subset| affords(subset));
        let (_, dearest) = highest(affordable.map(|subset| {
            (
                price_of(stratagems.narrowed_to(subset).bits, self.prices),
                subset,
            )
        }));
        let bits = resources.all & !STRATAGEMS | stratagems.narrowed_to(dearest).bits;
        count(bits, -1.0, demand);
        price_of(bits, self.prices)
    }

    /// The most that one target gains over what it pays. `subset_costs` is room for the price of each subset.
    fn profit(&self, target_index: u8, demand: &mut [f64], subset_costs: &mut [f64]) -> f64 {
        let Some(&pool) = self.pools.get(usize::from(target_index)) else {
            return 0.0;
        };
        let worths = part(
            self.worths,
            usize::from(target_index) * subset_costs.len(),
            pool.subsets(),
        );
        subset_costs.fill(0.0);
        for (index, bit) in each(pool.bits).enumerate() {
            let price = price_of(bit, self.prices);
            for subset in 0..1 << index {
                add(
                    subset_costs,
                    subset | 1 << index,
                    at(subset_costs, subset) + price,
                );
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
            let (inside, subset) = highest(
                subsets.map(|subset| (at(worths, subset) - at(subset_costs, subset), subset)),
            );
            let profit = inside + self.outside(target_index, pool, is_marked, &mut []);
            if profit > best.0 {
                best = (profit, subset, is_marked);
            }
        }
        let (profit, subset, is_marked) = best;
        count(pool.narrowed_to(subset).bits, 1.0, demand);
        self.outside(target_index, pool, is_marked, demand);
        profit
    }

    /// The profit of each activation's best strike from outside the pool.
    fn outside(
        &self,
        target_index: u8,
        pool: ResourcePool,
        is_marked: bool,
        demand: &mut [f64],
    ) -> f64 {
        let is_offered = |needs: Bits| needs & !pool.bits != 0 && (is_marked || needs & MARK == 0);
        let best = self.best_offers(target_index, is_offered, 0.0);
        best.iter().for_each(|&(_, bits)| count(bits, 1.0, demand));
        best.iter().map(|(profit, _)| profit).sum()
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::attack::turn::Turn;
    use crate::attack::{Model, Unit, Volley};
    use crate::dice::{Generator, die};
    use std::vec;
    use std::vec::Vec;

    const STATES: usize = 6;

    /// Any table at all, so that order matters as much as it can.
    fn table(generator: &mut Generator) -> Vec<f64> {
        let mut table = Vec::new();
        for length in (1..=STATES).rev() {
            let weight =
                |step: usize| f64::from(die(generator, 6).pow(3)) / (1 + step * step) as f64;
            let row: Vec<f64> = (0..length).map(weight).collect();
            table.extend(row.iter().map(|weight| weight / row.iter().sum::<f64>()));
        }
        table
    }

    /// With pools this small most strikes count from outside, in turns whose best plan is known.
    #[test]
    fn it_holds_however_small_the_pools_are() {
        let models = [Model::new(1, 4, 3, STATES as u16 - 1)];
        let target = Target::new(Volley::new(&[], Unit::new(&models)).track().unwrap());
        let targets = [
            target.with_wound_worth(10.0),
            target.with_kill_worth(70.0),
            target.with_wound_worth(4.0),
        ];
        for seed in 0..60 {
            let mut generator = Generator::for_trial(seed, 0);
            let tables: Vec<Vec<f64>> = (0..45).map(|_| table(&mut generator)).collect();
            let strikes = (0u8..).zip(&tables).map(|(index, table)| {
                let strike = Strike::new(index % 5, index / 5 % 3, table);
                strike
                    .with_mark(index / 15 == 1)
                    .with_stratagem((index / 15 == 2).then_some(index % 2))
            });
            let strikes: Vec<Strike<'_>> = strikes.collect();
            let turn = Turn::new(&strikes, &targets).with_stratagems(&[1, 1], 1);
            let mut memory = vec![0.0; turn.memory_needed().unwrap()];
            let best = turn.search(&[], &mut memory, || true).unwrap();
            let mut go_on = || true;
            let mut context = Context::new(&turn, &mut go_on).unwrap();
            context.pool_size = 1 + seed as u32 % 6;
            // A poor plan lets the prices fall as far as they can.
            let bound = by_prices(&context, 0.9 * best.worth(), &mut memory).unwrap();
            assert!(
                best.is_exact() && bound >= best.worth() - 1e-9,
                "{bound} is below {best:?}"
            );
        }
    }
}
