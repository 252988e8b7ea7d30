//! The phase battle.

use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::WgFlag;
use crate::memory::Memory;
use crate::reading::{array, c_struct, narrow, or_usual, read, trials_or_usual};
use crate::replay::{WgEvent, WgReplay, record};
use crate::state::State;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::phase::{
    Army, Battle, Event, Factor, Fight, Morale, Regiment, Rules, Side, SpecialEvent, Tally,
    Terrain, Unit,
};
use wargauge_kernel::rand_core::Rng;

/// The battle began: the attacker, the terrain, and each side's troops.
pub const WG_EVENT_OPENING: i32 = 40;
/// A special event befell a side: the side, the event.
pub const WG_EVENT_SPECIAL: i32 = 41;
/// The sides clashed: each one's die, and the stronger side.
pub const WG_EVENT_CLASH: i32 = 42;
/// A phase is over: each side's troops, and each side's morale in hundredths.
pub const WG_EVENT_STANDING: i32 = 43;
/// The battle ended: the winner.
pub const WG_EVENT_END: i32 = 44;

/// A kind of soldier.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSoldier {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its type, from 0 to 15. An army has one regiment of each type at most. Required.
    pub unit_type: i32,
    /// Its strength when its army attacks. Required.
    pub attack: i32,
    /// Its strength when its army defends. Required.
    pub defence: i32,
}

/// A terrain or a special event. Factors are in thousandths, and 0 stands for 1,000.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgFactors {
    /// `sizeof` this struct.
    pub size: u32,
    /// A terrain's factor on the attacker, or an event's on the side that it befalls.
    pub factor: i32,
    /// A terrain's factor on the defender.
    pub defender_factor: i32,
}

/// A number of one unit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgRegiment {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its index among the units. The standard ones are Spearman, Samurai, Knight, Winged Hussar, Catapult and Ballista.
    /// Required.
    pub unit: i32,
    /// Its troops. Required.
    pub amount: i32,
}

/// One side.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgArmy {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many regiments it has.
    pub regiment_count: u32,
    /// Its regiments.
    pub regiments: *const WgRegiment,
    /// Or the troops of a random army.
    pub random_size: i32,
    /// Its morale in hundredths; 0 is 10,000.
    pub morale: i32,
}

/// Two armies. Where there are no units, terrains or events, the standard ones are used.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgBattle {
    /// `sizeof` this struct.
    pub size: u32,
    /// 1 or 2 for the side that attacks; 0 is random.
    pub attacker: i32,
    /// The first side. Required.
    pub first: *const WgArmy,
    /// The second side. Required.
    pub second: *const WgArmy,
    /// Units of your own.
    pub units: *const WgSoldier,
    /// How many there are.
    pub unit_count: u32,
    /// Terrains of your own.
    pub terrains: *const WgFactors,
    /// How many there are.
    pub terrain_count: u32,
    /// Special events of your own.
    pub events: *const WgFactors,
    /// How many there are.
    pub event_count: u32,
    /// Not 0 to have no special events.
    pub no_events: WgFlag,
    /// The terrain, from 1; 0 is random. The standard ones are plains, a river crossing, hills and mountains.
    pub terrain: i32,
    /// The morale, in hundredths, at or below which an army is beaten.
    pub rout_at: i32,
    /// The battles to sample; 0 is 10,000.
    pub trials: u32,
    /// The seed of the trials or the replay.
    pub seed: u64,
    /// To solve or play from a state of `wg_battle_step` on, or to step from it. None is the start.
    pub state: *const u32,
    /// How many there are.
    pub state_count: u32,
}
c_struct!(WgBattle);

