//! Rolls that even out luck over a block of trials.
//!
//! Each roll that matters, such as a squad's check in round 5, has a counter that starts at a random value
//! below 1. A trial adds its chance of failing, and fails when that carries the counter past 1. So
//! over a block the failures come as often as their odds say, give or take one.
//!
//! Adding to a counter that is uniformly random leaves it so, and the step can be undone by
//! replaying the trial. As long as a trial uses no counter twice, each trial by itself therefore
//! has exactly the odds of real dice. Only the trials of one block depend on each other.

use crate::dice::{self, Generator};
use crate::morale::check::Contest;
use crate::morale::full::playing::rolls::{Casualties, Quick, RollKey, Rolls};
use crate::morale::{Check, Event};
use rand_core::Rng;

/// Working memory for [`Battle::sample_block`](crate::morale::full::Battle::sample_block).
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    fraction: u32,
    /// The last trial of the block that has used it, from 1.
    used_by: u32,
}

impl Counter {
    /// A slot to fill an array with.
    pub const EMPTY: Self = Self {
        fraction: 0,
        used_by: 0,
    };
}

/// The kinds of [`RollKind`](crate::morale::full::playing::rolls::RollKind).
const ROLL_KINDS: usize = 3;

pub(crate) struct Balanced<'c> {
    quick: Quick,
    counters: &'c mut [Counter],
    trial: u32,
    /// The index and round of the last roll, and how many rolls of each kind have been made there.
    turn: (usize, u32),
    rolled: [u32; ROLL_KINDS],
}

impl<'c> Balanced<'c> {
    pub(crate) fn new(counters: &'c mut [Counter], mut rng: Generator) -> Self {
        for counter in counters.iter_mut() {
            *counter = Counter {
                fraction: rng.next_u32(),
                used_by: 0,
            };
        }
        Self {
            quick: Quick(rng),
            counters,
            trial: 0,
            turn: (0, 0),
            rolled: [0; ROLL_KINDS],
        }
    }

    pub(crate) fn start_trial(&mut self, rng: Generator) {
        self.quick = Quick(rng);
        self.trial += 1;
        self.rolled = [0; ROLL_KINDS];
    }

    /// Two keys may get the same counter, which costs a little balance and no accuracy.
    #[inline]
    fn counter_of(&mut self, roll_key: RollKey) -> usize {
        if self.turn != (roll_key.index, roll_key.round) {
            self.turn = (roll_key.index, roll_key.round);
            self.rolled = [0; ROLL_KINDS];
        }
        let rolled = &mut self.rolled[roll_key.roll_kind as usize];
        *rolled += 1;
        let key = (roll_key.index as u64) << 40
            | u64::from(*rolled) << 16
            | u64::from(roll_key.round) << 8
            | u64::from(roll_key.state) << 2
            | roll_key.roll_kind as u64;
        // This multiplier is 2^64 over the golden ratio, which spreads like keys far apart.
        let hash = key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        ((hash * self.counters.len() as u64) >> 32) as usize
    }

    #[inline]
    fn happens_at(&mut self, roll_key: RollKey, chance: f64) -> bool {
        let index = self.counter_of(roll_key);
        match self.counters.get_mut(index) {
            Some(counter) if counter.used_by != self.trial => {
                let sum =
                    u64::from(counter.fraction) + (chance * (1u64 << 32) as f64) as i64 as u64;
                counter.fraction = sum as u32;
                counter.used_by = self.trial;
                sum >> 32 != 0
            }
            Some(_) | None => self.happens(chance),
        }
    }
}

impl Rolls for Balanced<'_> {
    fn rng(&mut self) -> &mut impl Rng {
        self.quick.rng()
    }

    fn tell(&mut self, _: usize, _: Event) {}

    fn passes(&mut self, squad: usize, unit: u32, check: Check, contest: Contest) -> bool {
        self.quick.passes(squad, unit, check, contest)
    }

    fn come_under(
        &mut self,
        squad: usize,
        total: i32,
        event: impl FnOnce(i32, bool) -> Event,
    ) -> bool {
        self.quick.come_under(squad, total, event)
    }

    #[inline]
    fn holds(&mut self, roll_key: RollKey, _: u32, _: Check, contest: Contest) -> bool {
        !self.happens_at(roll_key, contest.failure())
    }

    /// One balanced roll says whether there is a casualty at all, and plain ones say who and which.
    fn next_casualty(
        &mut self,
        roll_key: RollKey,
        units: u32,
        rates: Casualties,
    ) -> Option<(u32, bool)> {
        let unhurt = (1.0 - rates.death) * (1.0 - rates.wound);
        let any = 1.0 - power(unhurt, units);
        if !self.happens_at(roll_key, any) {
            return None;
        }
        let bound = 1.0 - any * dice::fraction(self.rng());
        let mut spared = 0;
        let mut all_unhurt = unhurt;
        while all_unhurt >= bound && spared + 1 < units {
            all_unhurt *= unhurt;
            spared += 1;
        }
        let falls = rates.wound == 0.0 || self.happens(rates.death / (1.0 - unhurt));
        Some((spared, falls))
    }
}

/// By squaring, which gives the same bits on every processor.
fn power(mut base: f64, mut exponent: u32) -> f64 {
    let mut product = 1.0;
    while exponent > 0 {
        product *= if exponent & 1 == 1 { base } else { 1.0 };
        base *= base;
        exponent >>= 1;
    }
    product
}
