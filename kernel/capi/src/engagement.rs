//! One unit attacking another, each with its leaders and rules.

use crate::attack::{WgOdds, edition, play, solve};
use crate::call::{WgContext, call};
use crate::effect::{WgEffect, conditions};
use crate::failure::{Outcome, WgStatus};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::party::WgParty;
use crate::reading::{array, growable, read, text};
use crate::replay::WgReplay;
use crate::table::WgTable;
use wargauge_kernel::attack::{Condition, Conditions, Volley};

/// One unit attacking another in one phase, with the rules of both.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgEngagement {
    /// `sizeof` this struct.
    pub size: u32,
    /// 11 or 10; 0 is 11.
    pub edition: i32,
    /// The attacker. Required.
    pub attacker: *const WgParty,
    /// The target. Required.
    pub target: *const WgParty,
    /// Not 0 to fight, and 0 to shoot.
    pub melee: WgFlag,
    /// What is true on the table, such as `cover, half-range`.
    pub situation: WgWords,
    /// Further effects on every weapon.
    pub effects: *const WgEffect,
    /// How many there are.
    pub effect_count: u32,
    /// Dice from a table for a replay, in place of the seed's.
    pub table: *const WgTable,
    /// The seed of a replay.
    pub seed: u64,
}
growable!(WgEngagement);

impl WgEngagement {
    pub(crate) unsafe fn volley<'m>(self, memory: &mut Memory<'m>) -> Outcome<Volley<'m>> {
        Ok(unsafe { self.compose(memory) }?.0)
    }

    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgOdds> {
        let (volley, has_left_out) = unsafe { self.compose(memory) }?;
        Ok(WgOdds {
            left_out: has_left_out.into(),
            ..solve(volley, memory)?
        })
    }

    /// The volley, and whether it leaves out a defence.
    unsafe fn compose<'m>(self, memory: &mut Memory<'m>) -> Outcome<(Volley<'m>, bool)> {
        let attacker = unsafe { read(self.attacker)?.join(memory) }?;
        let target = unsafe { read(self.target)?.join(memory) }?;
        let mut situation: Conditions =
            conditions(unsafe { text("situation", self.situation) }?).collect::<Outcome<_>>()?;
        if target.has_stealth {
            situation = situation.and(Condition::Stealth);
        }
        let guard = target.facing(&attacker, situation);
        let further = unsafe {
            array(memory, self.effects, self.effect_count, |_, row| {
                row.effect()
            })
        }?;
        let effects = memory.gather(|| guard.defences().chain(further.iter().copied()))?;
        let (defender, edition) = (target.as_target(guard, memory)?, edition(self.edition)?);
        let volley_of = |weapons| {
            Volley::new(weapons, defender)
                .with_attacker(attacker.whole)
                .with_edition(edition)
                .with_situation(guard.situation_as_target())
                .with_effects(effects)
        };
        let party = attacker.facing(&target, situation);
        let weapons = attacker.weapons(party, volley_of(&[]), self.melee != 0, memory)?;
        Ok((volley_of(weapons), guard.left_out().next().is_some()))
    }
}

/// The exact odds of one unit against another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_engagement_solve(
    context: *mut WgContext,
    scenario: *const WgEngagement,
    result: *mut WgOdds,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.solve(memory)) }
}

/// The exact odds of what the attacker's Hazardous weapons do to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_engagement_hazards(
    context: *mut WgContext,
    scenario: *const WgEngagement,
    result: *mut WgOdds,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let volley = read(scenario)?.volley(memory)?;
            solve(Volley::new(&volley.hazards(), volley.attacker()), memory)
        })
    }
}

/// Rolls one unit's attacks on another, die by die.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_engagement_play(
    context: *mut WgContext,
    scenario: *const WgEngagement,
    result: *mut WgReplay,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let scenario = read(scenario)?;
            play(
                scenario.volley(memory)?,
                scenario.table,
                scenario.seed,
                memory,
            )
        })
    }
}
