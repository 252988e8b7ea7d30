//! One unit as a Markov chain, solved exactly.
//!
//! Upkeep forgets everything but the malus, so the pulses between two upkeeps are worked out once
//! for each starting malus, and the hundred rounds then cost one small matrix product each.

use super::clock::{ROUNDS, pulses_after_upkeep};
use super::spell::MALUS_LEVELS;
use super::{Battle, Spell};
use core::array;

const INDIVIDUAL: usize = 1;
const STANDARD: usize = 2;
const FEWEST_PULSES: u32 = 23;
/// The values of the malus under the usual cap. A smaller chain saves time and stack.
const USUAL_LEVELS: usize = 6;

/// A figure that the chain gives for the end of each round.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    /// The chance that a lone unit has routed.
    Routed,
    /// The chance that a unit has failed an individual check, if it takes no other.
    Scattered,
    /// The mean number of fear hits that a unit has not resisted, if it never leaves.
    FearHits,
    /// The mean malus of a unit that never leaves, just before upkeep.
    Malus,
}

impl Figure {
    fn checks(self) -> usize {
        match self {
            Self::Routed => INDIVIDUAL | STANDARD,
            Self::Scattered => INDIVIDUAL,
            Self::FearHits | Self::Malus => 0,
        }
    }
}

/// The odds of each state between upkeeps: the malus, and the set of spent checks.
struct Unit<const LEVELS: usize> {
    standing: [[f64; 4]; LEVELS],
    /// The routs so far, or the fear hits.
    counted: f64,
}

/// The odds of each roll by malus.
struct Odds<const LEVELS: usize> {
    unresisted: [f64; LEVELS],
    individual_pass: [f64; LEVELS],
    standard_pass: [f64; LEVELS],
}

impl<const LEVELS: usize> Unit<LEVELS> {
    #[inline]
    fn suffer(&mut self, spell: &Spell, odds: &Odds<LEVELS>, figure: Figure) {
        let asked = figure.checks() & (STANDARD | if spell.individual_check { INDIVIDUAL } else { 0 });
        // A strike only raises the malus and spends checks, so going downwards moves nothing twice.
        for malus in (0..LEVELS).rev() {
            let lands = spell.hit_rate * if spell.resistible { odds.unresisted[malus] } else { 1.0 };
            let raised = usize::from(spell.raise(malus as u8)).min(LEVELS - 1);
            let [none, individual, standard, both] = self.standing[malus].map(|chance| chance * lands);
            let struck = (none + individual) + (standard + both);
            self.standing[malus] = self.standing[malus].map(|chance| chance * (1.0 - lands));
            let (alone, together) = (odds.individual_pass[raised], odds.standard_pass[raised]);
            let holding = match asked {
                0 => [none, individual, standard, both],
                INDIVIDUAL => [0.0, none * alone + individual, 0.0, standard * alone + both],
                STANDARD => [0.0, 0.0, none * together + standard, individual * together + both],
                _ => [0.0, 0.0, 0.0, (none * alone + individual) * together + (standard * alone + both)],
            };
            self.standing[raised].iter_mut().zip(holding).for_each(|(sum, part)| *sum += part);
            self.counted += match figure {
                Figure::FearHits if spell.causes_problems => struck,
                _ => struck - ((holding[0] + holding[1]) + (holding[2] + holding[3])),
            };
        }
    }
}

/// What the time from one upkeep to the next does to a unit that began it with some malus.
#[derive(Clone, Copy)]
struct Stretch<const LEVELS: usize> {
    /// What was counted before the last pulse, which belongs to the next round.
    counted_in_round: f64,
    counted: f64,
    malus_before_upkeep: f64,
    after_upkeep: [f64; LEVELS],
}

impl<const LEVELS: usize> Stretch<LEVELS> {
    const NONE: Self =
        Self { counted_in_round: 0.0, counted: 0.0, malus_before_upkeep: 0.0, after_upkeep: [0.0; LEVELS] };
}

