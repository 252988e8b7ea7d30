//! A turn, and what every part of its search needs: its limits, and the score of some steps.

use super::resources::{Bits, MOST_POOLED, ResourcePool, Resources};
use super::strike::{Strike, Target};
use crate::dice::series::add;
use crate::error::require_range;
use crate::memory::{take, take_zeroed};
use crate::{Cause, Error};
use core::cell::{Cell, RefCell};

pub(super) const MOST_TARGETS: usize = 64;
const MOST_STRIKES: usize = 60_000;
const MOST_STATES: usize = 1000;
/// A plan uses no more strikes than there are bits.
pub(super) const MOST_STEPS: usize = Bits::BITS as usize;
/// Up to so many units, a turn has the time to be solved exactly however long that takes.
const FEW_ATTACKERS: usize = 8;
/// The multiplications that the lattices of all targets may take, for a larger turn.
const WORK_OF_LATTICES: u64 = 1_000_000_000;
/// A thousandth of a needed chance outweighs all worth.
const WEIGHT_OF_A_NEED: f64 = 1000.0;
/// Scores that differ by less than this share of the highest possible are equal.
const ROUNDING: f64 = 1e-11;

/// The indices of some strikes, in order.
pub(super) type Steps = heapless::Vec<u16, MOST_STEPS>;

/// All the ways in which one side can attack the other. The [module](super) has an example.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn<'a> {
    strikes: &'a [Strike<'a>],
    targets: &'a [Target],
    costs: &'a [u8],
    command_points: u8,
}

/// What some strikes have done to their target.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The chance that it is destroyed.
    pub wipe: f64,
    /// The mean of the wounds that it has lost.
    pub wounds: f64,
    /// The mean worth of that.
    pub worth: f64,
}

impl<'a> Turn<'a> {
    /// Up to 64 attackers and 64 targets, each with a track of up to 1,000 states.
    pub const fn new(strikes: &'a [Strike<'a>], targets: &'a [Target]) -> Self {
        Self {
            strikes,
            targets,
            costs: &[],
            command_points: 0,
        }
    }

    /// Sets the cost of each of up to six stratagems, which can be used once, and what there is to spend.
    pub const fn with_stratagems(self, costs: &'a [u8], command_points: u8) -> Self {
        Self {
            costs,
            command_points,
            ..self
        }
    }

    /// How many slots any of its methods needs.
    ///
    /// # Errors
    /// If the turn is too large, or a strike or a target is unfit.
    pub fn memory_needed(&self) -> Result<usize, Error> {
        Ok(Context::new(self, &mut || true)?.slots())
    }

    /// Shows `each` every step, as an index into the strikes, with the harm to its target so far.
    /// Gives the worth of them all.
    ///
    /// # Errors
    /// As [`memory_needed`](Self::memory_needed), if the memory is too small, or if the steps are no legal plan.
    pub fn follow(
        &self,
        steps: &[u16],
        memory: &mut [f64],
        mut each: impl FnMut(u16, Progress),
    ) -> Result<f64, Error> {
        let mut go_on = || true;
        let context = Context::new(self, &mut go_on)?;
        context.check(steps)?;
        for (done, &step) in steps.iter().enumerate() {
            let so_far = steps.get(..=done).unwrap_or_default();
            each(
                step,
                context.harm(so_far, context.strike(step).target, memory)?,
            );
        }
        context.worth(steps, memory)
    }
}

/// A checked turn, and the work that its search has left.
pub(super) struct Context<'c> {
    pub(super) strikes: &'c [Strike<'c>],
    pub(super) targets: &'c [Target],
    pub(super) resources: Resources<'c>,
    pub(super) command_points: u32,
    /// How many bits a pool may have.
    pub(super) pool_size: u32,
    pub(super) is_small: bool,
    pub(super) most_states: usize,
    pub(super) whole_worth: f64,
    pub(super) tolerance: f64,
    work_left: Cell<u64>,
    keep_going: RefCell<&'c mut dyn FnMut() -> bool>,
}

