//! The two ways to roll: real dice for a replay, and one draw against the exact odds for a sample.

use crate::dice;
use crate::morale::check::Contest;
use crate::morale::{Check, Event};
use rand_core::Rng;

pub(super) trait Rolls {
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

    fn happens(&mut self, chance: f64) -> bool {
        dice::fraction(self.rng()) < chance
    }

    /// A number from 0 up to, but not including, `limit`.
    fn below(&mut self, limit: u32) -> u32 {
        dice::die(self.rng(), limit) - 1
    }
}

pub(super) struct Real<'r, R, O> {
    pub(super) rng: &'r mut R,
    pub(super) observe: O,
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

pub(super) struct Quick(pub(super) dice::Generator);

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
