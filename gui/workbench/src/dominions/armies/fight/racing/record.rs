//! The battles of one entrant, kept one by one so that they pair with another's.

use crate::base::{CONFIDENCE_95, Outcome};
use crate::dominions::armies::battles::field::CheckedField;
use crate::dominions::armies::fight::forecast::Sums;
use crate::dominions::armies::fight::trials::{self, Sampler};
use crate::dominions::armies::solving::odds::Share;
use crate::report::Side;
use rayon::prelude::*;
use std::ops::Range;

/// What is measured of a battle, for the side that is advised. More is better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in super::super) enum Measure {
    Win,
    /// Less the price of its dead.
    GoldSaved,
    /// Less the number of its dead.
    UnitsSaved,
    EnemyDead,
    /// Less those whom it has killed itself.
    FriendsSpared,
}

/// One battle, by the order of the measures.
type Trial = [f64; 5];

/// A mean of paired differences, and its standard error.
#[derive(Clone, Copy, Debug, Default)]
pub(in super::super) struct Gain {
    pub(in super::super) value: f64,
    pub(in super::super) error: f64,
}

impl Gain {
    /// Whether it is above 0 by more than noise.
    pub(in super::super) fn is_clear(self) -> bool {
        self.value > CONFIDENCE_95 * self.error
    }
}

/// A run of trials. Those of one race all start at the same number.
#[derive(Clone, Default)]
pub(in super::super) struct Record {
    trials: Vec<Trial>,
    /// The work that they took, as a budget counts it.
    pub(super) nanos: f64,
}

impl Record {
    /// Plays the trials with these numbers on all cores.
    pub(super) fn play(
        sampler: Sampler<'_>,
        field: &CheckedField,
        side: Side,
        numbers: Range<u64>,
    ) -> Outcome<Self> {
        let pieces = field.with_kernel(|kernel| {
            let pieces = trials::pieces(field, numbers).into_par_iter().map(|piece| {
                sampler.work.go_on()?;
                let mut record = Self::default();
                trials::play_singly(kernel, sampler.seed, piece, |_, sums| {
                    record.trials.push(measured(sums, side));
                    record.nanos += trials::played_nanos(field, sums);
                    Ok(())
                })?;
                Ok(record)
            });
            pieces.collect::<Outcome<Vec<Self>>>()
        })?;
        let mut whole = Self::default();
        pieces.into_iter().for_each(|piece| whole.append(piece));
        Ok(whole)
    }

    pub(super) fn append(&mut self, later: Self) {
        self.trials.extend(later.trials);
        self.nanos += later.nanos;
    }

    pub(in super::super) fn len(&self) -> u64 {
        self.trials.len() as u64
    }

    pub(super) fn nanos_each(&self) -> f64 {
        self.nanos / self.len().max(1) as f64
    }

    pub(super) fn mean(&self, measure: Measure) -> f64 {
        let sum: f64 = self
            .trials
            .iter()
            .map(|trial| trial[measure as usize])
            .sum();
        sum / self.len().max(1) as f64
    }

    /// The chance to win. Its error counts two more wins and two more losses, as the kernel's does.
    pub(in super::super) fn win(&self) -> Share {
        let (value, count) = (self.mean(Measure::Win), self.len() as f64);
        let cautious = (value * count + 2.0) / (count + 4.0);
        Share {
            value,
            error: (cautious * (1.0 - cautious) / (count + 4.0)).sqrt(),
        }
    }

    /// How much better it does than another, in the battles that both have played.
    pub(in super::super) fn gain_over(&self, other: &Self, measure: Measure) -> Gain {
        let pairs = self.trials.iter().zip(&other.trials);
        let count = pairs.len().max(1) as f64;
        let differences = pairs.map(|(own, other)| own[measure as usize] - other[measure as usize]);
        let value = differences.clone().sum::<f64>() / count;
        let mut scatter: f64 = differences
            .map(|difference| (difference - value).powi(2))
            .sum();
        if measure == Measure::Win {
            // A few battles that all end alike prove little, so one is taken to have differed.
            scatter += 1.0;
        }
        Gain {
            value,
            error: (scatter / (count * (count - 1.0).max(1.0))).sqrt(),
        }
    }

    /// Whether every battle that both have played ended just alike.
    pub(in super::super) fn is_like(&self, other: &Self) -> bool {
        self.trials
            .iter()
            .zip(&other.trials)
            .all(|(own, other)| own == other)
    }
}

fn measured(sums: &Sums, side: Side) -> Trial {
    let [own, enemy] = [side, side.other()].map(|side| sums.tally.losses(side.index()));
    [
        sums.tally.wins(side.index()).value(),
        -own.gold_dead().value(),
        -own.dead().value(),
        enemy.dead().value(),
        -own.friends_killed().value(),
    ]
}
