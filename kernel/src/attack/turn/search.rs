//! The search for a turn's best plan.

use super::context::{Context, MOST_TARGETS, Steps, Turn, extend};
use super::resources::activation;
use super::{allot, bound, improve};
use crate::Error;
use crate::accessors::getters;
use crate::memory::claim;

// Work is counted in multiplications, and not timed, so that every machine finds the same plan.
const WORK_OF_MOVING: u64 = 300_000_000;
const WORK_OF_SHARING: u64 = 300_000_000;
const WORK_OF_A_SMALL_TURN: u64 = 30_000_000_000;
const WORK_OF_A_LARGE_TURN: u64 = 1_500_000_000;

/// Who attacks what, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    steps: Steps,
    worth: f64,
    bound: f64,
    is_exact: bool,
}

impl Plan {
    /// The indices of its strikes. Those of one unit in one phase stand together.
    pub fn steps(&self) -> &[u16] {
        &self.steps
    }

    getters! {
        /// The mean worth of its harm.
        worth: f64,
        /// No plan that meets the needed chances as well is worth more.
        bound: f64,
        /// Whether no plan is better.
        is_exact: bool,
    }
}

impl Turn<'_> {
    /// The best plan that can be found, which is no worse than the steps of `start`.
    ///
    /// It is exact for up to 8 attackers, if they, their further parts and phases, the stratagems and the
    /// mark are no more than 13 in all, and often for a few more. Once `keep_going` says no, it soon
    /// gives what it has, with a bound that still holds.
    ///
    /// # Errors
    /// As [`follow`](Self::follow).
    pub fn search(
        &self,
        start: &[u16],
        memory: &mut [f64],
        mut keep_going: impl FnMut() -> bool,
    ) -> Result<Plan, Error> {
        let context = Context::new(self, &mut keep_going)?;
        let memory = claim(memory, context.slots())?;
        context.check(start)?;
        let mut steps = Steps::new();
        extend(&mut steps, start.iter().copied());
        let start = in_playing_order(&context, &steps);
        context.allow(WORK_OF_MOVING);
        improve::move_singly(&context, &mut steps, memory)?;

        let mut highest_score = f64::INFINITY;
        let is_one_pool = context.resources.all.count_ones() <= context.pool_size;
        if is_one_pool {
            highest_score = share_all(&context, &mut steps, memory)?;
        }
        if highest_score > context.score(&steps, memory)? + context.tolerance {
            context.allow(WORK_OF_SHARING);
            improve::share_anew(&context, &mut steps, memory)?;
            context.allow(WORK_OF_MOVING);
            improve::move_singly(&context, &mut steps, memory)?;
        }
        steps = in_playing_order(&context, &steps);
        if context.score(&start, memory)? > context.score(&steps, memory)? {
            steps = start;
        }

        let worth = context.worth(&steps, memory)?;
        let mut shortfall = highest_score - context.score(&steps, memory)?;
        let mut bound = (worth + shortfall).min(context.whole_worth);
        if !is_one_pool {
            bound = bound.min(bound::by_prices(&context, worth, memory)?);
            if context
                .targets
                .iter()
                .all(|target| target.needed_chance == 0.0)
            {
                shortfall = bound - worth;
            }
        }
        let is_exact = shortfall <= 2.0 * context.tolerance;
        Ok(Plan {
            steps,
            worth,
            bound: if is_exact { worth } else { bound.max(worth) },
            is_exact,
        })
    }
}

/// Solves the whole turn at once, as far as there is time. Gives a bound on its score.
fn share_all(context: &Context<'_>, steps: &mut Steps, memory: &mut [f64]) -> Result<f64, Error> {
    context.allow(if context.is_small {
        WORK_OF_A_SMALL_TURN
    } else {
        WORK_OF_A_LARGE_TURN
    });
    let target_indices: [u8; MOST_TARGETS] = core::array::from_fn(|index| index as u8);
    let target_indices = target_indices
        .get(..context.targets.len())
        .unwrap_or_default();
    let now = context.score(steps, memory)?;
    let allotted = allot::best(
        context,
        target_indices,
        context.pool_of(context.resources.all),
        now,
        memory,
    )?;
    if let Some(better) = allotted.steps {
        *steps = better;
    }
    Ok(allotted.bound)
}

/// Target by target within each phase. A unit that splits its fire makes all its attacks at once, so
/// two such units must be in the same order at all their targets, even where that is not the best.
fn in_playing_order(context: &Context<'_>, steps: &Steps) -> Steps {
    let unit_of = |step: u16| activation(&context.strike(step));
    let mut ordered = Steps::new();
    for is_late in [false, true] {
        let mut waiting = Steps::new();
        for target_index in context.target_indices() {
            let is_here = |&step: &u16| {
                (context.strike(step).target, context.strike(step).is_late)
                    == (target_index, is_late)
            };
            extend(&mut waiting, steps.iter().copied().filter(is_here));
        }
        while let Some(&first) = waiting.first() {
            let is_next_at_its_target = |&step: &u16| {
                let target = context.strike(step).target;
                waiting
                    .iter()
                    .find(|&&other| context.strike(other).target == target)
                    == Some(&step)
            };
            let own = |unit: usize| {
                waiting
                    .iter()
                    .copied()
                    .filter(move |&step| unit_of(step) == unit)
            };
            let mut units = waiting.iter().map(|&step| unit_of(step));
            let ready = units.find(|&unit| own(unit).all(|step| is_next_at_its_target(&step)));
            let unit = ready.unwrap_or(unit_of(first));
            extend(&mut ordered, own(unit));
            waiting.retain(|&step| unit_of(step) != unit);
        }
    }
    ordered
}
