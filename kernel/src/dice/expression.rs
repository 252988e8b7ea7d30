use super::Distribution;
use super::extent::Extent;
use super::needs::{DIVISOR_CAN_BE_ZERO, Needs};
use super::operator::Operator;
use super::parse::{Algebra, ParseError, evaluate};
use super::pool::Pool;
use super::series::{self, part, part_mut};
#[cfg(feature = "more-dice")]
use super::wide::{Operand, Shortcut};
use crate::Error;
use crate::memory::{claim, take, take_zeroed};
use rand_core::Rng;

/// Dice and arithmetic, checked and measured. It borrows its text, and needs no heap.
///
/// | Write | For |
/// | --- | --- |
/// | `3d6`, `D6+1`, `d%` | plain dice |
/// | `2d6!` | a top face adds another roll |
/// | `3d6o`, `drn` | open-ended: a top face counts one less and adds another roll; `drn` is `2d6o` |
/// | `4d6kh3`, `2d20kl1` | keep the highest or lowest |
/// | `d6r1`, `2d6r<3` | re-roll these faces, once |
/// | `10d6cs>=4` | count the dice that pass |
/// | `+ - * /` and brackets | arithmetic; `/` rounds down |
/// | `< <= > >= == !=` | 1 if true, else 0; these bind loosest |
///
/// The feature `more-dice` adds what other tools write:
///
/// | Write | For |
/// | --- | --- |
/// | `4d6dl1`, `4d6dh1`, `4d6k3` | drop the lowest or highest; keep the highest |
/// | `d6ro1`, `2d6!!` | the same as `r` and `!` |
/// | `10d6xcs5` | a top face adds another die, to be kept or counted |
/// | `3d8xo`, `3d8!o`, `3d8xo>=7` | the same as `x` and `!`, but once at most; a test names the faces that explode |
/// | `4d6min3`, `4d6max4` | each die counts at least, or at most, this |
/// | `4dF`, `d66t` | Fate dice; a die for the tens and one for the units |
/// | `(d4)d6` | a rolled number of dice |
/// | `max(d6, d8)`, `min(d6, 3)` | the highest or lowest of some rolls |
/// | `floor(d6 / 2)`, `ceil(d6 / 2)` | how each division inside rounds |
///
/// It also solves `d100000 > d100000` and the like, which are otherwise refused as too large.
///
/// ```
/// use wargauge_kernel::dice::Expression;
///
/// let charge = Expression::parse("2d6 >= 9")?;
/// let mut memory = [0.0; 64];
/// assert!(charge.memory_needed() <= memory.len());
/// assert!((charge.solve(&mut memory)?.mean() - 10.0 / 36.0).abs() < 1e-15);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expression<'a> {
    text: &'a str,
    needs: Needs,
}

impl<'a> Expression<'a> {
    /// Reads an expression.
    ///
    /// # Errors
    /// If it is malformed, or would take more than a second or two to solve.
    pub fn parse(text: &'a str) -> Result<Self, ParseError> {
        let mut needs = Needs::default();
        evaluate(text, &mut needs)?;
        Ok(Self { text, needs })
    }

    /// The text that it was read from.
    pub const fn text(&self) -> &'a str {
        self.text
    }

    /// How many slots [`solve`](Self::solve) needs.
    pub const fn memory_needed(&self) -> usize {
        self.needs.slots as usize
    }

    /// Roughly how many multiplications [`solve`](Self::solve) takes: four billion at most.
    pub const fn steps_needed(&self) -> u64 {
        self.needs.steps as u64
    }

    /// How many slots [`roll`](Self::roll) needs: none, unless dice are kept.
    pub const fn roll_memory_needed(&self) -> usize {
        self.needs.roll_slots
    }

    /// The exact odds of every value. Exploding dice are followed until under 1e-15 is left.
    ///
    /// # Errors
    /// If there is too little memory, or a divisor can be 0.
    pub fn solve<'w>(&self, memory: &'w mut [f64]) -> Result<Distribution<'w>, Error> {
        let mut stack = Stack {
            memory: claim(memory, self.memory_needed())?,
            used: 0,
        };
        let extent = evaluate(self.text, &mut stack)?;
        Ok(Distribution {
            lowest: extent.lowest,
            odds: part(stack.memory, 0, extent.length() as usize),
            tail: self.needs.tail,
        })
    }

    /// Rolls the dice, from left to right.
    ///
    /// # Errors
    /// If there is too little memory, or a divisor comes up 0.
    pub fn roll(&self, rng: &mut impl Rng, memory: &mut [f64]) -> Result<i64, Error> {
        let memory = claim(memory, self.roll_memory_needed())?;
        let rolled = evaluate(self.text, &mut Roller { rng, memory })?;
        Ok(rolled.lowest)
    }
}

/// Evaluates an expression to one roll, as an extent with a single value.
struct Roller<'a, R> {
    rng: &'a mut R,
    memory: &'a mut [f64],
}

impl<R: Rng> Algebra for Roller<'_, R> {
    fn number(&mut self, number: i64) -> Result<Extent, &'static str> {
        Ok(Extent::only(number))
    }

    fn pool(&mut self, pool: &Pool) -> Result<Extent, &'static str> {
        Ok(Extent::only(pool.roll(self.rng, self.memory)))
    }

    fn combine(
        &mut self,
        left: Extent,
        operator: Operator,
        right: Extent,
    ) -> Result<Extent, &'static str> {
        if operator.divides() && right.lowest == 0 {
            Err(DIVISOR_CAN_BE_ZERO)
        } else {
            Ok(Extent::only(operator.apply(left.lowest, right.lowest)))
        }
    }

    #[cfg(feature = "more-dice")]
    fn pool_of(&mut self, count: Extent, pool: &Pool) -> Result<Extent, &'static str> {
        self.pool(&pool.with_count(count.lowest))
    }
}

