//! The rules that units carry.

use super::effect::{WgEffect, conditions};
use crate::failure::{Failure, Outcome};
use crate::fields::{WgAmount, WgFlag, WgWords};
use crate::memory::Memory;
use crate::reading::{amount, array, c_struct, from_one, narrow, read, text};
use crate::words::{all_named, one_named, words};
use core::ffi::c_char;
use wargauge_kernel::attack::Adjust;
use wargauge_kernel::attack::rules::{
    Clause, Grant, MortalRoll, Owner, Phase, Rule, Scale, Switch,
};
use wargauge_kernel::dice::Amount;

/// Some D6, and the mortal wounds that each face deals.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgMortalRoll {
    /// `sizeof` this struct.
    pub size: u32,
    /// How many are rolled: a number or dice. Required.
    pub dice: WgAmount,
    /// The mortal wounds for a 1, a 2 and so on, such as `0, 0, 0, 1, 1, D3`. Required.
    pub by_face: WgWords,
    /// Not 0 if each model rolls so many.
    pub per_model: WgFlag,
    /// A cap on the total; 0 is none.
    pub most: i32,
}
c_struct!(WgMortalRoll);

/// What a rule gives, to whom and when. A test of keywords is written like `INFANTRY/BEAST & non-FLY`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgClause {
    /// `sizeof` this struct.
    pub size: u32,
    /// An `attack` or `defence` effect, `cover`, `stealth`, `wounds`, `fragile-invulnerable`, `mortal-wounds`,
    /// `self-harm` for mortal wounds on its own unit, or `again` to attack a second time. Required.
    pub grant: *const c_char,
    /// The effect.
    pub effect: *const WgEffect,
    /// The roll for mortal wounds.
    pub mortal_wounds: *const WgMortalRoll,
    /// What is added to each model's Wounds.
    pub wounds: i32,
    /// The owner's `model` or its `unit`; or its `friends` as well, or only `other-friends`. Null is `unit`.
    pub recipient: *const c_char,
    /// Conditions that must all hold.
    pub when: WgWords,
    /// A test of the whole unit's keywords.
    pub units: *const c_char,
    /// A test of each member's.
    pub models: *const c_char,
    /// A test of the enemy's.
    pub against: *const c_char,
    /// A test of a weapon's name, or of an ability in square brackets.
    pub weapons: *const c_char,
    /// It holds while a leader passes this test.
    pub led_by: *const c_char,
    /// Not 0 if it holds only while its owner leads a unit.
    pub leading: WgFlag,
    /// Not 0 if it holds only when the rule is switched on.
    pub on_a_switch: WgFlag,
    /// The rule's option that it belongs to, from 1; 0 is all.
    pub option: i32,
    /// Facts of the table that must all be true, such as `within 9, enemy-below-half-strength`.
    pub needs: WgWords,
    /// It holds while the unit has a model that passes this test.
    pub contains: *const c_char,
    /// It holds while the unit or one of its supporters passes this test.
    pub near_friend: *const c_char,
    /// It begins once its owner has made its `shooting` or its `melee` attacks.
    pub follows: *const c_char,
    /// Not 0 if its option costs nothing, so that the unit takes the best one by itself.
    pub free_choice: WgFlag,
    /// Only the best `weapon` gains, or the best `model`.
    pub one_of: *const c_char,
    /// Its bonus is multiplied by the `models`, `enemy-models`, `models-lost` or `wounds-lost`.
    pub for_each: *const c_char,
    /// How many of those make one time; 0 is 1.
    pub every: i32,
    /// The most times; 0 is any number.
    pub most_times: i32,
}
c_struct!(WgClause);

/// An ability, an enhancement, a detachment rule or a stratagem.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgUnitRule {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its name. Rules of one name do not stack. Required.
    pub name: *const c_char,
    /// What it does. Required.
    pub clauses: *const WgClause,
    /// How many there are.
    pub clause_count: u32,
    /// The place of the member that has it, from 0, or -1 for a friend nearby.
    pub owner: i32,
    /// 0 counts what is free and known to hold. From 1, it is on, with that option. -1 is off.
    pub switched: i32,
    /// Not 0 if, when it is on, it still holds only where no known fact rules it out.
    pub only_if_legal: WgFlag,
}
c_struct!(WgUnitRule);

