//! Arithmetic on a characteristic, in the order of the edition.

use crate::attack::{Adjust, Edition};

/// The modifiers on one characteristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Modifiers {
    set: Option<u8>,
    multiply: u16,
    add: u16,
    divide: u16,
    subtract: u16,
    edition: Edition,
}

impl Modifiers {
    pub(super) const fn none(edition: Edition) -> Self {
        Self {
            set: None,
            multiply: 1,
            add: 0,
            divide: 1,
            subtract: 0,
            edition,
        }
    }

    pub(super) fn add(&mut self, adjust: Adjust) {
        match adjust {
            // Nothing changes a value that was set to 0.
            Adjust::Set(_) if self.set == Some(0) => {}
            Adjust::Set(value) => self.set = Some(value),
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

    pub(super) fn apply(&self, base: i32) -> u32 {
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
