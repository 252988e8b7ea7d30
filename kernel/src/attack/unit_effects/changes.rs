//! Checks and reads the changes that the feature `unit-rules` adds.

use super::extras::IgnoredPenalties;
use super::{Extras, MortalTable};
use crate::attack::effect::check_face;
use crate::attack::unit::NEVER;
use crate::attack::weapon::Delivery;
use crate::attack::{Change, Conditions, Effect, Roll, Volley, Weapon};
use crate::error::require_range;
use crate::keyed::keyed_enum;
use crate::{Cause, Error};

keyed_enum! {
    /// A characteristic of an attack, or one of its rolls, that modifiers can make worse.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Stat {
        /// Ballistic or Weapon Skill, which 11th edition's cover worsens.
        Skill = "skill",
        /// The hit roll.
        Hit = "hit",
        /// The wound roll.
        Wound = "wound",
        /// The weapon's Strength.
        Strength = "strength",
        /// Armour Penetration.
        Ap = "ap",
        /// The weapon's Damage.
        Damage = "damage",
    }
}

/// Checks the numbers of a change that this feature adds.
pub(crate) fn check(change: Change) -> Result<(), Error> {
    match change {
        Change::MortalWoundsFrom(face, wounds) => {
            require_range!("the face", face, 1, 6);
            wounds.check("mortal wounds", 100)?;
        }
        Change::MostMortalWounds(most) => require_range!("the most mortal wounds", most, 1, 255),
        Change::SetSkill(face) | Change::OverwatchHit(face) => check_face(face)?,
        Change::SetAp(ap) => require_range!("ap", ap, -10, 0),
        Change::SetSave(save) => require_range!("save", save, 2, NEVER),
        Change::NullifyFailedSaves(saves) => require_range!("the saves nullified", saves, 1, 3),
        Change::CriticalWoundAp(better) => require_range!("the AP gained", better, 1, 10),
        Change::SetDieToSix(Roll::Attacks | Roll::Damage) => {
            return Err(Cause::UnfitRollForSix.error());
        }
        _ => {}
    }
    Ok(())
}

/// A quick look, which spares most weapons [`read`].
#[inline]
pub(super) fn has_any(effects: &[Effect<'_>]) -> bool {
    effects.iter().any(|effect| {
        matches!(
            effect.change,
            Change::MortalWoundsFrom(..)
                | Change::MostMortalWounds(_)
                | Change::IgnorePenalties(_)
                | Change::SetSkill(_)
                | Change::SetAp(_)
                | Change::SetSave(_)
                | Change::OverwatchHit(_)
                | Change::NullifyFailedSaves(_)
                | Change::SetDieToSix(_)
                | Change::CriticalWoundAp(_)
        )
    })
}

/// Gathers those that apply to a weapon under these conditions.
pub(super) fn read(volley: &Volley<'_>, weapon: &Weapon<'_>, conditions: Conditions) -> Extras {
    let mut extras = Extras::default();
    for effect in volley.effects_on(weapon, conditions) {
        match weapon.delivery {
            Delivery::Ranged | Delivery::Melee => read_for_attacks(&mut extras, effect.change),
            Delivery::Mortal => read_for_mortal_wounds(&mut extras.mortal_table, effect.change),
            Delivery::MortalOnOne => {}
        }
    }
    extras
}

/// Of two values that replace the same stat the later counts, as with `Adjust::Set`.
fn read_for_attacks(extras: &mut Extras, change: Change) {
    let Extras {
        overrides, tricks, ..
    } = extras;
    match change {
        Change::IgnorePenalties(stat) => ignore(&mut overrides.ignored, stat),
        Change::SetSkill(skill) => overrides.skill = Some(skill),
        Change::SetAp(ap) => overrides.ap = Some(ap),
        Change::SetSave(save) => overrides.save = Some(save),
        Change::OverwatchHit(face) => keep_lower(&mut overrides.overwatch_hit, face),
        Change::CriticalWoundAp(better) => {
            overrides.critical_ap = overrides.critical_ap.saturating_add(better);
        }
        Change::NullifyFailedSaves(saves) => {
            tricks.nullified_saves = tricks.nullified_saves.max(saves);
        }
        Change::SetDieToSix(Roll::Hit) => tricks.six_to_hit = true,
        Change::SetDieToSix(Roll::Wound) => tricks.six_to_wound = true,
        Change::SetDieToSix(Roll::Save) => tricks.six_to_save = true,
        _ => {}
    }
}

fn read_for_mortal_wounds(table: &mut Option<MortalTable>, change: Change) {
    match change {
        Change::MortalWoundsFrom(face, wounds) => {
            let lines = &mut table.get_or_insert_default().from;
            if let Some(line) = lines.get_mut(usize::from(face.saturating_sub(1))) {
                *line = Some(wounds);
            }
        }
        Change::MostMortalWounds(most) => keep_lower(&mut table.get_or_insert_default().most, most),
        _ => {}
    }
}

fn ignore(ignored: &mut IgnoredPenalties, stat: Stat) {
    match stat {
        Stat::Skill => ignored.skill = true,
        Stat::Hit => ignored.hit = true,
        Stat::Wound => ignored.wound = true,
        Stat::Strength => ignored.strength = true,
        Stat::Ap => ignored.ap = true,
        Stat::Damage => ignored.damage = true,
    }
}

fn keep_lower(lowest: &mut Option<u8>, value: u8) {
    *lowest = Some(value.min(lowest.unwrap_or(value)));
}
