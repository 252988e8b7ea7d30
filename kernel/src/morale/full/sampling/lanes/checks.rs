//! The end of a squad's round: its check, and the routs that no check can resist.
//!
//! No lane rolls a check of its own. The lanes are put in order of what is at stake, their exact
//! chances of failing are summed from one random start, and a lane fails where the sum passes a whole
//! number. So each has its true odds, and the block fails as often as those say, give or take one.

use super::rows::LANES;
use super::squad::{SquadLanes, UnitLanes};
use crate::dice::Generator;
use crate::morale::Troops;
use crate::morale::check::{Contest, average_morale};
use crate::morale::full::playing::check::{ArmyState, HEAVY_FEAR, SMALL_SQUAD_DIE, SquadState};
use crate::morale::full::sampling::spread::{Census, Outcome};
use crate::morale::full::{Battle, Rules};
use rand_core::Rng;

/// How finely the lanes are put in order.
const RANKS: usize = 16;
const REMEMBERED: usize = 1024;

/// The whole army in one trial.
#[derive(Clone, Copy)]
pub(super) struct ArmyTrial {
    routed: u32,
    dead: u32,
    lost_weight: u64,
    /// One bit for each commander who is still there.
    commanders: u64,
    state: ArmyState,
}

/// The whole army in every trial of a block.
pub(super) struct Army {
    size: u32,
    weight: u64,
    trials: [ArmyTrial; LANES],
    pub(super) census: Census,
}

impl Army {
    pub(super) fn new(trials: usize, size: u32, weight: u64) -> Self {
        let fresh = ArmyTrial {
            routed: 0,
            dead: 0,
            lost_weight: 0,
            commanders: u64::MAX,
            state: ArmyState::Firm,
        };
        Self {
            size,
            weight,
            trials: [fresh; LANES],
            census: Census::new(trials as u32, size),
        }
    }

    /// Counts a squad's dead of this round towards the army's rout.
    #[inline(always)]
    pub(super) fn mourn(&mut self, squad: &SquadLanes) {
        let weights = squad.muster.fallen_weight.iter().take(squad.standing);
        for (lane, &weight) in weights.enumerate() {
            let trial = &mut self.trials[squad.trial(lane)];
            trial.lost_weight += u64::from(weight);
            trial.state = ArmyState::after(trial.lost_weight, self.weight);
        }
    }
}

/// All that a squad's chance of breaking depends on, under given rules.
#[derive(Clone, Copy)]
struct Plight {
    state: SquadState,
    penalty: i32,
    is_army_firm: bool,
}

impl Plight {
    /// The chance in units of 2^-32, over every face of a small squad's die.
    #[cold]
    fn failure(self, rules: Rules) -> u32 {
        let state = self.state;
        let failure = |face: u32| {
            let bonus = if self.is_army_firm {
                state.bonus(rules, || face)
            } else {
                Some(0)
            };
            bonus.map_or(0.0, |bonus| {
                let morale = state.average + bonus - self.penalty;
                Contest::standard(morale, state.alive, state.size).failure()
            })
        };
        let chance = if state.alive > SMALL_SQUAD_DIE {
            failure(SMALL_SQUAD_DIE)
        } else {
            (1..=SMALL_SQUAD_DIE).map(failure).sum::<f64>() / f64::from(SMALL_SQUAD_DIE)
        };
        (chance * f64::from(u32::MAX)) as u32
    }

    /// A number that no other plight has, and that is not 0. The state must be simplified.
    #[inline(always)]
    fn key(self) -> u64 {
        const _: () = assert!(Troops::MAX_SIZE < 1 << 10 && HEAVY_FEAR < 1 << 14);
        const _: () = assert!(Battle::MAX_SOURCES * (u8::MAX as usize) < 1 << 13);
        u64::from(self.state.alive)
            | u64::from(self.state.size) << 10
            | u64::from(self.state.problems) << 20
            | (self.penalty as u64) << 34
            | u64::from(self.state.is_afraid) << 47
            | u64::from(self.is_army_firm) << 48
            | (self.state.average as u64) << 49
    }
}

/// Working memory for the checks of a block.
pub(super) struct Checks {
    rules: Rules,
    /// Squads are in the same few plights again and again.
    remembered: [(u64, u32); REMEMBERED],
    chances: [u32; LANES],
    ranks: [u8; LANES],
}

