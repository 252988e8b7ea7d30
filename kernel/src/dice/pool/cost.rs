//! What solving a pool takes, and where its endless tail is cut.

use super::Pool;
use crate::dice::extent::Extent;

/// The most chance that one cut of an endless tail may leave out.
pub(super) const NEGLIGIBLE: f64 = 1e-22;

/// What solving a pool takes.
pub(crate) struct Size {
    pub(crate) lowest: i64,
    pub(crate) length: u64,
    pub(crate) scratch: u64,
    pub(crate) steps: f64,
    pub(crate) tail: f64,
}
impl Size {
    pub(in crate::dice) fn extent(&self) -> Extent {
        Extent {
            lowest: self.lowest,
            highest: self.lowest + self.length as i64 - 1,
        }
    }
}

impl Pool {
    /// How many explosions among this many dice are beyond all reasonable chance.
    pub(super) fn most_explosions(&self, dice: u32) -> u64 {
        if self.explosion().is_none() {
            return 0;
        }
        // Re-rolling can at most double the chance of a die's first explosion.
        let boost = if self.reroll.is_some() { 2.0 } else { 1.0 };
        most_top_faces(dice, self.sides.into(), boost)
    }

    /// The highest total of one die that is worth keeping track of.
    pub(super) fn highest_total(&self) -> u64 {
        u64::from(self.sides) + self.most_explosions(1) * u64::from(self.explosion().unwrap_or(0))
    }

    pub(crate) fn size(&self) -> Size {
        #[cfg(feature = "more-dice")]
        if let Some(once) = self.once {
            return self.size_once(once);
        }
        #[cfg(feature = "more-dice")]
        if let Some(size) = self.size_one_at_a_time() {
            return size;
        }
        if self.adds_dice() {
            return self.size_with_added();
        }
        self.size_by_dice()
    }

    /// What [`solve_from`](Self::solve_from) takes, with the odds of one die in the scratch.
    pub(super) fn size_by_dice(&self) -> Size {
        let kept = u64::from(self.kept());
        let totals = self.highest_total();
        let explosions = self
            .most_explosions(self.count)
            .min(kept * self.most_explosions(1));
        let exploded = explosions * u64::from(self.explosion().unwrap_or(0));
        let mut highest_score = kept * self.best_score() as u64;
        if self.successes.is_none() {
            highest_score += exploded;
        }
        let length = highest_score + 1;
        let (scratch, steps) = match self.keep {
            None if self.count <= 1 => (2 * length, totals as f64),
            None => (2 * length, length as f64 * length as f64 / 2.0),
            Some(_) => {
                let each_row = kept as f64 * length as f64 / 2.0 + 20.0 * f64::from(self.count);
                (
                    kept * length + u64::from(self.count) + 1,
                    totals as f64 * (1.0 + kept as f64 * each_row),
                )
            }
        };
        // Keeping sums the chances of the totals left at each one, however few scores there are.
        #[cfg(feature = "more-dice")]
        let steps = if self.keep.is_some() && kept > 0 {
            steps.max(totals as f64 * totals as f64 / 2.0)
        } else {
            steps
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
}

/// Chernoff's bound on the top faces of dice that roll on after each, which comes once in `odds`
/// rolls. On a die's first roll it may be `boost` times as likely.
pub(super) fn most_top_faces(dice: u32, odds: f64, boost: f64) -> u64 {
    let bound = |share: f64| {
        let base = 1.0 + share * (odds - 1.0);
        let growth = 1.0 + boost * (base - 1.0) / (odds - base);
        (f64::from(dice) * log_above(growth) + log_above(1.0 / NEGLIGIBLE)) / log_below(base)
    };
    // Any share gives a bound, so the least of a few is taken.
    let mut least = f64::INFINITY;
    for &share in &[0.15, 0.3, 0.6, 0.9] {
        least = least.min(bound(share));
    }
    least as u64 + 1
}

/// The binary logarithm of a number from 1 up, low by 0.09 at most. It is all that a bound needs.
fn log_below(number: f64) -> f64 {
    (number.to_bits() - 1f64.to_bits()) as f64 / (1u64 << 52) as f64
}

fn log_above(number: f64) -> f64 {
    log_below(number) + 0.09
}