/// What happened over many battles.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgWins {
    /// `sizeof` this struct.
    pub size: u32,
    /// The battles sampled.
    pub trials: u32,
    /// The chance that the first side wins. Otherwise the second does.
    pub first_wins: f64,
    /// Its standard error.
    pub error: f64,
    /// The average length of a battle.
    pub mean_phases: f64,
    /// The first side's average survivors.
    pub first_survivors: f64,
    /// The second side's.
    pub second_survivors: f64,
}
c_struct!(WgSoldier, WgFactors, WgRegiment, WgArmy, WgWins);

impl WgSoldier {
    fn unit(self) -> Outcome<Unit<'static>> {
        let unit_type = narrow("unit_type", self.unit_type)?;
        let attack = narrow("attack", self.attack)?;
        let defence = narrow("defence", self.defence)?;
        Ok(Unit::new("", unit_type, attack, defence))
    }
}

fn factor(thousandths: i32) -> Outcome<Factor> {
    or_usual("a factor", thousandths, 1000).map(Factor::thousandths)
}

impl WgFactors {
    fn terrain(self) -> Outcome<Terrain<'static>> {
        Ok(Terrain::new(
            "",
            factor(self.factor)?,
            factor(self.defender_factor)?,
        ))
    }

    fn event(self) -> Outcome<SpecialEvent<'static>> {
        Ok(SpecialEvent::new("", factor(self.factor)?))
    }
}

impl WgRegiment {
    fn regiment(self) -> Outcome<Regiment> {
        Ok(Regiment::new(
            narrow("unit", self.unit)?,
            narrow("amount", self.amount)?,
        ))
    }
}

impl WgArmy {
    unsafe fn army<'m>(self, memory: &mut Memory<'m>) -> Outcome<Army<'m>> {
        let army = if self.random_size == 0 {
            Army::of(unsafe {
                array(memory, self.regiments, self.regiment_count, |_, row| {
                    row.regiment()
                })
            }?)
        } else if self.regiment_count == 0 {
            Army::random(narrow("random_size", self.random_size)?)
        } else {
            return Err(Failure::Value(
                "an army with both regiments and a random size",
            ));
        };
        Ok(army.with_morale(Morale::hundredths(or_usual("morale", self.morale, 10_000)?)))
    }
}

impl WgBattle {
    unsafe fn rules<'m>(self, memory: &mut Memory<'m>) -> Outcome<Rules<'m>> {
        const UNNAMED_TYPES: &[&str] = &[""; 16];
        let units = unsafe { array(memory, self.units, self.unit_count, |_, row| row.unit()) }?;
        let terrains = unsafe {
            array(memory, self.terrains, self.terrain_count, |_, row| {
                row.terrain()
            })
        }?;
        let events = unsafe { array(memory, self.events, self.event_count, |_, row| row.event()) }?;
        let rout_at = Morale::hundredths(narrow("rout_at", self.rout_at)?);
        let mut rules = Rules::STANDARD.with_rout_at(rout_at);
        if !units.is_empty() {
            rules = rules.with_units(UNNAMED_TYPES, units);
        }
        if !terrains.is_empty() {
            rules = rules.with_terrains(terrains);
        }
        if self.no_events != 0 {
            rules = rules.with_events(&[]);
        } else if !events.is_empty() {
            rules = rules.with_events(events);
        }
        Ok(rules)
    }

    pub(crate) unsafe fn battle<'m>(self, memory: &mut Memory<'m>) -> Outcome<Battle<'m>> {
        let rules = unsafe { self.rules(memory) }?;
        let first = unsafe { read(self.first)?.army(memory) }?;
        let second = unsafe { read(self.second)?.army(memory) }?;
        let mut battle = Battle::new(rules, [first, second])?;
        let terrain: usize = narrow("terrain", self.terrain)?;
        if terrain > 0 {
            battle = battle.with_terrain(terrain - 1)?;
        }
        match self.attacker {
            0 => Ok(battle),
            1 => Ok(battle.with_attacker(Side::First)),
            2 => Ok(battle.with_attacker(Side::Second)),
            _ => Err(Failure::Value("attacker")),
        }
    }
}

