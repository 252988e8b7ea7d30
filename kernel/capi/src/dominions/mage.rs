//! When a mage casts each spell of his script.

use super::army::levels;
use crate::call::{WgContext, call};
use crate::failure::{Failure, Outcome, WgStatus};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, narrow, read};
use crate::words::numbered;
use wargauge_kernel::morale::ROUNDS;
use wargauge_kernel::morale::full::{Cost, Lack, Mage, Source};

/// What a spell asks of its caster.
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
    /// The fatigue that he sheds in a round, beyond the usual.
    pub reinvigoration: i32,
    /// His bonus to penetration.
    pub penetration: i32,
    /// His script of up to five spells. The last is repeated. Required.
    pub spells: *const WgCost,
    /// How many there are.
    pub spell_count: u32,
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

impl WgMage {
    unsafe fn cast(self, memory: &mut Memory<'_>) -> Outcome<WgCasts> {
        let mage = Mage::new(unsafe { levels(self.paths) }?)
            .with_gems(unsafe { levels(self.gems) }?)
            .with_encumbrance(narrow("encumbrance", self.encumbrance)?)
            .with_reinvigoration(narrow("reinvigoration", self.reinvigoration)?)
            .with_penetration(narrow("penetration", self.penetration)?);
        let script = unsafe { array(memory, self.spells, self.spell_count, |_, row| row.cost()) }?;
        match mage.fault(script) {
            _ if script.len() > Mage::MAX_SCRIPT => {
                return Err(Failure::Value("a script of over five spells"));
            }
            Some((_, Lack::Gems { .. })) => {
                return Err(Failure::Value("a script that needs more gems"));
            }
            Some(_) => return Err(Failure::Value("a script that needs higher paths")),
            None => {}
        }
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
