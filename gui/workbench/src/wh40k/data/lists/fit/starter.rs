//! Fits a listed unit to a starter unit, which states no limits.

use super::requests::{Kind, Requests};
use crate::base::names;
use crate::wh40k::data::bsdata::{OptionKind, UnitOption};
use crate::wh40k::units::{UnitCard, WeaponRow};
use itertools::Itertools;

pub(super) fn options(card: &UnitCard) -> Vec<UnitOption> {
    let mut options = vec![UnitOption {
        abilities: card.abilities.clone(),
        ..UnitOption::new(&card.name, OptionKind::Wargear)
    }];
    let below = |name: &str, kind| UnitOption {
        parent: Some(0),
        ..UnitOption::new(name, kind)
    };
    options.extend(
        card.models
            .iter()
            .map(|row| below(&row.name, OptionKind::Model)),
    );
    let all = || card.weapons.iter();
    for name in all().map(WeaponRow::weapon_name).unique() {
        let profiles = all()
            .filter(|row| row.weapon_name() == name)
            .unique_by(|row| (&row.name, row.melee));
        let weapons = profiles
            .map(|row| WeaponRow {
                count: 1,
                bearer: String::new(),
                ..row.clone()
            })
            .collect();
        options.push(UnitOption {
            weapons,
            ..below(name, OptionKind::Wargear)
        });
    }
    options
}

/// The unit at a size, with the weapons that the list names, or its own if that names none.
pub(super) fn unit(
    card: &UnitCard,
    options: &[UnitOption],
    requests: &Requests,
    size: u32,
) -> UnitCard {
    let mut unit = card.at_size(size);
    if !requests.names_weapons() {
        return unit;
    }
    let requested = requests.of_kind(Kind::Weapon);
    let keys: Vec<&String> = requested.clone().map(|request| &request.key).collect();
    unit.weapons
        .retain(|row| keys.contains(&&names::singular(row.weapon_name())));
    for request in requested {
        super::weapons::set_count(&mut unit, request, options, request.count);
    }
    unit
}
