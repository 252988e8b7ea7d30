//! Units, squads and the armies that they make.

use super::classic::game;
use super::source::WgSource;
use crate::failure::Failure;
use crate::failure::Outcome;
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, from_one, named, narrow, optional, or_usual, read, text};
use crate::words::{all_named, numbered};
use core::ffi::c_char;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Battle, Leader, Levels, Rules, Squad, Unit};

/// A number of like Dominions units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgTroops {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many there are; 0 is 1.
    pub count: i32,
    /// Their morale, which has no usual value. 50 is mindless. Required.
    pub morale: i32,
    /// Their size; 0 is a man's.
    pub unit_size: i32,
    /// Their hit points; 0 is 10.
    pub hit_points: i32,
    /// Their magic resistance; 0 is 10.
    pub magic_resistance: i32,
    /// Their protection.
    pub protection: i32,
    /// Their shield's parry.
    pub parry: i32,
    /// What their standard adds to the squad's morale.
    pub standard: i32,
    /// The size points that they add to their square.
    pub formation_fighter: i32,
    /// The size of their mount, if they ride.
    pub mount_size: i32,
    /// Its hit points.
    pub mount_hit_points: i32,
    /// Its morale, for the rule `fear-strikes-mounts`.
    pub mount_morale: i32,
    /// Any of `mindless`, `berserker`, `undead`, `demon`, `magic-being`, `inanimate`, `animal`, `slave`,
    /// `undisciplined`, `skirmisher`, `ignores-dread`, `blessed`, `starving`, `province-defence`, with commas
    /// between them.
    pub traits: WgWords,
    /// Such as `fire 15, cold -5`. The elements are `fire`, `cold`, `shock`, `poison`, `acid`.
    pub resistances: WgWords,
    /// Any of `slash`, `pierce`, `blunt`, whose damage is halved.
    pub resisted_edges: WgWords,
    /// Their magic, such as `death 2, astral 1`. The paths are `fire`, `air`, `water`, `earth`, `astral`, `death`,
    /// `nature`, `glamour`, `blood`, `holy`.
    pub paths: WgWords,
}
c_struct!(WgTroops);

/// What makes a unit a commander.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgLeader {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its leadership of ordinary troops.
    pub leadership: i32,
    /// Of the undead and demons.
    pub undead_leadership: i32,
    /// Of magic beings.
    pub magic_leadership: i32,
    /// What it adds to all its troops' morale.
    pub inspirational: i32,
    /// To its slaves'.
    pub taskmaster: i32,
    /// To its animals'.
    pub beastmaster: i32,
}
c_struct!(WgLeader);

/// Units that check morale together, or one commander.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSquad {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its kinds of unit. Required.
    pub units: *const WgTroops,
    /// How many there are.
    pub unit_count: u32,
    /// For a commander; null for a squad.
    pub leader: *const WgLeader,
    /// Its commander's index among the squads, from 1; 0 is none in particular.
    pub led_by: i32,
    /// Not 0 for a skirmish or sparse line.
    pub skirmish: WgFlag,
    /// A morale modifier that no other rule covers.
    pub bonus: i32,
}
c_struct!(WgSquad);

/// An army, and the spells that fall on it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgHost {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its squads and commanders. Required.
    pub squads: *const WgSquad,
    /// How many there are.
    pub squad_count: u32,
    /// The enchantments, casts, auras and prayers that fall on it.
    pub sources: *const WgSource,
    /// How many there are.
    pub source_count: u32,
    /// Not 0 if it fights in its home province.
    pub home_province: WgFlag,
    /// Not 0 if it fights in friendly dominion.
    pub friendly_dominion: WgFlag,
    /// The chance in each round that a unit falls.
    pub death_rate: f64,
    /// That one who does not is wounded.
    pub wound_rate: f64,
    /// That a commander falls.
    pub commander_death_rate: f64,
}
c_struct!(WgHost);

/// A Dominions battle under the full rules.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgDominions {
    /// `sizeof` this struct.
    pub size: u32,
    /// Dominions 6 or 5; 0 is 6.
    pub game: i32,
    /// `full`, `manual` or `classic`; null is `full`.
    pub rules: *const c_char,
    /// Switches to turn on, with commas between them: `fled-leave`, `worn-down`, `small-squads`, `morale-phase`,
    /// `random-order`, `average-cap`, `army-rout`, `fled-are-losses`, `wounds-ignored`, `problems-linger`,
    /// `decay-first`, `later-wear`, `remnants-always-check`, `step-of-one`, `fear-stacks`, `only-winds-scatter`,
    /// `aura-per-square`, `harsh-aura`, `nearest-tier`, `no-squad-limit`, `thirty-is-fearless`, `unnatural-are-fearless`,
    /// `any-fear-checks`, `frighten-forces-no-check`, `wear-at-any-morale`, `mindless-linger`,
    /// `defence-counts-quarter`, `fear-strikes-mounts`, `levels-penetrate`, `enchantments-end`, `leadership-limits`.
    pub rules_on: WgWords,
    /// Switches to turn off.
    pub rules_off: WgWords,
    /// The army whose fate is wanted. Required.
    pub army: *const WgHost,
    /// The casters' own army, if a source is to end with its caster.
    pub casters: *const WgHost,
    /// How many rounds to solve, from round 0 or from the state's coming round; 0 is 101.
    pub rounds: i32,
    /// The trials; 0 is 10,000.
    pub trials: u32,
    /// Up to 4,096 trials over which luck is evened out, for a smaller error; 0 is independent trials. Let there be
    /// twenty blocks or more.
    pub block: u32,
    /// To solve from a state of `wg_dominions_step` on, or to step from it. None is the start.
    pub state: *const u32,
    /// How many there are.
    pub state_count: u32,
    /// The seed of the trials or the play.
    pub seed: u64,
}
c_struct!(WgDominions);

