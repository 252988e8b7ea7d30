//! Sums over trials. They are integers, so the order of adding never shows in a result.

use crate::method::{add_each, add_trials, root};
use crate::morale::full::Company;
use crate::{Error, Estimate};

/// A squad is broken once it has lost more than this share.
const HOLDING_PERCENT: usize = 50;

/// What a squad or an army has lost in one trial.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outcome {
    pub(super) routed: u32,
    pub(super) dead: u32,
    pub(super) leaderless: u32,
    pub(super) swept_away: u32,
}

impl Outcome {
    pub(crate) const fn of(company: &Company) -> Self {
        Self {
            routed: company.routed,
            dead: company.dead,
            leaderless: company.leaderless,
            swept_away: company.swept_away,
        }
    }

    /// Records a round of one trial: a spread for each company, and then one for them all.
    #[inline]
    pub(crate) fn record_all(companies: &[Company], spreads: &mut [Spread]) {
        let Some((army, spreads)) = spreads.split_last_mut() else {
            return;
        };
        let mut whole = Self::default();
        for (company, spread) in companies.iter().zip(spreads) {
            let outcome = Self::of(company);
            spread.record(outcome);
            whole.add(outcome);
        }
        army.record(whole);
    }

    pub(crate) const fn add(&mut self, other: Self) {
        self.routed += other.routed;
        self.dead += other.dead;
        self.leaderless += other.leaderless;
        self.swept_away += other.swept_away;
    }
}

/// Turns units into a share of a squad, rounded up to a whole percent, without a division.
#[derive(Clone, Copy, Debug)]
struct Percent {
    /// Rounded down, by too little to pass a whole percent in an army of a million.
    of_one_unit: u64,
}

impl Percent {
    const FRACTION_BITS: u32 = 48;

    const fn of(size: u32) -> Self {
        let of_one_unit = match (100u64 << Self::FRACTION_BITS).checked_div(size as u64) {
            Some(share) => share,
            None => 0,
        };
        Self { of_one_unit }
    }

    #[inline(always)]
    fn rounded_up(self, units: u32) -> usize {
        let almost_one = (1 << Self::FRACTION_BITS) - 1;
        let percent = (u64::from(units) * self.of_one_unit + almost_one) >> Self::FRACTION_BITS;
        (percent as usize).min(100)
    }
}

/// The trials of a block by one way to count losses.
#[derive(Clone, Debug)]
struct LossCounts {
    units: u64,
    by_percent: [u32; 101],
}

impl LossCounts {
    #[inline(always)]
    fn replace(&mut self, before: u32, after: u32, percent: Percent) {
        self.units += u64::from(after - before);
        self.by_percent[percent.rounded_up(before)] -= 1;
        self.by_percent[percent.rounded_up(after)] += 1;
    }
}

/// The outcomes so far of a block whose trials are played side by side. A trial that does not change costs nothing.
#[derive(Clone, Debug)]
pub(crate) struct Census {
    percent: Percent,
    routed: LossCounts,
    lost: LossCounts,
    leaderless: u64,
    swept_away: u64,
}

impl Census {
    /// So many trials in which a squad of this size has lost nobody.
    pub(crate) const fn new(trials: u32, size: u32) -> Self {
        let mut by_percent = [0; 101];
        by_percent[0] = trials;
        let units = 0;
        Self {
            percent: Percent::of(size),
            routed: LossCounts { units, by_percent },
            lost: LossCounts { units, by_percent },
            leaderless: 0,
            swept_away: 0,
        }
    }

    /// Changes one trial's outcome to a later one.
    #[inline(always)]
    pub(crate) fn replace(&mut self, before: Outcome, after: Outcome) {
        let lost = |outcome: Outcome| outcome.routed + outcome.dead;
        self.routed
            .replace(before.routed, after.routed, self.percent);
        self.lost.replace(lost(before), lost(after), self.percent);
        self.leaderless += u64::from(after.leaderless - before.leaderless);
        self.swept_away += u64::from(after.swept_away - before.swept_away);
    }
}

/// A sum over trials, and how it varies between blocks of them. An independent trial is a block of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sum {
    total: u64,
    /// The total when the last block ended.
    settled: u64,
    /// Over the blocks: their sums squared, and their sums times their trials.
    squares: u128,
    by_trials: u128,
}

