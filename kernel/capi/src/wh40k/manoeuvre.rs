//! The odds of charges, advances and battle-shock tests.

use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::reading::{c_struct, narrow, or_usual, read, text};
use core::ffi::c_char;
use wargauge_kernel::attack::{Charge, advance_odds, battle_shock_pass};

/// A roll that is no attack.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgManoeuvre {
    /// `sizeof` this struct.
    pub size: u32,
    /// `charge`, `advance` or `battle-shock`. Required.
    pub kind: *const c_char,
    /// The gap to cross, after the unit's normal move.
    pub inches: f64,
    /// The modifier to a charge or a test.
    pub bonus: i32,
    /// Not 0 to re-roll a charge or an advance that falls short.
    pub reroll: WgFlag,
    /// Not 0 to advance before the charge.
    pub after_advance: WgFlag,
    /// Not 0 if that advance can be re-rolled.
    pub advance_reroll: WgFlag,
    /// The Leadership that is tested, which counts as 5+ to 8+; 0 is 7.
    pub leadership: i32,
    /// The dice of the test; 0 is 2.
    pub dice: i32,
}
c_struct!(WgManoeuvre);

/// One exact chance.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgChance {
    /// `sizeof` this struct.
    pub size: u32,
    /// From 0 to 1.
    pub chance: f64,
}
c_struct!(WgChance);

impl WgManoeuvre {
    unsafe fn chance(self) -> Outcome<f64> {
        if !self.inches.is_finite() {
            return Err(Failure::Value("inches"));
        }
        let bonus = narrow("bonus", self.bonus)?;
        Ok(match unsafe { text("kind", self.kind) }? {
            "charge" => Charge::new()
                .with_bonus(bonus)
                .with_reroll(self.reroll != 0)
                .with_advance(self.after_advance != 0)
                .with_advance_reroll(self.advance_reroll != 0)
                .odds(self.inches),
            "advance" => advance_odds(self.inches - f64::from(bonus), self.reroll != 0),
            "battle-shock" => battle_shock_pass(
                or_usual("leadership", self.leadership, 7)?,
                or_usual("dice", self.dice, 2)?,
                bonus,
            ),
            _ => return Err(Failure::Value("kind")),
        })
    }
}

/// The chance that a manoeuvre succeeds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_manoeuvre_solve(
    context: *mut WgContext,
    scenario: *const WgManoeuvre,
    result: *mut WgChance,
) -> WgStatus {
    unsafe {
        call(context, result, |_| {
            let chance = read(scenario)?.chance()?;
            Ok(WgChance { size: 0, chance })
        })
    }
}
