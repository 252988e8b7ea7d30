//! The conditions that follow from a weapon itself.

use super::abilities::better;
use super::modifiers::Modifiers;
use crate::attack::{Ability, Change, Condition, Conditions, Volley, Weapon};
use crate::dice::Amount;

/// The situation, with those.
pub(super) fn of(volley: &Volley<'_>, weapon: &Weapon<'_>) -> Conditions {
    #[cfg(feature = "unit-rules")]
    let situation = volley.situation_for(weapon);
    #[cfg(not(feature = "unit-rules"))]
    let situation = volley.situation;
    let basic = situation
        .and_if(weapon.is_melee(), Condition::Melee)
        .and_if(weapon.is_ranged(), Condition::Ranged);
    let has_anti = weapon
        .effects
        .iter()
        .any(|effect| matches!(effect.change, Change::Gain(Ability::Anti(_))));
    let mut conditions = basic.and_if(has_anti, Condition::Anti);
    let mut damage = Modifiers::none(volley.edition);
    let mut melta = Amount::fixed(0);
    for effect in volley.effects_on(weapon, basic) {
        match effect.change {
            Change::Gain(Ability::Psychic) => conditions = conditions.and(Condition::Psychic),
            Change::Gain(Ability::RapidFire(_)) => {
                conditions = conditions.and(Condition::RapidFire)
            }
            Change::Gain(Ability::Melta(more)) if basic.has(Condition::HalfRange) => {
                melta = better(melta, more)
            }
            Change::Damage(adjust) => damage.add(adjust),
            _ => {}
        }
    }
    let is_attack = !weapon.is_mortal();
    let most_damage = damage.apply_with_bonus(weapon.damage.max(), melta.max());
    conditions
        .and_if(!conditions.has(Condition::Psychic), Condition::NotPsychic)
        .and_if(is_attack && most_damage == 1, Condition::DamageOne)
        .and_if(
            is_attack && weapon.damage.max() == 1,
            Condition::PrintedDamageOne,
        )
}
