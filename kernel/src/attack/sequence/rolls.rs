//! What each roll needs and which of its dice are re-rolled.

use crate::attack::Reroll;
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::Gated;
use crate::dice::Amount;

/// The re-rolls that apply to one kind of roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rerolls {
    /// How many of the lowest faces or totals are re-rolled, if they fail.
    pub(crate) lowest: u8,
    pub(crate) failures: bool,
    pub(crate) non_criticals: bool,
    pub(crate) single: bool,
}

impl Rerolls {
    pub(super) const NONE: Self = Self {
        lowest: 0,
        failures: false,
        non_criticals: false,
        single: false,
    };

    pub(super) fn add(&mut self, reroll: Reroll) {
        match reroll {
            Reroll::Ones => self.lowest = self.lowest.max(1),
            Reroll::OnesAndTwos => self.lowest = 2,
            Reroll::Failures => self.failures = true,
            Reroll::NonCriticals => {
                self.failures = true;
                self.non_criticals = true;
            }
            Reroll::Single => self.single = true,
        }
        // Once every failure is re-rolled, none is left for the single die.
        if self.failures {
            self.single = false;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Failure,
    Success,
    Critical,
}

/// A D6 test, as the unmodified faces that pass it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    pub(crate) needs: u8,
    pub(crate) critical: u8,
    pub(crate) rerolls: Rerolls,
}

/// The chances of a test's outcomes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chances {
    pub(crate) failure: f64,
    pub(crate) success: f64,
    pub(crate) critical: f64,
}

impl Chances {
    pub(crate) fn passing(&self) -> f64 {
        self.success + self.critical
    }
}

impl Test {
    /// A test with no criticals and no re-rolls. A 1 always fails.
    pub(super) fn needing(face: i32) -> Self {
        Self {
            needs: face.clamp(2, NEVER.into()) as u8,
            critical: NEVER,
            rerolls: Rerolls::NONE,
        }
    }

    /// Makes faces from this one critical. A critical always passes.
    pub(super) fn critical_from(self, face: u8) -> Self {
        Self {
            needs: self.needs.min(face),
            critical: self.critical.min(face),
            ..self
        }
    }

    /// Makes faces from this one critical, if they pass.
    pub(super) fn critical_if_passing(self, face: Option<u8>) -> Self {
        face.map_or(self, |face| self.critical_from(face.max(self.needs)))
    }

    /// Makes faces up to this one fail, even those that would be critical.
    pub(super) fn failing_up_to(self, face: u8) -> Self {
        Self {
            needs: self.needs.max(face + 1),
            critical: self.critical.max(face + 1),
            ..self
        }
    }

    pub(super) fn with_rerolls(self, rerolls: Rerolls) -> Self {
        Self { rerolls, ..self }
    }

    /// Also the test of a die that has been re-rolled already.
    pub(crate) fn without_rerolls(self) -> Self {
        self.with_rerolls(Rerolls::NONE)
    }

    pub(crate) fn outcome(&self, face: u8) -> Outcome {
        if face >= self.critical {
            Outcome::Critical
        } else if face >= self.needs {
            Outcome::Success
        } else {
            Outcome::Failure
        }
    }

    pub(crate) fn is_rerolled(&self, face: u8) -> bool {
        match self.outcome(face) {
            Outcome::Failure => self.rerolls.failures || face <= self.rerolls.lowest,
            Outcome::Success => self.rerolls.non_criticals && self.critical < NEVER,
            Outcome::Critical => false,
        }
    }

    /// Whether the single re-roll could go to a die that first showed this face.
    pub(crate) fn takes_single(&self, face: u8) -> bool {
        self.rerolls.single && face < self.needs && !self.is_rerolled(face)
    }

