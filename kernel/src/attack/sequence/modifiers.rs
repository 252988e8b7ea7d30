//! Arithmetic on a characteristic, in the order of the edition.

use crate::attack::{Adjust, Edition};

/// The modifiers on one characteristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Modifiers {
    set: Option<u8>,
    /// Whether the target has set it, and so has had the last word.
    is_set_by_target: bool,
    multiply: u16,
    add: u16,
    divide: u16,
    subtract: u16,
    edition: Edition,
}

impl Modifiers {
    pub(crate) const fn none(edition: Edition) -> Self {
        Self {
            set: None,
            is_set_by_target: false,
            multiply: 1,
            add: 0,
            divide: 1,
            subtract: 0,
            edition,
        }
    }

    pub(crate) fn add(&mut self, adjust: Adjust) {
        match adjust {
            Adjust::Set(0) => self.set = Some(0),
            // Nothing changes a value that was set to 0.
            Adjust::Set(_) if self.set == Some(0) || self.is_set_by_target => {}
            Adjust::Set(value) => self.set = self.set.max(Some(value)),
            Adjust::Multiply(factor) => self.multiply = self.multiply.saturating_mul(factor.into()),
            Adjust::Divide(divisor) => self.divide = self.divide.saturating_mul(divisor.into()),
            Adjust::Add(more @ 0..) => {
                self.add = self.add.saturating_add(more.unsigned_abs().into())
            }
            Adjust::Add(less) => {
                self.subtract = self.subtract.saturating_add(less.unsigned_abs().into())
            }
        }
    }

    /// Adds a modifier of the target's own. It picks the lowest of the values that it sets.
    pub(super) fn add_for_target(&mut self, adjust: Adjust) {
        let Adjust::Set(value) = adjust else {
            return self.add(adjust);
        };
        let stands = self.set.filter(|&set| set == 0 || self.is_set_by_target);
        self.set = Some(value.min(stands.unwrap_or(value)));
        self.is_set_by_target = true;
    }

    pub(crate) fn apply(&self, base: i32) -> u32 {
        self.apply_with_bonus(base, 0)
    }

    /// The modified value, with one more thing to add, such as a Melta roll.
    pub(super) fn apply_with_bonus(&self, base: i32, bonus: i32) -> u32 {
        let base = self.set.map_or(base.max(0) as u32, u32::from);
        if base == 0 {
            return 0;
        }
        let scaled = base.saturating_mul(self.multiply.into());
        let added = u32::from(self.add) + bonus.max(0) as u32;
        let divide = |value: u32| {
            if self.divide > 1 {
                value.div_ceil(self.divide.into())
            } else {
                value
            }
        };
        let value = match self.edition {
            Edition::Eleventh => divide(scaled.saturating_add(added)),
            Edition::Tenth => divide(scaled).saturating_add(added),
        };
        value.saturating_sub(self.subtract.into()).max(1)
    }
}
