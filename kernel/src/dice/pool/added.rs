//! Pools whose top faces add dice. Such a pool always ends as some top faces, and as many other
//! dice as it began with. The two are independent, and the top faces are the highest.

use super::cost::{NEGLIGIBLE, Size, most_top_faces};
use super::roll::{insert_sorted, sign_of};
use super::{Keep, Pool, TopFace};
use crate::Error;
use crate::dice::roll::MOST_EXPLOSIONS;
use crate::dice::series::{self, add_scaled, part_mut};
use crate::memory::{take, take_zeroed};
use rand_core::Rng;

/// How many dice of each sort count.
#[derive(Clone, Copy)]
struct Kept {
    top_faces: u32,
    others: u32,
}

impl Pool {
    fn kept_with(&self, added: u32) -> Kept {
        let all = self.kept_of(self.count + added);
        let top_faces = if self.keep.is_none_or(|keep| keep.highest) {
            added.min(all)
        } else {
            all.saturating_sub(self.count)
        };
        Kept {
            top_faces,
            others: all - top_faces,
        }
    }

    /// The dice that show no top face, of which so many count.
    fn others(&self, kept: u32) -> Self {
        let keep = self.keep.filter(|_| kept < self.count).map(|keep| Keep {
            count: kept,
            drops: false,
            ..keep
        });
        Self {
            top_face: TopFace::Stands,
            keep,
            ..*self
        }
    }

    /// How far the least that these dice score is above the least of the whole pool.
    fn head_start(&self, kept: Kept) -> u64 {
        let further_dice = (kept.top_faces + kept.others).saturating_sub(self.kept());
        u64::from(further_dice) * self.least_of_a_die() as u64
            + u64::from(kept.top_faces) * self.score(self.sides as usize) as u64
    }

    fn most_added(&self) -> u32 {
        // Re-rolling every other face makes a top face likeliest.
        let sides = f64::from(self.sides);
        let odds = match self.reroll {
            Some(_) => sides * sides / (2.0 * sides - 1.0),
            None => sides,
        };
        most_top_faces(self.count, odds, 1.0) as u32
    }

    pub(super) fn size_with_added(&self) -> Size {
        let counts = u64::from(self.most_added()) + 1;
        let mut size = Size {
            lowest: self.least_score(),
            length: 0,
            scratch: 0,
            steps: counts as f64 * counts as f64 / 2.0,
            tail: NEGLIGIBLE,
        };
        let mut solved_for = None;
        for added in 0..counts as u32 {
            let kept = self.kept_with(added);
            let others = self.others(kept.others).size_by_dice();
            if solved_for.replace(kept.others) != Some(kept.others) {
                size.steps += others.steps;
            }
            size.steps += others.length as f64 + 40.0;
            size.length = size.length.max(self.head_start(kept) + others.length);
            size.scratch = size.scratch.max(others.length + others.scratch);
        }
        size.scratch += 3 * counts;
        size
    }

    pub(super) fn solve_with_added(
        &self,
        totals: &mut [f64],
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        // From here on the totals are those of a die that shows no top face.
        let top_chance = totals.last_mut().map_or(0.0, core::mem::take);
        series::scale(totals, 1.0 / (1.0 - top_chance));
        let counts = self.most_added() as usize + 1;
        let added_odds = take_zeroed(&mut scratch, counts)?;
        let added_by_one = take_zeroed(&mut scratch, counts)?;
        let mut chance = 1.0 - top_chance;
        for slot in added_by_one.iter_mut() {
            *slot = chance;
            chance *= top_chance;
        }
        let spare = take_zeroed(&mut scratch, counts)?;
        series::power(added_odds, added_by_one, self.count, spare);

        odds.fill(0.0);
        let mut solved_for = None;
        for (added, &chance) in (0..).zip(added_odds.iter()) {
            let kept = self.kept_with(added);
            let others = self.others(kept.others);
            let mut free = &mut *scratch;
            let their_odds = take(&mut free, others.size_by_dice().length as usize)?;
            if solved_for.replace(kept.others) != Some(kept.others) {
                others.solve_from(totals, their_odds, free)?;
            }
            let shifted = part_mut(odds, self.head_start(kept) as usize, usize::MAX);
            add_scaled(shifted, their_odds, chance);
        }
        Ok(())
    }

    /// Each die is rolled, and then those that it adds.
    pub(super) fn roll_with_added(&self, rng: &mut impl Rng, memory: &mut [f64]) -> i64 {
        let sign = self.keep.map_or(1.0, sign_of);
        let sorted = part_mut(memory, 0, self.roll_memory());
        sorted.fill(f64::NEG_INFINITY);
        let mut added = 0;
        let mut score = 0;
        for _ in 0..self.count {
            let mut face = self.roll_one(rng);
            for _ in 0..MOST_EXPLOSIONS {
                if face != self.sides as usize {
                    break;
                }
                added += 1;
                face = self.roll_one(rng);
            }
            if self.keep.is_some() {
                insert_sorted(sorted, sign * face as f64);
            } else {
                score += self.score(face) as i64;
            }
        }
        let kept = self.kept_with(added);
        for face in sorted.iter().take(kept.others as usize) {
            score += self.score((sign * face) as usize) as i64;
        }
        self.least_score() + self.head_start(kept) as i64 + score
    }
}
