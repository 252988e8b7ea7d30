//! Gives a unit the weapons that its list states, where its datasheet would have others.

use super::requests::Request;
use crate::base::names;
use crate::wh40k::data::bsdata::UnitOption;
use crate::wh40k::data::datasheet::weapon;
use crate::wh40k::units::{UnitCard, WeaponRow};

/// Adds or takes away weapons until the unit has this many of what is requested.
pub(super) fn set_count(
    unit: &mut UnitCard,
    request: &Request,
    options: &[UnitOption],
    count: u32,
) {
    // The last is the rank and file's, where a champion's differs.
    let Some(option) = request
        .options
        .iter()
        .map(|&option| &options[option])
        .rfind(|option| !option.weapons.is_empty())
    else {
        return;
    };
    let mut profiles: Vec<&WeaponRow> = option
        .weapons
        .iter()
        .filter(|row| names::singular(row.weapon_name()) == request.key)
        .collect();
    if profiles.is_empty() {
        profiles.extend(&option.weapons);
    }
    let carried = unit.count_of(profiles[0].weapon_name());
    if carried > count {
        remove(unit, profiles, carried - count);
    } else if carried < count {
        for profile in profiles {
            let mut row = profile.clone();
            row.count = (count - carried) as u16;
            weapon::add(&mut unit.weapons, row);
        }
    }
}

/// Takes some of each profile away, from the last rows first.
pub(super) fn remove<'a>(
    unit: &mut UnitCard,
    profiles: impl IntoIterator<Item = &'a WeaponRow>,
    count: u32,
) {
    for profile in profiles {
        let mut left = count.min(1000) as u16;
        let is_it = |row: &&mut WeaponRow| {
            row.melee == profile.melee && names::same(&row.name, &profile.name)
        };
        for row in unit.weapons.iter_mut().rev().filter(is_it) {
            let removed = left.min(row.count);
            row.count -= removed;
            left -= removed;
        }
    }
    unit.weapons.retain(|row| row.count > 0);
}
