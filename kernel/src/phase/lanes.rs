//! Many battles side by side, one in each lane of the processor's vectors.
//!
//! Vectors have no 128-bit division, so shares are worked out in floating point, which holds every
//! count exactly. Wherever a rounding is too close to call, that lane is redone in whole numbers.
//! So the tally equals that of [`Fight`](super::Fight), bit for bit.
//!
//! The loops over lanes use indices, which is the form that the compiler turns into vectors.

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

const ZEROS: Lanes = [0.0; LANES];

/// One regiment of every battle.
#[derive(Clone, Copy)]
struct Regiments {
    amount: Lanes,
    attack: Lanes,
    defence: Lanes,
}

/// What one side loses in a phase of every battle.
#[derive(Clone, Copy)]
struct LaneLosses {
    ten_thousandths: Lanes,
    morale: Lanes,
}

/// One side of every battle. No vector of it straddles two cache lines.
#[repr(C, align(64))]
struct Forces {
    regiments: [Regiments; MOST_TYPES],
    /// 1 where this side attacks, and otherwise 0.
    attacks: Lanes,
    /// Its total attack where it attacks, and otherwise its total defence.
    total: Lanes,
    troops: Lanes,
    morale: Lanes,
    terrain: Lanes,
    /// The product of the fortune's events.
    luck: Lanes,
    fortunes: [Fortune; LANES],
    count: usize,
}

impl Forces {
    fn idle() -> Self {
        Self {
            regiments: [Regiments {
                amount: ZEROS,
                attack: ZEROS,
                defence: ZEROS,
            }; MOST_TYPES],
            attacks: ZEROS,
            total: ZEROS,
            troops: ZEROS,
            morale: ZEROS,
            terrain: ZEROS,
            luck: ZEROS,
            fortunes: [Fortune::NEUTRAL; LANES],
            count: 0,
        }
    }

    #[inline(always)]
    fn add_up_total(&mut self) {
        let mut total = ZEROS;
        for Regiments {
            amount,
            attack,
            defence,
        } in self.regiments.iter().take(self.count)
        {
            for lane in 0..LANES {
                // This picks the attack or the defence without a branch.
                let stat = defence[lane] + self.attacks[lane] * (attack[lane] - defence[lane]);
                total[lane] += amount[lane] * stat;
            }
        }
        self.total = total;
    }

    #[inline(always)]
    fn strength(&self, lane: usize, roll: u32) -> f64 {
        let modifiers = self.terrain[lane] * self.morale[lane] * f64::from(roll);
        self.total[lane] * self.luck[lane] * modifiers
    }

    #[inline(always)]
    fn suffer(&mut self, losses: &LaneLosses) {
        let mut troops = ZEROS;
        for Regiments { amount, .. } in self.regiments.iter_mut().take(self.count) {
            for lane in 0..LANES {
                // The extra half makes a tie round up, and is too small to change anything else.
                amount[lane] -= rounded((amount[lane] * losses.ten_thousandths[lane] + 0.5) * 1e-4);
                troops[lane] += amount[lane];
            }
        }
        self.troops = troops;
        for lane in 0..LANES {
            self.morale[lane] -= losses.morale[lane];
        }
    }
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

