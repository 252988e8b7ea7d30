//! Effects on one die of all a unit's attacks.

use crate::attack::unit_effects::Use;
use crate::attack::{Effect, Weapon};

/// Whether an effect changes only one of the attacker's dice.
pub(crate) fn is_for_single_die(effect: &Effect<'_>) -> bool {
    Use::of(effect.change()).is_some_and(|one| !one.is_the_targets())
}

/// The index of the weapon that is likely to gain most from such an effect: the highest Damage, then
/// Strength, then the first. [`Effect::once`] lets a volley share the die among all its weapons.
pub fn best_for_single_die<'a>(weapons: impl IntoIterator<Item = Weapon<'a>>) -> Option<usize> {
    let worth = |weapon: &Weapon<'_>| (weapon.damage().mean(), weapon.strength().mean());
    weapons
        .into_iter()
        .enumerate()
        .reduce(|best, next| {
            if worth(&next.1) > worth(&best.1) {
                next
            } else {
                best
            }
        })
        .map(|(index, _)| index)
}
