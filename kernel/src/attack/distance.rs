//! How far apart two units are, and what that makes of a weapon's range.

use super::{Change, Condition, Conditions, Volley, Weapon};

/// Conversion needs the target to be farther away than this.
const LONG_RANGE: u16 = 12;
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

    const fn is_within_half_of(self, inches: u16) -> bool {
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

impl Volley<'_> {
    /// A weapon's range with all that is added to it, if it has one.
    pub fn range_of(&self, weapon: &Weapon<'_>) -> Option<u16> {
        let printed = weapon.range().filter(|_| !weapon.is_melee())?;
        let effects = self.effects_on(weapon, self.situation.and(Condition::Ranged));
        Some(effects.fold(printed, |range, effect| match effect.change {
            Change::Range(more) => range.saturating_add_signed(more.into()),
            _ => range,
        }))
    }

    /// Whether a weapon reaches the target. It does unless both its range and the distance are known.
    pub fn is_in_range(&self, weapon: &Weapon<'_>) -> bool {
        let distance = Distance::in_situation(self.distance, self.situation);
        distance.is_none_or(|gap| {
            self.range_of(weapon)
                .is_none_or(|range| gap.is_within(range))
        })
    }

    /// The situation, with what the distance adds to it for one weapon.
    pub(super) fn situation_for(&self, weapon: &Weapon<'_>) -> Conditions {
        let distance = Distance::in_situation(self.distance, self.situation);
        let Some(gap) = distance.filter(|_| weapon.is_ranged()) else {
            return self.situation;
        };
        let is_close = (self.range_of(weapon)).is_some_and(|range| gap.is_within_half_of(range));
        self.situation
            .and_if(is_close, Condition::HalfRange)
            .and_if(!gap.is_within(LONG_RANGE), Condition::LongRange)
    }
}
