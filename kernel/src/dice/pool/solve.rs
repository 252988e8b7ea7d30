//! The exact odds of a pool.

use super::{Keep, Pool};
use crate::Error;
use crate::dice::series::{self, add, add_scaled, part, part_mut};
use crate::memory::take_zeroed;

impl Pool {
    /// Fills `odds`, which has the [`size`](Self::size)'s length.
    pub(crate) fn solve(&self, odds: &mut [f64], mut scratch: &mut [f64]) -> Result<(), Error> {
        #[cfg(feature = "more-dice")]
        if let Some(once) = self.once {
            return self.solve_once(once, odds, scratch);
        }
        #[cfg(feature = "more-dice")]
        if self.size_one_at_a_time().is_some() {
            return self.solve_one_at_a_time(odds, scratch);
        }
        let totals = take_zeroed(&mut scratch, self.highest_total() as usize + 1)?;
        self.one_die(totals);
        if self.adds_dice() {
            self.solve_with_added(totals, odds, scratch)
        } else {
            self.solve_from(totals, odds, scratch)
        }
    }

    /// The same, given the odds of each total of one die.
    pub(super) fn solve_from(
        &self,
        totals: &[f64],
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        if let Some(keep) = self.keep {
            return self.solve_keeping(keep, totals, odds, scratch);
        }
        let possible_scores = if self.successes.is_some() {
            2
        } else {
            self.score(totals.len().saturating_sub(1)) + 1
        };
        let scores = take_zeroed(&mut scratch, possible_scores.min(odds.len()))?;
        for (total, &chance) in totals.iter().enumerate().skip(1) {
            add(scores, self.score(total), chance);
        }
        let spare = take_zeroed(&mut scratch, odds.len())?;
        series::power(odds, scores, self.count, spare);
        Ok(())
    }

    /// Adds the odds of each total of one die.
    pub(super) fn one_die(&self, totals: &mut [f64]) {
        let fair = 1.0 / f64::from(self.sides);
        let rerolled = (1..self.sides + 1)
            .filter(|&face| self.is_rerolled(face))
            .count() as f64
            * fair;
        let first_shows = |face: u32| fair * (rerolled + f64::from(!self.is_rerolled(face)));
        // The faces below this one end the die.
        let end = if self.explosion().is_some() {
            self.sides
        } else {
            self.sides + 1
        };
        for face in 1..end {
            add(totals, face as usize, first_shows(face));
        }
        let worth = self.explosion().unwrap_or(0) as usize;
        let mut chance = first_shows(self.sides);
        let mut so_far = 0;
        for _ in 0..self.most_explosions(1) as usize {
            chance *= fair;
            so_far += worth;
            for face in 1..end {
                add(totals, so_far + face as usize, chance);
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
        let kept = self.kept() as usize;
        odds.fill(0.0);
        if kept == 0 {
            add(odds, 0, 1.0);
            return Ok(());
        }
        let length = odds.len();
        // For each number of dice placed so far, the odds of their score.
        let placed = take_zeroed(&mut scratch, kept * length)?;
        let showing = take_zeroed(&mut scratch, self.count as usize + 1)?;
        add(placed, 0, 1.0);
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
            let not_yet_placed = if keep.highest {
                part(totals, 0, total + 1)
            } else {
                part(totals, total, usize::MAX)
            };
            let left: f64 = not_yet_placed.iter().sum();
            for before in (0..kept).rev() {
                let showing = part_mut(showing, 0, self.count as usize - before + 1);
                series::binomial(showing, (chance / left).min(1.0));
                let Some((earlier, later)) = placed.split_at_mut_checked((before + 1) * length)
                else {
                    continue;
                };
                let source = part_mut(earlier, before * length, length);
                let wanted = kept - before;
                let enough: f64 = part(showing, wanted, usize::MAX).iter().sum();
                add_scaled(part_mut(odds, wanted * score, length), source, enough);
                for more in 1..wanted {
                    let row = part_mut(later, (more - 1) * length, length);
                    add_scaled(
                        part_mut(row, more * score, length),
                        source,
                        series::at(showing, more),
                    );
                }
                series::scale(source, series::at(showing, 0));
            }
        }
        Ok(())
    }
}
