//! The morale check: its two sides, when a squad must take it, and its roll.

use super::{Check, Event};
use crate::dice;
use rand_core::Rng;

pub(super) const INDIVIDUAL_DIFFICULTY: i32 = 6;
const STANDARD_DIFFICULTY: i32 = 14;

/// What a squad adds to a check that only heavy fear has forced.
pub(super) const INTACT_BONUS: i32 = 4;

/// The sides of an opposed check, before the dice.
#[derive(Clone, Copy)]
pub(crate) struct Contest {
    pub(super) own: i32,
    pub(super) against: i32,
}

impl Contest {
    /// A squad's check, to which its survivors add up to 5.
    pub(super) fn standard(morale: i32, alive: u32, size: u32) -> Self {
        let survivor_bonus = (size / 2 + 5 * alive) / size.max(1);
        Self {
            own: morale + survivor_bonus as i32,
            against: STANDARD_DIFFICULTY,
        }
    }

    /// Rolls it with real dice, and says whether it was passed.
    #[inline]
    pub(super) fn roll(
        self,
        check: Check,
        unit: u32,
        rng: &mut impl Rng,
        observe: &mut impl FnMut(Event),
    ) -> bool {
        let own = self.own + dice::drn(rng) as i32;
        let against = self.against + dice::drn(rng) as i32;
        let passed = own >= against;
        observe(Event::Check {
            unit,
            check,
            own,
            against,
            passed,
        });
        passed
    }

    pub(super) fn failure(self) -> f64 {
        dice::opposed_failure(self.own - self.against)
    }
}

/// Rounded to the nearest.
pub(super) fn average_morale(sum: i32, units: u32) -> i32 {
    let units = units.clamp(1, i32::MAX as u32) as i32;
    (units / 2 + sum).div_euclid(units)
}

/// A squad's morale problems since upkeep. A strike gives every member 1,000 and its victim 1,000
/// more, so the worst counter is the squad's strikes plus the most on one member, in thousands.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Problems {
    strikes: u32,
    most_on_one: u16,
}

impl Problems {
    #[inline]
    pub(super) fn add(&mut self, landed: bool, on_victim: &mut u16) {
        self.strikes += u32::from(landed);
        *on_victim += u16::from(landed);
        self.most_on_one = self.most_on_one.max(*on_victim);
    }

    #[inline]
    pub(super) fn force_check(self) -> bool {
        self.strikes + u32::from(self.most_on_one) >= 10
    }
}