    /// The chance of each face from 1 to 6, after all re-rolls but the single one.
    pub(crate) fn faces(&self) -> [f64; 6] {
        let rerolled = (1..=6).filter(|&face| self.is_rerolled(face)).count() as f64;
        [1, 2, 3, 4, 5, 6].map(|face| {
            let ways_at_once = if self.is_rerolled(face) { 0.0 } else { 6.0 };
            (rerolled + ways_at_once) * (1.0 / 36.0)
        })
    }

    pub(crate) fn chances(&self) -> Chances {
        let mut chances = Chances::default();
        for (face, chance) in (1..=6).zip(self.faces()) {
            match self.outcome(face) {
                Outcome::Failure => chances.failure += chance,
                Outcome::Success => chances.success += chance,
                Outcome::Critical => chances.critical += chance,
            }
        }
        chances
    }

    /// The chance that a die could take the single re-roll.
    pub(crate) fn single_chance(&self) -> f64 {
        (1..=6).filter(|&face| self.takes_single(face)).count() as f64 / 6.0
    }
}

/// A number of attacks or an amount of damage, as it is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Quantity {
    pub(crate) amount: Amount,
    pub(crate) rerolls: Rerolls,
    /// What is done to one die of one total in a batch. It takes the place of the single re-roll.
    pub(crate) one_die: Gated<Option<OneDie>>,
    /// Totals below this are worth rolling again.
    lowest_kept: i32,
}

impl Quantity {
    pub(crate) fn new(amount: Amount) -> Self {
        Self {
            amount,
            rerolls: Rerolls::NONE,
            one_die: Gated::default(),
            lowest_kept: (amount.min() + amount.max() + 1) / 2,
        }
    }

    /// Judges each total by what it comes to after modifiers. One that comes to just the average
    /// is judged as it was rolled.
    pub(super) fn judged_by(mut self, value: &dyn Fn(i32) -> u32) -> Self {
        const ROUNDING: f64 = 1e-9;
        if self.rerolls == Rerolls::NONE && self.one_die.get().is_none() {
            return self;
        }
        let mut mean = 0.0;
        self.amount
            .for_each(|total, chance| mean += chance * f64::from(value(total)));
        let mut total = self.amount.min();
        while total < self.amount.max() {
            let margin = if self.is_low(total) {
                ROUNDING
            } else {
                -ROUNDING
            };
            if f64::from(value(total)) > mean + margin {
                break;
            }
            total += 1;
        }
        self.lowest_kept = total;
        self
    }

    pub(super) fn is_low(&self, total: i32) -> bool {
        total < self.lowest_kept
    }

    pub(crate) fn is_rerolled(&self, total: i32) -> bool {
        let is_among_lowest = total < self.amount.min() + i32::from(self.rerolls.lowest);
        self.is_low(total) && (self.rerolls.failures || is_among_lowest)
    }

    pub(crate) fn takes_single(&self, total: i32) -> bool {
        self.rerolls.single && self.is_low(total) && !self.is_rerolled(total)
    }

    /// Whether one total in a batch may be changed.
    pub(crate) fn has_single(&self) -> bool {
        (self.rerolls.single || self.one_die.get().is_some()) && self.amount.dice_count() > 0
    }

    /// Shows `each` every total with its chance after all re-rolls but the single one. A first
    /// roll that could take the single re-roll only counts if `keeps` accepts it.
    pub(crate) fn for_each(&self, keeps: impl Fn(i32) -> bool, mut each: impl FnMut(i32, f64)) {
        let mut rerolled = 0.0;
        if self.is_rerolled(self.amount.min()) {
            self.amount
                .for_each(|total, chance| rerolled += chance * f64::from(self.is_rerolled(total)));
        }
        self.amount.for_each(|total, chance| {
            let stands = !self.is_rerolled(total) && (!self.takes_single(total) || keeps(total));
            each(total, chance * (rerolled + f64::from(stands)));
        });
    }
}

/// What is done to just one die of a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "unit-rules"), expect(dead_code))]
pub(crate) enum OneDie {
    Reroll,
    /// It shows its highest face.
    Six,
}
