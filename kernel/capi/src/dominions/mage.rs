//! A mage and his script.

use super::magic::buffs;
use super::source::WgSource;
use super::troops::levels;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, from_one, narrow, or_usual, read};
use crate::words::numbered;
use wargauge_kernel::morale::ROUNDS;
use wargauge_kernel::morale::full::field::{Caster, Casting};
use wargauge_kernel::morale::full::{Blessing, Cost, Lack, Mage, Rules, Source};

/// A spell of a script: what it asks of its caster and, on a field, what it does.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgCost {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its path and level, and perhaps a second, such as `death 2, air 1`. Required.
    pub paths: WgWords,
    /// Its listed fatigue, apart from that of its gems.
    pub fatigue: i32,
    /// The gems of its first path that it takes.
    pub gems: i32,
    /// Not 0 if it is never repeated, as an enchantment is not.
    pub once: WgFlag,
    /// What it does, in the way of a weapon's parts. A part's `level` is its caster's unless it is given, and his
    /// bonus is added to its penetration.
    pub parts: *const WgSource,
    /// How many there are.
    pub part_count: u32,
    /// The squares that it reaches; 0 is anywhere. At `WG_ZERO` it falls round the caster.
    pub range: i32,
    /// What it adds to his precision. From 100 it never misses.
    pub precision: i32,
    /// Its casting time, in percent of a round; 0 is a round, or longer with gems.
    pub time: i32,
    /// The spell at 0, 1, 2 and more levels beyond those that it needs, for a mage whose level may change in the battle.
    /// Only their parts and ranges are read, and the last serves for any higher level.
    pub versions: *const WgCost,
    /// How many there are.
    pub version_count: u32,
}
c_struct!(WgCost);

/// A caster and his script.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgMage {
    /// `sizeof` this struct.
    pub size: u32,
    /// His levels, such as `death 3, air 1`. Required.
    pub paths: WgWords,
    /// The gems that he carries, written the same way.
    pub gems: WgWords,
    /// What each cast adds to his fatigue.
    pub encumbrance: i32,
    /// The fatigue that he sheds in a round, beyond the usual. On a field, give it among his `stats` instead.
    pub reinvigoration: i32,
    /// His bonus to penetration.
    pub penetration: i32,
    /// His script of up to five spells. The last is repeated.
    pub spells: *const WgCost,
    /// How many there are.
    pub spell_count: u32,
    /// Up to 240 spells that he chooses among, if he has no script. The rest of this struct only matters on a field.
    pub known: *const WgCost,
    /// How many there are.
    pub known_count: u32,
    /// Up to three spells that he casts for nothing as the battle begins.
    pub openings: *const WgCost,
    /// How many there are.
    pub opening_count: u32,
    /// The buffs that he starts with, such as `communion-slave`.
    pub buffs: WgWords,
    /// The percentage that his casting times are shorter by.
    pub haste: i32,
    /// Not 0 if he sings his spells, for half of the fatigue.
    pub sings: WgFlag,
    /// The only enemy squad that he aims at while any of it is left, by its number on the field plus 1.
    pub target: i32,
}
c_struct!(WgMage);

/// What a mage does with his script.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgCasts {
    /// `sizeof` this struct.
    pub size: u32,
    /// For each round from 0, the index in the script of what he casts, or -1.
    pub casts: *const i32,
    /// How many there are.
    pub cast_count: u32,
    /// The length of the next two.
    pub spell_count: u32,
    /// The fatigue of one cast of each spell. Its length is `spell_count`.
    pub fatigues: *const i32,
    /// His penetration with each. Its length is `spell_count`.
    pub penetrations: *const i32,
}
c_struct!(WgCasts);

impl WgCost {
    unsafe fn cost(self) -> Outcome<Cost> {
        let mut paths = unsafe { numbered("a spell's paths", self.paths) }?;
        let (path, level) = paths.next().ok_or(Failure::Value("a spell's paths"))??;
        let mut cost = Cost::new(
            path,
            narrow("a path's level", level)?,
            narrow("fatigue", self.fatigue)?,
        );
        if let Some((path, level)) = paths.next().transpose()? {
            cost = cost.with_second_path(path, narrow("a path's level", level)?);
        }
        if paths.next().is_some() {
            return Err(Failure::Value("a spell's third path"));
        }
        cost = cost.with_gems(narrow("gems", self.gems)?);
        Ok(if self.once != 0 {
            cost.cast_once()
        } else {
            cost
        })
    }

