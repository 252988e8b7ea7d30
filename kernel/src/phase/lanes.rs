//! Many battles side by side, one in each lane of the processor's vectors.
//!
//! Vectors have no 128-bit division, so shares are worked out in floating point, which holds every
//! count exactly. Wherever a rounding is too close to call, that lane is redone in whole numbers.
//! So the tally equals that of [`Fight`](super::Fight), bit for bit.

#![expect(
    clippy::needless_range_loop,
    reason = "a loop over the lanes is what the compiler turns into vectors"
)]

use super::clash::{self, Fortune, Losses};
use super::fight::EVENT_DIE;
use super::rules::MOST_TYPES;
use super::{Battle, Factor, MAX_PHASES, Morale, Side, Tally};
use crate::dice::{Generator, Generators, Words};
use crate::{Error, simd};
use core::ops::Range;

const LANES: usize = 32;
/// Floating point is off by under 1e-10 here, so a value this far from a half rounds as the exact one does.
const TOO_CLOSE: f64 = 0.5 - 1e-8;

type Lanes = [f64; LANES];

/// One side of every battle. No vector of it straddles two cache lines.
#[repr(C, align(64))]
struct Forces {
    /// By regiment, its troops, its attack and its defence.
    regiments: [[Lanes; 3]; MOST_TYPES],
    /// 1 where this side attacks, and otherwise 0.
    attacks: Lanes,
    total: Lanes,
    troops: Lanes,
    morale: Lanes,
    terrain: Lanes,
    /// The product of the fortune's events.
    luck: Lanes,
    fortunes: [Fortune; LANES],
    count: usize,
}

struct Field<'a> {
    battle: &'a Battle<'a>,
    sides: [Forces; 2],
    generators: Generators<LANES>,
    attackers: [Side; LANES],
    phases: [u32; LANES],
}

pub(super) fn sample(
    battle: &Battle<'_>,
    mut trials: Range<u64>,
    tally: &mut Tally,
) -> Result<(), Error> {
    tally.count_trials(trials.end.saturating_sub(trials.start))?;
    let sizes = battle.armies.map(|army| army.size());
    let none = [0.0; LANES];
    let forces = || Forces {
        regiments: [[none; 3]; MOST_TYPES],
        count: 0,
        attacks: none,
        total: none,
        troops: none,
        morale: none,
        terrain: none,
        luck: none,
        fortunes: [Fortune::NEUTRAL; LANES],
    };
    let mut field = Field {
        battle,
        sides: [forces(), forces()],
        generators: Generators::IDLE,
        attackers: [Side::First; LANES],
        phases: [0; LANES],
    };
    // Sets of lanes, as bits.
    let mut free = u32::MAX;
    let mut busy = 0;
    let first = Generator::first_seed(tally.seed);
    loop {
        for (lane, trial) in members(free).zip(&mut trials) {
            field.muster(lane, Words::new(first.wrapping_add(trial)));
            busy |= 1 << lane;
        }
        if busy == 0 {
            return Ok(());
        }
        free = busy
            & simd::widest(
                #[inline(always)]
                || field.play_phase(),
            );
        busy &= !free;
        for lane in members(free) {
            let winner = clash::winner(
                field.attackers[lane],
                [0, 1].map(|side| field.is_beaten(side, lane)),
            );
            tally.record(
                winner,
                field.phases[lane] as usize,
                [0, 1].map(|side| field.sides[side].troops[lane] as u32),
                sizes,
            );
        }
    }
}

/// The lanes in a set.
#[inline(always)]
fn members(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % LANES);
        set &= set.wrapping_sub(1);
        lane
    })
}

/// The lanes in which something is true.
#[inline(always)]
fn lanes_where(test: impl Fn(usize) -> bool) -> u32 {
    let mut set = 0;
    for lane in 0..LANES {
        set |= u32::from(test(lane)) << lane;
    }
    set
}

/// The nearest whole number. Adding 1.5 × 2^52 pushes the fraction out of a float.
#[inline(always)]
fn rounded(value: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (value + SHIFT) - SHIFT
}

