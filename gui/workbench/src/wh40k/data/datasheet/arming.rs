//! Gives a unit its weapons, each with the models that carry it.

use super::weapon;
use crate::base::names;
use crate::wh40k::units::{ModelRow, UnitCard, WeaponRow};
use itertools::Itertools;
use std::cmp::Reverse;
use wargauge_kernel::dice::Amount;

/// Some weapons of one pick, and the models that they were picked for, unless that is the whole unit.
pub(super) struct Carried {
    pub(super) row: WeaponRow,
    pub(super) bearer: Option<ModelRow>,
}

/// The unit has its models and its rules already. A weapon of its commonest models has one row, with no
/// bearer, for all who carry it and whom no rule tells from those models.
pub(super) fn arm(unit: &mut UnitCard, carried: &[Carried]) {
    let commonest = unit.commonest_row().map(|index| &unit.models[index]);
    let name_of = |bearer: &ModelRow| bearer.as_bearer(&unit.models);
    let is_commonest = |own: &Carried| {
        let bearer = own.bearer.as_ref();
        bearer.is_none_or(|bearer| Some(name_of(bearer)) == commonest.map(name_of))
    };
    let mut rows = Vec::new();
    for own in carried {
        let is_shared = |bearer: &ModelRow| {
            let mut usual = carried.iter().filter(|other| is_commonest(other));
            usual.any(|other| weapon::are_alike(&other.row, &own.row))
                && commonest.is_some_and(|commonest| !are_told_apart(bearer, commonest, unit))
        };
        let bearer =
            (own.bearer.as_ref()).filter(|bearer| !is_commonest(own) && !is_shared(bearer));
        let row = WeaponRow {
            bearer: bearer.map(name_of).unwrap_or_default(),
            ..own.row.clone()
        };
        weapon::add(&mut rows, row);
    }
    unit.weapons = in_firing_order(&rows);
    set_spare_weapons_apart(unit);
}

/// Guns and then melee weapons, each from the highest Damage down, so that little is wasted on a model
/// that is already hurt. The order changes the odds, and so must not be that of the source.
fn in_firing_order(rows: &[WeaponRow]) -> Vec<WeaponRow> {
    let weight = |row: &WeaponRow| {
        let doubled_mean = |text: &str| text.parse().map_or(0, |own: Amount| own.min() + own.max());
        let [damage, strength, attacks] =
            [&row.damage, &row.strength, &row.attacks].map(|text| doubled_mean(text));
        (damage, strength, Reverse(row.ap), attacks)
    };
    let key = |row: &&WeaponRow| {
        // The modes of a weapon stay together.
        let modes = rows
            .iter()
            .filter(|other| (other.melee, other.weapon_name()) == (row.melee, row.weapon_name()));
        let heaviest = modes.map(weight).max();
        (
            row.melee,
            Reverse(heaviest),
            names::singular(row.weapon_name()),
        )
    };
    rows.iter().sorted_by_cached_key(key).cloned().collect()
}

/// A unit's only row of melee weapons attacks whole, though each model can use only one of its pair.
fn set_spare_weapons_apart(unit: &mut UnitCard) {
    let size = unit.size().min(u16::MAX.into()) as u16;
    let melee = unit.weapons.iter_mut().filter(|row| row.melee);
    let Ok(only) = melee.exactly_one() else {
        return;
    };
    if size > 0 && only.count > size {
        let spare = WeaponRow {
            count: only.count - size,
            ..only.clone()
        };
        only.count = size;
        unit.weapons.push(spare);
    }
}

/// Whether a rule can be for one of two rows and not for the other.
fn are_told_apart(one: &ModelRow, other: &ModelRow, unit: &UnitCard) -> bool {
    let clauses = unit.rules.iter().flat_map(|rule| &rule.clauses);
    let mut phrases = clauses.flat_map(|clause| clause.models.split(['/', '&']));
    let names_only_one = |phrase: &str| {
        let words = names::stems(phrase.trim().trim_start_matches("non-"));
        let is_named = |row: &ModelRow| {
            let own = names::stems(row.plain_name());
            words.iter().all(|word| own.contains(word))
        };
        ![one, other].into_iter().map(is_named).all_equal()
    };
    one.character != other.character
        || further_keywords(one) != further_keywords(other)
        || phrases.any(names_only_one)
}

/// A keyword that only repeats the models' name tells them apart no more than that name does.
fn further_keywords(row: &ModelRow) -> Vec<String> {
    let name = names::singular(row.plain_name());
    let keywords = row.keywords.split(',').map(names::singular);
    keywords
        .filter(|own| !own.is_empty() && *own != name)
        .collect()
}
