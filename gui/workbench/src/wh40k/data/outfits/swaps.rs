//! Builds a unit from options that were read from sentences.

use super::sentences::{self, Item, Swap, Takers};
use crate::base::names;
use crate::wh40k::data::bsdata::{Loadout, Wargear};
use crate::wh40k::data::datasheet::weapon;
use crate::wh40k::units::{Armoury, Choices, UnitCard, WeaponRow};
use itertools::Itertools;

/// A datasheet's options that change its weapons.
pub(super) struct Swaps<'a> {
    weapons: &'a [WeaponRow],
    prices: &'a [(String, u32)],
    swaps: Vec<Swap>,
}

impl<'a> Swaps<'a> {
    pub(super) const NONE: Swaps<'static> = Swaps {
        weapons: &[],
        prices: &[],
        swaps: Vec::new(),
    };

    pub(super) fn read(armoury: &'a Armoury) -> Self {
        let known: Vec<&str> = armoury
            .weapons
            .iter()
            .map(WeaponRow::weapon_name)
            .unique()
            .collect();
        let mut swaps: Vec<Swap> = (armoury.options.iter())
            .filter_map(|sentence| sentences::read(sentence, &known))
            .collect();
        // What other wargear does to a unit's stats is not known here.
        let is_a_weapon = |item: &Item| known.iter().any(|name| is_called(name, item));
        for swap in &mut swaps {
            swap.alternatives
                .retain(|items| items.iter().any(is_a_weapon));
        }
        Self {
            weapons: &armoury.weapons,
            prices: &armoury.prices,
            swaps,
        }
    }

    /// A unit with its usual wargear, after some choices.
    pub(super) fn loadout(&self, unit: UnitCard, choices: &Choices) -> Loadout {
        let mut loadout = Loadout {
            unit,
            wargear: Vec::new(),
            parts: Vec::new(),
            faults: Vec::new(),
        };
        for (place, swap) in self.swaps.iter().enumerate() {
            self.apply(place, swap, choices, &mut loadout);
        }
        loadout
    }

    fn apply(&self, place: usize, swap: &Swap, choices: &Choices, loadout: &mut Loadout) {
        let most = most_takers(swap, &loadout.unit);
        let keys: Vec<String> = (0..swap.alternatives.len())
            .map(|alternative| format!("{place}.{alternative}"))
            .collect();
        let is_one_choice = most == 1 || swap.takers == Takers::AllModels;
        loadout.wargear.push(Wargear::heading("Option", most));
        let mut takers = 0;
        for (key, items) in keys.iter().zip(&swap.alternatives) {
            let count = choices.get(key).copied().unwrap_or(0);
            let max = if swap.are_all_different {
                most.min(1)
            } else {
                most
            };
            let is_partial = swap.takers == Takers::AllModels && ![0, most].contains(&count);
            if count > max || is_partial {
                loadout
                    .faults
                    .push(format!("{count} cannot take {}", words(items)));
            }
            takers += count;
            self.exchange(swap, items, count.min(max), &mut loadout.unit);
            let rivals = keys.iter().filter(|&other| is_one_choice && other != key);
            loadout.wargear.push(Wargear {
                key: key.clone(),
                name: words(items),
                depth: 1,
                count,
                min: 0,
                max,
                rivals: rivals.cloned().collect(),
            });
        }
        if takers > most {
            loadout
                .faults
                .push(format!("{takers} take an option that is for {most}"));
        }
    }

    fn exchange(&self, swap: &Swap, gained: &[Item], takers: u32, unit: &mut UnitCard) {
        if takers == 0 {
            return;
        }
        for item in &swap.gives_up {
            take_away(item, takers, &mut unit.weapons);
            unit.points = unit
                .points
                .saturating_sub(takers.saturating_mul(self.price(item)));
        }
        for item in gained {
            let rows = self
                .weapons
                .iter()
                .filter(|row| is_called(row.weapon_name(), item));
            for row in rows.unique_by(|row| (&row.name, row.melee)) {
                let count = (takers * item.count).min(1000) as u16;
                weapon::add(
                    &mut unit.weapons,
                    WeaponRow {
                        count,
                        ..row.clone()
                    },
                );
            }
            unit.points = unit
                .points
                .saturating_add(takers.saturating_mul(self.price(item)));
        }
    }

    fn price(&self, item: &Item) -> u32 {
        let listed = self.prices.iter().find(|(name, _)| is_called(name, item));
        listed.map_or(0, |(_, price)| price.saturating_mul(item.count))
    }
}

fn is_called(weapon: &str, item: &Item) -> bool {
    names::singular(weapon) == names::singular(&item.name)
}

fn words(items: &[Item]) -> String {
    items.iter().map(|item| &item.name).join(" and ")
}

/// How often the option can be taken, with the weapons that the unit has left to give up.
fn most_takers(swap: &Swap, unit: &UnitCard) -> u32 {
    let size = unit.size();
    let allowed = match swap.takers {
        Takers::UpTo(takers) => takers,
        Takers::ForEvery { models, takers } => takers * (size / models.max(1)),
        Takers::AtSize { models, takers } => takers * u32::from(size >= models),
        Takers::AnyModels | Takers::AllModels => size,
        Takers::EachCopy => 1000,
    };
    let spare = swap
        .gives_up
        .iter()
        .map(|item| unit.count_of(&item.name) / item.count.max(1));
    spare.fold(allowed.min(1000), u32::min)
}

fn take_away(item: &Item, takers: u32, weapons: &mut Vec<WeaponRow>) {
    let mut left_by_profile = std::collections::HashMap::new();
    for row in weapons
        .iter_mut()
        .filter(|row| is_called(row.weapon_name(), item))
    {
        let left = left_by_profile
            .entry((row.name.clone(), row.melee))
            .or_insert(takers * item.count);
        let taken = u32::from(row.count).min(*left);
        row.count -= taken as u16;
        *left -= taken;
    }
    weapons.retain(|row| row.count > 0);
}
