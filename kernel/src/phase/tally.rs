//! Counts over many battles. They are integers, so the order of adding never shows in a result.

use super::{MAX_PHASES, Side};
use crate::method::{add_each, add_trials, require_same_seed, root};
use crate::{Error, Estimate, Method};

const BANDS: usize = 11;

/// What happened in the battles of [`Battle::sample`](super::Battle::sample). Its size does not grow with them.
///
/// ```
/// use wargauge_kernel::phase::{Army, Battle, Rules, Tally};
///
/// // Two threads can each take half of the trials.
/// let battle = Battle::new(Rules::STANDARD, [Army::random(1_000); 2])?;
/// let [mut whole, mut first, mut second] = [7; 3].map(Tally::new);
/// battle.sample(0..1_000, &mut whole)?;
/// battle.sample(0..500, &mut first)?;
/// battle.sample(500..1_000, &mut second)?;
/// first.merge(&second)?;
/// assert_eq!(first, whole);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(super) seed: u64,
    trials: u64,
    wins: [u32; 2],
    lengths: [u32; MAX_PHASES + 1],
    survivors: [u64; 2],
    survivor_bands: [[u32; BANDS]; 2],
}

impl Tally {
    /// An empty tally for battles from this seed.
    pub const fn new(seed: u64) -> Self {
        Self {
            seed,
            trials: 0,
            wins: [0; 2],
            lengths: [0; MAX_PHASES + 1],
            survivors: [0; 2],
            survivor_bands: [[0; BANDS]; 2],
        }
    }

    /// Adds other trials of the same battle, such as another thread's.
    ///
    /// # Errors
    /// If the seeds differ, or the two hold 2^32 battles or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        require_same_seed(self.seed, other.seed)?;
        self.count_trials(other.trials)?;
        add_each(&mut self.wins, &other.wins);
        add_each(&mut self.lengths, &other.lengths);
        add_each(&mut self.survivors, &other.survivors);
        add_each(
            self.survivor_bands.as_flattened_mut(),
            other.survivor_bands.as_flattened(),
        );
        Ok(())
    }

    /// The trials and the seed.
    pub const fn method(&self) -> Method {
        Method::Sampled {
            trials: self.trials,
            seed: self.seed,
        }
    }

    /// The chance that a side wins.
    pub fn wins(&self, side: Side) -> Estimate {
        self.share(self.wins[side as usize])
    }

    /// The chance that a battle lasts exactly this many phases.
    pub fn lasting(&self, phases: usize) -> Estimate {
        self.share(self.lengths.get(phases).copied().unwrap_or(0))
    }

    /// The average length of a battle.
    pub fn mean_phases(&self) -> Estimate {
        let trials = self.trials.max(1) as f64;
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            (0u8..)
                .zip(self.lengths)
                .map(|(phases, count)| measure(phases.into()) * f64::from(count))
                .sum::<f64>()
                / trials
        };
        let value = mean_of(&|phases| phases);
        let scatter = mean_of(&|phases| (phases - value) * (phases - value));
        Estimate {
            value,
            error: root(scatter / (trials - 1.0).max(1.0)),
        }
    }

    /// The average number of a side's troops that are left.
    pub fn mean_survivors(&self, side: Side) -> f64 {
        self.survivors[side as usize] as f64 / self.trials.max(1) as f64
    }

    /// The chance that a side is left with this many tenths of its troops, rounded up: 0 is none at
    /// all, 1 is up to 10%, and 10 is over 90%.
    pub fn surviving_tenths(&self, side: Side, tenths: usize) -> Estimate {
        self.share(
            self.survivor_bands[side as usize]
                .get(tenths)
                .copied()
                .unwrap_or(0),
        )
    }

    fn share(&self, count: u32) -> Estimate {
        Estimate::share(count.into(), self.trials)
    }

    pub(super) fn count_trials(&mut self, more: u64) -> Result<(), Error> {
        add_trials(&mut self.trials, more)
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        winner: Side,
        phases: usize,
        troops: [u32; 2],
        sizes: [u64; 2],
    ) {
        self.lengths[phases.min(MAX_PHASES)] += 1;
        self.wins[winner as usize] += 1;
        for index in 0..2 {
            let left = u64::from(troops[index]);
            self.survivors[index] += left;
            let tenths = (10 * left).div_ceil(sizes[index].max(1)) as usize;
            self.survivor_bands[index][tenths.min(BANDS - 1)] += 1;
        }
    }
}
