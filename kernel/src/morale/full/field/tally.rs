//! Many battles, summed up. The sums are integers, so the order of adding never shows in a result.

use super::{Band, Field, Memory, Play};
use crate::dice::Generator;
use crate::memory::claim;
use crate::method::{add_each, add_trials, root};
use crate::{Error, Estimate};
use core::ops::Range;

/// The start of the battle, and the end of each round.
const MOMENTS: usize = Field::MAX_ROUNDS + 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sum {
    total: u64,
    squares: u128,
}

impl Sum {
    const ZERO: Self = Self {
        total: 0,
        squares: 0,
    };

    fn record(&mut self, value: u32) {
        self.total += u64::from(value);
        self.squares += u128::from(u64::from(value) * u64::from(value));
    }

    fn merge(&mut self, other: &Self) {
        self.total += other.total;
        self.squares += other.squares;
    }

    fn mean(&self, trials: u64) -> Estimate {
        let trials = trials.max(1) as f64;
        let value = self.total as f64 / trials;
        let scatter = (self.squares as f64 - value * self.total as f64).max(0.0);
        Estimate {
            value,
            error: root(scatter / (trials * (trials - 1.0).max(1.0))),
        }
    }
}

/// What is counted of a squad in one battle, as places in an array.
#[derive(Clone, Copy)]
enum Count {
    Dead,
    Fled,
    GoldDead,
    GoldFled,
    Kills,
    GoldKilled,
    FriendsKilled,
}

const COUNTS: usize = 7;

fn counts(band: &Band) -> [u32; COUNTS] {
    let deeds = band.deeds;
    [
        deeds.dead,
        deeds.fled,
        deeds.gold_dead,
        deeds.gold_fled,
        deeds.kills,
        deeds.gold_killed,
        deeds.friends_killed,
    ]
}

/// What a squad or an army lost and killed, over many battles. A rider counts, and his mount does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Losses {
    trials: u64,
    sums: [Sum; COUNTS],
}

impl Losses {
    /// Losses with no trials.
    pub const EMPTY: Self = Self {
        trials: 0,
        sums: [Sum::ZERO; COUNTS],
    };

