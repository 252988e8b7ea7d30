//! A unit with its leaders and rules.

use super::attack::{WgModel, WgWeapon};
use super::clause::WgUnitRule;
use crate::failure::{Failure, Outcome};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, c_struct, from_one, text};
use crate::words::keywords;
use core::ffi::c_char;
use wargauge_kernel::attack::rules::{Arm, Party, Phase};
use wargauge_kernel::attack::{Member, ModelKind, Unit};

/// A bodyguard or a leader.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgMember {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its models, as they are now. Required.
    pub models: *const WgModel,
    /// How many there are.
    pub model_count: u32,
    /// All that they carry. The best that can be used together are chosen.
    pub weapons: *const WgWeapon,
    /// How many there are.
    pub weapon_count: u32,
    /// Its keywords, with commas between them.
    pub keywords: WgWords,
    /// Not 0 if it has Stealth.
    pub stealth: WgFlag,
    /// Its name, for rules that ask for it.
    pub name: *const c_char,
}
c_struct!(WgMember);

/// A unit with its leaders, and the rules of them all.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgParty {
    /// `sizeof` this struct.
    pub size: u32,
    /// The bodyguard or the unit on its own, and then any leaders. Required.
    pub members: *const WgMember,
    /// How many there are.
    pub member_count: u32,
    /// Their rules, and those of friends nearby.
    pub rules: *const WgUnitRule,
    /// How many there are.
    pub rule_count: u32,
    /// How many models it has lost so far. They are not among its members' models.
    pub models_lost: u32,
    /// The friends that are near it, for rules that ask for one or for none.
    pub supporters: *const WgMember,
    /// How many there are.
    pub supporter_count: u32,
}
c_struct!(WgParty);

impl WgMember {
    unsafe fn member<'m>(self, memory: &mut Memory<'m>) -> Outcome<Member<'m>> {
        let models = unsafe { array(memory, self.models, self.model_count, |_, row| row.model()) }?;
        let unit = Unit::new(models).with_keywords(unsafe { keywords(memory, self.keywords) }?);
        let kinds = unsafe {
            array(memory, self.models, self.model_count, |_, row| {
                let keywords = text("a model's keywords", row.keywords)?;
                Ok(ModelKind::new(text("a model's name", row.name)?, keywords))
            })
        }?;
        Ok(Member::new(unit)
            .with_name(unsafe { text("a member's name", self.name) }?)
            .with_kinds(kinds)
            .with_stealth(self.stealth != 0))
    }

    /// Its weapons, as those of the party's member at `index`.
    unsafe fn arms<'m>(self, memory: &mut Memory<'m>, index: usize) -> Outcome<&'m [Arm<'m>]> {
        unsafe {
            array(memory, self.weapons, self.weapon_count, |memory, row| {
                let name = text("a weapon's name", row.name)?;
                if !(0..=i64::from(self.model_count)).contains(&row.bearer.into()) {
                    return Err(Failure::Value("bearer"));
                }
                Ok(Arm::new(index, name, row.weapon(memory)?)
                    .with_bearer(from_one("bearer", row.bearer)?)
                    .with_mode_group(from_one("mode_group", row.mode_group)?)
                    .with_phase(phase(row.melee)))
            })
        }
    }
}

impl WgParty {
    pub(crate) unsafe fn party<'m>(self, memory: &mut Memory<'m>) -> Outcome<Party<'m, 'm>> {
        if self.member_count == 0 {
            return Err(Failure::Value("member_count"));
        }
        let rows = unsafe { array(memory, self.members, self.member_count, |_, row| Ok(row)) }?;
        let row = |index| rows.get(index).ok_or(Failure::Value("member_count"));
        let members = memory.list(rows.len(), |memory, index| unsafe {
            WgMember::member(*row(index)?, memory)
        })?;
        let arms = memory.list(rows.len(), |memory, index| unsafe {
            WgMember::arms(*row(index)?, memory, index)
        })?;
        let arms = memory.gather(|| arms.iter().copied().flatten().copied())?;
        let rules = unsafe {
            array(memory, self.rules, self.rule_count, |memory, row| {
                row.rule(memory, members.len())
            })
        }?;
        let supporters = unsafe {
            array(
                memory,
                self.supporters,
                self.supporter_count,
                |memory, row| row.member(memory),
            )
        }?;
        Ok(Party::new(members, rules)
            .with_supporters(supporters)
            .with_arms(arms)
            .with_models_lost(self.models_lost))
    }
}

/// The phase that a `melee` field stands for.
pub(crate) fn phase(melee: WgFlag) -> Phase {
    if melee == 0 {
        Phase::Shooting
    } else {
        Phase::Melee
    }
}
