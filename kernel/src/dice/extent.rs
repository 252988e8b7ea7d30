//! The range of values of a part of an expression.

use super::operator::Operator;

/// The most steps of one solve: a second or two on a desktop.
pub(super) const MOST_STEPS: f64 = 4e9;

/// The values that part of an expression can take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) lowest: i64,
    pub(super) highest: i64,
}

impl Extent {
    pub(super) const fn only(value: i64) -> Self {
        Self {
            lowest: value,
            highest: value,
        }
    }

    pub(super) fn length(self) -> u64 {
        self.highest.abs_diff(self.lowest).saturating_add(1)
    }

    pub(super) fn combined(self, operator: Operator, right: Self) -> Self {
        if matches!(operator, Operator::Compare(_)) {
            return Self {
                lowest: 0,
                highest: 1,
            };
        }
        // A quotient is most extreme where the divisor is nearest to 0.
        let near = |one: i64| one.max(right.lowest).min(right.highest);
        let mut lowest = i64::MAX;
        let mut highest = i64::MIN;
        for &right in &[right.lowest, right.highest, near(-1), near(1)] {
            if !operator.divides() || right != 0 {
                for &left in &[self.lowest, self.highest] {
                    let value = operator.apply(left, right);
                    lowest = lowest.min(value);
                    highest = highest.max(value);
                }
            }
        }
        Self {
            lowest: lowest.min(highest),
            highest: highest.max(lowest),
        }
    }
}
