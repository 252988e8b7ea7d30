//! A handful of like dice, with its rules: how to roll it, and its exact odds.

use super::parse::Comparison;
use super::roll::{MOST_EXPLOSIONS, die};
use super::series::{self, add, add_scaled, part, part_mut};
use crate::Error;
use crate::memory::take_zeroed;
use rand_core::Rng;

const MOST_DICE: u32 = 10_000;
const MOST_SIDES: u32 = 1_000_000;
/// The most chance that one cut of an endless tail may leave out.
const NEGLIGIBLE: f64 = 1e-22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TopFace {
    Stands,
    /// It adds another roll.
    Explodes,
    /// It counts one less, and adds another roll.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Keep {
    pub(super) highest: bool,
    pub(super) count: u32,
}

/// Each die's first face may be re-rolled, then it may explode, then it is kept or dropped, and
/// then it scores its total or, when counting successes, 1 or 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pool {
    pub(super) count: u32,
    pub(super) sides: u32,
    pub(super) reroll: Option<(Comparison, i64)>,
    pub(super) top_face: TopFace,
    pub(super) keep: Option<Keep>,
    pub(super) successes: Option<(Comparison, i64)>,
}

/// What solving a pool takes.
pub(super) struct Size {
    pub(super) lowest: i64,
    pub(super) length: u64,
    pub(super) scratch: u64,
    pub(super) steps: f64,
    pub(super) tail: f64,
}

impl Pool {
    pub(super) const fn plain(count: u32, sides: u32) -> Self {
        Self {
            count,
            sides,
            reroll: None,
            top_face: TopFace::Stands,
            keep: None,
            successes: None,
        }
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        match self {
            Self { count, .. } if *count > MOST_DICE => Err("there can be 10,000 dice at most"),
            Self { sides, .. } if !(1..=MOST_SIDES).contains(sides) => {
                Err("a die has from 1 to 1,000,000 sides")
            }
            Self {
                sides: 1,
                top_face: TopFace::Explodes | TopFace::Open,
                ..
            } => Err("a one-sided die would explode for ever"),
            Self {
                keep: Some(keep), ..
            } if keep.count > self.count => Err("it keeps more dice than it rolls"),
            _ => Ok(()),
        }
    }

    fn kept(&self) -> u32 {
        self.keep.map_or(self.count, |keep| keep.count)
    }

    /// What a top face is worth before the next roll is added, if one is.
    fn explosion(&self) -> Option<u32> {
        (self.top_face != TopFace::Stands)
            .then(|| self.sides - u32::from(self.top_face == TopFace::Open))
    }

    fn is_rerolled(&self, face: u32) -> bool {
        self.reroll
            .is_some_and(|(test, number)| test.holds(face.into(), number))
    }

    /// A die's score above the least that it can score.
    fn score(&self, total: usize) -> usize {
        self.successes.map_or(total - 1, |(test, number)| {
            test.holds(total as i64, number).into()
        })
    }

    fn least_score(&self) -> i64 {
        i64::from(self.kept()) * i64::from(self.successes.is_none())
    }

    /// How many explosions among this many dice are beyond all reasonable chance (Chernoff's bound).
    fn most_explosions(&self, dice: u32) -> u64 {
        if self.explosion().is_none() {
            return 0;
        }
        // Re-rolling can at most double the chance of a die's first explosion.
        let sides = f64::from(self.sides);
        let boost = if self.reroll.is_some() { 2.0 } else { 1.0 };
        let bound = |share: f64| {
            let base = 1.0 + share * (sides - 1.0);
            let growth = 1.0 + boost * (base - 1.0) / (sides - base);
            (f64::from(dice) * log_above(growth) + log_above(1.0 / NEGLIGIBLE)) / log_below(base)
        };
        [0.15, 0.3, 0.6, 0.9]
            .iter()
            .fold(f64::INFINITY, |least, &share| least.min(bound(share))) as u64
            + 1
    }

    /// The highest total of one die that is worth keeping track of.
    fn highest_total(&self) -> u64 {
        u64::from(self.sides) + self.most_explosions(1) * u64::from(self.explosion().unwrap_or(0))
    }

    pub(super) fn size(&self) -> Size {
        let kept = u64::from(self.kept());
        let totals = self.highest_total();
        let exploded = self
            .most_explosions(self.count)
            .min(kept * self.most_explosions(1))
            * u64::from(self.explosion().unwrap_or(0));
        let length = 1 + if self.successes.is_some() {
            kept
        } else {
            kept * u64::from(self.sides - 1) + exploded
        };
        let (scratch, steps) = match self.keep {
            None if self.count <= 1 => (2 * length, totals as f64),
            None => (2 * length, length as f64 * length as f64 / 2.0),
            Some(_) => (
                kept * length + u64::from(self.count) + 1,
                totals as f64
                    * kept as f64
                    * (kept as f64 * length as f64 / 2.0 + 20.0 * f64::from(self.count)),
            ),
        };
        let tail = if self.explosion().is_some() {
            NEGLIGIBLE * f64::from(self.count + 1)
        } else {
            0.0
        };
        Size {
            lowest: self.least_score(),
            length,
            scratch: scratch + totals + 1,
            steps,
            tail,
        }
    }

