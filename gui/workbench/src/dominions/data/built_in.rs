//! A few real nations, items and armies of Dominions 6, for use without its tables.

use super::bestiary::Bestiary;
use super::nation::Nation;
use crate::dominions::item::Item;
use crate::dominions::spell_card::built_in_spells;
use crate::dominions::troop::{Troop, WeaponSpec};
use itertools::Itertools;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use wargauge_kernel::morale::Game;

/// An army to start from. Its units are known by their ids, and are all built in.
#[derive(Clone, Debug, Deserialize)]
pub struct ReadyArmy {
    /// Its name.
    pub name: String,
    /// Its nation.
    pub nation: String,
    /// Its commanders.
    pub commanders: Vec<ReadyCommander>,
    /// Its squads, each of one kind of unit, with only `id` and `count`.
    #[serde(default)]
    pub squads: Vec<Troop>,
}

/// A commander of a [`ReadyArmy`].
#[derive(Clone, Debug, Deserialize)]
pub struct ReadyCommander {
    /// His id.
    pub id: u32,
    /// The names of his items.
    #[serde(default)]
    pub items: Vec<String>,
}

/// The built-in units, nations and items.
pub fn built_in_bestiary() -> &'static Bestiary {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct File {
        nations: Vec<Nation>,
        units: Vec<Troop>,
        items: Vec<Item>,
    }
    static BESTIARY: LazyLock<Bestiary> = LazyLock::new(|| {
        let file: File = toml::from_str(include_str!("../../../data/units.toml"))
            .expect("a test reads the built-in units");
        let mounts = file.units.iter().filter_map(|unit| unit.mount.as_deref());
        let wielded = file
            .units
            .iter()
            .chain(mounts)
            .flat_map(|unit| &unit.weapons);
        let of_items = file.items.iter().filter_map(|item| item.weapon.as_ref());
        let weapons: Vec<WeaponSpec> = wielded
            .chain(of_items)
            .unique_by(|weapon| &weapon.name)
            .cloned()
            .collect();
        Bestiary {
            game: Game::Dom6,
            units: file.units,
            weapons,
            items: file.items,
            spells: Vec::new(),
            opening_spells: BTreeMap::new(),
            built_in_spells: built_in_spells().iter().collect(),
            nations: file.nations,
            has_all_units: false,
            lacks_weapon_tables: false,
            has_all_items: false,
            has_all_nations: false,
            warnings: Vec::new(),
            spell_warnings: Vec::new(),
            unread_tables: Vec::new(),
        }
    });
    &BESTIARY
}

/// A few armies of the built-in units.
pub fn ready_armies() -> &'static [ReadyArmy] {
    #[derive(Deserialize)]
    struct File {
        #[serde(default)]
        armies: Vec<ReadyArmy>,
    }
    static FILE: LazyLock<File> = LazyLock::new(|| {
        toml::from_str(include_str!("../../../data/dominions-armies.toml"))
            .expect("a test reads the ready armies")
    });
    &FILE.armies
}
