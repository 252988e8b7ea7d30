//! The mapping from random bits to faces. Replays depend on it, so it never changes.

use rand_core::Rng;

/// Even a generator that is stuck on sixes must not hang a roll. An honest coin gets here once in 2^128.
pub(super) const MOST_EXPLOSIONS: u32 = 128;

/// Rolls a die with faces 1 to `sides`, from one 64-bit draw. A die with no sides shows 1.
///
/// No face is favoured by more than `sides` in 2^64.
#[inline]
pub fn die(rng: &mut impl Rng, sides: u32) -> u32 {
    ((u128::from(rng.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
}

/// Rolls an open-ended d6: a 6 counts as 5 and adds another roll.
pub fn open_die(rng: &mut impl Rng) -> u32 {
    let mut total = 0;
    for _ in 0..MOST_EXPLOSIONS {
        match die(rng, 6) {
            6 => total += 5,
            face => return total + face,
        }
    }
    total
}

/// Rolls the Dominions Random Number: two open-ended dice.
pub fn drn(rng: &mut impl Rng) -> u32 {
    open_die(rng) + open_die(rng)
}

/// A uniform number from 0 up to, but not including, 1.
pub(crate) fn fraction(rng: &mut impl Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// A probability as a bound on random bits, so that a check of any number of dice costs one draw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Threshold(u64);

impl Threshold {
    pub(crate) const fn new(probability: f64) -> Self {
        Self((probability * (1u64 << 63) as f64) as u64)
    }

    #[inline]
    pub(crate) fn happens(self, rng: &mut impl Rng) -> bool {
        (rng.next_u64() >> 1) < self.0
    }
}
