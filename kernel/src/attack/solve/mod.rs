//! The exact odds of a volley.
//!
//! The odds of each [`Harm`](super::lineup::Harm) form a vector, on which every batch acts linearly.
//! A batch first counts its wounds (`counts`), then lands them one at a time (`landing`), in 11th
//! edition with the save dice sorted (`sorted`).

mod attack_counts;
mod batch;
mod carrying;
mod counts;
mod grid;
mod landing;
#[cfg(feature = "unit-rules")]
mod missing;
mod odds;
mod sorted;
mod states;
#[cfg(feature = "unit-rules")]
mod table;
#[cfg(feature = "unit-rules")]
mod track;

pub use odds::{Funnel, Odds};
#[cfg(feature = "unit-rules")]
pub use {table::Survivors, track::Track};

use super::lineup::Lineup;
use super::once_plan::OncePlan;
use super::pool::{Pool, Pools};
use super::sequence::Profile;
use super::unit_effects::{Gated, Uses};
use super::{Edition, Volley};
use crate::dice::series::{self, part_mut};
use crate::memory::{claim, take, take_zeroed};
use crate::{Cause, Error};
use batch::Batch;
use states::States;

const MOST_SLOTS: f64 = 1e8;
/// Counted for the worst case, this is a few seconds on a desktop.
const MOST_STEPS: f64 = 1e11;

struct Needs {
    slots: usize,
    steps: u64,
}

struct Solver<'a> {
    volley: &'a Volley<'a>,
    states: States<'a>,
    pools: Pools<'a>,
    plan: Gated<OncePlan>,
    /// The index of the last pool.
    last: usize,
    /// The first pool whose Devastating Wounds wait for later weapons, as they do in 10th edition.
    first_waiting: Option<usize>,
}

