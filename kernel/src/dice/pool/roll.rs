//! A pool rolled die by die. Replays depend on the order of its draws, so that never changes.

use super::Pool;
use crate::dice::roll::{MOST_EXPLOSIONS, die};
use crate::dice::series::part_mut;
use rand_core::Rng;

impl Pool {
    /// How many slots [`roll`](Self::roll) needs.
    pub(crate) fn roll_memory(&self) -> usize {
        self.keep.map_or(0, |keep| keep.count as usize)
    }

    pub(crate) fn roll(&self, rng: &mut impl Rng, memory: &mut [f64]) -> i64 {
        let mut sum = self.least_score();
        let Some(keep) = self.keep else {
            for _ in 0..self.count {
                sum += self.score(self.roll_one(rng)) as i64;
            }
            return sum;
        };
        // With the sign, the best total is always the highest. The kept ones stay sorted.
        let sign = if keep.highest { 1.0 } else { -1.0 };
        let best = part_mut(memory, 0, keep.count as usize);
        best.fill(f64::NEG_INFINITY);
        for _ in 0..self.count {
            let mut candidate = sign * self.roll_one(rng) as f64;
            for slot in best.iter_mut() {
                if candidate > *slot {
                    core::mem::swap(slot, &mut candidate);
                }
            }
        }
        for total in best {
            sum += self.score((sign * *total) as usize) as i64;
        }
        sum
    }

    fn roll_one(&self, rng: &mut impl Rng) -> usize {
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
