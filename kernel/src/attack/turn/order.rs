//! The best order of strikes at one target, by branch and bound.

use super::context::{Context, Steps, extend};
use super::lattice::Lattice;
use super::resources::ResourcePool;
use super::strike::{Target, dot};
use crate::Error;
use crate::dice::series::{add, at};
use crate::memory::{take, take_zeroed};

pub(super) struct Order {
    pub(super) steps: Steps,
    pub(super) score: f64,
    /// Whether there was time to rule out every other order.
    pub(super) is_proven: bool,
}

struct Branching<'b, 'c> {
    context: &'b Context<'c>,
    target: &'b Target,
    lattice: Lattice<'b>,
    /// No order destroys the target more often.
    highest_wipe: f64,
    tolerance: f64,
    path: Steps,
    best: Order,
}

/// The best order of strikes at one target, which is valued as `target` says. The pool must be affordable.
pub(super) fn best(
    context: &Context<'_>,
    target_index: u8,
    target: &Target,
    pool: ResourcePool,
    mut memory: &mut [f64],
) -> Result<Order, Error> {
    let all = pool.subsets() - 1;
    let mut highest_wipe = 0.0;
    if target.needed_chance > 0.0 {
        highest_wipe = at(
            Lattice::of_wipes(context, target_index, pool, memory)?.with(all),
            0,
        );
    }
    let lattice = Lattice::new(context, target_index, target, pool, &mut memory)?;
    let start = take_zeroed(&mut memory, lattice.states)?;
    add(start, 0, 1.0);
    let mut branching = Branching {
        context,
        target,
        lattice,
        highest_wipe,
        // The tolerances of all targets must add up to less than that of the turn.
        tolerance: 1e-12 * context.score_of(target, target.whole_worth(), 1.0),
        path: Steps::new(),
        best: Order {
            steps: Steps::new(),
            score: 0.0,
            is_proven: true,
        },
    };
    branching.go_on(start, all, memory)?;
    Ok(branching.best)
}

impl Branching<'_, '_> {
    /// Tries every strike that a subset allows after the path, which has left these odds.
    fn go_on(&mut self, odds: &[f64], subset: usize, mut memory: &mut [f64]) -> Result<(), Error> {
        let context = self.context;
        let wipe = odds.last().copied().unwrap_or(0.0);
        let score = context.score_of(self.target, self.target.mean_worth(odds), wipe);
        if score > self.best.score {
            self.best.score = score;
            self.best.steps.clone_from(&self.path);
        }
        let next = take(&mut memory, odds.len())?;
        for index in 0..self.lattice.moves.len() {
            let Some((step, left)) = (self.lattice.moves.get(index))
                .and_then(|own| Some((own.step, own.leaves_of(subset)?)))
            else {
                continue;
            };
            // The first order is always followed to its end.
            if !context.spend(self.lattice.work) && self.best.steps.len() > self.path.len() {
                self.best.is_proven = false;
                break;
            }
            context.strike(step).advance(odds, next);
            let most = context.score_of(
                self.target,
                dot(next, self.lattice.with(left)),
                self.highest_wipe,
            );
            if most > self.best.score + self.tolerance {
                extend(&mut self.path, [step]);
                self.go_on(next, left, memory)?;
                self.path.pop();
            }
        }
        Ok(())
    }
}
