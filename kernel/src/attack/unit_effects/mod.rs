//! The rarer effects that the rules of units need, behind the feature `unit-rules`.

use super::effect::check_face;
use super::unit::NEVER;
use super::{Change, Roll};
use crate::error::require_range;
use crate::{Cause, Error};

/// A characteristic of an attack, or one of its rolls, that modifiers can make worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Stat {
    /// Ballistic or Weapon Skill, which 11th edition's cover worsens.
    Skill,
    /// The hit roll.
    Hit,
    /// The wound roll.
    Wound,
    /// The weapon's Strength.
    Strength,
    /// Armour Penetration.
    Ap,
    /// The weapon's Damage.
    Damage,
}

/// Checks the numbers of a change that this feature adds.
pub(super) fn check(change: Change) -> Result<(), Error> {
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
        Change::SetDieToSix(Roll::Attacks | Roll::Damage) => {
            return Err(Cause::UnfitRollForSix.error());
        }
        _ => {}
    }
    Ok(())
}
