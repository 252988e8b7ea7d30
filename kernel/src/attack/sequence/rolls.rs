//! What each roll needs and which of its dice are re-rolled. Playing and solving share these.

use crate::attack::{Adjust, Edition, Reroll};
use crate::dice::Amount;

/// The re-rolls that apply to one kind of roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::attack) struct Rerolls {
    pub(in crate::attack) ones: bool,
    pub(in crate::attack) failures: bool,
    pub(in crate::attack) non_criticals: bool,
    pub(in crate::attack) single: bool,
}

impl Rerolls {
    pub(in crate::attack) fn add(&mut self, reroll: Reroll) {
        self.ones |= reroll == Reroll::Ones;
        self.non_criticals |= reroll == Reroll::NonCriticals;
        self.failures |= reroll == Reroll::Failures || self.non_criticals;
        // Once every failure is re-rolled, none is left for the single die.
        self.single = (self.single || reroll == Reroll::Single) && !self.failures;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::attack) enum Outcome {
    Failure,
    Success,
    Critical,
}

/// A D6 test, as the unmodified faces that pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::attack) struct Test {
    pub(in crate::attack) needs: u8,
    pub(in crate::attack) critical: u8,
    pub(in crate::attack) rerolls: Rerolls,
}

/// The chances of a test's outcomes.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::attack) struct Chances {
    pub(in crate::attack) failure: f64,
    pub(in crate::attack) success: f64,
    pub(in crate::attack) critical: f64,
}

impl Chances {
    pub(in crate::attack) fn passing(&self) -> f64 {
        self.success + self.critical
    }
}

impl Test {
    /// A critical always passes, and faces up to `always_fails` never do.
    pub(in crate::attack) fn new(
        needs: i32,
        critical: u8,
        always_fails: u8,
        rerolls: Rerolls,
    ) -> Self {
        let critical = critical.max(always_fails + 1);
        Self {
            needs: (needs.clamp(2, 7) as u8)
                .max(always_fails + 1)
                .min(critical),
            critical,
            rerolls,
        }
    }

    pub(in crate::attack) fn outcome(&self, face: u8) -> Outcome {
        match face {
            _ if face >= self.critical => Outcome::Critical,
            _ if face >= self.needs => Outcome::Success,
            _ => Outcome::Failure,
        }
    }

    pub(in crate::attack) fn is_rerolled(&self, face: u8) -> bool {
        match self.outcome(face) {
            Outcome::Failure => self.rerolls.failures || self.rerolls.ones && face == 1,
            Outcome::Success => self.rerolls.non_criticals && self.critical <= 6,
            Outcome::Critical => false,
        }
    }

    /// Whether the single re-roll could go to a die that first showed this face.
    pub(in crate::attack) fn takes_single(&self, face: u8) -> bool {
        self.rerolls.single && face < self.needs && !self.is_rerolled(face)
    }

    /// The chance of each face from 1 to 6, after all re-rolls but the single one.
    pub(in crate::attack) fn faces(&self) -> [f64; 6] {
        let rerolled = (1..=6).filter(|&face| self.is_rerolled(face)).count() as f64;
        [1, 2, 3, 4, 5, 6]
            .map(|face| (rerolled + if self.is_rerolled(face) { 0.0 } else { 6.0 }) * (1.0 / 36.0))
    }

    pub(in crate::attack) fn chances(&self) -> Chances {
        let mut chances = Chances::default();
        for (face, chance) in (1..=6).zip(self.faces()) {
            *match self.outcome(face) {
                Outcome::Failure => &mut chances.failure,
                Outcome::Success => &mut chances.success,
                Outcome::Critical => &mut chances.critical,
            } += chance;
        }
        chances
    }

    /// The chance that a die could take the single re-roll.
    pub(in crate::attack) fn single_chance(&self) -> f64 {
        (1..=6).filter(|&face| self.takes_single(face)).count() as f64 / 6.0
    }

    /// The test of a die that has been re-rolled already.
    pub(in crate::attack) fn final_roll(&self) -> Self {
        Self {
            rerolls: Rerolls::default(),
            ..*self
        }
    }
}

/// The modifiers on one characteristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::attack) struct Modifiers {
    set: Option<u8>,
    multiply: u16,
    add: u16,
    divide: u16,
    subtract: u16,
    edition: Edition,
}

impl Modifiers {
    pub(in crate::attack) const fn none(edition: Edition) -> Self {
        Self {
            set: None,
            multiply: 1,
            add: 0,
            divide: 1,
            subtract: 0,
            edition,
        }
    }

    pub(in crate::attack) fn add(&mut self, adjust: Adjust) {
        match adjust {
            Adjust::Set(value) => {
                self.set = self.set.filter(|&earlier| earlier == 0).or(Some(value))
            }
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

    /// The modified value. `bonus` is one more thing to add, such as a Melta roll.
    pub(in crate::attack) fn apply(&self, base: i32, bonus: i32) -> u32 {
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

/// A number of attacks or an amount of damage, as it is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::attack) struct Quantity {
    pub(in crate::attack) amount: Amount,
    pub(in crate::attack) rerolls: Rerolls,
}

impl Quantity {
    fn is_low(&self, total: i32) -> bool {
        2 * total < self.amount.min() + self.amount.max()
    }

    pub(in crate::attack) fn is_rerolled(&self, total: i32) -> bool {
        self.is_low(total)
            && (self.rerolls.failures || self.rerolls.ones && total == self.amount.min())
    }

    pub(in crate::attack) fn takes_single(&self, total: i32) -> bool {
        self.rerolls.single && self.is_low(total) && !self.is_rerolled(total)
    }

    pub(in crate::attack) fn has_single(&self) -> bool {
        self.takes_single(self.amount.min()) || self.takes_single(self.amount.min() + 1)
    }

    /// Shows `each` every total with its chance after all re-rolls but the single one. A first
    /// roll that could take the single re-roll only counts if `keeps` accepts it.
    pub(in crate::attack) fn for_each(
        &self,
        keeps: impl Fn(i32) -> bool,
        mut each: impl FnMut(i32, f64),
    ) {
        let mut rerolled = 0.0;
        if self.is_rerolled(self.amount.min()) {
            self.amount
                .for_each(|total, chance| rerolled += chance * f64::from(self.is_rerolled(total)));
        }
        let stands =
            |total: i32| !self.is_rerolled(total) && (!self.takes_single(total) || keeps(total));
        self.amount
            .for_each(|total, chance| each(total, chance * (rerolled + f64::from(stands(total)))));
    }
}
