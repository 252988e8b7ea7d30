//! The best way to share a pool among some targets.
//!
//! Every subset is first rated by its bound at every target. The best sharing by those ratings is
//! then put in order, which corrects them, until the best sharing is one that has been corrected.

use super::context::{Context, MOST_TARGETS, Steps, extend};
use super::lattice::Lattice;
use super::order;
use super::resources::{ResourcePool, within};
use crate::Error;
use crate::dice::series::{add, at, part, part_mut};
use crate::memory::{take, take_zeroed};

pub(super) struct Allotted {
    /// A plan for these targets, if one was found that beats the score to beat.
    pub(super) steps: Option<Steps>,
    /// No plan scores more.
    pub(super) bound: f64,
}

/// The subset of each target.
type Shares = [usize; MOST_TARGETS];

pub(super) fn best(
    context: &Context<'_>,
    target_indices: &[u8],
    pool: ResourcePool,
    mut to_beat: f64,
    mut memory: &mut [f64],
) -> Result<Allotted, Error> {
    let size = pool.subsets();
    let ratings = take(&mut memory, target_indices.len() * size)?;
    let is_corrected = take_zeroed(&mut memory, ratings.len())?;
    let totals = take_zeroed(&mut memory, ratings.len() + size)?;
    let mut found = Allotted {
        steps: None,
        bound: f64::INFINITY,
    };
    for (&target_index, own) in target_indices.iter().zip(ratings.chunks_mut(size)) {
        if !context.is_wanted() {
            return Ok(found);
        }
        rate(context, target_index, pool, own, memory)?;
    }
    loop {
        let (bound, shares) = share_out(context, pool, ratings, totals);
        found.bound = bound;
        if bound <= to_beat + context.tolerance {
            return Ok(found);
        }
        let in_order = |target_index: u8, subset: usize, memory: &mut [f64]| {
            order::best(
                context,
                target_index,
                context.target(target_index)?,
                pool.narrowed_to(subset),
                memory,
            )
        };
        let mut score = 0.0;
        let mut has_learned = false;
        for (row, (&target_index, &subset)) in target_indices.iter().zip(&shares).enumerate() {
            let own = part_mut(ratings, row * size, size);
            if at(is_corrected, row * size + subset) > 0.0 {
                score += at(own, subset);
                continue;
            }
            let order = in_order(target_index, subset, memory)?;
            score += order.score;
            if order.is_proven {
                has_learned = true;
                add(is_corrected, row * size + subset, 1.0);
                lower_within(own, subset, order.score);
            }
        }
        if score > to_beat {
            let mut steps = Steps::new();
            let mut score = 0.0;
            for (&target_index, &subset) in target_indices.iter().zip(&shares) {
                let order = in_order(target_index, subset, memory)?;
                score += order.score;
                extend(&mut steps, order.steps);
            }
            if score > to_beat {
                to_beat = score;
                found.steps = Some(steps);
            }
        }
        if !has_learned || !context.spend(0) {
            return Ok(found);
        }
    }
}

/// Fills `ratings` with a bound on the score of each subset at one target.
fn rate(
    context: &Context<'_>,
    target_index: u8,
    pool: ResourcePool,
    ratings: &mut [f64],
    memory: &mut [f64],
) -> Result<(), Error> {
    let target = context.target(target_index)?;
    Lattice::new(context, target_index, target, pool, &mut &mut *memory)?
        .read_into(ratings, |rating, worth| *rating = worth);
    if target.needed_chance > 0.0 {
        Lattice::of_wipes(context, target_index, pool, memory)?
            .read_into(ratings, |rating, wipe| {
                *rating = context.score_of(target, *rating, wipe)
            });
    }
    Ok(())
}

/// No part of a subset scores more than the whole.
fn lower_within(ratings: &mut [f64], subset: usize, score: f64) {
    for part in within(subset) {
        if let Some(rating) = ratings.get_mut(part) {
            *rating = rating.min(score);
        }
    }
}

/// The sharing with the highest sum of ratings, and that sum. Each row of `totals` after the first
/// gets the best that each subset does at one target more.
fn share_out(
    context: &Context<'_>,
    pool: ResourcePool,
    ratings: &[f64],
    totals: &mut [f64],
) -> (f64, Shares) {
    let size = pool.subsets();
    let affords = pool.affords(&context.resources);
    let affordable = || (0..size).filter(|&subset| affords(subset));
    let best_share = |before: &[f64], own: &[f64], subset: usize| {
        highest(within(subset).map(|share| (at(own, share) + at(before, subset ^ share), share)))
    };
    for (row, own) in ratings.chunks(size).enumerate() {
        let Some((before, after)) =
            part_mut(totals, row * size, 2 * size).split_at_mut_checked(size)
        else {
            break;
        };
        for subset in affordable() {
            if let Some(total) = after.get_mut(subset) {
                *total = best_share(before, own, subset).0;
            }
            context.spend(2 << subset.count_ones());
        }
    }
    let last = part(totals, ratings.len(), size);
    let (total, mut left) = highest(affordable().map(|subset| (at(last, subset), subset)));
    let mut shares = [0; MOST_TARGETS];
    for (row, (own, share)) in ratings.chunks(size).zip(&mut shares).enumerate().rev() {
        *share = best_share(part(totals, row * size, size), own, left).1;
        left ^= *share;
    }
    (total, shares)
}

/// Of equal scores, the first.
pub(super) fn highest(scored: impl Iterator<Item = (f64, usize)>) -> (f64, usize) {
    scored.fold((f64::NEG_INFINITY, 0), |best, next| {
        if next.0 > best.0 { next } else { best }
    })
}
