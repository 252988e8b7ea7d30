//! Fits a listed unit to a starter unit, which states no limits.

use super::wishes::{Want, Wishes};
use crate::base::names;
use crate::wh40k::data::bsdata::{Offer, Sort};
use crate::wh40k::units::{UnitCard, WeaponRow};
use itertools::Itertools;

pub(super) fn offers(card: &UnitCard) -> Vec<Offer> {
    let mut offers = vec![Offer {
        abilities: card.abilities.clone(),
        ..Offer::new(&card.name, Sort::Wargear)
    }];
    let below = |name: &str, sort| Offer {
        parent: Some(0),
        ..Offer::new(name, sort)
    };
    offers.extend(card.models.iter().map(|row| below(&row.name, Sort::Model)));
    let all = || card.weapons.iter();
    for name in all().map(WeaponRow::weapon_name).unique() {
        let profiles = all()
            .filter(|row| row.weapon_name() == name)
            .unique_by(|row| (&row.name, row.melee));
        let weapons = profiles
            .map(|row| WeaponRow {
                count: 1,
                ..row.clone()
            })
            .collect();
        offers.push(Offer {
            weapons,
            ..below(name, Sort::Wargear)
        });
    }
    offers
}

/// The unit at a size, with the weapons that the list names, or its own if that names none.
pub(super) fn unit(card: &UnitCard, offers: &[Offer], wishes: &Wishes, size: u32) -> UnitCard {
    let mut unit = if size == card.size() {
        card.clone()
    } else {
        card.resized(size)
    };
    if !wishes.names_weapons() {
        return unit;
    }
    let wished = wishes.all.iter().filter(|wish| wish.want == Want::Weapon);
    unit.weapons.retain(|row| {
        wished
            .clone()
            .any(|wish| wish.key == names::singular(row.weapon_name()))
    });
    for wish in wished {
        super::weapons::set_count(&mut unit, wish, offers, wish.count);
    }
    unit
}
