//! How far apart two units are.

use super::{Condition, Conditions};

/// Hundredths in an inch.
const PARTS: u32 = 100;

/// The gap between two units, to a hundredth of an inch. Every model is taken to be that far away.
///
/// ```
/// use wargauge_kernel::attack::Distance;
///
/// assert!(Distance::from_inches(9.0).is_within(9) && !Distance::from_inches(9.1).is_within(9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Distance(u32);

impl Distance {
    /// Units that are engaged, and so within any distance of each other.
    pub const ENGAGED: Self = Self(0);

    /// So many inches. Anything below 0, or not a number, is 0.
    pub const fn from_inches(inches: f64) -> Self {
        Self((inches * PARTS as f64 + 0.5) as u32)
    }

    /// Its length in inches.
    pub const fn inches(self) -> f64 {
        self.0 as f64 / PARTS as f64
    }

    /// Whether it is no more than so many inches.
    pub const fn is_within(self, inches: u16) -> bool {
        self.0 <= inches as u32 * PARTS
    }

    pub(super) const fn is_within_half_of(self, inches: u16) -> bool {
        self.0 <= inches as u32 * PARTS / 2
    }

    /// The distance that counts in a situation: none at all between units that are engaged.
    pub(crate) const fn in_situation(given: Option<Self>, situation: Conditions) -> Option<Self> {
        match given {
            Some(_) if situation.has(Condition::Engaged) => Some(Self::ENGAGED),
            Some(_) | None => given,
        }
    }
}