    /// Adds other trials of the same squad, such as another thread's.
    ///
    /// # Errors
    /// If the two hold 2^32 trials or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        add_trials(&mut self.trials, other.trials)?;
        for (sum, other) in self.sums.iter_mut().zip(&other.sums) {
            sum.merge(other);
        }
        Ok(())
    }

    /// The mean number of its units that died, on the field or in flight.
    pub fn dead(&self) -> Estimate {
        self.mean(Count::Dead)
    }

    /// The mean number that routed and lived.
    pub fn fled(&self) -> Estimate {
        self.mean(Count::Fled)
    }

    /// The mean cost of its dead.
    pub fn gold_dead(&self) -> Estimate {
        self.mean(Count::GoldDead)
    }

    /// The mean cost of its fled.
    pub fn gold_fled(&self) -> Estimate {
        self.mean(Count::GoldFled)
    }

    /// The mean number of enemies that it killed. Poison, fire and bleeding count for the last who hurt the victim,
    /// and a summons kills for its master. Nobody is credited with killing a summons.
    pub fn kills(&self) -> Estimate {
        self.mean(Count::Kills)
    }

    /// The mean cost of those enemies.
    pub fn gold_killed(&self) -> Estimate {
        self.mean(Count::GoldKilled)
    }

    /// The mean number of friends that it killed.
    pub fn friends_killed(&self) -> Estimate {
        self.mean(Count::FriendsKilled)
    }

    fn mean(&self, count: Count) -> Estimate {
        self.sums[count as usize % COUNTS].mean(self.trials)
    }

    fn record(&mut self, counts: [u32; COUNTS]) {
        for (sum, count) in self.sums.iter_mut().zip(counts) {
            sum.record(count);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct ArmySums {
    wins: u64,
    losses: Losses,
    /// The units that were still fighting at each moment.
    fighting: [u64; MOMENTS],
}

/// How many battles on one field went. Armies are numbered 0 and 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    trials: u64,
    armies: [ArmySums; 2],
    rounds: Sum,
    rounds_to_rout: Sum,
    by_length: [u32; MOMENTS],
}

impl Tally {
    /// A tally with no trials.
    pub const EMPTY: Self = {
        const NONE: ArmySums = ArmySums {
            wins: 0,
            losses: Losses::EMPTY,
            fighting: [0; MOMENTS],
        };
        Self {
            trials: 0,
            armies: [NONE; 2],
            rounds: Sum::ZERO,
            rounds_to_rout: Sum::ZERO,
            by_length: [0; MOMENTS],
        }
    };

    /// Adds other trials of the same field, such as another thread's.
    ///
    /// # Errors
    /// If the two hold 2^32 trials or more.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        add_trials(&mut self.trials, other.trials)?;
        for (army, other) in self.armies.iter_mut().zip(&other.armies) {
            army.wins += other.wins;
            army.losses.merge(&other.losses)?;
            add_each(&mut army.fighting, &other.fighting);
        }
        self.rounds.merge(&other.rounds);
        self.rounds_to_rout.merge(&other.rounds_to_rout);
        add_each(&mut self.by_length, &other.by_length);
        Ok(())
    }

    /// How many trials it holds.
    pub const fn trials(&self) -> u64 {
        self.trials
    }

    /// The chance that an army wins. If both are gone at once, neither does.
    pub fn wins(&self, army: usize) -> Estimate {
        Estimate::share(self.army(army).wins, self.trials)
    }

    /// What an army lost and killed.
    pub fn losses(&self, army: usize) -> &Losses {
        &self.army(army).losses
    }

    /// The mean number of an army's units that had neither died nor routed after so many rounds.
    pub fn fighting(&self, army: usize, rounds: usize) -> f64 {
        self.army(army).fighting[rounds.min(Field::MAX_ROUNDS)] as f64 / self.trials.max(1) as f64
    }

    /// The mean number of rounds that were begun, the pursuit included.
    pub fn rounds(&self) -> Estimate {
        self.rounds.mean(self.trials)
    }

    /// The mean number of rounds until one army had nobody left who fought.
    pub fn rounds_to_rout(&self) -> Estimate {
        self.rounds_to_rout.mean(self.trials)
    }

    /// The share of the battles that took just so many rounds.
    pub fn share_lasting(&self, rounds: usize) -> f64 {
        f64::from(self.by_length.get(rounds).copied().unwrap_or(0)) / self.trials.max(1) as f64
    }

    fn army(&self, army: usize) -> &ArmySums {
        &self.armies[army.min(1)]
    }

    fn record(&mut self, play: &mut Play<'_>, mut rng: Generator, squads: &mut [Losses]) {
        let mut rounds = 0;
        let mut rounds_to_rout = None;
        for moment in 0..MOMENTS {
            if moment > 0 && !play.is_over() {
                play.advance(Field::TICKS_PER_ROUND, &mut rng, |_| {});
                rounds += 1;
            }
            let fighting = [0, 1].map(|army| play.fighting(army));
            for (army, fighting) in self.armies.iter_mut().zip(fighting) {
                army.fighting[moment] += u64::from(fighting);
            }
            if fighting.contains(&0) {
                rounds_to_rout.get_or_insert(rounds);
            }
        }
        self.rounds.record(rounds);
        self.rounds_to_rout.record(rounds_to_rout.unwrap_or(rounds));
        self.by_length[(rounds as usize).min(Field::MAX_ROUNDS)] += 1;

        let mut totals = [[0; COUNTS]; 2];
        for (band, losses) in play.bands.iter().zip(squads) {
            losses.record(counts(band));
            add_each(&mut totals[band.side.index()], &counts(band));
        }
        for (index, (army, totals)) in self.armies.iter_mut().zip(totals).enumerate() {
            army.losses.record(totals);
            army.wins += u64::from(play.winner() == Some(index));
        }
    }
}

impl Field<'_> {
    /// Plays the trials with these numbers, and adds them to a tally and to the losses of each squad and commander.
    ///
    /// However the numbers are split between calls, the merged sums are the same. Each trial is the
    /// battle that a [`Play`] gives with [`Generator::for_trial`].
    ///
    /// # Errors
    /// If memory or `squads` is shorter than the field [needs](Self::needs), or a sum would reach 2^32 trials.
    pub fn sample(
        &self,
        seed: u64,
        trials: Range<u64>,
        memory: Memory<'_>,
        tally: &mut Tally,
        squads: &mut [Losses],
    ) -> Result<(), Error> {
        let mut play = Play::new(self, memory)?;
        let squads = claim(squads, play.bands.len())?;
        let count = trials.end.saturating_sub(trials.start);
        add_trials(&mut tally.trials, count)?;
        let of_armies = tally.armies.iter_mut().map(|army| &mut army.losses);
        for losses in of_armies.chain(squads.iter_mut()) {
            add_trials(&mut losses.trials, count)?;
        }
        for trial in trials {
            play.restart();
            tally.record(&mut play, Generator::for_trial(seed, trial), squads);
        }
        Ok(())
    }
}
