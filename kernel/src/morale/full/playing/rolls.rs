//! The ways to roll: real dice for a replay, and one draw against the exact odds for a sample.

use crate::dice;
use crate::morale::check::Contest;
use crate::morale::{Check, Event};
use rand_core::Rng;

/// A roll that does much to decide a battle.
#[derive(Clone, Copy)]
pub(crate) enum RollKind {
    SquadCheck,
    IndividualCheck,
    Death,
}

/// Where and when a roll is made, by which it is matched with its like in other trials.
#[derive(Clone, Copy)]
pub(crate) struct RollKey {
    pub(crate) index: usize,
    pub(crate) round: u32,
    pub(crate) roll_kind: RollKind,
    /// Roughly how many are left, from 0 to 4.
    pub(crate) state: u32,
}

/// The chance in a round that a unit falls, and that one who does not is wounded.
#[derive(Clone, Copy)]
pub(crate) struct Casualties {
    pub(crate) death: f64,
    pub(crate) wound: f64,
}

pub(crate) trait Rolls {
    fn rng(&mut self) -> &mut impl Rng;
    fn tell(&mut self, squad: usize, event: Event);
    fn passes(&mut self, squad: usize, unit: u32, check: Check, contest: Contest) -> bool;
    /// Whether three open-ended dice come under a total. `event` is given their sum and the answer.
    fn come_under(
        &mut self,
        squad: usize,
        total: i32,
        event: impl FnOnce(i32, bool) -> Event,
    ) -> bool;

    /// Like [`passes`](Self::passes), for a check that may rout someone.
    fn holds(&mut self, roll_key: RollKey, unit: u32, check: Check, contest: Contest) -> bool {
        self.passes(roll_key.index, unit, check, contest)
    }

    /// How many of `units` are spared before one falls or is wounded, and whether that one falls.
    fn next_casualty(&mut self, _: RollKey, units: u32, rates: Casualties) -> Option<(u32, bool)> {
        for spared in 0..units {
            if self.happens(rates.death) {
                return Some((spared, true));
            }
            if rates.wound > 0.0 && self.happens(rates.wound) {
                return Some((spared, false));
            }
        }
        None
    }

    fn happens(&mut self, chance: f64) -> bool {
        dice::fraction(self.rng()) < chance
    }

    /// A number from 0 up to, but not including, `limit`.
    fn below(&mut self, limit: u32) -> u32 {
        dice::die(self.rng(), limit) - 1
    }
}

pub(crate) struct Real<'r, R, O> {
    pub(crate) rng: &'r mut R,
    pub(crate) observe: O,
}

impl<R: Rng, O: FnMut(usize, Event)> Rolls for Real<'_, R, O> {
    fn rng(&mut self) -> &mut impl Rng {
        self.rng
    }

    fn tell(&mut self, squad: usize, event: Event) {
        (self.observe)(squad, event);
    }

    fn passes(&mut self, squad: usize, unit: u32, check: Check, contest: Contest) -> bool {
        let mut observe = |event| (self.observe)(squad, event);
        contest.roll(check, unit, self.rng, &mut observe)
    }

    fn come_under(
        &mut self,
        squad: usize,
        total: i32,
        event: impl FnOnce(i32, bool) -> Event,
    ) -> bool {
        let roll = (dice::drn(self.rng) + dice::open_die(self.rng)) as i32;
        self.tell(squad, event(roll, roll < total));
        roll < total
    }
}

pub(crate) struct Quick(pub(crate) dice::Generator);

impl Rolls for Quick {
    fn rng(&mut self) -> &mut impl Rng {
        &mut self.0
    }

    fn tell(&mut self, _: usize, _: Event) {}

    fn passes(&mut self, _: usize, _: u32, _: Check, contest: Contest) -> bool {
        !self.happens(contest.failure())
    }

    fn come_under(&mut self, _: usize, total: i32, _: impl FnOnce(i32, bool) -> Event) -> bool {
        self.happens(dice::three_open_dice_below(total))
    }
}
