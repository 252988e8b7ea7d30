//! What the distance makes of a weapon's range.

use super::{Change, Condition, Conditions, Distance, Volley, Weapon};

/// Conversion needs the target to be farther away than this.
const LONG_RANGE: u16 = 12;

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
