use super::{die, series};
use crate::error::require_range;
use crate::{Cause, Error};
use core::{fmt, str::FromStr};
use rand_core::Rng;

/// The most totals that an amount's dice can show: enough for 12D6.
const MOST_TOTALS: usize = 64;

/// A datasheet's number or dice, such as `3`, `D6+1` or `2D3`.
///
/// ```
/// use wargauge_kernel::dice::Amount;
///
/// assert_eq!("d6 + 1".parse(), Ok(Amount::dice(1, 6).plus(1)));
/// assert_eq!(Amount::dice(2, 6).mean(), 7.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Amount {
    dice: u8,
    sides: u8,
    plus: i16,
}

impl Amount {
    /// A plain number.
    pub const fn fixed(value: i16) -> Self {
        Self {
            dice: 0,
            sides: 0,
            plus: value,
        }
    }

    /// The sum of some dice.
    pub const fn dice(count: u8, sides: u8) -> Self {
        Self {
            dice: count,
            // No dice are a plain 0, whatever their sides.
            sides: if count == 0 { 0 } else { sides },
            plus: 0,
        }
    }

    /// The same dice, with this added to their total.
    pub const fn plus(self, plus: i16) -> Self {
        Self {
            plus: self.plus.saturating_add(plus),
            ..self
        }
    }

    /// How many dice are rolled: none for a plain number.
    pub const fn dice_count(self) -> u8 {
        self.dice
    }

    /// The sides of each die.
    pub const fn sides(self) -> u8 {
        self.sides
    }

    /// What is added to the dice, or the plain number.
    pub const fn bonus(self) -> i16 {
        self.plus
    }

    /// The average.
    pub fn mean(self) -> f64 {
        f64::from(self.min() + self.max()) / 2.0
    }

    /// The lowest possible value.
    pub const fn min(self) -> i32 {
        self.dice as i32 + self.plus as i32
    }

    /// The highest possible value.
    pub const fn max(self) -> i32 {
        self.dice as i32 * self.sides as i32 + self.plus as i32
    }

    /// Rolls the dice.
    pub fn roll(self, rng: &mut impl Rng) -> i32 {
        (0..self.dice)
            .map(|_| die(rng, self.sides.into()) as i32)
            .sum::<i32>()
            + i32::from(self.plus)
    }

    pub(crate) const fn check(self, what: &'static str, most: i32) -> Result<(), Error> {
        let has_too_few_sides = self.dice > 0 && self.sides < 2;
        if has_too_few_sides || self.max() - self.min() >= MOST_TOTALS as i32 {
            return Err(Cause::UnfitDice.error());
        }
        require_range!(what, self.min(), 0, most);
        require_range!(what, self.max(), 0, most);
        Ok(())
    }

    /// Shows `each` every value with its chance, from the lowest. The amount must be checked.
    pub(crate) fn for_each(self, mut each: impl FnMut(i32, f64)) {
        if self.dice <= 1 {
            let chance = 1.0 / f64::from(self.max() - self.min() + 1);
            return (self.min()..=self.max()).for_each(|value| each(value, chance));
        }
        let mut odds = [0.0; MOST_TOTALS];
        self.fill_odds(&mut odds);
        for (value, &chance) in (self.min()..=self.max()).zip(&odds) {
            each(value, chance);
        }
    }

    /// Fills a cleared list with the odds of each total, from the lowest.
    fn fill_odds(self, odds: &mut [f64; MOST_TOTALS]) {
        let sides = usize::from(self.sides);
        odds[0] = 1.0;
        for rolled in 1..=usize::from(self.dice) {
            // Going downwards, each total is made from ones that do not have this die yet.
            for total in (0..MOST_TOTALS.min(rolled * sides)).rev() {
                let first = (total + 1).saturating_sub(sides);
                let before = series::part(odds, first, total + 1 - first);
                let chance = before.iter().sum::<f64>() / sides as f64;
                series::part_mut(odds, total, 1).fill(chance);
            }
        }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let amount = read_amount(text).ok_or(Cause::UnreadableAmount.error())?;
        amount.check("the value", i16::MAX.into())?;
        Ok(amount)
    }
}

fn read_amount(text: &str) -> Option<Amount> {
    let Some((count, rest)) = text.split_once(['d', 'D']) else {
        return read_digits(text).map(Amount::fixed);
    };
    let count = if count.trim().is_empty() {
        1
    } else {
        read_digits(count)?
    };
    let (sides, bonus) = if let Some((sides, plus)) = rest.split_once(['+']) {
        (sides, read_digits(plus)?)
    } else if let Some((sides, minus)) = rest.split_once(['-']) {
        (sides, -read_digits::<i16>(minus)?)
    } else {
        (rest, 0)
    };
    Some(Amount::dice(count, read_digits(sides)?).plus(bonus))
}

/// A number with no sign.
fn read_digits<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        text.parse().ok()
    } else {
        None
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dice {
            0 => return write!(f, "{}", self.plus),
            1 => write!(f, "D{}", self.sides)?,
            dice => write!(f, "{dice}D{}", self.sides)?,
        }
        if self.plus == 0 {
            Ok(())
        } else {
            write!(f, "{:+}", self.plus)
        }
    }
}
