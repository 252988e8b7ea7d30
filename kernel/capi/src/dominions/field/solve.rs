//! The odds of a battle on a field.

use super::setup::{WgField, slots};
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::memory::Memory;
use crate::reading::{c_struct, read, trials_or_usual};
use wargauge_kernel::morale::full::field::{Field, Losses, Tally};

/// The start of a battle, and the end of each round.
const MOMENTS: usize = Field::MAX_ROUNDS + 1;

/// What a squad or an army lost and killed. A rider counts, and his mount does not.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgToll {
    /// `sizeof` this struct.
    pub size: u32,
    /// The mean number of its units that died, on the field or in flight.
    pub dead: f64,
    /// Its standard error.
    pub dead_error: f64,
    /// That routed and lived.
    pub fled: f64,
    /// Its standard error.
    pub fled_error: f64,
    /// The mean cost of its dead.
    pub gold_dead: f64,
    /// Its standard error.
    pub gold_dead_error: f64,
    /// Of its fled.
    pub gold_fled: f64,
    /// Its standard error.
    pub gold_fled_error: f64,
    /// The mean number of enemies that it killed.
    pub kills: f64,
    /// Its standard error.
    pub kills_error: f64,
    /// Their mean cost.
    pub gold_killed: f64,
    /// Its standard error.
    pub gold_killed_error: f64,
    /// The mean number of friends that it killed.
    pub friends_killed: f64,
    /// Its standard error.
    pub friends_killed_error: f64,
}
c_struct!(WgToll);

/// How one army fares on a field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgHostOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// The chance that it wins. If both are gone at once, neither does.
    pub wins: f64,
    /// Its standard error.
    pub wins_error: f64,
    /// What all of it lost and killed.
    pub toll: *const WgToll,
    /// The same for each of its squads and commanders.
    pub squads: *const WgToll,
    /// How many there are.
    pub squad_count: u32,
    /// The mean number of its units that have neither died nor routed after 0, 1, 2 and up to 200 rounds.
    pub fighting: *const f64,
    /// How many there are.
    pub fighting_count: u32,
}
c_struct!(WgHostOdds);

/// The odds of a battle on a field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFieldOdds {
    /// `sizeof` this struct.
    pub size: u32,
    /// The trials.
    pub trials: u32,
    /// The first army's.
    pub first: *const WgHostOdds,
    /// The second's.
    pub second: *const WgHostOdds,
    /// The mean number of rounds that were begun, the pursuit included.
    pub rounds: f64,
    /// Its standard error.
    pub rounds_error: f64,
    /// The mean number of rounds until one army had nobody left who fought.
    pub rounds_to_rout: f64,
    /// Its standard error.
    pub rounds_to_rout_error: f64,
    /// The share of the battles that took just 0, 1, 2 and up to 200 rounds.
    pub lasting: *const f64,
    /// How many there are.
    pub lasting_count: u32,
}
c_struct!(WgFieldOdds);

/// Who wins a battle on a field, and at what cost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_field_solve(
    context: *mut WgContext,
    scenario: *const WgField,
    result: *mut WgFieldOdds,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.solve(memory)) }
}

impl WgField {
    unsafe fn solve(self, memory: &mut Memory<'_>) -> Outcome<WgFieldOdds> {
        let (field, _) = unsafe { self.field(memory) }?;
        let trials = trials_or_usual(self.trials);
        let squads = memory.filled(field.needs().squads(), Losses::EMPTY)?;
        let [tally] = memory.list(1, |_, _| Ok(Tally::EMPTY))? else {
            return Err(Failure::Value("a list"));
        };
        // A rehearsal, so that too little memory is found out before the trials and not after them.
        odds(&mut memory.scratch(), &field, tally, squads)?;
        // The result then takes the place of the slots.
        let slots = slots(&mut memory.scratch(), &field)?;
        field.sample(self.seed, 0..trials.into(), slots, tally, squads)?;
        odds(memory, &field, tally, squads)
    }
}

fn odds(
    memory: &mut Memory<'_>,
    field: &Field<'_>,
    tally: &Tally,
    squads: &[Losses],
) -> Outcome<WgFieldOdds> {
    let (first, second) = squads
        .split_at_checked(field.armies()[0].squads().len())
        .unwrap_or_default();
    let lasting = memory.list(MOMENTS, |_, rounds| Ok(tally.share_lasting(rounds)))?;
    Ok(WgFieldOdds {
        size: 0,
        trials: tally.trials() as u32,
        first: host_odds(memory, tally, 0, first)?,
        second: host_odds(memory, tally, 1, second)?,
        rounds: tally.rounds().value(),
        rounds_error: tally.rounds().error(),
        rounds_to_rout: tally.rounds_to_rout().value(),
        rounds_to_rout_error: tally.rounds_to_rout().error(),
        lasting: lasting.as_ptr(),
        lasting_count: MOMENTS as u32,
    })
}

fn host_odds<'m>(
    memory: &mut Memory<'m>,
    tally: &Tally,
    army: usize,
    squads: &[Losses],
) -> Outcome<&'m WgHostOdds> {
    let fighting = memory.list(MOMENTS, |_, rounds| Ok(tally.fighting(army, rounds)))?;
    let odds = WgHostOdds {
        size: size_of::<WgHostOdds>() as u32,
        wins: tally.wins(army).value(),
        wins_error: tally.wins(army).error(),
        toll: memory.keep(toll(tally.losses(army)))?,
        squads: memory
            .collect(squads.iter().map(|squad| Ok(toll(squad))))?
            .as_ptr(),
        squad_count: squads.len() as u32,
        fighting: fighting.as_ptr(),
        fighting_count: MOMENTS as u32,
    };
    memory.keep(odds)
}

fn toll(losses: &Losses) -> WgToll {
    WgToll {
        size: size_of::<WgToll>() as u32,
        dead: losses.dead().value(),
        dead_error: losses.dead().error(),
        fled: losses.fled().value(),
        fled_error: losses.fled().error(),
        gold_dead: losses.gold_dead().value(),
        gold_dead_error: losses.gold_dead().error(),
        gold_fled: losses.gold_fled().value(),
        gold_fled_error: losses.gold_fled().error(),
        kills: losses.kills().value(),
        kills_error: losses.kills().error(),
        gold_killed: losses.gold_killed().value(),
        gold_killed_error: losses.gold_killed().error(),
        friends_killed: losses.friends_killed().value(),
        friends_killed_error: losses.friends_killed().error(),
    }
}