    /// The spell of a mage who has this bonus to penetration.
    unsafe fn casting<'m>(
        self,
        memory: &mut Memory<'m>,
        rules: Rules,
        mage: &Mage,
        bonus: u8,
    ) -> Outcome<Casting<'m>> {
        let cost = unsafe { self.cost() }?;
        let mut level = cost.level();
        let at_next_level = |memory: &mut Memory<'m>, version: Self| {
            let mage = Mage::new(mage.levels().with(cost.path(), level)).with_penetration(bonus);
            level = level.saturating_add(1);
            unsafe { version.version(memory, rules, &mage, cost) }
        };
        let versions = unsafe { array(memory, self.versions, self.version_count, at_next_level) }?;
        Ok(unsafe { self.version(memory, rules, mage, cost) }?.with_extra_levels(versions))
    }

    /// The spell at one mage's level.
    unsafe fn version<'m>(
        self,
        memory: &mut Memory<'m>,
        rules: Rules,
        mage: &Mage,
        cost: Cost,
    ) -> Outcome<Casting<'m>> {
        let as_he_casts = |_: &mut Memory<'m>, mut part: WgSource| {
            if part.level == 0 {
                part.level = mage.level(&cost).into();
            }
            let source = unsafe { part.source(rules) }?;
            let base = or_usual(
                "penetration",
                part.penetration,
                Source::USUAL_PENETRATION.into(),
            )?;
            Ok(match source.penetration() {
                Some(_) => source.with_penetration(mage.penetration(&cost, base)),
                None => source,
            })
        };
        let usual = Casting::new(cost, unsafe {
            array(memory, self.parts, self.part_count, as_he_casts)
        }?);
        Ok(usual
            .with_range(or_usual(
                "a spell's range",
                self.range,
                usual.range().into(),
            )?)
            .with_precision(narrow("precision", self.precision)?)
            .with_time(or_usual("time", self.time, usual.time().into())?))
    }
}

/// The rounds in which a mage casts, as fatigue and gems allow. A script that he cannot cast is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wg_mage_cast(
    context: *mut WgContext,
    scenario: *const WgMage,
    result: *mut WgCasts,
) -> WgStatus {
    unsafe { call(context, result, |memory| read(scenario)?.cast(memory)) }
}

/// Refuses a script that has a fault.
pub(super) fn refuse(fault: Option<(usize, Lack)>) -> Outcome<()> {
    match fault {
        Some((_, Lack::Gems { .. })) => Err(Failure::Value("a script that needs more gems")),
        Some((_, Lack::Level { .. })) => Err(Failure::Value("a script that needs higher paths")),
        None => Ok(()),
    }
}

impl WgMage {
    unsafe fn mage(self) -> Outcome<Mage> {
        if self.spell_count as usize > Mage::MAX_SCRIPT {
            return Err(Failure::Value("a script of over five spells"));
        }
        Ok(Mage::new(unsafe { levels(self.paths) }?)
            .with_gems(unsafe { levels(self.gems) }?)
            .with_encumbrance(narrow("encumbrance", self.encumbrance)?)
            .with_reinvigoration(narrow("reinvigoration", self.reinvigoration)?)
            .with_penetration(narrow("penetration", self.penetration)?))
    }

    /// The mage as the commander at this index on a field, who has this blessing.
    pub(super) unsafe fn caster<'m>(
        mut self,
        memory: &mut Memory<'m>,
        rules: Rules,
        squad: usize,
        blessing: &[Blessing],
    ) -> Outcome<Caster<'m>> {
        if self.reinvigoration != 0 {
            return Err(Failure::Value(
                "on a field, reinvigoration outside a mage's stats",
            ));
        }
        self.penetration = self
            .penetration
            .saturating_add(Blessing::penetration(blessing).into());
        let mage = unsafe { self.mage() }?;
        let bonus = narrow("penetration", self.penetration)?;
        let mut castings = |first: *const WgCost, count| unsafe {
            array(memory, first, count, |memory, spell| {
                spell.casting(memory, rules, &mage, bonus)
            })
        };
        Ok(
            Caster::new(squad, mage, castings(self.spells, self.spell_count)?)
                .knowing(castings(self.known, self.known_count)?)
                .opening_with(castings(self.openings, self.opening_count)?)
                .starting_with(unsafe { buffs(self.buffs) }?)
                .with_haste(narrow("haste", self.haste)?)
                .singing(self.sings != 0)
                .aiming_at(from_one("a mage's target", self.target)?),
        )
    }

    unsafe fn cast(self, memory: &mut Memory<'_>) -> Outcome<WgCasts> {
        let mage = unsafe { self.mage() }?;
        let script = unsafe { array(memory, self.spells, self.spell_count, |_, row| row.cost()) }?;
        refuse(mage.fault(script))?;
        let casts = memory.filled(ROUNDS, -1)?;
        for (slot, cast) in casts.iter_mut().zip(mage.casts(script)) {
            *slot = cast.map_or(-1, |index| index as i32);
        }
        let fatigue = |cost| Ok(mage.fatigue(cost) as i32);
        let penetration = |cost| Ok(i32::from(mage.penetration(cost, Source::USUAL_PENETRATION)));
        Ok(WgCasts {
            size: 0,
            casts: casts.as_ptr(),
            cast_count: ROUNDS as u32,
            spell_count: self.spell_count,
            fatigues: memory.collect(script.iter().map(fatigue))?.as_ptr(),
            penetrations: memory.collect(script.iter().map(penetration))?.as_ptr(),
        })
    }
}