/// Fills in the stretches of 23 and of 24 pulses.
fn stretches<const LEVELS: usize>(
    battle: &Battle<'_>,
    odds: &Odds<LEVELS>,
    figure: Figure,
    start: usize,
    both: &mut [Stretch<LEVELS>; 2],
) {
    let mut unit = Unit { standing: [[0.0; 4]; LEVELS], counted: 0.0 };
    unit.standing[start % LEVELS][0] = 1.0;
    for pulse in 1..FEWEST_PULSES + 2 {
        let counted_in_round = unit.counted;
        battle.spells.iter().for_each(|spell| unit.suffer(spell, odds, figure));
        let Some(stretch) = pulse.checked_sub(FEWEST_PULSES).and_then(|extra| both.get_mut(extra as usize)) else {
            continue;
        };
        (stretch.counted_in_round, stretch.counted) = (counted_in_round, unit.counted);
        for (malus, by_spent) in (0u8..).zip(&unit.standing) {
            let chance: f64 = by_spent.iter().sum();
            stretch.malus_before_upkeep += chance * f64::from(malus);
            for heads in [false, true] {
                stretch.after_upkeep[usize::from(battle.game.decay(malus, heads)) % LEVELS] += chance / 2.0;
            }
        }
    }
}

#[inline(never)]
fn follow_with<const LEVELS: usize>(battle: &Battle<'_>, figure: Figure, each: &mut dyn FnMut(usize, f64)) {
    let odds = Odds::<LEVELS> {
        unresisted: array::from_fn(|malus| battle.unresisted(malus as u8)),
        individual_pass: array::from_fn(|malus| 1.0 - battle.individual_check(malus as u8).failure()),
        standard_pass: array::from_fn(|malus| 1.0 - battle.standard_check(malus as u32).failure()),
    };
    let mut by_start = [[Stretch::NONE; 2]; LEVELS];
    by_start.iter_mut().enumerate().for_each(|(start, both)| stretches(battle, &odds, figure, start, both));
    let mut starts: [f64; LEVELS] = array::from_fn(|malus| f64::from(malus == 0));
    // A stretch ends at the next round's upkeep, so its malus is held back by one round.
    let (mut earlier, mut malus) = (0.0, 0.0);
    for round in 0..ROUNDS {
        let (is_long, mut mean) = (pulses_after_upkeep(round as u32) > FEWEST_PULSES, Stretch::<LEVELS>::NONE);
        for (chance, both) in starts.iter().zip(&by_start) {
            let stretch = &both[usize::from(is_long)];
            mean.counted_in_round += chance * stretch.counted_in_round;
            mean.counted += chance * stretch.counted;
            mean.malus_before_upkeep += chance * stretch.malus_before_upkeep;
            mean.after_upkeep.iter_mut().zip(stretch.after_upkeep).for_each(|(sum, part)| *sum += chance * part);
        }
        each(
            round,
            match figure {
                Figure::Malus => malus,
                Figure::FearHits => earlier + mean.counted_in_round,
                Figure::Routed | Figure::Scattered => (earlier + mean.counted_in_round).clamp(0.0, 1.0),
            },
        );
        (starts, earlier, malus) = (mean.after_upkeep, earlier + mean.counted, mean.malus_before_upkeep);
    }
}

/// Shows `each` every round and its figure.
pub(super) fn follow(battle: &Battle<'_>, figure: Figure, each: &mut dyn FnMut(usize, f64)) {
    if battle.spells.iter().all(|spell| usize::from(spell.malus_cap) < USUAL_LEVELS) {
        follow_with::<USUAL_LEVELS>(battle, figure, each);
    } else {
        follow_with::<MALUS_LEVELS>(battle, figure, each);
    }
}

/// Sets as many rounds as `curve` has room for.
pub(super) fn fill(battle: &Battle<'_>, figure: Figure, curve: &mut [f64]) {
    follow(battle, figure, &mut |round, value| curve.get_mut(round).into_iter().for_each(|slot| *slot = value));
}
