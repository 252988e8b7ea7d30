//! The exact odds of a volley.
//!
//! The odds of each [`Harm`](super::lineup::Harm) form a vector, on which every batch acts linearly.
//! A batch first counts its wounds (`counts`), then lands them one at a time (`strike`), in 11th
//! edition with the save dice sorted (`sorted`).

mod batch;
mod counts;
mod grid;
mod odds;
mod sorted;
mod states;
mod strike;

pub use odds::{Funnel, Odds};

use super::lineup::Lineup;
use super::sequence::Profile;
use super::{Edition, Volley};
use crate::dice::series::{self, part_mut};
use crate::memory::{claim, take, take_zeroed};
use crate::{Cause, Error};
use batch::Batch;
use states::States;

const MOST_SLOTS: f64 = 1e8;
/// Counted for the worst case, this is a few seconds on a desktop.
const MOST_STEPS: f64 = 1e11;

struct Plan<'a> {
    volley: &'a Volley<'a>,
    states: States<'a>,
    /// The first weapon whose Devastating Wounds wait for later weapons, as they do in 10th edition.
    first_waiting: Option<usize>,
}

impl<'a> Plan<'a> {
    fn new(volley: &'a Volley<'a>, lineup: &'a Lineup) -> Self {
        let profiles = || {
            volley
                .weapons
                .iter()
                .map(|weapon| Profile::new(volley, weapon))
        };
        let is_precise = lineup.has_guarded_characters()
            && profiles().any(|profile| profile.abilities.precision);
        let may_wait = if volley.edition == Edition::Tenth {
            volley.weapons.len().saturating_sub(1)
        } else {
            0
        };
        let first_waiting = profiles()
            .take(may_wait)
            .position(|profile| profile.abilities.devastating);
        Self {
            volley,
            states: States::new(lineup, is_precise),
            first_waiting,
        }
    }

    fn batches(
        &'a self,
    ) -> impl DoubleEndedIterator<Item = Result<Batch<'a>, Error>> + ExactSizeIterator {
        let waits =
            |index: usize| self.first_waiting.is_some() && index + 1 < self.volley.weapons.len();
        self.volley
            .weapons
            .iter()
            .enumerate()
            .map(move |(index, weapon)| Batch::new(self.volley, weapon, &self.states, waits(index)))
    }

    fn matrix_slots(&self) -> usize {
        self.first_waiting
            .map_or(0, |_| self.states.count.saturating_mul(self.states.width()))
    }

    fn memory_needed(&self) -> Result<usize, Error> {
        let mut slots = 0.0f64;
        let mut steps = 0.0;
        for (index, batch) in self.batches().enumerate() {
            let batch = batch?;
            let is_tabulated = self.first_waiting.is_some_and(|first| index > first);
            slots = slots.max(batch.slots());
            steps += batch.steps()
                * if is_tabulated {
                    self.states.count as f64
                } else {
                    1.0
                };
        }
        let slots = slots
            + 2.0 * self.matrix_slots() as f64
            + (2 * self.states.width() + Odds::slots(self.states.lineup)) as f64;
        if slots > MOST_SLOTS || steps > MOST_STEPS {
            return Err(Cause::VolleyTooLarge.error());
        }
        Ok(slots as usize)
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
        for batch in self.batches().skip(first + 1).rev() {
            let batch = batch?;
            let mut worst_tail = 0.0f64;
            for state in 0..self.states.count {
                let mut scratch = &mut **memory;
                let start = take_zeroed(&mut scratch, width)?;
                series::add(start, state, 1.0);
                let row = part_mut(fresh, state * width, width);
                worst_tail =
                    worst_tail.max(batch.fire(start, row, has_later.then_some(later), scratch)?);
            }
            (later, fresh, has_later, tail) = (fresh, later, true, tail + worst_tail);
        }
        Ok((later, tail))
    }
}

impl Volley<'_> {
    /// How many slots [`solve`](Self::solve) needs.
    ///
    /// # Errors
    /// If a figure is out of range, or the volley would take more than a few seconds to solve.
    pub fn memory_needed(&self) -> Result<usize, Error> {
        Plan::new(self, &self.checked()?).memory_needed()
    }

    /// The exact odds of the volley. What the memory held before does not matter.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed), or if there is less memory than that.
    pub fn solve<'w>(&self, memory: &'w mut [f64]) -> Result<Odds<'w>, Error> {
        let lineup = self.checked()?;
        let plan = Plan::new(self, &lineup);
        let mut memory = claim(memory, plan.memory_needed()?)?;
        let results = take_zeroed(&mut memory, Odds::slots(&lineup))?;
        let before = take_zeroed(&mut memory, plan.states.width())?;
        let mut tail = 0.0;
        series::add(before, 0, 1.0);
        for (index, batch) in plan
            .batches()
            .enumerate()
            .take(plan.first_waiting.map_or(usize::MAX, |first| first + 1))
        {
            let mut scratch = &mut *memory;
            let mut later = None;
            if plan.first_waiting == Some(index) {
                let (matrix, its_tail) = plan.tabulate(index, &mut scratch)?;
                later = Some(matrix);
                tail += its_tail;
            }
            let after = take(&mut scratch, before.len())?;
            tail += batch?.fire(before, after, later, scratch)?;
            series::set_scaled(before, after, 1.0);
        }
        Odds::new(&plan.states, before, tail, results)
    }
}
