//! The effects of an attack, whose changes and conditions go by name.

use crate::failure::{Failure, Outcome};
use crate::fields::{WgAmount, WgWords};
use crate::reading::{amount, c_struct, narrow, parsed, text};
use crate::words::words;
use core::ffi::c_char;
use wargauge_kernel::attack::{Adjust, Change, Condition, Effect, Reroll, Roll};

/// A change to an attack, and when it applies.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgEffect {
    /// `sizeof` this struct.
    pub size: u32,
    /// What `change` adds, sets or divides by. A positive number is better for whoever owns the stat.
    /// For a re-roll it is 1 for ones, 2 for failures, 3 for all but criticals, 4 for a single die, or 5 for ones and twos.
    pub value: i32,
    /// `attacks`, `strength`, `toughness`, `damage` or `allocated-damage`, perhaps after `set-`, `multiply-` or
    /// `divide-`; `skill`, `hit`, `critical-hit`, `wound`, `critical-wound`, `ap`, `save`, `save-up-to`,
    /// `invulnerable` or `feel-no-pain`; `reroll-` and then `attacks`, `hits`, `wounds`, `saves` or `damage`;
    /// `ignore-` and then `skill`, `hit`, `wound`, `strength`, `ap` or `damage`; `set-skill`, `set-ap` or
    /// `set-save`; `hit-to-six`, `wound-to-six`, `save-to-six` or `damage-to-six`; `reroll-one-attacks-die` or
    /// `reroll-one-damage-die`; `critical-if-hit` or `critical-if-wound`; `critical-wound-` and then `ap`, `set-ap`,
    /// `damage`, `precision`, `mortals` or `mortals-instead`; `overwatch-hit`, `nullify-failed-saves`,
    /// `save-roll`, `range`, `mortal-wounds-from`, `most-mortal-wounds` or `cannot-attack`; or a weapon ability as printed.
    /// Required.
    pub change: *const c_char,
    /// Conditions that must all hold, with commas between them, such as `ranged, half-range`.
    pub when: WgWords,
    /// The target's keywords that it is limited to, such as `MONSTER/VEHICLE`.
    pub against: *const c_char,
    /// The attacker's keywords that it is limited to.
    pub by: *const c_char,
    /// For `mortal-wounds-from`, what a die that shows `value` or more deals: a number or dice.
    /// For `critical-wound-mortals` and `critical-wound-mortals-instead`, what a critical wound deals.
    pub wounds: WgAmount,
}
c_struct!(WgEffect);

pub(crate) fn conditions(list: &str) -> impl Iterator<Item = Outcome<Condition>> {
    words(list).map(|name| parsed("a condition", name))
}

type Adjusted = fn(Adjust) -> Change;

const CHARACTERISTICS: &[(&str, Adjusted)] = &[
    ("attacks", Change::Attacks),
    ("strength", Change::Strength),
    ("toughness", Change::Toughness),
    ("damage", Change::Damage),
    ("allocated-damage", Change::AllocatedDamage),
];

fn arithmetic(name: &str, value: i32) -> Outcome<Option<Change>> {
    const WHAT: &str = "an effect's value";
    let (characteristic, adjust) = match name.split_once(['-']) {
        Some(("set", rest)) => (rest, narrow(WHAT, value).map(Adjust::Set)),
        Some(("multiply", rest)) => (rest, narrow(WHAT, value).map(Adjust::Multiply)),
        Some(("divide", rest)) => (rest, narrow(WHAT, value).map(Adjust::Divide)),
        _ => (name, narrow(WHAT, value).map(Adjust::Add)),
    };
    let found = CHARACTERISTICS
        .iter()
        .find(|(known, _)| *known == characteristic);
    found.map(|(_, change)| adjust.map(change)).transpose()
}