/// Samples many battles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_battle_solve(
    context: *mut WgContext,
    scenario: *const WgBattle,
    result: *mut WgWins,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let scenario = read(scenario)?;
            let trials = trials_or_usual(scenario.trials);
            let mut tally = Tally::new(scenario.seed);
            let battle = scenario.battle(memory)?;
            match State::read(memory, scenario.state, scenario.state_count)?.snapshot {
                None => battle.sample(0..trials.into(), &mut tally)?,
                Some(snapshot) => {
                    let mut fight = Fight::new(&battle, &mut Generator::new(0));
                    fight.restore(&snapshot)?;
                    fight.sample(0..trials.into(), &mut tally)?;
                }
            }
            let wins = tally.wins(Side::First);
            let [first_survivors, second_survivors] =
                Side::BOTH.map(|side| tally.mean_survivors(side));
            Ok(WgWins {
                size: 0,
                trials,
                first_wins: wins.value(),
                error: wins.error(),
                mean_phases: tally.mean_phases().value(),
                first_survivors,
                second_survivors,
            })
        })
    }
}

/// Plays one battle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_battle_play(
    context: *mut WgContext,
    scenario: *const WgBattle,
    result: *mut WgReplay,
) -> WgStatus {
    unsafe {
        call(context, result, |memory| {
            let scenario = read(scenario)?;
            let battle = scenario.battle(memory)?;
            let state = State::read(memory, scenario.state, scenario.state_count)?;
            record(memory, |keep| {
                let mut generator = Generator::new(scenario.seed);
                let mut fight = Fight::new(&battle, &mut generator);
                if let Some(snapshot) = &state.snapshot {
                    fight.restore(snapshot)?;
                }
                keep(opening(&fight));
                while fight.winner().is_none() {
                    play_phase(&mut fight, &mut generator, keep);
                }
                Ok(())
            })
        })
    }
}

pub(crate) fn play_phase(
    fight: &mut Fight<'_>,
    dice: &mut impl Rng,
    keep: &mut dyn FnMut(WgEvent),
) {
    let phase = fight.phases() as u32 + 1;
    fight.step(dice, |event| {
        if let Some(event) = flatten(event, phase) {
            keep(event);
        }
    });
    keep(standing(fight, phase));
    if let Some(winner) = fight.winner() {
        keep(WgEvent::new(WG_EVENT_END, phase, &[winner as i32]));
    }
}

pub(crate) fn hundredths(morale: Morale) -> i32 {
    (100.0 * morale.value() + 0.5) as i32
}

fn troops(fight: &Fight<'_>) -> [i32; 2] {
    Side::BOTH.map(|side| fight.force(side).troops() as i32)
}

fn opening(fight: &Fight<'_>) -> WgEvent {
    let troops = troops(fight);
    let values = [
        fight.attacker() as i32,
        fight.terrain() as i32,
        troops[0],
        troops[1],
    ];
    WgEvent::new(WG_EVENT_OPENING, 0, &values)
}

fn standing(fight: &Fight<'_>, phase: u32) -> WgEvent {
    let troops = troops(fight);
    let morale = Side::BOTH.map(|side| hundredths(fight.force(side).morale()));
    let values = [troops[0], troops[1], morale[0], morale[1]];
    WgEvent::new(WG_EVENT_STANDING, phase, &values)
}

fn flatten(event: Event, phase: u32) -> Option<WgEvent> {
    let new = |kind, values: &[i32]| Some(WgEvent::new(kind, phase, values));
    match event {
        Event::Special { side, event, .. } => new(WG_EVENT_SPECIAL, &[side as i32, event as i32]),
        Event::Clash {
            rolls, stronger, ..
        } => new(
            WG_EVENT_CLASH,
            &[rolls[0].into(), rolls[1].into(), stronger as i32],
        ),
        // The end is told after the last standing.
        Event::End { .. } => None,
    }
}