impl Checks {
    pub(super) fn new(rules: Rules) -> Self {
        Self {
            rules,
            remembered: [(0, 0); REMEMBERED],
            chances: [0; LANES],
            ranks: [0; LANES],
        }
    }

    #[inline(always)]
    fn failure(&mut self, plight: Plight) -> u32 {
        let key = plight.key();
        // This multiplier is 2^64 over the golden ratio, which spreads like keys far apart.
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - REMEMBERED.ilog2());
        let slot = &mut self.remembered[hash as usize];
        if slot.0 != key {
            *slot = (key, plight.failure(self.rules));
        }
        slot.1
    }

    /// Finds each lane's chance and rank. It gives the sum of the chances of each rank.
    #[inline(always)]
    fn weigh(&mut self, squad: &SquadLanes, army: &Army, penalty: i32) -> [u32; RANKS] {
        let muster = &squad.muster;
        let is_commander = squad.role.commander != 0;
        let whole = if is_commander {
            army.size
        } else {
            squad.role.size
        };
        let rank_of_one = ((RANKS as u32) << 24) / whole.saturating_add(1);
        let mut sums = [0u32; RANKS];
        for lane in 0..squad.standing.min(LANES) {
            let trial = &army.trials[squad.trial(lane)];
            let alive = muster.alive[lane].into();
            let state = SquadState {
                size: squad.role.size,
                alive,
                problems: u32::from(muster.shared_problems[lane])
                    + u32::from(muster.most_own_problems[lane]),
                average: average_morale(muster.morale_sum[lane], alive),
                is_afraid: muster.fear.lanes()[lane] != 0,
            };
            let chance = self.failure(Plight {
                state: state.simplified(),
                penalty,
                is_army_firm: trial.state == ArmyState::Firm,
            });
            let chance = if squad.role.is_fearless { 0 } else { chance };
            // What a commander's rout costs depends on the troops that are left to follow him.
            let at_stake = if is_commander {
                army.size - trial.routed - trial.dead
            } else {
                alive
            };
            let rank = ((at_stake * rank_of_one) >> 24) as usize % RANKS;
            self.chances[lane] = chance;
            self.ranks[lane] = rank as u8;
            sums[rank] = sums[rank].wrapping_add(chance);
        }
        sums
    }

    /// Ends a squad's round, with this penalty to its check. Commanders must go before troops.
    #[inline(always)]
    pub(super) fn end_round(
        &mut self,
        squad: &mut SquadLanes,
        units: &mut [UnitLanes],
        army: &mut Army,
        penalty: i32,
        rng: &mut Generator,
    ) {
        let mut counters = self.weigh(squad, army, penalty);
        let mut start = rng.next_u32();
        for counter in &mut counters {
            (*counter, start) = (start, start.wrapping_add(*counter));
        }
        let role = squad.role;
        // Backwards, since a lane that is retired takes over the last one.
        for lane in (0..squad.standing.min(LANES)).rev() {
            let counter = &mut counters[usize::from(self.ranks[lane]) % RANKS];
            let fails;
            (*counter, fails) = counter.overflowing_add(self.chances[lane]);
            let trial = &mut army.trials[squad.trial(lane)];
            let alive = u32::from(squad.muster.alive[lane]);
            let is_leaderless = role
                .leaders
                .is_some_and(|leaders| leaders & trial.commanders == 0);
            let ends = fails | (alive == 0) | is_leaderless | (trial.state == ArmyState::Broken);
            // Commanders are seldom touched, and a squad so often that asking would not pay.
            if role.commander != 0 && !ends {
                continue;
            }

            let before = squad.losses(lane);
            let mut after = before;
            after.dead += u32::from(squad.muster.fallen[lane]);
            after.routed = role.size - after.dead - alive;
            squad.routed[lane] = after.routed as u16;
            squad.dead[lane] = after.dead as u16;
            if ends {
                after.routed += alive;
                if fails || alive == 0 {
                    trial.commanders &= !role.commander;
                } else if is_leaderless {
                    after.leaderless = alive;
                } else {
                    after.swept_away = alive;
                }
                squad.retire(lane, units);
            }
            squad.census.replace(before, after);

            let army_before = Outcome {
                routed: trial.routed,
                dead: trial.dead,
                ..Outcome::default()
            };
            trial.routed += after.routed - before.routed;
            trial.dead += after.dead - before.dead;
            let army_after = Outcome {
                routed: trial.routed,
                dead: trial.dead,
                ..after
            };
            army.census.replace(army_before, army_after);
        }
    }
}