fn change(name: &str, value: i32) -> Outcome<Option<Change>> {
    if let Some(("ignore", stat)) = name.split_once(['-']) {
        return Ok(Some(Change::IgnorePenalties(parsed(
            "what is ignored",
            stat,
        )?)));
    }
    let amount = || narrow("an effect's value", value);
    let face = || narrow("an effect's value", value);
    let reroll = |roll: Roll| match value {
        1 => Ok(Change::Reroll(roll, Reroll::Ones)),
        2 => Ok(Change::Reroll(roll, Reroll::Failures)),
        3 => Ok(Change::Reroll(roll, Reroll::NonCriticals)),
        4 => Ok(Change::Reroll(roll, Reroll::Single)),
        5 => Ok(Change::Reroll(roll, Reroll::OnesAndTwos)),
        _ => Err(Failure::Value("a re-roll's value")),
    };
    Ok(Some(match name {
        "skill" => Change::Skill(amount()?),
        "hit" => Change::Hit(amount()?),
        "critical-hit" => Change::CriticalHit(face()?),
        "wound" => Change::Wound(amount()?),
        "critical-wound" => Change::CriticalWound(face()?),
        "ap" => Change::Ap(amount()?),
        "save" => Change::Save(amount()?),
        "invulnerable" => Change::Invulnerable(face()?),
        "feel-no-pain" => Change::FeelNoPain(face()?),
        "reroll-attacks" => reroll(Roll::Attacks)?,
        "reroll-hits" => reroll(Roll::Hit)?,
        "reroll-wounds" => reroll(Roll::Wound)?,
        "reroll-saves" => reroll(Roll::Save)?,
        "reroll-damage" => reroll(Roll::Damage)?,
        "save-up-to" => Change::SaveUpTo(face()?),
        "set-skill" => Change::SetSkill(face()?),
        "set-ap" => Change::SetAp(amount()?),
        "set-save" => Change::SetSave(face()?),
        "hit-to-six" => Change::SetDieToSix(Roll::Hit),
        "wound-to-six" => Change::SetDieToSix(Roll::Wound),
        "save-to-six" => Change::SetDieToSix(Roll::Save),
        "overwatch-hit" => Change::OverwatchHit(face()?),
        "nullify-failed-saves" => Change::NullifyFailedSaves(face()?),
        "critical-wound-ap" => Change::CriticalWoundAp(amount()?),
        "save-roll" => Change::SaveRoll(amount()?),
        "range" => Change::Range(amount()?),
        "damage-to-six" => Change::SetDieToSix(Roll::Damage),
        "reroll-one-attacks-die" => Change::RerollOneDie(Roll::Attacks),
        "reroll-one-damage-die" => Change::RerollOneDie(Roll::Damage),
        "critical-if-hit" => Change::CriticalIfHit(face()?),
        "critical-if-wound" => Change::CriticalIfWound(face()?),
        "critical-wound-set-ap" => Change::CriticalWoundSetAp(amount()?),
        "critical-wound-damage" => Change::CriticalWoundDamage(amount()?),
        "critical-wound-precision" => Change::CriticalWoundPrecision,
        "most-mortal-wounds" => Change::MostMortalWounds(face()?),
        "cannot-attack" => Change::CannotAttack,
        _ => return arithmetic(name, value),
    }))
}

impl WgEffect {
    pub(crate) unsafe fn effect<'a>(self) -> Outcome<Effect<'a>> {
        let name = unsafe { text("change", self.change) }?;
        let when = unsafe { text("when", self.when) }?;
        let against = unsafe { text("against", self.against) }?;
        let wounds = || unsafe { amount("wounds", self.wounds) };
        let mut effect = match change(name, self.value)? {
            Some(change) => Effect::new(change),
            None if name == "mortal-wounds-from" => {
                let face = narrow("an effect's value", self.value)?;
                Effect::new(Change::MortalWoundsFrom(face, wounds()?))
            }
            None if name == "critical-wound-mortals" => {
                Effect::new(Change::CriticalWoundMortals(wounds()?))
            }
            None if name == "critical-wound-mortals-instead" => {
                Effect::new(Change::CriticalWoundMortalsInstead(wounds()?))
            }
            None => Effect::from_ability(name)?,
        };
        for condition in conditions(when) {
            effect = effect.when(condition?);
        }
        Ok(effect.against(against).by(unsafe { text("by", self.by) }?))
    }
}
