//! Pools whose dice explode once at most, as in `3d8xo` and `3d8!o>=7`.

use super::cost::Size;
use super::roll::{insert_sorted, sign_of};
use super::{FaceTest, Keep, Numbering, Pool};
use crate::Error;
use crate::dice::roll::die;
use crate::dice::series::{self, add, add_scaled, part, part_mut};
use crate::dice::wide::add_fair_die;
use crate::memory::{take, take_zeroed};
use rand_core::Rng;

/// An explosion that sets off no other.
#[derive(Clone, Copy, Debug)]
pub(in crate::dice) struct Once {
    /// The faces that explode.
    pub(in crate::dice) faces: FaceTest,
    /// Whether the further roll is a die of its own, rather than added to the die that exploded.
    pub(in crate::dice) adds_die: bool,
}

impl Pool {
    pub(super) fn check_once(&self, once: Once) -> Result<(), &'static str> {
        if self.faces.numbering != Numbering::Plain {
            Err(super::CANNOT_EXPLODE)
        } else if once.adds_die && self.keep.is_some() && !self.has_two_runs(once.faces) {
            Err(
                "to keep or drop added dice, the faces that explode must be the highest or the lowest",
            )
        } else {
            Ok(())
        }
    }

    /// Whether the faces that pass are all on one side of those that do not.
    fn has_two_runs(&self, test: FaceTest) -> bool {
        let top = i64::from(self.sides);
        let is_inner = 1 < test.number && test.number < top;
        !is_inner || test.passes(1) != test.passes(top)
    }

    /// So many of its dice, which do not explode.
    fn unexploding(&self, count: u32) -> Self {
        Self {
            count,
            once: None,
            ..*self
        }
    }

    /// A pool that can roll all that this one can.
    fn widest(&self, once: Once) -> Self {
        if once.adds_die {
            self.unexploding(2 * self.count)
        } else {
            Self {
                sides: 2 * self.sides,
                ..self.unexploding(self.count)
            }
        }
    }

    /// How far the least that so many kept dice score is above the least of the whole pool.
    fn start_with(&self, kept: u32) -> usize {
        kept.saturating_sub(self.kept()) as usize * self.least_of_a_die() as usize
    }

    pub(super) fn size_once(&self, once: Once) -> Size {
        let widest = self.widest(once);
        let mut size = widest.size_by_dice();
        let sides = f64::from(self.sides);
        size.lowest = self.least_score();
        size.length += (widest.least_score() - self.least_score()) as u64;
        let length = size.length as f64;
        if once.adds_die && self.keep.is_some() {
            let dice = f64::from(self.count + 1);
            let each_hand = size.steps + length * length / 4.0 + 4.0 * sides + 100.0;
            size.steps = each_hand * dice * dice / 2.0;
        } else if once.adds_die {
            let faces = 1..=i64::from(self.sides);
            let exploding = faces.filter(|&face| once.faces.passes(face)).count() as f64;
            let scores = self.best_score() as f64 + 1.0;
            size.steps = length + exploding.min(scores) * scores;
            if self.count > 1 {
                size.steps += length * length / 2.0;
            }
        }
        size.steps += 20.0 * sides;
        size.scratch +=
            3 * size.length + 8 * u64::from(self.sides + 1) + 2 * u64::from(self.count + 1);
        size
    }

    pub(super) fn solve_once(
        &self,
        once: Once,
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        // By face: the odds of any roll, of one that explodes, and of one that does not.
        let faces = self.sides as usize + 1;
        let any = take_zeroed(&mut scratch, faces)?;
        let exploding = take_zeroed(&mut scratch, faces)?;
        let others = take_zeroed(&mut scratch, faces)?;
        self.one_die(any);
        for (face, &chance) in any.iter().enumerate() {
            if once.faces.passes(face as i64) {
                add(exploding, face, chance);
            } else {
                add(others, face, chance);
            }
        }
        if !once.adds_die {
            let totals = take_zeroed(&mut scratch, 2 * faces - 1)?;
            add_scaled(totals, others, 1.0);
            // A further roll is not re-rolled, so its faces from 1 up are equally likely.
            let further = part_mut(totals, 1, usize::MAX);
            add_fair_die(further, exploding, faces - 1);
            return self.widest(once).solve_from(totals, odds, scratch);
        }
        match self.keep {
            None => self.solve_all_added(any, exploding, others, odds, scratch),
            Some(keep) => self.solve_kept_added(keep, once, exploding, others, odds, scratch),
        }
    }

    /// With no dice dropped, each die and the one that it adds are a roll of their own.
    fn solve_all_added(
        &self,
        any: &[f64],
        exploding: &[f64],
        others: &[f64],
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        let least = self.least_of_a_die() as usize;
        let best = self.best_score();
        let length = (2 * best + least + 1).min(odds.len());
        let pair = take_zeroed(&mut scratch, length)?;
        let first = take_zeroed(&mut scratch, best + 1)?;
        let second = take_zeroed(&mut scratch, best + 1)?;
        for face in 1..any.len() {
            let score = self.score(face);
            add(pair, score, series::at(others, face));
            add(first, score, series::at(exploding, face));
            add(second, score, series::at(any, face));
        }
        for (score, &chance) in first.iter().enumerate() {
            if chance > 0.0 {
                add_scaled(part_mut(pair, least + score, usize::MAX), second, chance);
            }
        }
        let spare = take_zeroed(&mut scratch, odds.len())?;
        series::power(odds, pair, self.count, spare);
        Ok(())
    }

    /// Goes through how many dice explode, and how many of those that they add show such a face too.
    /// The dice with such faces are all better than the rest, or all worse, so each sort is kept apart.
    fn solve_kept_added(
        &self,
        keep: Keep,
        once: Once,
        exploding: &mut [f64],
        others: &mut [f64],
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        let passes = normalise(exploding);
        let chance = passes / (passes + normalise(others));
        let best_face = if keep.highest { self.sides } else { 1 };
        let are_best = once.faces.passes(best_face.into());
        let exploded_odds = take(&mut scratch, self.count as usize + 1)?;
        let again_odds = take(&mut scratch, self.count as usize + 1)?;
        series::binomial(exploded_odds, chance);
        odds.fill(0.0);
        for (exploded, &exploded_chance) in (0..).zip(exploded_odds.iter()) {
            let again_odds = part_mut(again_odds, 0, exploded as usize + 1);
            series::binomial(again_odds, chance);
            let kept = keep.of(self.count + exploded);
            for (again, &again_chance) in (0..).zip(again_odds.iter()) {
                let weight = exploded_chance * again_chance;
                if weight == 0.0 {
                    continue;
                }
                let mut sorts = [
                    (exploded + again, &*exploding),
                    (self.count - again, &*others),
                ];
                if !are_best {
                    sorts.reverse();
                }
                let [(better, better_faces), (worse, worse_faces)] = sorts;
                let mut free = &mut *scratch;
                let first = self.solve_sort(keep, better, kept, better_faces, &mut free)?;
                let left = kept.saturating_sub(better);
                let second = self.solve_sort(keep, worse, left, worse_faces, &mut free)?;
                series::scale(first, weight);
                let shifted = part_mut(odds, self.start_with(kept), usize::MAX);
                series::add_convolution(shifted, first, second);
            }
        }
        Ok(())
    }

    /// The odds of the score of so many dice with these faces, of which so many are kept at most.
    fn solve_sort<'w>(
        &self,
        keep: Keep,
        count: u32,
        kept: u32,
        faces: &[f64],
        scratch: &mut &'w mut [f64],
    ) -> Result<&'w mut [f64], Error> {
        let keep = Keep {
            count: kept,
            drops: false,
            ..keep
        };
        let sort = Self {
            keep: Some(keep),
            ..self.unexploding(count)
        };
        let odds = take(scratch, sort.size_by_dice().length as usize)?;
        sort.solve_from(faces, odds, scratch)?;
        Ok(odds)
    }

    pub(super) fn roll_memory_once(&self, once: Once) -> usize {
        self.widest(once).roll_memory()
    }

    /// Each die is rolled, and then its further roll.
    pub(super) fn roll_once(&self, once: Once, rng: &mut impl Rng, memory: &mut [f64]) -> i64 {
        let sign = self.keep.map_or(1.0, sign_of);
        let worth = |total: usize| self.least_of_a_die() + self.score(total) as i64;
        let sorted = part_mut(memory, 0, self.roll_memory_once(once));
        sorted.fill(f64::NEG_INFINITY);
        let mut dice = 0;
        let mut sum = 0;
        let mut deal = |total: usize| {
            dice += 1;
            sum += worth(total);
            insert_sorted(sorted, sign * total as f64);
        };
        for _ in 0..self.count {
            let face = self.roll_one(rng);
            if !once.faces.passes(face as i64) {
                deal(face);
            } else if once.adds_die {
                deal(face);
                deal(self.roll_one(rng));
            } else {
                deal(face + die(rng, self.sides) as usize);
            }
        }
        let Some(keep) = self.keep else {
            return sum;
        };
        let kept = part(sorted, 0, keep.of(dice) as usize).iter();
        kept.map(|total| worth((sign * total) as usize)).sum()
    }
}

/// Makes chances add up to 1, unless all are 0, and gives what they added up to.
fn normalise(odds: &mut [f64]) -> f64 {
    let sum: f64 = odds.iter().sum();
    if sum > 0.0 {
        series::scale(odds, 1.0 / sum);
    }
    sum
}