impl Field<'_> {
    /// Starts a battle in a lane, with the draws of [`Fight::new`](super::Fight::new).
    #[inline(always)]
    fn muster(&mut self, lane: usize, mut generator: Words) {
        let rules = &self.battle.rules;
        for (army, forces) in self.battle.armies.iter().zip(&mut self.sides) {
            // An army has as many regiments in every battle, so none is left over from the last.
            let mut count = 0;
            army.draw(self.battle, &mut generator.rng(), |regiment| {
                let unit = rules.units.get(regiment.unit());
                let [amounts, attack, defence] = &mut forces.regiments[count % MOST_TYPES];
                amounts[lane] = regiment.amount.into();
                (attack[lane], defence[lane]) =
                    unit.map_or((0.0, 0.0), |unit| (unit.attack.into(), unit.defence.into()));
                count += 1;
            });
            forces.count = count;
            forces.morale[lane] = army.morale.0.into();
            forces.fortunes[lane] = Fortune::NEUTRAL;
            forces.luck[lane] = Fortune::NEUTRAL.millionths as f64;
        }
        let (attacker, terrain) = self.battle.opening(&mut generator.rng());
        let factors = rules.terrains.get(terrain).map_or([0; 2], |terrain| {
            [false, true].map(|attacks| terrain.factor(attacks).0)
        });
        for (side, forces) in Side::BOTH.into_iter().zip(&mut self.sides) {
            forces.attacks[lane] = (side == attacker).into();
            forces.terrain[lane] = factors[usize::from(side == attacker)].into();
        }
        self.attackers[lane] = attacker;
        self.phases[lane] = 0;
        self.generators.put(lane, generator);
    }

    #[inline(always)]
    fn is_beaten(&self, side: usize, lane: usize) -> bool {
        (self.sides[side].troops[lane] == 0.0)
            | (self.sides[side].morale[lane] <= f64::from(self.battle.rules.rout_at.0))
    }

    /// Plays a phase in every lane, and gives those whose battles have ended.
    #[inline(always)]
    fn play_phase(&mut self) -> u32 {
        let rules = &self.battle.rules;
        if !rules.events.is_empty() {
            let faces = self.generators.dice(EVENT_DIE);
            for lane in members(lanes_where(|lane| faces[lane] == 1)) {
                let event = self.generators.die(lane, rules.events.len() as u32) as usize - 1;
                let forces = &mut self.sides[usize::from(self.generators.die(lane, 2) == 2)];
                forces.fortunes[lane].undergo(event, rules);
                forces.luck[lane] = forces.fortunes[lane].millionths as f64;
            }
        }
        let rolls = [self.generators.dice(6), self.generators.dice(6)];

        for forces in &mut self.sides {
            let mut total = [0.0; LANES];
            for [amounts, attack, defence] in forces.regiments.iter().take(forces.count) {
                for lane in 0..LANES {
                    total[lane] += amounts[lane]
                        * (defence[lane] + forces.attacks[lane] * (attack[lane] - defence[lane]));
                }
            }
            forces.total = total;
        }

        // By side, the ten-thousandths of its troops and the morale that it loses.
        let mut losses = [[[0.0; LANES]; 2]; 2];
        let mut worst_fraction = [0.0; LANES];
        for lane in 0..LANES {
            let strength = |side: usize| {
                let forces = &self.sides[side];
                forces.total[lane]
                    * forces.luck[lane]
                    * (forces.terrain[lane] * forces.morale[lane] * f64::from(rolls[side][lane]))
            };
            let strengths = [strength(0), strength(1)];
            let per_strength = 1.0 / larger(strengths[0] + strengths[1], 1.0);
            for side in 0..2 {
                let share = strengths[1 - side] * per_strength;
                for (part, exact) in [
                    10_000.0 * share,
                    0.5 * self.sides[side].morale[lane] * share,
                ]
                .into_iter()
                .enumerate()
                {
                    losses[side][part][lane] = rounded(exact);
                    worst_fraction[lane] =
                        larger(worst_fraction[lane], (exact - rounded(exact)).abs());
                }
            }
        }
        for lane in members(lanes_where(|lane| worst_fraction[lane] > TOO_CLOSE)) {
            for (losses, exact) in losses
                .iter_mut()
                .zip(self.exact_losses(lane, [rolls[0][lane], rolls[1][lane]]))
            {
                losses[0][lane] = exact.ten_thousandths.into();
                losses[1][lane] = exact.morale.into();
            }
        }

        for (forces, [ten_thousandths, morale]) in self.sides.iter_mut().zip(&losses) {
            let mut troops = [0.0; LANES];
            for [amounts, ..] in forces.regiments.iter_mut().take(forces.count) {
                for lane in 0..LANES {
                    // The extra half makes a tie round up, and is too small to change anything else.
                    amounts[lane] -= rounded((amounts[lane] * ten_thousandths[lane] + 0.5) * 1e-4);
                    troops[lane] += amounts[lane];
                }
            }
            forces.troops = troops;
            for lane in 0..LANES {
                forces.morale[lane] -= morale[lane];
            }
        }
        for lane in 0..LANES {
            self.phases[lane] = self.phases[lane].wrapping_add(1);
        }
        lanes_where(|lane| {
            self.is_beaten(0, lane)
                | self.is_beaten(1, lane)
                | (self.phases[lane] == MAX_PHASES as u32)
        })
    }

    #[cold]
    fn exact_losses(&self, lane: usize, rolls: [u32; 2]) -> [Losses; 2] {
        let lane = lane % LANES;
        let sides = &self.sides;
        let morale = |side: usize| Morale(sides[side].morale[lane] as u32);
        let strengths = [0, 1].map(|side| {
            let forces = &sides[side];
            forces.fortunes[lane].strength(
                forces.total[lane] as u64,
                Factor(forces.terrain[lane] as u32),
                morale(side),
                rolls[side] as u8,
            )
        });
        [0, 1].map(|side| {
            Losses::new(
                strengths[1 - side],
                strengths[0] + strengths[1],
                morale(side),
            )
        })
    }
}

/// Unlike `f64::max`, this is one instruction.
#[inline(always)]
fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}
