//! The effects of an attack, whose changes and conditions go by name.

use crate::failure::{Failure, Outcome};
use crate::reading::{growable, named, narrow, text, words};
use core::ffi::c_char;
use wargauge_kernel::attack::{Adjust, Change, Condition, Effect, Reroll, Roll};

const CONDITIONS: &[(&str, Condition)] = &[
    ("cover", Condition::Cover),
    ("half-range", Condition::HalfRange),
    ("stationary", Condition::Stationary),
    ("charged", Condition::Charged),
    ("stealth", Condition::Stealth),
    ("advanced", Condition::Advanced),
    ("engaged", Condition::Engaged),
    ("target-engaged", Condition::TargetEngaged),
    ("plunging-fire", Condition::PlungingFire),
    ("damaged", Condition::Damaged),
    ("overwatch", Condition::Overwatch),
    ("unseen", Condition::Unseen),
    ("spotted", Condition::Spotted),
    ("long-range", Condition::LongRange),
    ("split-attacks", Condition::SplitAttacks),
    ("on-objective", Condition::OnObjective),
    ("target-on-objective", Condition::TargetOnObjective),
    ("battleshocked", Condition::Battleshocked),
    ("melee", Condition::Melee),
    ("ranged", Condition::Ranged),
    ("psychic", Condition::Psychic),
    ("rapid-fire", Condition::RapidFire),
    ("anti", Condition::Anti),
    ("stronger", Condition::Stronger),
    ("not-stronger", Condition::NotStronger),
    ("mortal", Condition::Mortal),
];

/// A change to an attack, and when it applies.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgEffect {
    /// `sizeof` this struct.
    pub size: u32,
    /// What `change` adds, sets or divides by. A positive number is better for whoever owns the stat.
    /// For a re-roll it is 1 for ones, 2 for failures, 3 for all but criticals, or 4 for a single die.
    pub value: i32,
    /// `attacks`, `skill`, `hit`, `critical-hit`, `strength`, `toughness`, `wound`, `critical-wound`,
    /// `ap`, `save`, `invulnerable`, `damage`, `divide-damage`, `feel-no-pain`, `reroll-attacks`,
    /// `reroll-hits`, `reroll-wounds`, `reroll-saves` or `reroll-damage`; or a weapon ability as printed.
    pub change: *const c_char,
    /// Conditions that must all hold, with commas between them, such as `ranged, half-range`.
    pub when: *const c_char,
    /// The target's keywords that it is limited to, such as `MONSTER/VEHICLE`.
    pub against: *const c_char,
}
growable!(WgEffect);

pub(crate) fn conditions(list: &str) -> impl Iterator<Item = Outcome<Condition>> {
    words(list).map(|name| named("a condition", name, CONDITIONS))
}

fn change(name: &str, value: i32) -> Outcome<Option<Change>> {
    let amount = || narrow("an effect's value", value);
    let face = || narrow("an effect's value", value);
    let reroll = |roll: Roll| match value {
        1 => Ok(Change::Reroll(roll, Reroll::Ones)),
        2 => Ok(Change::Reroll(roll, Reroll::Failures)),
        3 => Ok(Change::Reroll(roll, Reroll::NonCriticals)),
        4 => Ok(Change::Reroll(roll, Reroll::Single)),
        _ => Err(Failure::Value("a re-roll's value")),
    };
    Ok(Some(match name {
        "attacks" => Change::Attacks(Adjust::Add(amount()?)),
        "skill" => Change::Skill(amount()?),
        "hit" => Change::Hit(amount()?),
        "critical-hit" => Change::CriticalHit(face()?),
        "strength" => Change::Strength(Adjust::Add(amount()?)),
        "toughness" => Change::Toughness(Adjust::Add(amount()?)),
        "wound" => Change::Wound(amount()?),
        "critical-wound" => Change::CriticalWound(face()?),
        "ap" => Change::Ap(amount()?),
        "save" => Change::Save(amount()?),
        "invulnerable" => Change::Invulnerable(face()?),
        "damage" => Change::Damage(Adjust::Add(amount()?)),
        "divide-damage" => Change::Damage(Adjust::Divide(face()?)),
        "feel-no-pain" => Change::FeelNoPain(face()?),
        "reroll-attacks" => reroll(Roll::Attacks)?,
        "reroll-hits" => reroll(Roll::Hit)?,
        "reroll-wounds" => reroll(Roll::Wound)?,
        "reroll-saves" => reroll(Roll::Save)?,
        "reroll-damage" => reroll(Roll::Damage)?,
        _ => return Ok(None),
    }))
}

impl WgEffect {
    pub(crate) unsafe fn effect<'a>(self) -> Outcome<Effect<'a>> {
        let name = unsafe { text("change", self.change) }?;
        let when = unsafe { text("when", self.when) }?;
        let against = unsafe { text("against", self.against) }?;
        let mut effect = match change(name, self.value)? {
            Some(change) => Effect::new(change),
            None => Effect::from_ability(name)?,
        };
        for condition in conditions(when) {
            effect = effect.when(condition?);
        }
        Ok(effect.against(against))
    }
}
