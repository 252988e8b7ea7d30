//! The battle once more, written from its rules to be obvious and not to be fast.
//!
//! It keeps lists where the kernel has a grid, scans for whoever is due next by the exact tick, throws real open dice,
//! and has its own damage and morale. It reads a [`Field`] but takes from the kernel only the deployment, the
//! standing morale and the fatigue of a spell. It plays the manual's rules and the usual assumptions.

mod acting;
mod casting;
mod dice;
mod hits;
mod melee;
mod missiles;
mod morale;
mod moving;
mod soldier;
mod upkeep;
mod world;

use crate::harness::ROUND;
use soldier::State;
use wargauge_kernel::morale::full::field::{Field, Figure};
use world::World;

const PULSE: u32 = 320;

/// How one battle ended.
pub struct Outcome {
    pub winner: Option<usize>,
    pub dead: [usize; 2],
    pub fled: [usize; 2],
    pub rounds: u32,
    pub rounds_to_rout: u32,
}

pub fn fight(field: &Field<'static>, deployment: &[Figure], seed: u64) -> Outcome {
    let mut world = World::new(field, deployment, seed);
    let mut rounds_to_rout = None;
    while !world.is_over() {
        world.play_round();
        if (0..2).any(|army| world.fighters(army).is_empty()) {
            rounds_to_rout.get_or_insert(world.round);
        }
    }
    let count = |army: usize, counts: fn(&soldier::Soldier) -> bool| {
        let own = world.soldiers.iter().filter(|one| one.army == army);
        own.filter(|one| counts(one)).count()
    };
    Outcome {
        winner: (0..2).find(|&army| world.is_on_field(army)),
        dead: [0, 1].map(|army| count(army, |one| one.state == State::Dead || one.is_riderless)),
        fled: [0, 1].map(|army| count(army, |one| one.has_run() && !one.is_riderless)),
        rounds: world.round,
        rounds_to_rout: rounds_to_rout.unwrap_or(world.round),
    }
}

impl World {
    fn play_round(&mut self) {
        self.choose_targets();
        let end = (self.round + 1) * ROUND;
        while !self.is_over() {
            let present = self.all(|one| one.is_on_field());
            let next = self.least(&present, |one| one.due as i32).unwrap();
            let due = self.soldiers[next].due;
            if due.min(self.next_pulse) >= end {
                self.end_round();
                break;
            } else if self.next_pulse <= due {
                self.next_pulse += PULSE;
                self.pulse();
            } else {
                self.soldiers[next].due += self.act(next);
            }
        }
        self.round += 1;
    }

    fn pulse(&mut self) {
        for soldier in &mut self.soldiers {
            for life in [Some(&mut soldier.own), soldier.mount.as_mut()] {
                let Some(life) = life else { continue };
                life.harassment *= 0.95;
                life.repels *= 0.95;
            }
        }
        self.spread_fear();
    }
}
