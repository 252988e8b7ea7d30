//! Dominions fear spells, in the classic model.

use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::memory::Memory;
use crate::reading::{
    WG_ZERO, array, c_struct, chance_or_usual, named, or_usual, read, text, trials_or_usual,
};
use crate::replay::{WgEvent, WgReplay, record};
use core::ffi::c_char;
use wargauge_kernel::Estimate;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::{
    Battle, Check, Event, Game, Member, ROUNDS, Replay, Sampler, Spell, Tally, Troops,
};

/// A spell struck a square: the spell, the square.
pub const WG_EVENT_STRIKE: i32 = 1;
/// A unit tried to resist: the unit, its roll, its morale, whether it did.
pub const WG_EVENT_RESISTANCE: i32 = 2;
/// A strike took hold: the unit, its malus.
pub const WG_EVENT_SHAKEN: i32 = 3;
/// A check: the unit, its kind (0 individual, 1 the whole squad's, 2 magic resistance, 3 parry, 4 a mount's),
/// its total, the opposing total, whether it held.
pub const WG_EVENT_CHECK: i32 = 4;
/// A unit ran: the unit.
pub const WG_EVENT_ROUT: i32 = 5;
/// Maluses decayed, and checks came back.
pub const WG_EVENT_UPKEEP: i32 = 6;
/// A prayer reached a unit: the unit.
pub const WG_EVENT_HEARTENED: i32 = 7;
/// A unit took a wound and lived: the unit.
pub const WG_EVENT_WOUNDED: i32 = 8;
/// A berserker rolled to go berserk: the unit, its roll, its morale, whether it did.
pub const WG_EVENT_RAGE: i32 = 9;
/// A unit fell: the unit.
pub const WG_EVENT_DEATH: i32 = 10;
/// No commander is left who can lead the squad.
pub const WG_EVENT_LEADERLESS: i32 = 11;
/// The army has lost too much to fight on.
pub const WG_EVENT_ARMY_BROKEN: i32 = 12;
/// Damage was rolled: the unit, the damage's total, the protection's, the damage done, the hit points left.
pub const WG_EVENT_HARM: i32 = 13;

/// A battlefield enchantment. A number that is 0 stays as the spell has it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSpell {
    /// `sizeof` this struct.
    pub size: u32,
    /// `wailing-winds` or `blood-rain`; or for your own, `fear` or `frighten`. Required.
    pub name: *const c_char,
    /// The chance of striking a square in a pulse.
    pub hit_rate: f64,
    /// The malus that a strike adds.
    pub malus_step: i32,
    /// The malus beyond which it adds none.
    pub malus_cap: i32,
    /// 1 to let high morale resist it, or `WG_ZERO` not to.
    pub resistible: WgFlag,
    /// 1 to make it cause individual checks, or `WG_ZERO` not to.
    pub individual_check: WgFlag,
}

/// Spells against a commander or a squad.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgMorale {
    /// `sizeof` this struct.
    pub size: u32,
    /// Dominions 6 or 5; 0 is 6.
    pub game: i32,
    /// The spells, in striking order: Blood Rain comes before Wailing Winds. Required.
    pub spells: *const WgSpell,
    /// How many there are.
    pub spell_count: u32,
    /// The troops' morale. Required.
    pub morale: i32,
    /// The number of units; 0 or 1 is a commander.
    pub squad_size: i32,
    /// Units in a square; 0 is 3.
    pub per_square: i32,
    /// How many rounds to solve or play, from round 0; 0 is all 101.
    pub rounds: i32,
    /// The trials, if it must be sampled; 0 is 10,000.
    pub trials: u32,
    /// The seed of the trials or the replay.
    pub seed: u64,
}

/// The values at the end of each round.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgCurve {
    /// `sizeof` this struct.
    pub size: u32,
    /// The length of each array.
    pub rounds: u32,
    /// The trials, or 0 if it is exact.
    pub trials: u32,
    /// The share that has routed. Its length is `rounds`.
    pub routed: *const f64,
    /// Its standard error. Its length is `rounds`.
    pub errors: *const f64,
    /// The exact mean malus of a unit that never leaves. Its length is `rounds`.
    pub malus: *const f64,
}
c_struct!(WgSpell, WgMorale, WgCurve);

pub(crate) fn game(number: i32) -> Outcome<Game> {
    match number {
        0 | 6 => Ok(Game::Dom6),
        5 => Ok(Game::Dom5),
        _ => Err(Failure::Value("game")),
    }
}

pub(crate) fn rounds(number: i32) -> Outcome<usize> {
    match or_usual("rounds", number, ROUNDS as i32)? {
        rounds @ ..=ROUNDS => Ok(rounds),
        _ => Err(Failure::Value("rounds")),
    }
}

impl WgSpell {
    pub(crate) unsafe fn spell(self, game: Game) -> Outcome<Spell> {
        let known = [
            ("wailing-winds", Spell::wailing_winds(game)),
            ("blood-rain", Spell::blood_rain(game)),
            ("fear", Spell::fear(Spell::USUAL_HIT_RATE)),
            ("frighten", Spell::frighten(Spell::USUAL_HIT_RATE)),
        ];
        let name = unsafe { text("a spell's name", self.name) }?;
        let mut spell = named("a spell's name", name, &known)?;
        if self.resistible != 0 {
            spell = spell.with_resistance(self.resistible != WG_ZERO);
        }
        if self.individual_check != 0 {
            spell = spell.with_individual_check(self.individual_check != WG_ZERO);
        }
        spell = spell.with_hit_rate(chance_or_usual(self.hit_rate, spell.hit_rate()));
        let step = or_usual("malus_step", self.malus_step, spell.malus_step().into())?;
        let cap = or_usual("malus_cap", self.malus_cap, spell.malus_cap().into())?;
        Ok(spell.with_malus_step(step).with_malus_cap(cap))
    }
}

