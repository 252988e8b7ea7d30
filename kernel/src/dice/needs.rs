//! Measures an expression before anything is computed, so that an absurd one is refused at once.

use super::extent::{Extent, MOST_STEPS};
use super::operator::Operator;
use super::parse::Algebra;
use super::pool::Pool;
#[cfg(feature = "more-dice")]
use super::wide::Shortcut;

const MOST_VALUES: u64 = 10_000_000;
const MOST_SLOTS: u64 = 50_000_000;
/// Beyond this a double no longer holds every whole number.
const LARGEST_VALUE: i64 = 1 << 53;
const TOO_LARGE: &str = "this has too many outcomes to work out exactly";
pub(super) const DIVISOR_CAN_BE_ZERO: &str = "the divisor can be 0";

/// What solving and rolling take. Results lie on a stack in the caller's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Needs {
    stacked: u64,
    pub(super) steps: f64,
    pub(super) slots: u64,
    pub(super) roll_slots: usize,
    pub(super) tail: f64,
    /// Whether the last operand is one die with no rules.
    #[cfg(feature = "more-dice")]
    is_fair_die: bool,
}

impl Needs {
    fn push(&mut self, extent: Extent, scratch: u64, steps: f64) -> Result<Extent, &'static str> {
        if extent.lowest < -LARGEST_VALUE
            || extent.highest > LARGEST_VALUE
            || extent.length() > MOST_VALUES
        {
            return Err(TOO_LARGE);
        }
        #[cfg(feature = "more-dice")]
        {
            self.is_fair_die = false;
        }
        self.stacked += extent.length();
        self.slots = self.slots.max(self.stacked + scratch);
        self.steps += steps + 4.0 * extent.length() as f64;
        if self.slots > MOST_SLOTS || self.steps > MOST_STEPS {
            Err(TOO_LARGE)
        } else {
            Ok(extent)
        }
    }
}

impl Algebra for Needs {
    fn number(&mut self, number: i64) -> Result<Extent, &'static str> {
        self.push(Extent::only(number), 0, 0.0)
    }

    fn pool(&mut self, pool: &Pool) -> Result<Extent, &'static str> {
        let size = pool.size();
        self.tail += size.tail;
        self.roll_slots = self.roll_slots.max(pool.roll_memory());
        let pushed = self.push(size.extent(), size.scratch, size.steps);
        #[cfg(feature = "more-dice")]
        {
            self.is_fair_die = pool.is_fair_die();
        }
        pushed
    }

    fn combine(
        &mut self,
        left: Extent,
        operator: Operator,
        right: Extent,
    ) -> Result<Extent, &'static str> {
        if operator.divides() && right.lowest == 0 && right.highest == 0 {
            return Err(DIVISOR_CAN_BE_ZERO);
        }
        let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
        let steps_per_pair = if is_sum { 1.0 } else { 8.0 };
        let steps = steps_per_pair * left.length() as f64 * right.length() as f64;
        #[cfg(feature = "more-dice")]
        let steps = Shortcut::of(left, operator, right, self.is_fair_die)
            .map_or(steps, |shortcut| shortcut.steps(left, right));
        let extent = self.push(left.combined(operator, right), 0, steps)?;
        self.stacked -= left.length() + right.length();
        Ok(extent)
    }

    #[cfg(feature = "more-dice")]
    fn pool_of(&mut self, count: Extent, pool: &Pool) -> Result<Extent, &'static str> {
        if count.lowest < 0 {
            return Err("the number of dice can be below 0; write max(0, …) around it");
        }
        let largest = pool.with_count(count.highest);
        largest.check()?;
        let size = pool.size_for(count);
        self.tail += size.tail;
        self.roll_slots = self.roll_slots.max(largest.roll_memory());
        let extent = self.push(size.extent(), size.scratch, size.steps)?;
        self.stacked -= count.length();
        Ok(extent)
    }
}
