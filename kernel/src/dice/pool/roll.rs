//! A pool rolled die by die. Replays depend on the order of its draws, so that never changes.

use super::{Keep, Pool};
use crate::dice::roll::{MOST_EXPLOSIONS, die};
use crate::dice::series::part_mut;
use rand_core::Rng;

impl Pool {
    /// How many slots [`roll`](Self::roll) needs.
    pub(crate) fn roll_memory(&self) -> usize {
        #[cfg(feature = "more-dice")]
        if let Some(once) = self.once {
            return self.roll_memory_once(once);
        }
        match self.keep {
            None => 0,
            Some(_) if self.adds_dice() => self.count as usize,
            Some(_) => self.kept() as usize,
        }
    }

    pub(crate) fn roll(&self, rng: &mut impl Rng, memory: &mut [f64]) -> i64 {
        #[cfg(feature = "more-dice")]
        if let Some(once) = self.once {
            return self.roll_once(once, rng, memory);
        }
        if self.adds_dice() {
            return self.roll_with_added(rng, memory);
        }
        let mut sum = self.least_score();
        let Some(keep) = self.keep else {
            for _ in 0..self.count {
                sum += self.score(self.roll_one(rng)) as i64;
            }
            return sum;
        };
        let sign = sign_of(keep);
        let best = part_mut(memory, 0, self.roll_memory());
        best.fill(f64::NEG_INFINITY);
        for _ in 0..self.count {
            insert_sorted(best, sign * self.roll_one(rng) as f64);
        }
        for total in best {
            sum += self.score((sign * *total) as usize) as i64;
        }
        sum
    }

    pub(super) fn roll_one(&self, rng: &mut impl Rng) -> usize {
        let mut face = die(rng, self.sides);
        let mut total = 0;
        if self.is_rerolled(face) {
            face = die(rng, self.sides);
        }
        for _ in 0..MOST_EXPLOSIONS {
            let Some(worth) = self.explosion().filter(|_| face == self.sides) else {
                break;
            };
            total += worth;
            face = die(rng, self.sides);
        }
        (total + face) as usize
    }
}

/// With this sign, the best total is always the highest.
pub(super) fn sign_of(keep: Keep) -> f64 {
    if keep.highest { 1.0 } else { -1.0 }
}

/// Puts a value among the highest so far, which stay in order. The lowest falls off the end.
pub(super) fn insert_sorted(best: &mut [f64], mut candidate: f64) {
    for slot in best {
        if candidate > *slot {
            core::mem::swap(slot, &mut candidate);
        }
    }
}