impl Sum {
    const ZERO: Self = Self {
        total: 0,
        settled: 0,
        squares: 0,
        by_trials: 0,
    };

    #[inline]
    fn end_block(&mut self, trials: u64) {
        let block = u128::from(self.total - self.settled);
        self.squares += block * block;
        self.by_trials += block * u128::from(trials);
        self.settled = self.total;
    }

    fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.settled += other.settled;
        self.squares += other.squares;
        self.by_trials += other.by_trials;
    }
}

/// The sums of one way to count losses.
#[derive(Clone, Debug, PartialEq, Eq)]
struct LossSums {
    units: Sum,
    /// The trials in which it was broken.
    broken: Sum,
    /// The trials by their share, rounded up to a whole percent.
    by_percent: [u32; 101],
}

impl LossSums {
    const EMPTY: Self = Self {
        units: Sum::ZERO,
        broken: Sum::ZERO,
        by_percent: [0; 101],
    };

    #[inline]
    fn record(&mut self, units: u32, size: u32) {
        let percent = (100 * units).div_ceil(size.max(1)) as usize;
        self.units.total += u64::from(units);
        self.broken.total += u64::from(percent > HOLDING_PERCENT);
        self.by_percent[percent.min(100)] += 1;
    }

    #[inline(always)]
    fn record_all(&mut self, counts: &LossCounts) {
        let broken: u32 = counts.by_percent[HOLDING_PERCENT + 1..].iter().sum();
        self.units.total += counts.units;
        self.broken.total += u64::from(broken);
        add_each(&mut self.by_percent, &counts.by_percent);
    }

    #[inline]
    fn end_block(&mut self, trials: u64) {
        self.units.end_block(trials);
        self.broken.end_block(trials);
    }

    fn merge(&mut self, other: &Self) {
        self.units.merge(&other.units);
        self.broken.merge(&other.broken);
        add_each(&mut self.by_percent, &other.by_percent);
    }

    fn trials_up_to(&self, percent: u8) -> u64 {
        let counts = self.by_percent.iter().take(usize::from(percent) + 1);
        counts.map(|&count| u64::from(count)).sum()
    }
}

/// How much of a squad or an army had been lost by one round, over many trials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread {
    trials: u64,
    blocks: u64,
    /// The trials of each block, squared and summed.
    block_squares: u64,
    size: u32,
    leaderless: u64,
    swept_away: u64,
    routed: LossSums,
    lost: LossSums,
}

impl Spread {
    /// A spread with no trials.
    pub const EMPTY: Self = Self {
        trials: 0,
        blocks: 0,
        block_squares: 0,
        size: 1,
        leaderless: 0,
        swept_away: 0,
        routed: LossSums::EMPTY,
        lost: LossSums::EMPTY,
    };