    /// Fills `odds`, which has the [`size`](Self::size)'s length.
    pub(super) fn solve(&self, odds: &mut [f64], mut scratch: &mut [f64]) -> Result<(), Error> {
        let totals = take_zeroed(&mut scratch, self.highest_total() as usize + 1)?;
        self.one_die(totals);
        if let Some(keep) = self.keep {
            return self.solve_keeping(keep, totals, odds, scratch);
        }
        let scores = take_zeroed(
            &mut scratch,
            odds.len().min(if self.successes.is_some() {
                2
            } else {
                totals.len() - 1
            }),
        )?;
        for (total, &chance) in totals.iter().enumerate().skip(1) {
            add(scores, self.score(total), chance);
        }
        series::power(
            odds,
            scores,
            self.count,
            take_zeroed(&mut scratch, odds.len())?,
        );
        Ok(())
    }

    fn one_die(&self, totals: &mut [f64]) {
        let fair = 1.0 / f64::from(self.sides);
        let rerolled = (1..=self.sides)
            .filter(|&face| self.is_rerolled(face))
            .count() as f64
            * fair;
        let first = |face: u32| fair * (rerolled + f64::from(!self.is_rerolled(face)));
        let standing = 1..=self.sides - u32::from(self.explosion().is_some());
        for face in standing.clone() {
            add(totals, face as usize, first(face));
        }
        let mut reached = first(self.sides);
        let worth = self.explosion().unwrap_or(0) as usize;
        for depth in 1..=self.most_explosions(1) as usize {
            reached *= fair;
            for face in standing.clone() {
                add(totals, depth * worth + face as usize, reached);
            }
        }
    }

    /// Goes through the totals from the best, deciding how many of the dice left show each.
    fn solve_keeping(
        &self,
        keep: Keep,
        totals: &[f64],
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        let kept = keep.count as usize;
        let length = odds.len();
        // For each number of dice placed so far, the odds of their score.
        let placed = take_zeroed(&mut scratch, kept * length)?;
        let showing = take_zeroed(&mut scratch, self.count as usize + 1)?;
        odds.fill(0.0);
        add(if kept == 0 { &mut *odds } else { &mut *placed }, 0, 1.0);
        for step in 1..totals.len() {
            let total = if keep.highest {
                totals.len() - step
            } else {
                step
            };
            let chance = series::at(totals, total);
            let score = self.score(total);
            if chance == 0.0 {
                continue;
            }
            let left: f64 = if keep.highest {
                part(totals, 0, total + 1)
            } else {
                part(totals, total, usize::MAX)
            }
            .iter()
            .sum();
            for before in (0..kept).rev() {
                let showing = part_mut(showing, 0, self.count as usize - before + 1);
                series::binomial(showing, (chance / left).min(1.0));
                let Some((earlier, later)) = placed.split_at_mut_checked((before + 1) * length)
                else {
                    continue;
                };
                let source = part_mut(earlier, before * length, length);
                let wanted = kept - before;
                add_scaled(
                    part_mut(odds, wanted * score, length),
                    source,
                    part(showing, wanted, usize::MAX).iter().sum(),
                );
                for more in 1..wanted {
                    let row = part_mut(later, (more - 1) * length, length);
                    add_scaled(
                        part_mut(row, more * score, length),
                        source,
                        series::at(showing, more),
                    );
                }
                for slot in source.iter_mut() {
                    *slot *= series::at(showing, 0);
                }
            }
        }
        Ok(())
    }

    /// How many slots [`roll`](Self::roll) needs.
    pub(super) fn roll_memory(&self) -> usize {
        self.keep.map_or(0, |keep| keep.count as usize)
    }

    pub(super) fn roll(&self, rng: &mut impl Rng, memory: &mut [f64]) -> i64 {
        let Some(keep) = self.keep else {
            return self.least_score()
                + (0..self.count)
                    .map(|_| self.score(self.roll_one(rng)) as i64)
                    .sum::<i64>();
        };
        let sign = if keep.highest { 1.0 } else { -1.0 };
        let best = part_mut(memory, 0, keep.count as usize);
        best.fill(f64::NEG_INFINITY);
        for _ in 0..self.count {
            let mut candidate = sign * self.roll_one(rng) as f64;
            for slot in best.iter_mut() {
                (*slot, candidate) = (slot.max(candidate), slot.min(candidate));
            }
        }
        self.least_score()
            + best
                .iter()
                .map(|total| self.score((sign * total) as usize) as i64)
                .sum::<i64>()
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

/// The binary logarithm of a number from 1 up, low by 0.09 at most. It is all that a bound needs.
fn log_below(number: f64) -> f64 {
    (number.to_bits() - 1f64.to_bits()) as f64 / (1u64 << 52) as f64
}

fn log_above(number: f64) -> f64 {
    log_below(number) + 0.09
}
