//! What the ledger does not model of a unit.

use crate::base::names;
use crate::wh40k::ledger::army::LedgerArmy;
use crate::wh40k::ledger::lines::abilities;
use crate::wh40k::ledger::values::UnitValue;
use crate::wh40k::units::UnitCard;
use itertools::Itertools;
use wargauge_kernel::attack::Effect;

/// The abilities of the unit at an index, in the loadout that is valued, that show in none of its lines.
pub(crate) fn not_modelled<'a>(
    army: &LedgerArmy,
    index: usize,
    card: &'a UnitCard,
    value: &UnitValue,
) -> Vec<&'a str> {
    let like_stats = abilities::like_stats(card);
    let counted = (value.parts.iter().map(|part| &part.name))
        .chain(&value.also_counted)
        .chain(like_stats.iter().map(|rule| &rule.name));
    let is_modelled = |ability: &str| {
        card.simulates(ability)
            || names::same(ability, "Deep Strike")
            || counted.clone().any(|name| names::same(name, ability))
            || (!army.members[index].is_ally && army.is_army_rule(card, ability))
    };
    let of_unit = card
        .abilities
        .iter()
        .filter(|ability| !is_modelled(ability));
    let of_weapons = (card.weapons.iter().flat_map(|row| &row.abilities)).filter(|ability| {
        Effect::from_ability(ability).is_err() || names::same(ability, "Hazardous")
    });
    of_unit
        .chain(of_weapons)
        .map(String::as_str)
        .unique()
        .collect()
}
