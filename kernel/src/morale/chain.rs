//! One unit as a Markov chain, solved exactly.
//!
//! Upkeep forgets everything but the malus, so the pulses between two upkeeps are worked out once
//! for each starting malus, and the hundred rounds then cost one small matrix product each.

use super::clock::{ROUNDS, pulses_after_upkeep};
use super::spell::MALUS_LEVELS;
use super::{Battle, Spell};
use core::array;

type ByMalus = [f64; MALUS_LEVELS];

const INDIVIDUAL_SPENT: usize = 1;
const STANDARD_SPENT: usize = 2;
const FEWEST_PULSES: u32 = 23;

/// The odds of each roll by malus.
struct Odds {
    unresisted: ByMalus,
    individual_failure: ByMalus,
    standard_failure: ByMalus,
    /// How many values of the malus can occur.
    levels: usize,
}

impl Odds {
    fn new(battle: &Battle<'_>) -> Self {
        let highest_cap = battle.spells.iter().map(|spell| spell.malus_cap).max().unwrap_or(0);
        Self {
            unresisted: array::from_fn(|malus| battle.unresisted(malus as u8)),
            individual_failure: array::from_fn(|malus| battle.individual_check(malus as u8).failure()),
            standard_failure: array::from_fn(|malus| battle.standard_check(malus as u32).failure()),
            levels: (usize::from(highest_cap) + 1).min(MALUS_LEVELS),
        }
    }
}

/// The odds of each state between upkeeps. `SETS` is the number of sets of spent checks: 4, or 1
/// for a unit that takes no checks and so never leaves.
struct Unit<const SETS: usize> {
    standing: [[f64; SETS]; MALUS_LEVELS],
    routed: f64,
}

impl<const SETS: usize> Unit<SETS> {
    fn suffer(&mut self, spell: &Spell, odds: &Odds) {
        // A strike only raises the malus and spends checks, so going downwards moves nothing twice.
        for malus in (0..odds.levels.min(MALUS_LEVELS)).rev() {
            let lands = spell.hit_rate * if spell.resistible { odds.unresisted[malus] } else { 1.0 };
            let raised = usize::from(spell.raise(malus as u8)).min(MALUS_LEVELS - 1);
            let mut routed = 0.0;
            for spent in (0..SETS).rev() {
                let struck = self.standing[malus][spent] * lands;
                self.standing[malus][spent] -= struck;
                let asked = (STANDARD_SPENT | if spell.individual_check { INDIVIDUAL_SPENT } else { 0 }) % SETS;
                let mut holds = struck;
                if asked & !spent & INDIVIDUAL_SPENT != 0 {
                    holds *= 1.0 - odds.individual_failure[raised];
                }
                if asked & !spent & STANDARD_SPENT != 0 {
                    holds *= 1.0 - odds.standard_failure[raised];
                }
                self.standing[raised][(spent | asked) % SETS] += holds;
                routed += struck - holds;
            }
            self.routed += routed;
        }
    }
}

/// What the time from one upkeep to the next does to a unit that began it with some malus.
#[derive(Clone, Copy, Default)]
struct Stretch {
    /// Routs before the last pulse, which belongs to the next round.
    routed_in_round: f64,
    routed: f64,
    malus_before_upkeep: f64,
    after_upkeep: ByMalus,
}

/// The stretches of 23 and of 24 pulses.
fn stretches<const SETS: usize>(battle: &Battle<'_>, odds: &Odds, start: usize) -> [Stretch; 2] {
    let standing = array::from_fn(|malus| array::from_fn(|spent| f64::from(malus == start && spent == 0)));
    let mut unit = Unit::<SETS> { standing, routed: 0.0 };
    let pulse = |unit: &mut Unit<SETS>| battle.spells.iter().for_each(|spell| unit.suffer(spell, odds));
    (1..FEWEST_PULSES).for_each(|_| pulse(&mut unit));
    array::from_fn(|_| {
        let routed_in_round = unit.routed;
        pulse(&mut unit);
        let mut stretch = Stretch { routed_in_round, routed: unit.routed, ..Stretch::default() };
        for (malus, by_spent) in (0u8..).zip(&unit.standing) {
            let chance: f64 = by_spent.iter().sum();
            stretch.malus_before_upkeep += chance * f64::from(malus);
            for heads in [false, true] {
                if let Some(after) = stretch.after_upkeep.get_mut(usize::from(battle.game.decay(malus, heads))) {
                    *after += chance / 2.0;
                }
            }
        }
        stretch
    })
}

/// Follows a unit through all rounds, and shows `each` the mean stretch of every one.
fn follow<const SETS: usize>(battle: &Battle<'_>, mut each: impl FnMut(&Stretch) -> f64) -> [f64; ROUNDS] {
    let odds = Odds::new(battle);
    let mut by_start = [[Stretch::default(); 2]; MALUS_LEVELS];
    for (start, slot) in by_start.iter_mut().enumerate().take(odds.levels) {
        *slot = stretches::<SETS>(battle, &odds, start);
    }
    let mut starts: ByMalus = array::from_fn(|malus| f64::from(malus == 0));
    array::from_fn(|round| {
        let is_long = pulses_after_upkeep(round as u32) > FEWEST_PULSES;
        let mut mean = Stretch::default();
        for (chance, stretches) in starts.iter().zip(&by_start).take(odds.levels) {
            let stretch = &stretches[usize::from(is_long)];
            mean.routed_in_round += chance * stretch.routed_in_round;
            mean.routed += chance * stretch.routed;
            mean.malus_before_upkeep += chance * stretch.malus_before_upkeep;
            for (sum, part) in mean.after_upkeep.iter_mut().zip(stretch.after_upkeep) {
                *sum += chance * part;
            }
        }
        starts = mean.after_upkeep;
        each(&mean)
    })
}

pub(super) fn lone_routs(battle: &Battle<'_>) -> [f64; ROUNDS] {
    let mut earlier = 0.0;
    follow::<4>(battle, |stretch| {
        let by_end_of_round: f64 = earlier + stretch.routed_in_round;
        earlier += stretch.routed;
        by_end_of_round.min(1.0)
    })
}

pub(super) fn mean_malus(battle: &Battle<'_>) -> [f64; ROUNDS] {
    // A stretch ends at the next round's upkeep, so each value is held back by one round.
    let mut previous = 0.0;
    follow::<1>(battle, |stretch| core::mem::replace(&mut previous, stretch.malus_before_upkeep))
}
