//! A unit with its leaders and rules, as an attacker and as a target.

use crate::attack::{WgModel, WgWeapon};
use crate::clause::WgUnitRule;
use crate::failure::{Failure, Outcome};
use crate::fields::{WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{array, from_one, growable, text};
use crate::words::keywords;
use wargauge_kernel::attack::rules::{Party, Rule, best_for_single_die, is_for_single_die};
use wargauge_kernel::attack::{
    Carried, Conditions, Effect, LedUnit, Member, Model, Unit, Volley, Weapon, WeaponChoice,
};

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
}
growable!(WgMember);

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
}
growable!(WgParty);

/// A weapon with its name and its group of modes.
#[derive(Clone, Copy)]
struct Arm<'m> {
    name: &'m str,
    weapon: Weapon<'m>,
    mode_group: Option<u16>,
    /// Its phase, which a row of mortal wounds does not say itself.
    is_melee: bool,
}

/// A [`WgParty`] in the kernel's types.
pub(crate) struct Joined<'m> {
    members: &'m [Unit<'m>],
    arms: &'m [&'m [Arm<'m>]],
    rules: &'m [Rule<'m>],
    pub(crate) whole: Unit<'m>,
    pub(crate) has_stealth: bool,
}

impl WgMember {
    unsafe fn member<'m>(self, memory: &mut Memory<'m>) -> Outcome<Member<'m>> {
        let models = unsafe { array(memory, self.models, self.model_count, |_, row| row.model()) }?;
        let unit = Unit::new(models).with_keywords(unsafe { keywords(memory, self.keywords) }?);
        Ok(Member::new(unit).with_stealth(self.stealth != 0))
    }

    unsafe fn arms<'m>(self, memory: &mut Memory<'m>) -> Outcome<&'m [Arm<'m>]> {
        unsafe {
            array(memory, self.weapons, self.weapon_count, |memory, row| {
                Ok(Arm {
                    name: text("a weapon's name", row.name)?,
                    weapon: row.weapon(memory)?,
                    mode_group: from_one("mode_group", row.mode_group)?,
                    is_melee: row.melee != 0,
                })
            })
        }
    }
}

impl WgParty {
    pub(crate) unsafe fn join<'m>(self, memory: &mut Memory<'m>) -> Outcome<Joined<'m>> {
        let members = unsafe {
            array(memory, self.members, self.member_count, |memory, row| {
                row.member(memory)
            })
        }?;
        let (&bodyguard, leaders) = members
            .split_first()
            .ok_or(Failure::Value("member_count"))?;
        let led = LedUnit::new(bodyguard, leaders);
        let models = memory.filled(led.models().count(), Model::new(0, 0, 0, 0))?;
        let keywords = memory.filled(led.keywords().count(), "")?;
        Ok(Joined {
            members: memory.collect(members.iter().map(|member| Ok(member.unit())))?,
            arms: unsafe {
                array(memory, self.members, self.member_count, |memory, row| {
                    row.arms(memory)
                })
            }?,
            rules: unsafe {
                array(memory, self.rules, self.rule_count, |memory, row| {
                    row.rule(memory, members.len())
                })
            }?,
            whole: led.unit(models, keywords)?,
            has_stealth: led.has_stealth(),
        })
    }
}

impl<'m> Joined<'m> {
    pub(crate) fn facing(&self, enemy: &Self, situation: Conditions) -> Party<'m, 'm> {
        Party::new(self.members, self.rules)
            .against(enemy.whole)
            .with_situation(situation)
    }

    /// The unit with what its rules make of its models.
    pub(crate) fn as_target(
        &self,
        party: Party<'m, 'm>,
        memory: &mut Memory<'m>,
    ) -> Outcome<Unit<'m>> {
        let owners = self
            .members
            .iter()
            .enumerate()
            .flat_map(|(place, unit)| unit.models().iter().map(move |_| place));
        let models = owners
            .zip(self.whole.models())
            .map(|(place, &model)| Ok(party.model(place, model)));
        Ok(Unit::new(memory.collect(models)?).with_keywords(self.whole.keywords()))
    }

    /// The mortal wounds of its rules in a phase, and then the best of each member's weapons.
    pub(crate) fn weapons(
        &self,
        party: Party<'m, 'm>,
        unarmed: Volley<'m>,
        is_melee: bool,
        memory: &mut Memory<'m>,
    ) -> Outcome<&'m [Weapon<'m>]> {
        let most = self.arms.iter().map(|arms| arms.len()).sum::<usize>()
            + party.mortal_wounds(is_melee).count();
        let mut chosen = memory.stack(most)?;
        for (_, roll, models) in party.mortal_wounds(is_melee) {
            let effects = memory.gather(|| roll.effects())?;
            chosen.push((roll.weapon(models).with_effects(effects), None));
        }
        for (member, (unit, arms)) in self.members.iter().zip(self.arms).enumerate() {
            let of_phase = arms.iter().filter(|arm| arm.is_melee == is_melee);
            let mut carried = memory.stack(arms.len())?;
            let mut with_single_dice = memory.stack(arms.len())?;
            for arm in of_phase {
                let granted = || party.effects_on(member, arm.name, arm.weapon);
                let own = || arm.weapon.effects().iter().copied();
                let usual = memory.gather(|| {
                    own().chain(granted().filter(|effect| !is_for_single_die(effect)))
                })?;
                let all: &[Effect<'m>] = memory.gather(|| own().chain(granted()))?;
                carried.push(
                    Carried::new(arm.weapon.with_effects(usual), 0.0)
                        .with_mode_group(arm.mode_group),
                );
                with_single_dice.push((all.len() > usual.len()).then_some(all));
            }
            let carried = carried.finish();
            let bearers = unit.with_keywords(self.whole.keywords());
            let choice = WeaponChoice::new(unarmed.with_attacker(bearers));
            let slots = choice.memory_needed(carried)?;
            choice.best_together(carried, memory.scratch().filled(slots, 0.0)?)?;
            for (carried, &effects) in carried.iter().zip(&*with_single_dice.finish()) {
                if carried.used() > 0 {
                    chosen.push((carried.weapon().with_count(carried.used()), effects));
                }
            }
        }
        let chosen = chosen.finish();
        give_single_dice(chosen);
        Ok(memory.collect(chosen.iter().map(|&(weapon, _)| Ok(weapon)))?)
    }
}

/// Of the weapons that could take an effect on a single die, the best one gets it.
fn give_single_dice<'m>(chosen: &mut [(Weapon<'m>, Option<&'m [Effect<'m>]>)]) {
    let takers = chosen.iter().filter(|(_, effects)| effects.is_some());
    let best = best_for_single_die(takers.map(|&(weapon, _)| weapon));
    let mut takers = chosen.iter_mut().filter(|(_, effects)| effects.is_some());
    if let Some((weapon, Some(effects))) = best.and_then(|best| takers.nth(best)) {
        *weapon = weapon.with_effects(effects);
    }
}
