//! A phase battle played a phase at a time, with the game's own events between.

use super::battle::{WgBattle, hundredths, play_phase};
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::memory::Memory;
use crate::reading::{array, c_struct, narrow, read, text};
use crate::replay::{WgEvent, record};
use crate::state::State;
use crate::table::{Dice, WgTable};
use core::ffi::c_char;
use wargauge_kernel::phase::{Fight, Input, Morale, Regiment, Side};

/// Something that happens to one side of a phase battle outside its own rolls.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSideInput {
    /// `sizeof` this struct.
    pub size: u32,
    /// `casualties` or `reinforcements` of a unit, a new `morale`, or a special `event`. Required.
    pub kind: *const c_char,
    /// 0 for the first side, or 1 for the second.
    pub side: i32,
    /// The unit's index among the units.
    pub unit: i32,
    /// The troops, the morale in hundredths, or the event's index.
    pub amount: i32,
}
c_struct!(WgSideInput);

/// What to do to a phase battle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgPhases {
    /// `sizeof` this struct.
    pub size: u32,
    /// What happens first, in order.
    pub inputs: *const WgSideInput,
    /// How many there are.
    pub input_count: u32,
    /// How many phases to play after that.
    pub phases: u32,
    /// Dice from a table for those phases, in place of the seed's.
    pub table: *const WgTable,
}
c_struct!(WgPhases);

/// A phase battle as it stands.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBattleState {
    /// `sizeof` this struct.
    pub size: u32,
    /// Copy this, to give it to the next call or to save it.
    pub state: *const u32,
    /// How many there are.
    pub state_count: u32,
    /// What happened in those phases.
    pub events: *const WgEvent,
    /// How many there are.
    pub event_count: u32,
    /// The phases that have been played.
    pub phases: u32,
    /// 0 or 1 for the side that has won, or -1.
    pub winner: i32,
    /// The side that attacks, from 0.
    pub attacker: i32,
    /// The terrain, from 0.
    pub terrain: i32,
    /// How many of the table's dice were drawn.
    pub dice_used: u32,
    /// The first side's morale, in hundredths.
    pub first_morale: i32,
    /// The second side's.
    pub second_morale: i32,
    /// The length of the next two.
    pub unit_count: u32,
    /// The first side's troops of each unit. Its length is `unit_count`.
    pub first: *const u32,
    /// The second side's. Its length is `unit_count`.
    pub second: *const u32,
}
c_struct!(WgBattleState);

impl WgSideInput {
    unsafe fn input(self) -> Outcome<(Side, Input)> {
        let regiment = || -> Outcome<Regiment> {
            Ok(Regiment::new(
                narrow("unit", self.unit)?,
                narrow("amount", self.amount)?,
            ))
        };
        let input = match unsafe { text("an input's kind", self.kind) }? {
            "casualties" => Input::Casualties(regiment()?),
            "reinforcements" => Input::Reinforcements(regiment()?),
            "morale" => Input::Morale(Morale::hundredths(narrow("amount", self.amount)?)),
            "event" => Input::Event(narrow("amount", self.amount)?),
            _ => return Err(Failure::Value("an input's kind")),
        };
        let side = Side::BOTH.get(narrow::<usize>("side", self.side)?).copied();
        Ok((side.ok_or(Failure::Value("side"))?, input))
    }
}

/// Takes a battle from its `state`, applies the game's own events, and plays on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_battle_step(
    context: *mut WgContext,
    scenario: *const WgBattle,
    step: *const WgPhases,
    result: *mut WgBattleState,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            read(scenario)?.step(read(step)?, memory)
        })
    }
}

impl WgBattle {
    unsafe fn step(self, step: WgPhases, memory: &mut Memory<'_>) -> Outcome<WgBattleState> {
        let battle = unsafe { self.battle(memory) }?;
        let state = unsafe { State::read(memory, self.state, self.state_count) }?;
        let mut generator = state.generator(self.seed);
        let mut start = Fight::new(&battle, &mut generator);
        if let Some(snapshot) = &state.snapshot {
            start.restore(snapshot)?;
        }
        for &(side, input) in
            unsafe { array(memory, step.inputs, step.input_count, |_, row| row.input()) }?
        {
            start.apply(side, input)?;
        }

        let fresh_dice = unsafe { Dice::new(memory, step.table, generator) }?;
        let (mut fight, mut dice_used) = (start.clone(), 0);
        let replay = record(memory, |keep| {
            let mut dice = fresh_dice.clone();
            fight = start.clone();
            for _ in 0..step.phases {
                if fight.winner().is_some() {
                    break;
                }
                play_phase(&mut fight, &mut dice, keep);
            }
            dice_used = dice.used()?;
            Ok(())
        })?;

        let words = state.next(memory, fight.words_needed(), |words| {
            fight.save(words).map(drop)
        })?;
        let unit_count = battle.rules().units().len();
        let mut troops = |side: Side| -> Outcome<*const u32> {
            let amounts = memory.filled(unit_count, 0)?;
            for regiment in fight.force(side).regiments() {
                if let Some(amount) = amounts.get_mut(regiment.unit()) {
                    *amount = regiment.amount();
                }
            }
            Ok(amounts.as_ptr())
        };
        Ok(WgBattleState {
            size: 0,
            state: words.as_ptr(),
            state_count: words.len() as u32,
            events: replay.events,
            event_count: replay.count,
            phases: fight.phases() as u32,
            winner: fight.winner().map_or(-1, |side| side as i32),
            attacker: fight.attacker() as i32,
            terrain: fight.terrain() as i32,
            dice_used,
            first_morale: hundredths(fight.force(Side::First).morale()),
            second_morale: hundredths(fight.force(Side::Second).morale()),
            unit_count: unit_count as u32,
            first: troops(Side::First)?,
            second: troops(Side::Second)?,
        })
    }
}
