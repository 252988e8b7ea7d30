//! One unit as a Markov chain, solved exactly.
//!
//! Upkeep forgets everything but the malus, so the pulses between two upkeeps are worked out once
//! for each starting malus, and the hundred rounds then cost one small matrix product each.

use super::clock::{ROUNDS, pulses_after_upkeep};
use super::spell::MALUS_LEVELS as LEVELS;
use super::{Battle, RoutCurve, Spell};
use crate::dice::series::{add, add_scaled, at, part_mut};

const FEWEST_PULSES: u32 = 23;
/// The values of the malus under the usual cap. A smaller chain saves time and stack.
const USUAL_LEVELS: usize = 6;

/// What the chain gives for the end of each round.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Measure {
    /// The chance that a lone unit has routed.
    Routed,
    /// The chance that a unit has failed an individual check, if it takes no other.
    Scattered,
    /// The mean number of fear hits that a unit has not resisted, if it never leaves.
    FearHits,
    /// The mean malus of a unit that never leaves, just before upkeep.
    Malus,
}

/// The checks that a strike makes a unit take, unless they are spent.
#[derive(Clone, Copy)]
enum Checks {
    Neither,
    Individual,
    Standard,
    Both,
}

impl Measure {
    fn checks(self, spell: &Spell) -> Checks {
        match self {
            Self::Routed if spell.individual_check => Checks::Both,
            Self::Routed => Checks::Standard,
            Self::Scattered if spell.individual_check => Checks::Individual,
            Self::Scattered | Self::FearHits | Self::Malus => Checks::Neither,
        }
    }
}

/// The odds of each state between upkeeps: the malus, and the set of spent checks.
struct States {
    /// By malus, and by which checks are spent: none, the individual one, the standard one, or both.
    standing: [[f64; 4]; LEVELS],
    /// The routs so far, or the fear hits.
    counted: f64,
}

/// The odds of each roll by malus.
struct Odds {
    unresisted: [f64; LEVELS],
    individual_pass: [f64; LEVELS],
    standard_pass: [f64; LEVELS],
    /// How many values the malus can take.
    levels: usize,
}

impl States {
    #[inline(always)]
    fn suffer(&mut self, spell: &Spell, odds: &Odds, measure: Measure) {
        let checks = measure.checks(spell);
        // A strike only raises the malus and spends checks, so going downwards moves nothing twice.
        for malus in (0..odds.levels.min(LEVELS)).rev() {
            let unresisted = if spell.resistible {
                odds.unresisted[malus]
            } else {
                1.0
            };
            let lands = spell.hit_rate * unresisted;
            let raised = usize::from(spell.raise(malus as u8)).min(LEVELS - 1);
            let [none, individual, standard, both] =
                self.standing[malus].map(|chance| chance * lands);
            let struck = (none + individual) + (standard + both);
            self.standing[malus] = self.standing[malus].map(|chance| chance * (1.0 - lands));
            let alone = odds.individual_pass[raised];
            let together = odds.standard_pass[raised];
            let holding = match checks {
                Checks::Neither => [none, individual, standard, both],
                Checks::Individual => {
                    [0.0, none * alone + individual, 0.0, standard * alone + both]
                }
                Checks::Standard => [
                    0.0,
                    0.0,
                    none * together + standard,
                    individual * together + both,
                ],
                Checks::Both => [
                    0.0,
                    0.0,
                    0.0,
                    (none * alone + individual) * together + (standard * alone + both),
                ],
            };
            for (sum, part) in self.standing[raised].iter_mut().zip(holding) {
                *sum += part;
            }
            let held = (holding[0] + holding[1]) + (holding[2] + holding[3]);
            let counts_hits = measure == Measure::FearHits && spell.causes_problems;
            self.counted += if counts_hits { struck } else { struck - held };
        }
    }
}

/// A stretch is what the time from one upkeep to the next does to a unit. It is a row of these three
/// values, and then the odds of each malus after upkeep. The last pulse belongs to the next round.
const COUNTED_IN_ROUND: usize = 0;
const COUNTED: usize = 1;
const MALUS_BEFORE_UPKEEP: usize = 2;
const AFTER_UPKEEP: usize = 3;

/// Fills in the stretches of 23 and of 24 pulses, for a unit that starts with this malus.
#[inline(always)]
fn stretches(battle: &Battle<'_>, odds: &Odds, measure: Measure, start: usize, both: &mut [f64]) {
    let width = AFTER_UPKEEP + odds.levels;
    let mut unit = const {
        States {
            standing: [[0.0; 4]; LEVELS],
            counted: 0.0,
        }
    };
    unit.standing[start.min(LEVELS - 1)][0] = 1.0;
    for pulse in 1..FEWEST_PULSES + 2 {
        let counted_in_round = unit.counted;
        for spell in battle.spells {
            unit.suffer(spell, odds, measure);
        }
        let Some(extra) = pulse.checked_sub(FEWEST_PULSES) else {
            continue;
        };
        let stretch = part_mut(both, extra as usize * width, width);
        add(stretch, COUNTED_IN_ROUND, counted_in_round);
        add(stretch, COUNTED, unit.counted);
        for (malus, by_spent) in unit.standing.iter().enumerate() {
            let chance: f64 = by_spent.iter().sum();
            add(
                stretch,
                MALUS_BEFORE_UPKEEP,
                chance * f64::from(malus as u8),
            );
            for heads in [false, true] {
                let decayed = battle.game.decay(malus as u8, heads);
                add(stretch, AFTER_UPKEEP + usize::from(decayed), chance / 2.0);
            }
        }
    }
}

