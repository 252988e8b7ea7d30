//! A number or a roll of dice, after its modifiers.

use crate::accessors::getters;
use crate::attack::sequence::rolls::Quantity;
use crate::dice::Amount;
use core::fmt;

/// Attacks, Strength or Damage after modifiers. It displays as a datasheet would print it, such as
/// `D6+2`, or else by its least and most, such as `1–3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figure {
    mean: f64,
    least: u32,
    most: u32,
    amount: Option<Amount>,
}

impl Figure {
    pub(super) const ZERO: Self = Self {
        mean: 0.0,
        least: 0,
        most: 0,
        amount: Some(Amount::fixed(0)),
    };

    getters! {
        /// The average, with all re-rolls but that of a single die.
        mean: f64,
        /// The lowest value.
        least: u32,
        /// The highest value.
        most: u32,
        /// The number or the dice that it comes to, if there are such.
        amount: Option<Amount>,
    }

    /// `value` takes a total of `rolled` and one of `bonus`.
    pub(super) fn new(rolled: &Quantity, bonus: Amount, value: impl Fn(i32, i32) -> u32) -> Self {
        let shift = |total: i32, more: i32| i64::from(value(total, more)) - i64::from(total + more);
        let first_shift = shift(rolled.amount.min(), bonus.min());
        let mut is_shifted = true;
        let mut tally = Tally::default();
        rolled.for_each(
            |_| true,
            |total, chance| {
                bonus.for_each(|more, share| {
                    tally.add(value(total, more), chance * share);
                    is_shifted &= shift(total, more) == first_shift;
                });
            },
        );
        let first_shift = i16::try_from(first_shift).ok().filter(|_| is_shifted);
        let dice = sum(rolled.amount, bonus).zip(first_shift);
        tally.figure(dice.map(|(dice, shift)| dice.plus(shift)))
    }
}

/// The two as one amount, unless their dice differ.
fn sum(one: Amount, other: Amount) -> Option<Amount> {
    let sides = one.sides().max(other.sides());
    let fits = |amount: Amount| amount.dice_count() == 0 || amount.sides() == sides;
    let dice = Amount::dice(one.dice_count().saturating_add(other.dice_count()), sides);
    (fits(one) && fits(other)).then(|| dice.plus(one.bonus()).plus(other.bonus()))
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.amount {
            Some(amount) => amount.fmt(f),
            None => write!(f, "{}–{}", self.least, self.most),
        }
    }
}

/// The values of a figure so far, each with a weight.
#[derive(Default)]
pub(super) struct Tally {
    weight: f64,
    sum: f64,
    least: Option<u32>,
    most: u32,
}

impl Tally {
    pub(super) fn add(&mut self, value: u32, weight: f64) {
        self.weight += weight;
        self.sum += weight * f64::from(value);
        self.least = Some(value.min(self.least.unwrap_or(value)));
        self.most = self.most.max(value);
    }

    pub(super) fn figure(self, dice: Option<Amount>) -> Figure {
        let (least, most) = (self.least.unwrap_or(0), self.most);
        if least == most {
            let amount = i16::try_from(most).ok().map(Amount::fixed);
            return Figure {
                mean: most.into(),
                least,
                most,
                amount,
            };
        }
        Figure {
            mean: self.sum / self.weight,
            least,
            most,
            amount: dice,
        }
    }
}