impl<'c> Context<'c> {
    pub(super) fn new(
        turn: &Turn<'c>,
        keep_going: &'c mut dyn FnMut() -> bool,
    ) -> Result<Self, Error> {
        let Turn {
            strikes,
            targets,
            costs,
            ..
        } = *turn;
        require_range!("the number of targets", targets.len(), 0, MOST_TARGETS);
        require_range!("the number of strikes", strikes.len(), 0, MOST_STRIKES);
        targets.iter().try_for_each(check_target)?;
        let is_fit = |strike: &Strike<'_>| {
            let target = targets.get(usize::from(strike.target));
            target.is_some_and(|target| target.track.table_length() == strike.table.len())
                && strike
                    .stratagem
                    .is_none_or(|index| usize::from(index) < costs.len())
        };
        if !strikes.iter().all(is_fit) {
            return Err(Cause::UnfitStrike.error());
        }
        let resources = Resources::new(strikes, costs)?;
        let attackers = strikes
            .iter()
            .fold(0u64, |all, strike| all | 1 << strike.attacker);
        let bits = resources.all.count_ones();
        let is_small =
            attackers.count_ones() as usize <= FEW_ATTACKERS && bits as usize <= MOST_POOLED;
        let mut context = Self {
            strikes,
            targets,
            resources,
            command_points: turn.command_points.into(),
            pool_size: if is_small {
                bits
            } else {
                affordable_pool(strikes, bits)
            },
            is_small,
            most_states: targets
                .iter()
                .map(|target| target.track.states())
                .max()
                .unwrap_or(0),
            whole_worth: targets.iter().map(Target::whole_worth).sum(),
            tolerance: 0.0,
            work_left: Cell::new(0),
            keep_going: RefCell::new(keep_going),
        };
        let highest = targets
            .iter()
            .map(|target| context.score_of(target, target.whole_worth(), 1.0));
        context.tolerance = ROUNDING * highest.sum::<f64>();
        Ok(context)
    }

    /// Three tables over the targets and the subsets of a pool, one lattice, and what ordering and bounding take.
    pub(super) fn slots(&self) -> usize {
        let subsets = 1 << self.pool_size;
        let states = self.most_states;
        let for_bound = self.strikes.len() + states * (states + 1) / 2 + 2 * MOST_STEPS;
        subsets * (3 * self.targets.len() + 2 + states) + (MOST_POOLED + 3) * states + for_bound
    }

    /// Allows the next part of the search so many multiplications.
    pub(super) fn allow(&self, work: u64) {
        self.work_left.set(work);
    }

    /// Counts some work, and says whether there is time for more.
    pub(super) fn spend(&self, work: usize) -> bool {
        /// The caller is asked whether to stop once for each so much work.
        const STRIDE: u64 = 1 << 20;
        let before = self.work_left.get();
        let left = before.saturating_sub(work as u64);
        let is_stopped = left / STRIDE != before / STRIDE && !self.is_wanted();
        self.work_left.set(if is_stopped { 0 } else { left });
        self.work_left.get() > 0
    }

    pub(super) fn is_wanted(&self) -> bool {
        (self.keep_going.try_borrow_mut()).is_ok_and(|mut keep_going| keep_going())
    }

    pub(super) fn strike(&self, step: u16) -> Strike<'c> {
        let strike = self.strikes.get(usize::from(step));
        strike.copied().unwrap_or(Strike::new(0, 0, &[]))
    }

    /// Every strike with its index.
    pub(super) fn numbered(&self) -> impl Iterator<Item = (u16, &'c Strike<'c>)> + use<'c> {
        (0..).zip(self.strikes)
    }

    pub(super) fn target(&self, target_index: u8) -> Result<&'c Target, Error> {
        (self.targets.get(usize::from(target_index))).ok_or(Cause::UnfitStrike.error())
    }

    pub(super) fn target_indices(&self) -> core::ops::Range<u8> {
        0..self.targets.len() as u8
    }

    pub(super) fn pool_of(&self, bits: Bits) -> ResourcePool {
        ResourcePool {
            bits,
            command_points: self.command_points,
        }
    }

    /// The bits that some steps need.
    pub(super) fn held(&self, steps: impl IntoIterator<Item = u16>) -> Bits {
        let needs = steps
            .into_iter()
            .map(|step| self.resources.needs(&self.strike(step)));
        needs.fold(0, |all, bits| all | bits)
    }

    pub(super) fn check(&self, steps: &[u16]) -> Result<(), Error> {
        let fits = |(done, &step): (usize, &u16)| {
            let may_follow = |&earlier: &u16| {
                self.resources
                    .may_follow(&self.strike(earlier), &self.strike(step))
            };
            usize::from(step) < self.strikes.len() && steps.iter().take(done).all(may_follow)
        };
        let is_legal = steps.iter().enumerate().all(fits)
            && self.resources.cost(self.held(steps.iter().copied())) <= self.command_points;
        is_legal.then_some(()).ok_or(Cause::IllegalPlan.error())
    }

    /// What those of some steps that are at one target do to it.
    pub(super) fn harm(
        &self,
        steps: &[u16],
        target_index: u8,
        mut memory: &mut [f64],
    ) -> Result<Progress, Error> {
        let target = self.target(target_index)?;
        let mut odds = take_zeroed(&mut memory, target.track.states())?;
        let mut next = take(&mut memory, odds.len())?;
        add(odds, 0, 1.0);
        for strike in steps
            .iter()
            .map(|&step| self.strike(step))
            .filter(|strike| strike.target == target_index)
        {
            strike.advance(odds, next);
            core::mem::swap(&mut odds, &mut next);
            self.spend(strike.table.len());
        }
        Ok(Progress {
            wipe: odds.last().map_or(0.0, |chance| chance.min(1.0)),
            wounds: Target::new(target.track)
                .with_wound_worth(1.0)
                .mean_worth(odds),
            worth: target.mean_worth(odds),
        })
    }

    /// What the search makes as high as it can: the worth, and far more for nearing a needed chance.
    pub(super) fn score_of(&self, target: &Target, worth: f64, wipe: f64) -> f64 {
        worth + WEIGHT_OF_A_NEED * self.whole_worth.max(1.0) * wipe.min(target.needed_chance)
    }

    pub(super) fn score_at(
        &self,
        steps: &[u16],
        target_index: u8,
        memory: &mut [f64],
    ) -> Result<f64, Error> {
        let progress = self.harm(steps, target_index, memory)?;
        Ok(self.score_of(self.target(target_index)?, progress.worth, progress.wipe))
    }

    pub(super) fn score(&self, steps: &[u16], memory: &mut [f64]) -> Result<f64, Error> {
        self.target_indices()
            .map(|target_index| self.score_at(steps, target_index, memory))
            .sum()
    }

    pub(super) fn worth(&self, steps: &[u16], memory: &mut [f64]) -> Result<f64, Error> {
        let mut worth = 0.0;
        for target_index in self.target_indices() {
            worth += self.harm(steps, target_index, memory)?.worth;
        }
        Ok(worth)
    }

    /// The mean worth of a strike on its own.
    pub(super) fn worth_alone(&self, strike: &Strike<'_>, target: &Target) -> f64 {
        target.mean_worth(
            strike
                .table
                .get(..target.track.states())
                .unwrap_or_default(),
        )
    }
}