impl WgMorale {
    /// The battle, and its number of rounds.
    unsafe fn battle<'m>(self, memory: &mut Memory<'m>) -> Outcome<(Battle<'m>, usize)> {
        let game = game(self.game)?;
        let spells = unsafe {
            array(memory, self.spells, self.spell_count, |_, spell| {
                spell.spell(game)
            })
        }?;
        let troops = Troops::squad(self.morale, or_usual("squad_size", self.squad_size, 1)?)
            .with_per_square(or_usual("per_square", self.per_square, 3)?);
        let rounds = rounds(self.rounds)?;
        Ok((Battle::new(game, spells, troops)?, rounds))
    }
}

/// The share routed in each of the first rounds.
fn sample<'m>(
    battle: &Battle<'_>,
    rounds: usize,
    trials: u32,
    seed: u64,
    memory: &mut Memory<'m>,
) -> Outcome<&'m [Estimate]> {
    let tallies = memory.filled(rounds, Tally::EMPTY)?;
    let estimates = memory.filled(rounds, Estimate::ZERO)?;
    let members = memory.filled(battle.members_needed(), Member::EMPTY)?;
    let sampler = Sampler::new(battle, seed);
    sampler.run(0..trials.into(), members, tallies)?;
    sampler.estimate(tallies, estimates)?;
    Ok(estimates)
}

/// The rout curve: exact for a commander, and sampled for a squad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_morale_solve(
    context: *mut WgContext,
    scenario: *const WgMorale,
    result: *mut WgCurve,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let scenario = read(scenario)?;
            let (battle, rounds) = scenario.battle(memory)?;
            let routed = memory.filled(rounds, 0.0)?;
            let errors = memory.filled(rounds, 0.0)?;
            let mut trials = 0;
            let mean_malus = battle.mean_malus();
            let malus = memory.collect(mean_malus.iter().take(rounds).copied().map(Ok))?;
            if !battle.exact_routs_into(routed) {
                trials = trials_or_usual(scenario.trials);
                let estimates = sample(&battle, rounds, trials, scenario.seed, memory)?;
                for ((routed, error), estimate) in
                    routed.iter_mut().zip(errors.iter_mut()).zip(estimates)
                {
                    *routed = estimate.value();
                    *error = estimate.error();
                }
            }
            Ok(WgCurve {
                size: 0,
                rounds: rounds as u32,
                trials,
                routed: routed.as_ptr(),
                errors: errors.as_ptr(),
                malus: malus.as_ptr(),
            })
        })
    }
}

/// Plays one battle with real dice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_morale_play(
    context: *mut WgContext,
    scenario: *const WgMorale,
    result: *mut WgReplay,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let scenario = read(scenario)?;
            let (battle, rounds) = scenario.battle(memory)?;
            let members = memory.filled(battle.members_needed(), Member::EMPTY)?;
            record(memory, |keep| {
                let mut play = Replay::new(&battle, members)?;
                let mut generator = Generator::new(scenario.seed);
                while !play.is_over() && (play.round() as usize) < rounds {
                    let round = play.round();
                    play.step(&mut generator, |event| keep(flatten(event, round)));
                }
                Ok(())
            })
        })
    }
}

/// An event of one squad among several, whose index is the last of its values.
pub(crate) fn flatten_of_squad(event: Event, step: u32, squad: usize) -> WgEvent {
    let mut event = flatten(event, step);
    event.values[5] = squad as i32;
    event
}

fn flatten(event: Event, round: u32) -> WgEvent {
    let new = |kind, values: &[i32]| WgEvent::new(kind, round, values);
    match event {
        Event::Strike { spell, square } => new(WG_EVENT_STRIKE, &[spell as i32, square as i32]),
        Event::Resistance {
            unit,
            roll,
            morale,
            resisted,
        } => new(
            WG_EVENT_RESISTANCE,
            &[unit as i32, roll, morale, resisted.into()],
        ),
        Event::Shaken { unit, malus } => new(WG_EVENT_SHAKEN, &[unit as i32, malus.into()]),
        Event::Check {
            unit,
            check,
            own,
            against,
            passed,
        } => {
            let kind = match check {
                Check::Individual => 0,
                Check::Standard => 1,
                Check::MagicResistance => 2,
                Check::Parry => 3,
                Check::Mount => 4,
            };
            new(
                WG_EVENT_CHECK,
                &[unit as i32, kind, own, against, passed.into()],
            )
        }
        Event::Rout { unit } => new(WG_EVENT_ROUT, &[unit as i32]),
        Event::Upkeep => new(WG_EVENT_UPKEEP, &[]),
        Event::Heartened { unit } => new(WG_EVENT_HEARTENED, &[unit as i32]),
        Event::Wounded { unit } => new(WG_EVENT_WOUNDED, &[unit as i32]),
        Event::Rage {
            unit,
            roll,
            morale,
            berserk,
        } => new(WG_EVENT_RAGE, &[unit as i32, roll, morale, berserk.into()]),
        Event::Death { unit } => new(WG_EVENT_DEATH, &[unit as i32]),
        Event::Leaderless => new(WG_EVENT_LEADERLESS, &[]),
        Event::ArmyBroken => new(WG_EVENT_ARMY_BROKEN, &[]),
        Event::Damage {
            unit,
            attack,
            defence,
            damage,
            hit_points,
        } => new(
            WG_EVENT_HARM,
            &[
                unit as i32,
                attack,
                defence,
                damage as i32,
                hit_points.into(),
            ],
        ),
    }
}
