//! One unit attacking another, each with its leaders and rules.

use super::attack::{WgOdds, distance, edition, play, solve};
use super::effect::{WgEffect, conditions};
use super::party::{WgParty, phase};
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, read, text};
use crate::replay::WgReplay;
use crate::table::WgTable;
use wargauge_kernel::attack::engagement::{self, ArmSlot, Engagement};
use wargauge_kernel::attack::{Carried, Effect, Model, Volley};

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
    /// How far apart the two are, in inches, which decides range and rules that ask; 0 is not known.
    pub distance: f64,
}
c_struct!(WgEngagement);

type Prepared<'m> = engagement::Prepared<
    'm,
    &'m mut [ArmSlot<'m>],
    &'m mut [Effect<'m>],
    &'m mut [Model],
    &'m mut [&'m str],
>;

impl WgEngagement {
    pub(crate) unsafe fn volley<'m>(self, memory: &mut Memory<'m>) -> Outcome<Volley<'m>> {
        let engagement = unsafe { self.engagement(memory) }?;
        self.best_volley(prepare(engagement, memory)?, memory)
    }

    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgOdds> {
        let engagement = unsafe { self.engagement(memory) }?;
        let volley = self.best_volley(prepare(engagement, memory)?, memory)?;
        Ok(WgOdds {
            left_out: engagement.target().left_out().next().is_some().into(),
            ..solve(volley, memory)?
        })
    }

    unsafe fn hazards(self, memory: &mut Memory<'_>) -> Outcome<WgOdds> {
        let engagement = unsafe { self.engagement(memory) }?;
        let prepared = prepare(engagement, memory)?;
        let of_weapons = self.best_volley(prepared, memory)?.hazards();
        let rolls = memory.gather(|| engagement.attacker().self_harm(phase(self.melee)))?;
        let of_rules = memory.list(rolls.len(), |memory, index| {
            let (arm, roll) = rolls.get(index).ok_or(Failure::Value("a rule"))?;
            Ok(arm.weapon().with_effects(memory.gather(|| roll.effects())?))
        })?;
        let hazards = memory.gather(|| of_rules.iter().copied().chain(of_weapons))?;
        solve(prepared.hazard_volley(hazards), memory)
    }

    unsafe fn engagement<'m>(self, memory: &mut Memory<'m>) -> Outcome<Engagement<'m, 'm>> {
        let attacker = unsafe { read(self.attacker)?.party(memory) }?;
        let target = unsafe { read(self.target)?.party(memory) }?;
        let situation =
            conditions(unsafe { text("situation", self.situation) }?).collect::<Outcome<_>>()?;
        let effects = unsafe {
            array(memory, self.effects, self.effect_count, |_, row| {
                row.effect()
            })
        }?;
        let engagement = Engagement::new(attacker, target)
            .with_edition(edition(self.edition)?)
            .with_situation(situation)
            .with_distance(distance(self.distance)?)
            .with_effects(effects);
        self.with_best_choices(engagement, memory)
    }

    /// Each unit makes its free choices by the wounds that the target would lose.
    fn with_best_choices<'m>(
        self,
        engagement: Engagement<'m, 'm>,
        memory: &mut Memory<'m>,
    ) -> Outcome<Engagement<'m, 'm>> {
        let mut failure = None;
        let chosen = engagement.with_best_choices(Some(phase(self.melee)), |&trial| {
            let rating = self.mean_wounds(trial, &mut memory.scratch());
            rating.unwrap_or_else(|cause| {
                failure.get_or_insert(cause);
                f64::NAN
            })
        });
        failure.map_or(Ok(chosen), Err)
    }

    fn mean_wounds<'m>(
        self,
        engagement: Engagement<'m, 'm>,
        memory: &mut Memory<'m>,
    ) -> Outcome<f64> {
        let volley = self.best_volley(prepare(engagement, memory)?, memory)?;
        Ok(solve(volley, memory)?.mean_wounds_lost)
    }

    fn best_volley<'m>(
        self,
        prepared: &'m Prepared<'m>,
        memory: &mut Memory<'m>,
    ) -> Outcome<Volley<'m>> {
        let phase = Some(phase(self.melee));
        let carried = memory.filled(prepared.arms().len(), Carried::EMPTY)?;
        let slots = prepared.memory_to_choose(phase)?;
        let chosen = prepared.choose(phase, carried, memory.scratch().filled(slots, 0.0)?)?;
        let fired = memory.collect(chosen.map(Ok))?;
        Ok(prepared.volley(memory.collect(prepared.weapons(fired).map(Ok))?))
    }
}

/// The prepared engagement is kept in memory too, so that its volleys last as long as the call.
fn prepare<'m>(
    engagement: Engagement<'m, 'm>,
    memory: &mut Memory<'m>,
) -> Outcome<&'m Prepared<'m>> {
    let needed = engagement.memory_needed();
    let kept = memory.list(1, |memory, _| {
        Ok(engagement.prepare(engagement::Memory {
            arms: memory.filled(needed.arms, ArmSlot::EMPTY)?,
            effects: memory.filled(needed.effects, Effect::EMPTY)?,
            models: memory.filled(needed.models, Model::EMPTY)?,
            keywords: memory.filled(needed.keywords, "")?,
        })?)
    })?;
    kept.first().ok_or(Failure::Value("an engagement"))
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

/// The exact odds of what the attacker's Hazardous weapons, and its own rules, do to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_engagement_hazards(
    context: *mut WgContext,
    scenario: *const WgEngagement,
    result: *mut WgOdds,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.hazards(memory)) }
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