fn check_target(target: &Target) -> Result<(), Error> {
    require_range!(
        "the states of a target",
        target.track.states(),
        1,
        MOST_STATES
    );
    let is_worth = |worth: f64| (0.0..=1e12).contains(&worth);
    let is_fit = is_worth(target.wound_worth)
        && is_worth(target.kill_worth)
        && (0.0..=1.0).contains(&target.needed_chance);
    is_fit.then_some(()).ok_or(Cause::UnfitWorth.error())
}

/// The most bits for which every target's lattice can be worked out in good time.
fn affordable_pool(strikes: &[Strike<'_>], bits: u32) -> u32 {
    let tables: u64 = strikes.iter().map(|strike| strike.table.len() as u64).sum();
    // A subset allows about half of the strikes that are in the pool.
    let work = |size: u32| (tables * u64::from(size) / u64::from(2 * bits.max(1))) << size;
    let mut sizes = (1..=bits.min(MOST_POOLED as u32)).rev();
    sizes
        .find(|&size| work(size) <= WORK_OF_LATTICES)
        .unwrap_or(1)
}

/// Steps are never more than bits, so there is always room.
pub(super) fn extend(steps: &mut Steps, more: impl IntoIterator<Item = u16>) {
    for step in more {
        let _ = steps.push(step);
    }
}