    /// Adds other trials of the same squad and round, such as another thread's.
    ///
    /// # Errors
    /// If the two hold 2^32 trials or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        self.expect(other.trials, self.size.max(other.size))?;
        self.blocks += other.blocks;
        self.block_squares += other.block_squares;
        self.leaderless += other.leaderless;
        self.swept_away += other.swept_away;
        self.routed.merge(&other.routed);
        self.lost.merge(&other.lost);
        Ok(())
    }

    /// How many trials it holds.
    pub const fn trials(&self) -> u64 {
        self.trials
    }

    /// The share that had routed.
    pub const fn routs(&self) -> Shares<'_> {
        Shares {
            spread: self,
            sums: &self.routed,
        }
    }

    /// The share that had routed or fallen.
    pub const fn losses(&self) -> Shares<'_> {
        Shares {
            spread: self,
            sums: &self.lost,
        }
    }

    /// The mean share that had routed.
    pub fn routed(&self) -> Estimate {
        self.routs().mean()
    }

    /// The mean share that had fallen.
    pub fn dead(&self) -> f64 {
        self.share(self.lost.units.total - self.routed.units.total)
    }

    /// The mean share that had routed for want of a leader.
    pub fn leaderless(&self) -> f64 {
        self.share(self.leaderless)
    }

    /// The mean share that had routed because the whole army broke.
    pub fn swept_away(&self) -> f64 {
        self.share(self.swept_away)
    }

    /// The share routed that this part of the trials did not exceed, rounded up to a whole percent.
    pub fn quantile(&self, part: f64) -> f64 {
        self.routs().quantile(part)
    }

    /// The chance that no more than this many percent had routed. Its error is that of independent
    /// trials, which is too large for trials in blocks.
    pub fn at_most(&self, percent: u8) -> Estimate {
        Estimate::share(self.routed.trials_up_to(percent), self.trials)
    }

    fn share(&self, units: u64) -> f64 {
        units as f64 / f64::from(self.size) / self.trials.max(1) as f64
    }

    /// The mean of a sum whose trials each give up to `most`, as a share of that.
    fn estimate(&self, sum: &Sum, most: u32) -> Estimate {
        let trials = self.trials.max(1) as f64;
        let blocks = self.blocks as f64;
        let most = f64::from(most);
        let mean = sum.total as f64 / trials;
        let scatter = sum.squares as f64 - 2.0 * mean * sum.by_trials as f64
            + mean * mean * self.block_squares as f64;
        // A loss that no trial has seen may still happen, so one more trial is taken to differ wholly.
        let deviations = scatter.max(0.0) / (most * most) + 1.0;
        Estimate {
            value: sum.total as f64 / most / trials,
            error: root(deviations * blocks.max(1.0) / (blocks - 1.0).max(1.0)) / trials,
        }
    }

    /// Counts trials that are about to be recorded, of a squad of this size.
    pub(crate) fn expect(&mut self, trials: u64, size: u32) -> Result<(), Error> {
        self.size = size;
        add_trials(&mut self.trials, trials)
    }

    #[inline]
    pub(crate) fn record(&mut self, outcome: Outcome) {
        self.routed.record(outcome.routed, self.size);
        self.lost.record(outcome.routed + outcome.dead, self.size);
        self.leaderless += u64::from(outcome.leaderless);
        self.swept_away += u64::from(outcome.swept_away);
    }

    /// Records all the trials of a block, and ends it.
    #[inline(always)]
    pub(crate) fn record_block(&mut self, census: &Census, trials: u64) {
        self.routed.record_all(&census.routed);
        self.lost.record_all(&census.lost);
        self.leaderless += census.leaderless;
        self.swept_away += census.swept_away;
        self.end_block(trials);
    }

    #[inline]
    pub(crate) fn end_block(&mut self, trials: u64) {
        self.blocks += 1;
        self.block_squares += trials * trials;
        self.routed.end_block(trials);
        self.lost.end_block(trials);
    }
}

/// How a share of a squad varies over the trials of a [`Spread`].
#[derive(Clone, Copy, Debug)]
pub struct Shares<'a> {
    spread: &'a Spread,
    sums: &'a LossSums,
}

impl Shares<'_> {
    /// Its mean.
    pub fn mean(&self) -> Estimate {
        self.spread.estimate(&self.sums.units, self.spread.size)
    }

    /// The chance that it is more than half.
    pub fn over_half(&self) -> Estimate {
        self.spread.estimate(&self.sums.broken, 1)
    }

    /// The share of the trials in which it was over 99%.
    pub fn nearly_all(&self) -> f64 {
        f64::from(self.sums.by_percent[100]) / self.spread.trials.max(1) as f64
    }

    /// What this part of the trials did not exceed, rounded up to a whole percent.
    pub fn quantile(&self, part: f64) -> f64 {
        let mut seen = 0;
        for (percent, &count) in self.sums.by_percent.iter().enumerate() {
            seen += u64::from(count);
            if seen > 0 && seen as f64 >= part * self.spread.trials as f64 {
                return percent as f64 / 100.0;
            }
        }
        1.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percent_without_a_division_is_the_one_with_it() {
        for size in (1..=300).chain([999, 1000, 199_999, 200_000]) {
            let percent = Percent::of(size);
            for units in 0..=size {
                let divided = (100 * units).div_ceil(size) as usize;
                assert_eq!(percent.rounded_up(units), divided, "{units} of {size}");
            }
        }
    }
}
