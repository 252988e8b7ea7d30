//! The odds of battle-shock tests, advances and charges.

use crate::accessors::builders;
use crate::dice::Amount;

fn at_least(dice: Amount, total: i32) -> f64 {
    if total <= dice.min() {
        return 1.0;
    }
    let mut sum = 0.0;
    dice.for_each(|value, chance| {
        if value >= total {
            sum += chance;
        }
    });
    sum
}

/// The chance of passing a battle-shock test on the sum of `dice` D6 (2, or 3 in Synapse range; 12
/// at most) with a modifier to the roll. Leadership counts as 5+ at best and 8+ at worst.
pub fn battle_shock_pass(leadership: u8, dice: u8, modifier: i8) -> f64 {
    let needs = i32::from(leadership.clamp(5, 8)) - i32::from(modifier);
    at_least(Amount::dice(dice.min(12), 6), needs)
}

/// The chance that an advance roll adds at least these inches. A re-roll is used if it falls short.
pub fn advance_odds(inches: f64, reroll: bool) -> f64 {
    with_reroll(at_least(Amount::dice(1, 6), whole_inches(inches)), reroll)
}

fn with_reroll(chance: f64, reroll: bool) -> f64 {
    if reroll {
        chance * (2.0 - chance)
    } else {
        chance
    }
}

fn whole_inches(inches: f64) -> i32 {
    libm::ceil(inches).clamp(-1000.0, 1000.0) as i32
}

/// How a unit charges.
///
/// ```
/// use wargauge_kernel::attack::Charge;
///
/// // Deep Strike arrives just over 8" away.
/// assert!((Charge::new().odds(8.1) - 10.0 / 36.0).abs() < 1e-12);
/// assert!(Charge::new().with_reroll(true).odds(8.1) > 0.47);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Charge {
    pub(crate) bonus: i8,
    pub(crate) reroll: bool,
    pub(crate) after_advance: bool,
    pub(crate) advance_reroll: bool,
}

impl Charge {
    /// A plain 2D6.
    pub const fn new() -> Self {
        Self {
            bonus: 0,
            reroll: false,
            after_advance: false,
            advance_reroll: false,
        }
    }

    builders! {
        /// Sets the modifier to the roll, which still reaches 12 at most.
        with_bonus(bonus: i8),
        /// Sets whether a failed charge is re-rolled.
        with_reroll(reroll: bool),
        /// Sets whether the unit advances first.
        with_advance(after_advance: bool),
        /// Sets whether the advance is re-rolled, when that improves the odds.
        with_advance_reroll(advance_reroll: bool),
    }

    /// The modifier to the roll.
    pub const fn bonus(&self) -> i8 {
        self.bonus
    }

    /// Whether a failed charge is re-rolled.
    pub const fn has_reroll(&self) -> bool {
        self.reroll
    }

    /// Whether the unit advances first.
    pub const fn has_advance(&self) -> bool {
        self.after_advance
    }

    /// Whether the advance is re-rolled.
    pub const fn has_advance_reroll(&self) -> bool {
        self.advance_reroll
    }

    /// The chance of crossing the gap that remains after the unit's normal move. The roll must cover
    /// all of it; in 10th edition, where a charge ends within 1", give a gap that is 1" shorter.
    pub fn odds(&self, gap: f64) -> f64 {
        let gap = whole_inches(gap);
        if !self.after_advance {
            return self.roll_reaches(gap);
        }
        let by_advance = [1, 2, 3, 4, 5, 6].map(|advance| self.roll_reaches(gap - advance));
        let mean = by_advance.iter().sum::<f64>() / 6.0;
        if self.advance_reroll {
            by_advance.iter().map(|odds| odds.max(mean)).sum::<f64>() / 6.0
        } else {
            mean
        }
    }

    fn roll_reaches(&self, inches: i32) -> f64 {
        if inches > 12 {
            return 0.0;
        }
        let at_once = at_least(Amount::dice(2, 6), inches - i32::from(self.bonus));
        with_reroll(at_once, self.reroll)
    }
}
