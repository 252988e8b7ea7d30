//! A squad in the lanes of a block. What the memory held before never affects a result.

use super::rows::{LANES, Row};
use crate::index_set::IndexSet;
use crate::morale::full::sampling::spread::{Census, Outcome};

/// The bit of a malus that marks a unit which has run or fallen.
pub(super) const GONE: i8 = i8::MIN;

/// Working memory of a [`LaneSampler`](crate::morale::full::LaneSampler) for one unit.
#[derive(Clone, Copy, Debug)]
pub struct UnitLanes {
    pub(super) malus: Row,
}

impl UnitLanes {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self { malus: Row::ZERO };
}

/// A squad after a round's strikes and casualties, by lane.
#[derive(Clone, Debug)]
pub(super) struct Muster {
    pub(super) alive: [u16; LANES],
    /// Those who fell in this round, and their part of the army's losses.
    pub(super) fallen: [u16; LANES],
    pub(super) fallen_weight: [u32; LANES],
    pub(super) morale_sum: [i32; LANES],
    /// These two stop at their largest value, which is more than any rule asks for.
    pub(super) shared_problems: [u16; LANES],
    pub(super) most_own_problems: [u16; LANES],
    /// It is not 0 where fear has struck.
    pub(super) fear: Row,
}

/// What does not change about a squad during a battle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub(super) size: u32,
    pub(super) is_fearless: bool,
    /// The sources that can change its fate.
    pub(super) sources: IndexSet,
    /// Its bit among the commanders, or 0 for troops.
    pub(super) commander: u64,
    /// The commanders of whom it needs one, if it needs any.
    pub(super) leaders: Option<u64>,
}

/// Working memory of a [`LaneSampler`](crate::morale::full::LaneSampler) for one squad or commander.
#[derive(Clone, Debug)]
pub struct SquadLanes {
    pub(super) role: Role,
    /// The trials in which it still stands. They fill the first lanes.
    pub(super) standing: usize,
    pub(super) trials: [u16; LANES],
    /// Its losses when the last round ended.
    pub(super) routed: [u16; LANES],
    pub(super) dead: [u16; LANES],
    pub(super) muster: Muster,
    pub(super) census: Census,
}

impl SquadLanes {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        role: Role {
            size: 0,
            is_fearless: false,
            sources: IndexSet::NONE,
            commander: 0,
            leaders: None,
        },
        standing: 0,
        trials: [0; LANES],
        routed: [0; LANES],
        dead: [0; LANES],
        muster: Muster {
            alive: [0; LANES],
            fallen: [0; LANES],
            fallen_weight: [0; LANES],
            morale_sum: [0; LANES],
            shared_problems: [0; LANES],
            most_own_problems: [0; LANES],
            fear: Row::ZERO,
        },
        census: Census::new(0, 1),
    };

    /// Lines it up for so many trials. One that is not played stands in none, and loses nobody.
    pub(super) fn restart(&mut self, role: Role, trials: usize, is_played: bool) {
        self.role = role;
        self.standing = if is_played { trials } else { 0 };
        self.trials = core::array::from_fn(|lane| lane as u16);
        self.routed = [0; LANES];
        self.dead = [0; LANES];
        self.census = Census::new(trials as u32, role.size);
    }

    #[inline(always)]
    pub(super) fn trial(&self, lane: usize) -> usize {
        usize::from(self.trials[lane % LANES]) % LANES
    }

    #[inline(always)]
    pub(super) fn losses(&self, lane: usize) -> Outcome {
        Outcome {
            routed: self.routed[lane % LANES].into(),
            dead: self.dead[lane % LANES].into(),
            ..Outcome::default()
        }
    }

    /// Gives the lane of a trial in which the squad has gone to the last trial, so that no time is spent on it.
    #[inline(always)]
    pub(super) fn retire(&mut self, lane: usize, units: &mut [UnitLanes]) {
        self.standing -= 1;
        let (lane, last) = (lane % LANES, self.standing % LANES);
        self.trials[lane] = self.trials[last];
        self.routed[lane] = self.routed[last];
        self.dead[lane] = self.dead[last];
        for unit in units {
            *unit.malus.lane(lane) = *unit.malus.lane(last);
        }
    }
}
