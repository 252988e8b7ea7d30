//! Joins two operands with so many values that going through each pair would take too long.

use super::extent::Extent;
use super::operator::{Comparison, Operator};
use super::series::{add, at, part_mut};

/// Up to this many pairs, each is gone through, which gives the same bits in a build without these shortcuts.
const MOST_PAIRS: f64 = 1e5;
/// What one pass over one value takes.
pub(super) const STEPS_PER_VALUE: f64 = 8.0;
/// More than 1 + 1/2 + 1/3 + … for any number of divisors, and their negatives.
const QUOTIENTS_PER_DIVIDEND: f64 = 36.0;

/// The odds of an operand, which a shortcut may overwrite.
pub(super) struct Operand<'w> {
    pub(super) lowest: i64,
    pub(super) odds: &'w mut [f64],
}

#[derive(Clone, Copy)]
pub(super) enum Shortcut {
    Compare(Comparison),
    Higher,
    Lower,
    /// Rounding as this operator does.
    Divide(Operator),
    /// Adds or subtracts one die whose faces are equally likely.
    FairDie,
}

impl Shortcut {
    /// The one for an operator, if it has one and its operands are large.
    pub(super) fn of(
        left: Extent,
        operator: Operator,
        right: Extent,
        is_right_fair: bool,
    ) -> Option<Self> {
        if left.length() as f64 * right.length() as f64 <= MOST_PAIRS {
            return None;
        }
        match operator {
            Operator::Compare(comparison) => Some(Self::Compare(comparison)),
            Operator::Higher => Some(Self::Higher),
            Operator::Lower => Some(Self::Lower),
            Operator::Divide | Operator::DivideUp => {
                (right.length() as f64 > QUOTIENTS_PER_DIVIDEND).then_some(Self::Divide(operator))
            }
            Operator::Add | Operator::Subtract => is_right_fair.then_some(Self::FairDie),
            Operator::Multiply => None,
        }
    }

    pub(super) fn steps(self, left: Extent, right: Extent) -> f64 {
        let passes = match self {
            Self::Divide(_) => QUOTIENTS_PER_DIVIDEND,
            Self::Compare(_) | Self::Higher | Self::Lower | Self::FairDie => 2.0,
        };
        passes * STEPS_PER_VALUE * (left.length() + right.length()) as f64
    }

    /// Adds the result to `odds`, which are all 0 and start at the value `lowest`.
    pub(super) fn solve(
        self,
        left: Operand<'_>,
        right: Operand<'_>,
        lowest: i64,
        odds: &mut [f64],
    ) {
        match self {
            Self::Compare(comparison) => {
                let index = |left, right| usize::from(comparison.holds(left, right));
                each_lead(&left, &right, |_, ahead, tied| {
                    add(odds, index(1, 0), ahead);
                    add(odds, index(0, 0), tied);
                });
                each_lead(&right, &left, |_, ahead, _| add(odds, index(0, 1), ahead));
            }
            Self::Higher => add_higher(&left, &right, lowest, odds),
            Self::Lower => {
                // The lower of two values is minus the higher of their negatives.
                let lowest = lowest_of_negated(lowest, odds);
                add_higher(&left.negated(), &right.negated(), lowest, odds);
                odds.reverse();
            }
            Self::Divide(operator) => add_quotients(left, operator, &right, lowest, odds),
            Self::FairDie => add_fair_die(odds, left.odds, right.odds.len()),
        }
    }
}

impl Operand<'_> {
    fn negated(self) -> Self {
        self.odds.reverse();
        Self {
            lowest: lowest_of_negated(self.lowest, self.odds),
            odds: self.odds,
        }
    }

    fn values(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.lowest..).zip(self.odds.iter().copied())
    }
}

fn lowest_of_negated(lowest: i64, odds: &[f64]) -> i64 {
    1 - lowest - odds.len() as i64
}

/// Gives each value of one operand, with the chance that it comes up above the other, and level with it.
fn each_lead(one: &Operand<'_>, other: &Operand<'_>, mut visit: impl FnMut(i64, f64, f64)) {
    let mut others = other.values().peekable();
    let mut below = 0.0;
    for (value, chance) in one.values() {
        while let Some((_, passed)) = others.next_if(|&(other, _)| other < value) {
            below += passed;
        }
        let level = others.peek().filter(|&&(other, _)| other == value);
        let tied = level.map_or(0.0, |&(_, other_chance)| other_chance);
        visit(value, chance * below, chance * tied);
    }
}

fn add_higher(left: &Operand<'_>, right: &Operand<'_>, lowest: i64, odds: &mut [f64]) {
    // A value below the lowest never leads, and has no index.
    let mut add_at = |value: i64, chance: f64| {
        if let Ok(index) = usize::try_from(value - lowest) {
            add(odds, index, chance);
        }
    };
    each_lead(left, right, |value, ahead, tied| {
        add_at(value, ahead + tied)
    });
    each_lead(right, left, |value, ahead, _| add_at(value, ahead));
}

/// For each divisor, takes each run of dividends with one quotient at once.
fn add_quotients(
    dividends: Operand<'_>,
    operator: Operator,
    divisors: &Operand<'_>,
    lowest: i64,
    odds: &mut [f64],
) {
    let at_most = dividends.odds;
    let mut sum = 0.0;
    for chance in at_most.iter_mut() {
        sum += *chance;
        *chance = sum;
    }
    for (divisor, chance) in divisors.values().filter(|&(_, chance)| chance > 0.0) {
        let width = divisor.saturating_abs();
        // Rounding down by a positive divisor, a run starts at a multiple of it. Otherwise it may end at one.
        let starts_at_multiple = (operator == Operator::Divide) == (divisor > 0);
        let shift = i64::from(!starts_at_multiple);
        let mut start = 0;
        let mut before = 0.0;
        while start < at_most.len() {
            let dividend = dividends.lowest + start as i64;
            let into_run = (dividend - shift).checked_rem_euclid(width).unwrap_or(0);
            let left_in_run = (width - into_run).min((at_most.len() - start) as i64);
            start += left_in_run.max(1) as usize;
            let through = at(at_most, start - 1);
            let index = operator.apply(dividend, divisor) - lowest;
            add(odds, index as usize, chance * (through - before));
            before = through;
        }
    }
}

/// Adds the odds of the sum of a count and a die that shows each of `sides` values from 0 up alike.
pub(super) fn add_fair_die(sum: &mut [f64], odds: &[f64], sides: usize) {
    // Each result sums `sides` neighbours: the end of one block and the start of the next. A running
    // sum would be simpler, but its subtractions would drown the small chances.
    let sides = sides.max(1);
    let fair = 1.0 / sides as f64;
    let mut start = 0;
    for block in odds.chunks(sides) {
        let mut head = 0.0;
        for (offset, slot) in part_mut(sum, start, sides).iter_mut().enumerate() {
            head += at(block, offset);
            *slot += fair * head;
        }
        start += sides;
        let mut tail = 0.0;
        for (offset, chance) in block.iter().enumerate().skip(1).rev() {
            tail += chance;
            add(sum, start + offset - 1, fair * tail);
        }
    }
}
