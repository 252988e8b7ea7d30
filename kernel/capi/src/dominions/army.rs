//! Squads and the armies that they make.

use super::classic::game;
use super::mage::WgMage;
use super::source::WgSource;
use super::troops::WgTroops;
use crate::failure::{Failure, Outcome};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, from_one, named, narrow, optional, read, text};
use crate::words::{all_named, one_named};
use core::ffi::c_char;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::{Battle, Leader, Orders, Rules, Squad, Unit};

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
    /// One of `box`, `line`, `double-line`, `sparse-line`, `skirmish`; null is the first. The rest of this struct
    /// only matters on a field.
    pub formation: *const c_char,
    /// The column of its centre, from 10 to 27, counted from its own edge. With no place it takes the usual one.
    pub column: i32,
    /// Its row, from 11 to 28.
    pub row: i32,
    /// The rounds for which it stands first, up to 5.
    pub hold: i32,
    /// One of `none`, `attack`, `fire`, `keep-distance`, `guard`, `retreat`, `stay-behind`, `cast`,
    /// `advance-and-cast`; null is the first.
    pub order: *const c_char,
    /// Whom it goes for: one of `closest`, `random`, `archers`, `cavalry`, `fliers`, `large`, `rear`; null is the
    /// first.
    pub target: *const c_char,
    /// For a commander who casts.
    pub mage: *const WgMage,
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
    /// The chance in each round that a unit falls. A field has real deaths, and uses none of these three.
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

/// Makes the kernel's unit of each kind of troops.
pub(super) type Recruit<'r, 'm> = &'r mut dyn FnMut(&mut Memory<'m>, WgTroops) -> Outcome<Unit>;

impl WgSquad {
    unsafe fn orders(self) -> Outcome<Orders> {
        let orders = Orders::NONE
            .with_formation(unsafe { one_named("formation", self.formation) }?.unwrap_or_default())
            .with_hold(narrow("hold", self.hold)?)
            .with_order(unsafe { one_named("order", self.order) }?.unwrap_or_default())
            .with_target(
                unsafe { one_named("a squad's target", self.target) }?.unwrap_or_default(),
            );
        Ok(match (self.column, self.row) {
            (0, 0) => orders,
            (column, row) => orders.at(narrow("column", column)?, narrow("row", row)?),
        })
    }

    unsafe fn squad<'m>(
        self,
        memory: &mut Memory<'m>,
        recruit: Recruit<'_, 'm>,
    ) -> Outcome<Squad<'m>> {
        let units = unsafe { array(memory, self.units, self.unit_count, recruit) }?;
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
            .with_bonus(narrow("bonus", self.bonus)?)
            .with_orders(unsafe { self.orders() }?))
    }
}

impl WgHost {
    unsafe fn standing<'m>(self, memory: &mut Memory<'m>, rules: Rules) -> Outcome<Battle<'m>> {
        unsafe {
            self.battle(memory, rules, &mut |memory, troops| {
                troops.unit(memory, rules.game())
            })
        }
    }

    pub(super) unsafe fn battle<'m>(
        self,
        memory: &mut Memory<'m>,
        rules: Rules,
        recruit: Recruit<'_, 'm>,
    ) -> Outcome<Battle<'m>> {
        let squads = unsafe {
            array(memory, self.squads, self.squad_count, |memory, row| {
                row.squad(memory, recruit)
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

/// A preset by its name, with some switches turned on and some off.
pub(super) unsafe fn rules(
    game: Game,
    preset: *const c_char,
    on: WgWords,
    off: WgWords,
) -> Outcome<Rules> {
    let presets = [
        ("", Rules::full(game)),
        ("full", Rules::full(game)),
        ("manual", Rules::manual(game)),
        ("classic", Rules::classic(game)),
    ];
    let mut rules = named("rules", unsafe { text("rules", preset) }?, &presets)?;
    for (switches, is_on) in [(on, true), (off, false)] {
        for rule in unsafe { all_named("a rule's name", switches) }? {
            rules = rules.with(rule?, is_on);
        }
    }
    Ok(rules)
}

impl WgDominions {
    pub(super) unsafe fn battle<'m>(self, memory: &mut Memory<'m>) -> Outcome<Battle<'m>> {
        let rules = unsafe { rules(game(self.game)?, self.rules, self.rules_on, self.rules_off) }?;
        let mut battle = unsafe { read(self.army)?.standing(memory, rules) }?;
        if let Some(casters) = unsafe { optional(self.casters) }? {
            let casters = unsafe { casters.standing(memory, rules) }?;
            battle = battle.with_casters(memory.keep(casters)?)?;
        }
        Ok(battle)
    }
}