impl WgMortalRoll {
    unsafe fn roll(self) -> Outcome<MortalRoll> {
        let mut given = words(unsafe { text("by_face", self.by_face) }?);
        let mut by_face = [Amount::fixed(0); 6];
        for wounds in &mut by_face {
            *wounds = given
                .next()
                .and_then(|word| word.parse().ok())
                .ok_or(Failure::Value("by_face"))?;
        }
        if given.next().is_some() {
            return Err(Failure::Value("by_face"));
        }
        let mut roll = MortalRoll::new(unsafe { amount("dice", self.dice) }?, by_face);
        if self.per_model != 0 {
            roll = roll.per_model();
        }
        if self.most != 0 {
            roll = roll.at_most(narrow("most", self.most)?);
        }
        Ok(roll)
    }
}

impl WgClause {
    unsafe fn grant<'a>(self) -> Outcome<Grant<'a>> {
        unsafe {
            Ok(match text("grant", self.grant)? {
                "attack" => Grant::Attack(read(self.effect)?.effect()?),
                "defence" => Grant::Defence(read(self.effect)?.effect()?),
                "cover" => Grant::Cover,
                "stealth" => Grant::Stealth,
                "wounds" => Grant::Wounds(Adjust::Add(narrow("wounds", self.wounds)?)),
                "fragile-invulnerable" => Grant::FragileInvulnerable,
                "mortal-wounds" => Grant::MortalWounds(read(self.mortal_wounds)?.roll()?),
                "self-harm" => Grant::SelfHarm(read(self.mortal_wounds)?.roll()?),
                "again" => Grant::Again,
                _ => return Err(Failure::Value("grant")),
            })
        }
    }

    unsafe fn follows(self) -> Outcome<Option<Phase>> {
        match unsafe { text("follows", self.follows) }? {
            "" => Ok(None),
            "shooting" => Ok(Some(Phase::Shooting)),
            "melee" => Ok(Some(Phase::Melee)),
            _ => Err(Failure::Value("follows")),
        }
    }

    unsafe fn scale(self) -> Outcome<Option<Scale>> {
        let Some(count) = unsafe { one_named("for_each", self.for_each) }? else {
            return Ok(None);
        };
        let scale = Scale::new(count, narrow("every", self.every)?);
        Ok(Some(match narrow("most_times", self.most_times)? {
            0 => scale,
            most => scale.at_most(most),
        }))
    }

    unsafe fn clause<'m>(self, memory: &mut Memory<'m>) -> Outcome<Clause<'m>> {
        let facts = memory.collect(unsafe { all_named("needs", self.needs) }?)?;
        let mut clause = unsafe {
            Clause::new(
                one_named("recipient", self.recipient)?.unwrap_or_default(),
                self.grant()?,
            )
            .for_units(text("units", self.units)?)
            .for_models(text("models", self.models)?)
            .against(text("against", self.against)?)
            .for_weapons(text("weapons", self.weapons)?)
            .while_led_by(text("led_by", self.led_by)?)
            .while_containing(text("contains", self.contains)?)
            .while_near(text("near_friend", self.near_friend)?)
            .needing(facts)
            .after(self.follows()?)
            .for_one(one_named("one_of", self.one_of)?)
            .for_each(self.scale()?)
        };
        for condition in conditions(unsafe { text("when", self.when) }?) {
            clause = clause.when(condition?);
        }
        if self.leading != 0 {
            clause = clause.while_leading();
        }
        if self.free_choice != 0 {
            clause = clause.freely_chosen();
        }
        if self.on_a_switch != 0 {
            clause = clause.on_a_switch();
        }
        if let Some(option) = from_one("option", self.option)? {
            clause = clause.in_option(option);
        }
        Ok(clause)
    }
}

impl WgUnitRule {
    pub(crate) unsafe fn rule<'m>(
        self,
        memory: &mut Memory<'m>,
        members: usize,
    ) -> Outcome<Rule<'m>> {
        let clauses = unsafe {
            array(memory, self.clauses, self.clause_count, |memory, row| {
                row.clause(memory)
            })
        }?;
        let owner = match usize::try_from(self.owner) {
            Ok(member) if member < members => Owner::Member(member),
            _ if self.owner == -1 => Owner::Supporter,
            _ => return Err(Failure::Value("owner")),
        };
        let on = if self.only_if_legal == 0 {
            Switch::On
        } else {
            Switch::Used
        };
        let switch = match self.switched {
            -1 => Switch::Off,
            option => from_one("switched", option)?.map_or(Switch::Usual, on),
        };
        let name = unsafe { text("a rule's name", self.name) }?;
        if name.is_empty() {
            return Err(Failure::Value("a rule's name"));
        }
        Ok(Rule::new(name, clauses)
            .with_owner(owner)
            .with_switch(switch))
    }
}
