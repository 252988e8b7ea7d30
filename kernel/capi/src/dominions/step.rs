//! A Dominions battle played a round at a time, with the game's own events between.

use super::army::WgDominions;
use super::classic::flatten_of_squad;
use super::source::WgSource;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::memory::Memory;
use crate::reading::{array, c_struct, narrow, read, text};
use crate::replay::{WgEvent, record};
use crate::state::State;
use crate::table::{Dice, WgTable};
use core::ffi::c_char;
use wargauge_kernel::morale::Event;
use wargauge_kernel::morale::full::{Company, Fate, Input, Member, Play, Rules};

/// Something that happens to a squad outside the battle's own rolls.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSquadInput {
    /// `sizeof` this struct.
    pub size: u32,
    /// `death`, `rout`, `wound` or `damage` to one unit; or a change of `morale` or a `cast` on the squad. Required.
    pub kind: *const c_char,
    /// The squad's index, from 0.
    pub squad: i32,
    /// The unit's index in it, from 0.
    pub unit: i32,
    /// The hit points lost, or the change of morale.
    pub amount: i32,
    /// What is cast.
    pub source: *const WgSource,
}
c_struct!(WgSquadInput);

/// What to do to a Dominions battle. For reinforcements or a new enchantment, add them to the end of its army.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgRounds {
    /// `sizeof` this struct.
    pub size: u32,
    /// What happens first, in order.
    pub inputs: *const WgSquadInput,
    /// How many there are.
    pub input_count: u32,
    /// How many rounds to play after that.
    pub rounds: u32,
    /// Dice from a table, in place of the seed's.
    pub table: *const WgTable,
}
c_struct!(WgRounds);

/// A Dominions battle as it stands. The units are those of every squad, one squad after another.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgHostState {
    /// `sizeof` this struct.
    pub size: u32,
    /// Copy this, to give it to the next call or to save it.
    pub state: *const u32,
    /// How many there are.
    pub state_count: u32,
    /// What happened. The last of each one's values is its squad.
    pub events: *const WgEvent,
    /// How many there are.
    pub event_count: u32,
    /// The coming round, from 0.
    pub round: u32,
    /// Not 0 once the battle is over.
    pub over: WgFlag,
    /// How many of the table's dice were drawn.
    pub dice_used: u32,
    /// The length of the next four.
    pub unit_count: u32,
    /// Each unit's fate: 0 standing, 1 berserk, 2 routed or 3 dead. Its length is `unit_count`.
    pub fates: *const i32,
    /// Its morale before the malus. Its length is `unit_count`.
    pub morales: *const i32,
    /// Its malus. Its length is `unit_count`.
    pub maluses: *const i32,
    /// Its hit points. Its length is `unit_count`.
    pub hit_points: *const i32,
}
c_struct!(WgHostState);

impl WgSquadInput {
    unsafe fn input<'m>(
        self,
        memory: &mut Memory<'m>,
        rules: Rules,
    ) -> Outcome<(usize, Input<'m>)> {
        let unit = narrow("unit", self.unit)?;
        let input = match unsafe { text("an input's kind", self.kind) }? {
            "death" => Input::Death(unit),
            "rout" => Input::Rout(unit),
            "wound" => Input::Wound(unit),
            "damage" => Input::Damage(unit, narrow("amount", self.amount)?),
            "morale" => Input::Morale(narrow("amount", self.amount)?),
            "cast" => Input::Cast(memory.keep(unsafe { read(self.source)?.source(rules) }?)?),
            _ => return Err(Failure::Value("an input's kind")),
        };
        Ok((narrow("squad", self.squad)?, input))
    }
}

/// Takes a battle from its `state`, applies the game's own events, and plays on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_dominions_step(
    context: *mut WgContext,
    scenario: *const WgDominions,
    step: *const WgRounds,
    result: *mut WgHostState,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            read(scenario)?.step(read(step)?, memory)
        })
    }
}

impl WgDominions {
    unsafe fn step(self, step: WgRounds, memory: &mut Memory<'_>) -> Outcome<WgHostState> {
        let battle = unsafe { self.battle(memory) }?;
        let state = unsafe { State::read(memory, self.state, self.state_count) }?;
        let inputs = unsafe {
            array(memory, step.inputs, step.input_count, |memory, row| {
                row.input(memory, battle.rules())
            })
        }?;
        let fresh_dice = unsafe { Dice::new(memory, step.table, state.generator(self.seed)) }?;
        let members = memory.filled(battle.members_needed(), Member::EMPTY)?;
        let companies = memory.filled(battle.companies_needed(), Company::EMPTY)?;
        let mut play = Play::new(&battle, members, companies)?;
        if let Some(snapshot) = &state.snapshot {
            play.restore(snapshot)?;
        }
        let start = play.save(memory.filled(play.words_needed(), 0)?)?;

        let mut dice_used = 0;
        let replay = record(memory, |keep| {
            let mut dice = fresh_dice.clone();
            play.restore(&start)?;
            for &(squad, input) in inputs {
                play.apply(squad, input, &mut dice, observer(play.round(), keep))?;
            }
            for _ in 0..step.rounds {
                if play.is_over() {
                    break;
                }
                play.step(&mut dice, observer(play.round(), keep));
            }
            dice_used = dice.used()?;
            Ok(())
        })?;

        let words = state.next(memory, play.words_needed(), |words| {
            play.save(words).map(drop)
        })?;
        let mut of_each = |read: fn(&Member) -> i32| -> Outcome<*const i32> {
            Ok(memory
                .collect(play.members().iter().map(|member| Ok(read(member))))?
                .as_ptr())
        };
        Ok(WgHostState {
            size: 0,
            state: words.as_ptr(),
            state_count: words.len() as u32,
            events: replay.events,
            event_count: replay.count,
            round: play.round(),
            over: play.is_over().into(),
            dice_used,
            unit_count: play.members().len() as u32,
            fates: of_each(fate_number)?,
            morales: of_each(Member::base_morale)?,
            maluses: of_each(Member::malus)?,
            hit_points: of_each(|member| member.hit_points().into())?,
        })
    }
}

fn observer(round: u32, keep: &mut dyn FnMut(WgEvent)) -> impl FnMut(usize, Event) {
    move |squad, event| keep(flatten_of_squad(event, round, squad))
}

fn fate_number(member: &Member) -> i32 {
    match member.fate() {
        Fate::Berserk => 1,
        Fate::Routed => 2,
        Fate::Dead => 3,
        Fate::Standing => 0,
    }
}