// A desktop gains speed from a copy of these two for each number of levels. A board saves flash with
// one copy, and stack with two frames.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn fill_rows(rows: &mut [f64], levels: usize, battle: &Battle<'_>, measure: Measure) {
    let width = AFTER_UPKEEP + levels;
    let mut odds = const {
        Odds {
            unresisted: [0.0; LEVELS],
            individual_pass: [0.0; LEVELS],
            standard_pass: [0.0; LEVELS],
            levels: 0,
        }
    };
    odds.levels = levels;
    for malus in 0..levels.min(LEVELS) {
        odds.unresisted[malus] = battle.unresisted(malus as u8);
        odds.individual_pass[malus] = 1.0 - battle.individual_check(malus as u8).failure();
        odds.standard_pass[malus] = 1.0 - battle.standard_check(malus as u32).failure();
    }
    for start in 0..levels {
        let both = part_mut(rows, 2 * start * width, 2 * width);
        stretches(battle, &odds, measure, start, both);
    }
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn follow_rows(rows: &[f64], levels: usize, measure: Measure, each: &mut dyn FnMut(usize, f64)) {
    let width = AFTER_UPKEEP + levels;
    let mut previous = [0.0; AFTER_UPKEEP + LEVELS];
    let mut earlier = 0.0;
    previous[AFTER_UPKEEP] = 1.0;
    for round in 0..ROUNDS {
        let is_long = pulses_after_upkeep(round as u32) > FEWEST_PULSES;
        let mut mean = [0.0; AFTER_UPKEEP + LEVELS];
        for start in 0..levels {
            let first = (2 * start + usize::from(is_long)) * width;
            if let Some(stretch) = rows.get(first..first + width) {
                add_scaled(&mut mean, stretch, at(&previous, AFTER_UPKEEP + start));
            }
        }
        let counted = earlier + mean[COUNTED_IN_ROUND];
        let value = match measure {
            // A stretch ends at the next round's upkeep, so its malus is held back by one round.
            Measure::Malus => previous[MALUS_BEFORE_UPKEEP],
            Measure::FearHits => counted,
            Measure::Routed | Measure::Scattered => counted.clamp(0.0, 1.0),
        };
        each(round, value);
        earlier += mean[COUNTED];
        previous = mean;
    }
}

/// Its own frame, so that the usual chain never takes the larger one's stack.
#[inline(never)]
fn follow_with<const USED: usize, const WIDTH: usize>(
    battle: &Battle<'_>,
    measure: Measure,
    each: &mut dyn FnMut(usize, f64),
) {
    let mut rows = [[[0.0; WIDTH]; 2]; USED];
    let rows = rows.as_flattened_mut().as_flattened_mut();
    fill_rows(rows, USED, battle, measure);
    follow_rows(rows, USED, measure, each);
}

/// Shows `each` every round and its value.
pub(super) fn follow(battle: &Battle<'_>, measure: Measure, each: &mut dyn FnMut(usize, f64)) {
    if battle
        .spells
        .iter()
        .all(|spell| usize::from(spell.malus_cap) < USUAL_LEVELS)
    {
        follow_with::<USUAL_LEVELS, { AFTER_UPKEEP + USUAL_LEVELS }>(battle, measure, each);
    } else {
        follow_with::<LEVELS, { AFTER_UPKEEP + LEVELS }>(battle, measure, each);
    }
}

/// Sets as many rounds as `curve` has room for.
pub(super) fn fill(battle: &Battle<'_>, measure: Measure, curve: &mut [f64]) {
    follow(battle, measure, &mut |round, value| {
        if let Some(slot) = curve.get_mut(round) {
            *slot = value;
        }
    });
}

impl Battle<'_> {
    /// The exact rout curve of a commander, or of a squad that these spells cannot rout.
    /// Any other squad gives `None`, and needs a [`Sampler`](super::Sampler).
    pub fn exact_routs(&self) -> Option<RoutCurve> {
        let mut routed = [0.0; ROUNDS];
        self.exact_routs_into(&mut routed)
            .then(|| RoutCurve::exact(routed))
    }

    /// Like [`exact_routs`](Self::exact_routs) in less memory: it sets the first rounds, as many as
    /// `routed` has room for, and says whether it could.
    pub fn exact_routs_into(&self, routed: &mut [f64]) -> bool {
        routed.fill(0.0);
        if self.is_lone() {
            fill(self, Measure::Routed, routed);
        }
        self.is_lone() || !self.spells.iter().any(Spell::can_rout_squads)
    }

    /// The exact mean malus of a unit that never leaves, just before each round's upkeep.
    pub fn mean_malus(&self) -> [f64; ROUNDS] {
        let mut malus = [0.0; ROUNDS];
        fill(self, Measure::Malus, &mut malus);
        malus
    }
}
