//! For one target, the most that each subset of a pool could make of each state.
//!
//! It lets each strike be chosen after seeing what the one before did. No fixed order does better,
//! so it bounds them all, and closely.

use super::context::Context;
use super::resources::ResourcePool;
use super::strike::Target;
use crate::Error;
use crate::dice::series::{at, part, part_mut, set_scaled};
use crate::memory::take;

const MOST_MOVES: usize = 512;
/// What reading a row of a table costs besides its multiplications.
const WORK_OF_A_ROW: usize = 8;

/// A strike in the terms of a pool.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) step: u16,
    needs: u16,
    spends: u16,
}

impl Move {
    /// What it leaves of a subset, if that allows it.
    pub(super) fn leaves_of(self, subset: usize) -> Option<usize> {
        (usize::from(self.needs) & !subset == 0).then_some(subset & !usize::from(self.spends))
    }
}

pub(super) struct Lattice<'w> {
    pub(super) moves: heapless::Vec<Move, MOST_MOVES>,
    pub(super) states: usize,
    /// The work of one strike.
    pub(super) work: usize,
    worths: &'w [f64],
}

impl<'w> Lattice<'w> {
    /// For the strikes at one target, which is valued as `target` says. A subset that cannot be paid for is
    /// left at the worth of no strike.
    pub(super) fn new(
        context: &Context<'_>,
        target_index: u8,
        target: &Target,
        pool: ResourcePool,
        memory: &mut &'w mut [f64],
    ) -> Result<Self, Error> {
        let mut moves = heapless::Vec::new();
        list_moves(context, target_index, pool, &mut moves)?;
        let states = target.track.states();
        let work = target.track.table_length() + WORK_OF_A_ROW * states;
        let affords = pool.affords(&context.resources);
        let worths = take(memory, pool.subsets() * states)?;
        for (state, worth) in worths.iter_mut().take(states).enumerate() {
            *worth = target.worth(state);
        }
        for subset in 1..pool.subsets() {
            let Some((smaller, rest)) = worths.split_at_mut_checked(subset * states) else {
                break;
            };
            let own = part_mut(rest, 0, states);
            set_scaled(own, smaller, 1.0);
            for next in moves.iter().filter(|_| affords(subset)) {
                if let Some(left) = next.leaves_of(subset) {
                    context
                        .strike(next.step)
                        .raise(own, part(smaller, left * states, states));
                    context.spend(work);
                }
            }
        }
        Ok(Self {
            moves,
            states,
            work,
            worths,
        })
    }

    /// The same for the chance to destroy the target, whatever that is worth. The memory is free
    /// again once it is dropped.
    pub(super) fn of_wipes(
        context: &Context<'_>,
        target_index: u8,
        pool: ResourcePool,
        mut memory: &'w mut [f64],
    ) -> Result<Self, Error> {
        let target = context.target(target_index)?.for_the_kill();
        Self::new(context, target_index, &target, pool, &mut memory)
    }

    /// The most that each state can be worth with a subset still to use.
    pub(super) fn with(&self, subset: usize) -> &[f64] {
        part(self.worths, subset * self.states, self.states)
    }

    /// Shows `each` the entry of every subset in `table`, and the most that it makes of the target as it stands.
    pub(super) fn read_into(&self, table: &mut [f64], each: impl Fn(&mut f64, f64)) {
        for (subset, slot) in table.iter_mut().enumerate() {
            each(slot, at(self.with(subset), 0));
        }
    }
}

/// It fills the caller's list, since returning one costs a board 3 kB of stack for each copy.
fn list_moves(
    context: &Context<'_>,
    target_index: u8,
    pool: ResourcePool,
    moves: &mut heapless::Vec<Move, MOST_MOVES>,
) -> Result<(), Error> {
    const TOO_MANY: Error = Error::OutOfRange {
        what: "the number of like strikes at one target",
        min: 0,
        max: MOST_MOVES as i64,
    };
    for (step, strike) in context
        .numbered()
        .filter(|(_, strike)| strike.target == target_index)
    {
        let needs = context.resources.needs(strike);
        if needs & !pool.bits == 0 {
            let next = Move {
                step,
                needs: pool.subset_of(needs) as u16,
                spends: pool.subset_of(context.resources.spends(strike)) as u16,
            };
            moves.push(next).map_err(|_| TOO_MANY)?;
        }
    }
    context.spend(context.strikes.len());
    Ok(())
}
