use super::series;
use crate::Method;
use crate::accessors::getters;

/// The exact odds of every value of a whole number. It borrows the memory that it was solved in.
///
/// ```
/// use wargauge_kernel::dice::Expression;
///
/// let mut memory = [0.0; 64];
/// let charge = Expression::parse("2d6")?.solve(&mut memory)?;
/// assert!((charge.at_least(9) - 10.0 / 36.0).abs() < 1e-12);
/// assert_eq!((charge.lowest(), charge.quantile(0.5)), (2, 7));
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distribution<'w> {
    pub(crate) lowest: i64,
    pub(crate) odds: &'w [f64],
    pub(crate) tail: f64,
}

impl<'w> Distribution<'w> {
    getters! {
        /// The value that [`odds`](Self::odds) starts at.
        lowest: i64,
        /// The chance of each value from [`lowest`](Self::lowest) upwards. Some may be 0.
        odds: &'w [f64],
    }

    /// Each value that can occur, with its chance, from the lowest.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> + use<'w> {
        (self.lowest..)
            .zip(self.odds.iter().copied())
            .filter(|&(_, chance)| chance > 0.0)
    }

    /// The chance of exactly this value.
    pub fn exactly(&self, value: i64) -> f64 {
        usize::try_from(value.saturating_sub(self.lowest))
            .map_or(0.0, |index| series::at(self.odds, index))
    }

    /// The chance of this value or more.
    pub fn at_least(&self, value: i64) -> f64 {
        if self.iter().next().is_some_and(|(first, _)| value <= first) {
            return 1.0;
        }
        let sum = self
            .iter()
            .filter(|&(other, _)| other >= value)
            .fold(0.0, |sum, (_, chance)| sum + chance);
        // Only what is certain may read as 1.
        sum.min(1.0 - f64::EPSILON / 2.0)
    }

    /// The lowest value that is not exceeded with this chance. At 0.5 it is the median.
    pub fn quantile(&self, chance: f64) -> i64 {
        let mut sum = 0.0;
        let mut last = self.lowest;
        for (value, odds) in self.iter() {
            sum += odds;
            last = value;
            // Rounding must not tip an exact tie, such as the median of one die.
            if sum >= chance - 1e-12 {
                break;
            }
        }
        last
    }

    /// The average value.
    pub fn mean(&self) -> f64 {
        self.lowest as f64 + series::mean(self.odds)
    }

    /// The square of the standard deviation.
    pub fn variance(&self) -> f64 {
        let mean = series::mean(self.odds);
        self.odds
            .iter()
            .enumerate()
            .map(|(index, chance)| (index as f64 - mean) * (index as f64 - mean) * chance)
            .sum()
    }

    /// How the odds were obtained: always exactly, with the tail that was cut off.
    pub const fn method(&self) -> Method {
        Method::Exact { tail: self.tail }
    }
}