pub(super) unsafe fn levels(list: *const c_char) -> Outcome<Levels> {
    let mut levels = Levels::NONE;
    for path in unsafe { numbered("a list of paths", list) }? {
        let (path, level) = path?;
        levels = levels.with(path, narrow("a path's level", level)?);
    }
    Ok(levels)
}

impl WgTroops {
    pub(super) unsafe fn unit(self, game: Game) -> Outcome<Unit> {
        let size_of_a_man = if game == Game::Dom5 { 2 } else { 3 };
        let size = or_usual("unit_size", self.unit_size, size_of_a_man)?;
        let mut unit = Unit::new(or_usual("count", self.count, 1)?, self.morale, size)
            .with_hit_points(or_usual("hit_points", self.hit_points, 10)?)
            .with_magic_resistance(or_usual("magic_resistance", self.magic_resistance, 10)?)
            .with_protection(narrow("protection", self.protection)?)
            .with_parry(narrow("parry", self.parry)?)
            .with_standard(narrow("standard", self.standard)?)
            .with_formation_fighter(narrow("formation_fighter", self.formation_fighter)?)
            .with_paths(unsafe { levels(self.paths) }?);
        if self.mount_size != 0 || self.mount_hit_points != 0 {
            let hit_points = narrow("mount_hit_points", self.mount_hit_points)?;
            unit = unit.riding(narrow("mount_size", self.mount_size)?, hit_points);
        }
        if self.mount_morale != 0 {
            unit = unit.with_mount_morale(narrow("mount_morale", self.mount_morale)?);
        }
        for added in unsafe { all_named("a trait", self.traits) }? {
            unit = unit.with(added?);
        }
        for edge in unsafe { all_named("a resisted edge", self.resisted_edges) }? {
            unit = unit.resisting(edge?);
        }
        for resistance in unsafe { numbered("a resistance", self.resistances) }? {
            let (element, resistance) = resistance?;
            unit = unit.with_resistance(element, narrow("a resistance", resistance)?);
        }
        Ok(unit)
    }
}

impl WgLeader {
    fn leader(self) -> Outcome<Leader> {
        Ok(Leader::new(narrow("leadership", self.leadership)?)
            .with_undead_leadership(narrow("undead_leadership", self.undead_leadership)?)
            .with_magic_leadership(narrow("magic_leadership", self.magic_leadership)?)
            .with_inspirational(narrow("inspirational", self.inspirational)?)
            .with_taskmaster(narrow("taskmaster", self.taskmaster)?)
            .with_beastmaster(narrow("beastmaster", self.beastmaster)?))
    }
}

impl WgSquad {
    unsafe fn squad<'m>(self, memory: &mut Memory<'m>, game: Game) -> Outcome<Squad<'m>> {
        let units = unsafe { array(memory, self.units, self.unit_count, |_, row| row.unit(game)) }?;
        let mut squad = match unsafe { optional(self.leader) }? {
            None => Squad::new(units),
            Some(leader) => {
                let unit = units
                    .try_into()
                    .map_err(|_| Failure::Value("a commander's unit_count"))?;
                Squad::commander(unit, leader.leader()?)
            }
        };
        if let Some(commander) = from_one("led_by", self.led_by)? {
            squad = squad.led_by(commander);
        }
        Ok(squad
            .with_skirmish(self.skirmish != 0)
            .with_bonus(narrow("bonus", self.bonus)?))
    }
}

impl WgHost {
    unsafe fn battle<'m>(self, memory: &mut Memory<'m>, rules: Rules) -> Outcome<Battle<'m>> {
        let squads = unsafe {
            array(memory, self.squads, self.squad_count, |memory, row| {
                row.squad(memory, rules.game())
            })
        }?;
        let sources = unsafe {
            array(memory, self.sources, self.source_count, |_, row| {
                row.source(rules)
            })
        }?;
        Ok(Battle::new(rules, squads, sources)?
            .with_home_province(self.home_province != 0)
            .with_friendly_dominion(self.friendly_dominion != 0)
            .with_casualties(self.death_rate, self.wound_rate)?
            .with_commander_deaths(self.commander_death_rate)?)
    }
}

impl WgDominions {
    unsafe fn rules(self) -> Outcome<Rules> {
        let game = game(self.game)?;
        let presets = [
            ("", Rules::full(game)),
            ("full", Rules::full(game)),
            ("manual", Rules::manual(game)),
            ("classic", Rules::classic(game)),
        ];
        let mut rules = named("rules", unsafe { text("rules", self.rules) }?, &presets)?;
        for (switches, is_on) in [(self.rules_on, true), (self.rules_off, false)] {
            for rule in unsafe { all_named("a rule's name", switches) }? {
                rules = rules.with(rule?, is_on);
            }
        }
        Ok(rules)
    }

    pub(super) unsafe fn battle<'m>(self, memory: &mut Memory<'m>) -> Outcome<Battle<'m>> {
        let rules = unsafe { self.rules() }?;
        let mut battle = unsafe { read(self.army)?.battle(memory, rules) }?;
        if let Some(casters) = unsafe { optional(self.casters) }? {
            let casters = unsafe { casters.battle(memory, rules) }?;
            battle = battle.with_casters(memory.keep(casters)?)?;
        }
        Ok(battle)
    }
}