/// The odds of the operands so far, one after another.
struct Stack<'w> {
    memory: &'w mut [f64],
    used: usize,
}

fn short_of_memory(_: Error) -> &'static str {
    "there is too little memory"
}

impl Algebra for Stack<'_> {
    fn number(&mut self, number: i64) -> Result<Extent, &'static str> {
        part_mut(self.memory, self.used, 1).fill(1.0);
        self.used += 1;
        Ok(Extent::only(number))
    }

    fn pool(&mut self, pool: &Pool) -> Result<Extent, &'static str> {
        let size = pool.size();
        let mut free = part_mut(self.memory, self.used, usize::MAX);
        let odds = take(&mut free, size.length as usize).map_err(short_of_memory)?;
        pool.solve(odds, free).map_err(short_of_memory)?;
        self.used += size.length as usize;
        Ok(size.extent())
    }

    fn combine(
        &mut self,
        left: Extent,
        operator: Operator,
        right: Extent,
    ) -> Result<Extent, &'static str> {
        let extent = left.combined(operator, right);
        let start = self.used - (left.length() + right.length()) as usize;
        let mut free = part_mut(self.memory, start, usize::MAX);
        let lefts = take(&mut free, left.length() as usize).map_err(short_of_memory)?;
        let rights = take(&mut free, right.length() as usize).map_err(short_of_memory)?;
        let odds = take_zeroed(&mut free, extent.length() as usize).map_err(short_of_memory)?;
        #[cfg(feature = "more-dice")]
        if let Some(shortcut) = Shortcut::of(left, operator, right, is_even(rights)) {
            let divisors = Distribution {
                lowest: right.lowest,
                odds: rights,
                tail: 0.0,
            };
            if operator.divides() && can_be_zero(&divisors, right) {
                return Err(DIVISOR_CAN_BE_ZERO);
            }
            let lefts = Operand {
                lowest: left.lowest,
                odds: lefts,
            };
            let rights = Operand {
                lowest: right.lowest,
                odds: rights,
            };
            shortcut.solve(lefts, rights, extent.lowest, odds);
            return Ok(self.replace_operands(start, extent));
        }
        match operator {
            Operator::Add => series::add_convolution(odds, lefts, rights),
            Operator::Subtract => {
                rights.reverse();
                series::add_convolution(odds, lefts, rights);
            }
            _ => {
                let lefts = Distribution {
                    lowest: left.lowest,
                    odds: lefts,
                    tail: 0.0,
                };
                let rights = Distribution {
                    lowest: right.lowest,
                    odds: rights,
                    tail: 0.0,
                };
                if operator.divides() && can_be_zero(&rights, right) {
                    return Err(DIVISOR_CAN_BE_ZERO);
                }
                add_each_pair(odds, extent.lowest, &lefts, operator, &rights);
            }
        }
        Ok(self.replace_operands(start, extent))
    }

    #[cfg(feature = "more-dice")]
    fn pool_of(&mut self, count: Extent, pool: &Pool) -> Result<Extent, &'static str> {
        let extent = pool.size_for(count).extent();
        let start = self.used - count.length() as usize;
        let mut free = part_mut(self.memory, start, usize::MAX);
        let counts = Distribution {
            lowest: count.lowest,
            odds: take(&mut free, count.length() as usize).map_err(short_of_memory)?,
            tail: 0.0,
        };
        let odds = take_zeroed(&mut free, extent.length() as usize).map_err(short_of_memory)?;
        pool.solve_for(counts.iter(), extent.lowest, odds, free)
            .map_err(short_of_memory)?;
        Ok(self.replace_operands(start, extent))
    }
}

impl Stack<'_> {
    /// Moves the result, which lies after its operands, to where they start.
    fn replace_operands(&mut self, start: usize, extent: Extent) -> Extent {
        for offset in 0..extent.length() as usize {
            let chance = series::at(self.memory, self.used + offset);
            part_mut(self.memory, start + offset, 1).fill(chance);
        }
        self.used = start + extent.length() as usize;
        extent
    }
}

/// Whether all values are equally likely.
#[cfg(feature = "more-dice")]
fn is_even(odds: &[f64]) -> bool {
    odds.iter().all(|chance| Some(chance) == odds.first())
}

fn can_be_zero(divisor: &Distribution<'_>, extent: Extent) -> bool {
    // A 0 at the very end of a long range is possible even if its chance is too small for a double.
    let ends_at_zero = divisor.odds.len() > 300 && (extent.lowest == 0 || extent.highest == 0);
    divisor.exactly(0) > 0.0 || ends_at_zero
}

/// Adds the chance of each pair of operands to `odds`, which starts at the value `lowest`.
fn add_each_pair(
    odds: &mut [f64],
    lowest: i64,
    lefts: &Distribution<'_>,
    operator: Operator,
    rights: &Distribution<'_>,
) {
    for (right, right_chance) in rights.iter() {
        for (left, left_chance) in lefts.iter() {
            let index = operator.apply(left, right) - lowest;
            series::add(odds, index as usize, left_chance * right_chance);
        }
    }
}
