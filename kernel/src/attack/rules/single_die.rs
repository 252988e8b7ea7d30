//! Effects on one die of all a unit's attacks. A volley gives them to every batch, so one weapon is chosen.

use crate::attack::{Change, Effect, Reroll, Roll, Weapon};

/// Whether an effect changes only one of the attacker's dice.
pub(crate) const fn is_for_single_die(effect: &Effect<'_>) -> bool {
    let (Change::Reroll(roll, Reroll::Single) | Change::SetDieToSix(roll)) = effect.change() else {
        return false;
    };
    !matches!(roll, Roll::Save)
}

/// The index of the weapon that such effects go to: the highest Damage, then Strength, then the first.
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