    let mut field = Field {
        battle,
        sides: [Forces::idle(), Forces::idle()],
        generators: Generators::IDLE,
        attackers: [Side::First; LANES],
        phases: [0; LANES],
    };
    // Sets of lanes, as bits.
    let mut free = u32::MAX;
    let mut busy = 0;
    let first = Generator::first_seed(tally.seed);
    loop {
        for (lane, trial) in lanes_in(free).zip(&mut trials) {
            field.start_battle(lane, Words::new(first.wrapping_add(trial)));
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
        for lane in lanes_in(free) {
            let is_beaten = [field.is_beaten(0, lane), field.is_beaten(1, lane)];
            let winner = clash::winner(field.attackers[lane], is_beaten);
            let troops = [
                field.sides[0].troops[lane] as u32,
                field.sides[1].troops[lane] as u32,
            ];
            tally.record(winner, field.phases[lane] as usize, troops, sizes);
        }
    }
}

/// The lanes in a set.
#[inline(always)]
fn lanes_in(mut set: u32) -> impl Iterator<Item = usize> {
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
    fn start_battle(&mut self, lane: usize, mut generator: Words) {
        let rules = &self.battle.rules;
        for (army, forces) in self.battle.armies.iter().zip(&mut self.sides) {
            // An army has as many regiments in every battle, so none is left over from the last.
            let mut count = 0;
            army.draw(
                &self.battle.rules,
                &self.battle.choices,
                &mut generator.rng(),
                |regiment| {
                    let slot = &mut forces.regiments[count % MOST_TYPES];
                    slot.amount[lane] = regiment.amount.into();
                    let (attack, defence) = match rules.units.get(regiment.unit()) {
                        Some(unit) => (unit.attack.into(), unit.defence.into()),
                        None => (0.0, 0.0),
                    };
                    slot.attack[lane] = attack;
                    slot.defence[lane] = defence;
                    count += 1;
                },
            );
            forces.count = count;
            forces.morale[lane] = army.morale.0.into();
            forces.fortunes[lane] = Fortune::NEUTRAL;
            forces.luck[lane] = Fortune::NEUTRAL.millionths as f64;
        }
        let (attacker, terrain) = self.battle.opening(&mut generator.rng());
        // By whether a side attacks, since a branch on that would be a coin toss.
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
        self.roll_events();
        let rolls = [self.generators.dice(6), self.generators.dice(6)];
        for forces in &mut self.sides {
            forces.add_up_total();
        }
        let losses = self.losses(&rolls);
        for (forces, losses) in self.sides.iter_mut().zip(&losses) {
            forces.suffer(losses);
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

    #[inline(always)]
    fn roll_events(&mut self) {
        let rules = &self.battle.rules;
        if rules.events.is_empty() {
            return;
        }
        let faces = self.generators.dice(EVENT_DIE);
        for lane in lanes_in(lanes_where(|lane| faces[lane] == 1)) {
            let event = self.generators.die(lane, rules.events.len() as u32) as usize - 1;
            let forces = &mut self.sides[usize::from(self.generators.die(lane, 2) == 2)];
            forces.fortunes[lane].undergo(event, rules);
            forces.luck[lane] = forces.fortunes[lane].millionths as f64;
        }
    }

    #[inline(always)]
    fn losses(&self, rolls: &[[u32; LANES]; 2]) -> [LaneLosses; 2] {
        let mut losses = [LaneLosses {
            ten_thousandths: ZEROS,
            morale: ZEROS,
        }; 2];
        let mut worst_fraction = ZEROS;
        for lane in 0..LANES {
            let strengths = [
                self.sides[0].strength(lane, rolls[0][lane]),
                self.sides[1].strength(lane, rolls[1][lane]),
            ];
            let per_strength = 1.0 / larger(strengths[0] + strengths[1], 1.0);
            let mut round = |exact: f64| {
                worst_fraction[lane] = larger(worst_fraction[lane], (exact - rounded(exact)).abs());
                rounded(exact)
            };
            for side in 0..2 {
                let share = strengths[1 - side] * per_strength;
                losses[side].ten_thousandths[lane] = round(10_000.0 * share);
                losses[side].morale[lane] = round(0.5 * self.sides[side].morale[lane] * share);
            }
        }
        for lane in lanes_in(lanes_where(|lane| worst_fraction[lane] > TOO_CLOSE)) {
            let exact = self.exact_losses(lane, [rolls[0][lane], rolls[1][lane]]);
            for (losses, exact) in losses.iter_mut().zip(exact) {
                losses.ten_thousandths[lane] = exact.ten_thousandths.into();
                losses.morale[lane] = exact.morale.into();
            }
        }
        losses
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
        let both = strengths[0] + strengths[1];
        [0, 1].map(|side| Losses::new(strengths[1 - side], both, morale(side)))
    }
}

/// Unlike `f64::max`, this is one instruction.
#[inline(always)]
fn larger(one: f64, other: f64) -> f64 {
    if one > other { one } else { other }
}
