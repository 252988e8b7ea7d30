//! Improves a plan that is too large to solve at once.

use super::allot;
use super::context::{Context, Steps, extend};
use super::resources::{Bits, ResourcePool, activation, each};
use crate::Error;
use crate::dice::{Generator, die};

/// The most bits that are shared out anew at a time.
const NEIGHBOURHOOD: u32 = 9;
const MOST_TARGETS_AT_ONCE: u32 = 4;
const ROUNDS_FOR_A_TARGET: usize = 80;

/// Moves each unit in turn to its best strike and position in the order, until none gains by it.
pub(super) fn move_singly(
    context: &Context<'_>,
    steps: &mut Steps,
    memory: &mut [f64],
) -> Result<(), Error> {
    let mut has_moved = true;
    while has_moved && context.spend(0) {
        has_moved = false;
        for unit in context
            .resources
            .activations()
            .take_while(|_| context.spend(0))
        {
            has_moved |= move_one(context, unit, steps, memory)?;
        }
    }
    Ok(())
}

fn move_one(
    context: &Context<'_>,
    unit: usize,
    steps: &mut Steps,
    memory: &mut [f64],
) -> Result<bool, Error> {
    let mut others = steps.clone();
    others.retain(|&step| activation(&context.strike(step)) != unit);
    let mut best_gain = context.score(steps, memory)? - context.score(&others, memory)?;
    let held = context.held(others.iter().copied());
    let mut has_moved = false;
    for (step, strike) in context
        .numbered()
        .filter(|(_, strike)| activation(strike) == unit)
    {
        if context
            .resources
            .cost(held | context.resources.needs(strike))
            > context.command_points
        {
            continue;
        }
        let before = context.score_at(&others, strike.target, memory)?;
        let is_at_its_target = |&other: &u16| context.strike(other).target == strike.target;
        for position in
            (0..=others.len()).filter(|&position| others.get(position).is_none_or(is_at_its_target))
        {
            let fits = |(index, &other): (usize, &u16)| match index < position {
                true => context.resources.may_follow(&context.strike(other), strike),
                false => context.resources.may_follow(strike, &context.strike(other)),
            };
            let mut trial = others.clone();
            // The test of the position cannot fail, but shows the compiler that `insert` cannot panic.
            if !others.iter().enumerate().all(fits)
                || position > trial.len()
                || trial.insert(position, step).is_err()
            {
                continue;
            }
            let gain = context.score_at(&trial, strike.target, memory)? - before;
            if gain > best_gain + context.tolerance {
                best_gain = gain;
                *steps = trial;
                has_moved = true;
            }
        }
    }
    Ok(has_moved)
}

/// Solves a few targets at a time exactly, with the resources that they have and some that are unused.
pub(super) fn share_anew(
    context: &Context<'_>,
    steps: &mut Steps,
    memory: &mut [f64],
) -> Result<(), Error> {
    let most_bits = NEIGHBOURHOOD.min(context.pool_size);
    let mut generator = Generator::for_trial(0, 0);
    for _ in (0..ROUNDS_FOR_A_TARGET * context.targets.len()).take_while(|_| context.spend(0)) {
        let mut target_indices = heapless::Vec::<u8, { MOST_TARGETS_AT_ONCE as usize }>::new();
        for _ in 0..=die(&mut generator, MOST_TARGETS_AT_ONCE - 1) {
            let target_index = die(&mut generator, context.targets.len() as u32) as u8 - 1;
            if !target_indices.contains(&target_index) {
                let _ = target_indices.push(target_index);
            }
        }
        let mut kept = steps.clone();
        kept.retain(|&step| !target_indices.contains(&context.strike(step).target));
        let held = context.held(steps.iter().copied());
        let held_elsewhere = context.held(kept.iter().copied());
        let own = held & !held_elsewhere;
        let Some(room) = most_bits.checked_sub(own.count_ones()) else {
            continue;
        };
        let pool = ResourcePool {
            bits: own | some_of(context.resources.all & !held, room, &mut generator),
            command_points: context
                .command_points
                .saturating_sub(context.resources.cost(held_elsewhere)),
        };
        let mut now = 0.0;
        for &target_index in &target_indices {
            now += context.score_at(steps, target_index, memory)?;
        }
        if let Some(better) = allot::best(context, &target_indices, pool, now, memory)?.steps {
            extend(&mut kept, better);
            *steps = kept;
        }
    }
    Ok(())
}

/// Up to so many of some bits, at random.
fn some_of(mut bits: Bits, most: u32, generator: &mut Generator) -> Bits {
    while bits.count_ones() > most {
        let dropped = die(generator, bits.count_ones()) as usize - 1;
        bits ^= each(bits).nth(dropped).unwrap_or(bits);
    }
    bits
}
