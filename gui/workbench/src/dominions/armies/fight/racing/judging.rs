//! Which of two records is better: by the chance to win, and where that is level, by what is saved.

use super::record::{Measure, Record};
use crate::base::CONFIDENCE_95;
use crate::dominions::armies::battles::field::CheckedField;
use crate::report::Side;
use std::cmp::Ordering;

/// Savings put an entrant out only once it cannot be winning this much more often.
const NEGLIGIBLE_WINS: f64 = 0.03;

/// Compares the records of one race.
#[derive(Clone, Copy)]
pub(in super::super) struct Judge {
    /// What decides between level chances: gold, or units where the army has no prices.
    pub(in super::super) savings: Measure,
}

impl Judge {
    pub(super) fn of(field: &CheckedField, side: Side) -> Self {
        let groups = field.sides[side.index()].groups.iter();
        let has_prices = groups
            .flat_map(|group| &group.troops)
            .any(|troop| troop.gold > 0);
        let savings = if has_prices {
            Measure::GoldSaved
        } else {
            Measure::UnitsSaved
        };
        Self { savings }
    }

    /// The first measure in which one is better than the other by so many standard errors, unless it is as much worse in an earlier one.
    pub(in super::super) fn lead(
        self,
        one: &Record,
        other: &Record,
        errors: f64,
    ) -> Option<Measure> {
        for measure in [Measure::Win, self.savings] {
            let gain = one.gain_over(other, measure);
            if gain.value.abs() > errors * gain.error {
                return (gain.value > 0.0).then_some(measure);
            }
        }
        None
    }

    /// Whether the sample tells them apart, in favour of the first.
    pub(in super::super) fn is_ahead(self, one: &Record, other: &Record) -> bool {
        self.lead(one, other, CONFIDENCE_95).is_some()
    }

    /// Whether more battles are very unlikely to put the other ahead.
    pub(super) fn is_out_of_reach(self, one: &Record, other: &Record) -> bool {
        const ERRORS: f64 = 2.5;
        match self.lead(one, other, ERRORS) {
            Some(Measure::Win) => true,
            Some(_) => {
                let gain = other.gain_over(one, Measure::Win);
                gain.value + ERRORS * gain.error < NEGLIGIBLE_WINS
            }
            None => false,
        }
    }

    /// Puts indices of records in order. Each place goes to whichever saves most, of those whose chance
    /// is within both noise and `widest_tie` of the highest. Full ties keep their order.
    ///
    /// It goes by their gains over the baseline, since some have played fewer of its battles than others.
    pub(super) fn order(
        self,
        mut left: Vec<usize>,
        records: &[Record],
        baseline: &Record,
        widest_tie: f64,
    ) -> Vec<usize> {
        let means: Vec<[f64; 3]> = (records.iter())
            .map(|record| {
                [Measure::Win, self.savings, Measure::EnemyDead]
                    .map(|measure| record.gain_over(baseline, measure).value)
            })
            .collect();
        let highest = |among: &[usize], first: usize| {
            let by_means = |&one: &usize, &other: &usize| {
                descending(&means[one][first..], &means[other][first..])
            };
            among.iter().copied().min_by(by_means)
        };
        let mut order = Vec::new();
        while let Some(top) = highest(&left, 0) {
            let is_tied = |&other: &usize| {
                means[top][0] - means[other][0] <= widest_tie
                    && !records[top]
                        .gain_over(&records[other], Measure::Win)
                        .is_clear()
            };
            let tied: Vec<usize> = left.iter().copied().filter(is_tied).collect();
            let next = highest(&tied, 1).unwrap_or(top);
            left.retain(|&index| index != next);
            order.push(next);
        }
        order
    }
}

/// The order of lists of means, the highest first.
pub(super) fn descending(one: &[f64], other: &[f64]) -> Ordering {
    other.partial_cmp(one).unwrap_or(Ordering::Equal)
}