impl<'a> Solver<'a> {
    fn new(volley: &'a Volley<'a>, lineup: &'a Lineup) -> Self {
        let is_precise = lineup.has_guarded_characters()
            && volley.weapons.iter().any(|weapon| {
                let profile = Profile::new(volley, weapon);
                profile.abilities.precision || profile.criticals.get().are_precise
            });
        let pools = Pools::new(volley, lineup);
        let last = pools.iter().next_back().map_or(0, |pool| pool.index);
        let waits = |pool: &Pool<'a>| {
            pool.index < last && Profile::new(volley, pool.weapon).has_mortal_criticals()
        };
        let first_waiting = match volley.edition {
            Edition::Eleventh => None,
            Edition::Tenth => pools.iter().find(waits).map(|pool| pool.index),
        };
        Self {
            volley,
            states: States::new(lineup, is_precise, Gated::new(|| volley.wears(lineup))),
            plan: Gated::new(|| OncePlan::new(volley, lineup, &pools, Uses::NONE)),
            pools,
            last,
            first_waiting,
        }
    }

    /// A pool's batch, with those of the volley's changes to a single die that it is offered.
    fn batch(&'a self, pool: Pool<'a>, offered: Uses) -> Result<Batch<'a>, Error> {
        let waits = self.first_waiting.is_some() && pool.index < self.last;
        Batch::new(self.volley, pool, &self.states, waits, offered)
    }

    /// The same where no batch passes such a change on.
    #[inline(always)]
    fn planned_batch(&'a self, pool: Pool<'a>) -> Result<Batch<'a>, Error> {
        let offered = Gated::new(|| self.plan.get().offers(pool.index));
        self.batch(pool, offered.get())
    }

    #[inline(always)]
    fn is_carrying(&self) -> bool {
        Gated::new(|| self.plan.get().carried() != Uses::NONE).get()
    }

    fn matrix_slots(&self) -> usize {
        self.first_waiting
            .map_or(0, |_| self.states.count.saturating_mul(self.states.width()))
    }

    fn needs(&self) -> Result<Needs, Error> {
        let mut for_batch = 0.0f64;
        let mut steps = 0.0;
        for pool in self.pools.iter() {
            if self.is_carrying() {
                for (offered, firings) in self.offers(&pool) {
                    let batch = self.batch(pool, offered)?;
                    for_batch = for_batch.max(batch.slots() + self.carrying_slots() as f64);
                    steps += batch.steps() * firings as f64;
                }
                continue;
            }
            let batch = self.planned_batch(pool)?;
            let is_tabulated = self.first_waiting.is_some_and(|first| pool.index > first);
            let firings = if is_tabulated { self.states.count } else { 1 };
            for_batch = for_batch.max(batch.slots());
            steps += batch.steps() * firings as f64;
        }
        let for_odds = 2 * self.states.width() + Odds::slots(self.states.lineup);
        let slots = for_batch + 2.0 * self.matrix_slots() as f64 + for_odds as f64;
        if slots > MOST_SLOTS || steps > MOST_STEPS {
            return Err(Cause::VolleyTooLarge.error());
        }
        Ok(Needs {
            slots: slots as usize,
            steps: steps as u64,
        })
    }

    /// Fires every batch at a vector, and gives the chance cut off.
    fn fire(&'a self, vector: &mut [f64], memory: &mut [f64]) -> Result<f64, Error> {
        if self.is_carrying() {
            return self.fire_carrying(vector, memory, |_, _| {});
        }
        let mut tail = 0.0;
        for pool in self.pools.iter() {
            let mut scratch = &mut *memory;
            let mut later = None;
            if self.first_waiting == Some(pool.index) {
                let (matrix, its_tail) = self.tabulate(pool.index, &mut scratch)?;
                later = Some(matrix);
                tail += its_tail;
            }
            let after = take(&mut scratch, vector.len())?;
            tail += self
                .planned_batch(pool)?
                .fire(vector, after, later, scratch)?;
            series::set_scaled(vector, after, 1.0);
            if later.is_some() {
                break;
            }
        }
        Ok(tail)
    }

    /// Waiting wounds land after everything later, the last weapon's first. So the later weapons
    /// are tabulated from the back, as what they do to each state. Gives that matrix and its tail.
    fn tabulate<'w>(
        &'a self,
        first: usize,
        memory: &mut &'w mut [f64],
    ) -> Result<(&'w [f64], f64), Error> {
        let mut later = take(memory, self.matrix_slots())?;
        let mut fresh = take(memory, self.matrix_slots())?;
        let width = self.states.width();
        let mut tail = 0.0;
        let mut has_later = false;
        for pool in self
            .pools
            .iter()
            .rev()
            .take_while(|pool| pool.index > first)
        {
            let batch = self.planned_batch(pool)?;
            let mut worst_tail = 0.0f64;
            for state in 0..self.states.count {
                let mut scratch = &mut **memory;
                let start = take_zeroed(&mut scratch, width)?;
                series::add(start, state, 1.0);
                let row = part_mut(fresh, state * width, width);
                let its_tail = batch.fire(start, row, has_later.then_some(later), scratch)?;
                worst_tail = worst_tail.max(its_tail);
            }
            core::mem::swap(&mut later, &mut fresh);
            has_later = true;
            tail += worst_tail;
        }
        Ok((later, tail))
    }
}

impl Volley<'_> {
    /// How many slots [`solve`](Self::solve) needs.
    ///
    /// # Errors
    /// If a stat is out of range, or the volley would take more than a few seconds to solve.
    pub fn memory_needed(&self) -> Result<usize, Error> {
        Ok(Solver::new(self, &self.checked()?).needs()?.slots)
    }

    /// A bound on the arithmetic that [`solve`](Self::solve) does, for budgeting many solves. A
    /// desktop takes some billions of these steps a second. The count may fall in a later release.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed).
    pub fn steps_needed(&self) -> Result<u64, Error> {
        Ok(Solver::new(self, &self.checked()?).needs()?.steps)
    }

    /// The exact odds of the volley. What the memory held before does not matter.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed), or if there is less memory than that.
    pub fn solve<'w>(&self, memory: &'w mut [f64]) -> Result<Odds<'w>, Error> {
        let lineup = self.checked()?;
        let solver = Solver::new(self, &lineup);
        let mut memory = claim(memory, solver.needs()?.slots)?;
        let results = take_zeroed(&mut memory, Odds::slots(&lineup))?;
        let vector = take_zeroed(&mut memory, solver.states.width())?;
        series::add(vector, 0, 1.0);
        let tail = solver.fire(vector, memory)?;
        Odds::new(&solver.states, vector, tail, results)
    }
}
