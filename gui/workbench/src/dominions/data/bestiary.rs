//! The units, spells and nations of one game, and the search among them.

use super::nation::Nation;
use crate::base::names;
use crate::dominions::game::game_title;
use crate::dominions::item::Item;
use crate::dominions::spell_card::SpellCard;
use crate::dominions::troop::{Troop, WeaponSpec};
use crate::report::{self, Cell, Report, Table, format};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;
use wargauge_kernel::morale::Game;

/// The data of one game.
pub struct Bestiary {
    /// The game.
    pub game: Game,
    /// The units, by rising id.
    pub units: Vec<Troop>,
    /// The weapons.
    pub weapons: Vec<WeaponSpec>,
    /// The magic items, by rising id.
    pub items: Vec<Item>,
    /// The spells that are cast in battle, by rising id.
    pub spells: Vec<SpellCard>,
    /// The spells that units cast as a battle begins, by the units' ids.
    pub opening_spells: BTreeMap<u32, SpellCard>,
    /// The built-in spells that no table has replaced, and no mod removed.
    pub built_in_spells: Vec<&'static SpellCard>,
    /// The nations, by rising id.
    pub nations: Vec<Nation>,
    /// Whether the game's own units are among them, and not only those of mods.
    pub has_all_units: bool,
    /// Whether they name weapons whose tables were not read.
    pub lacks_weapon_tables: bool,
    /// Whether the game's own items are among them.
    pub has_all_items: bool,
    /// Whether the game's own nations are among them, and not only those of mods.
    pub has_all_nations: bool,
    /// What was not understood.
    pub warnings: Vec<String>,
    /// Those of them that come from a mod's blocks about spells.
    pub spell_warnings: Vec<String>,
    /// The names of the tables that were missing or at fault.
    pub unread_tables: Vec<String>,
}

#[derive(Serialize)]
struct ImportResult<'a> {
    rules: Game,
    units: &'a [ListedUnit],
    spells: &'a [&'a SpellCard],
    items: &'a [&'a Item],
    nations: &'a [Nation],
    warnings: &'a [String],
}

#[derive(Serialize)]
struct ListedUnit {
    #[serde(flatten)]
    troop: Troop,
    per_square: u32,
}

impl ListedUnit {
    fn row(&self) -> Vec<Cell> {
        vec![
            Cell::Text(self.troop.id.unwrap_or(0).to_string()),
            Cell::text(&self.troop.name),
            Cell::Count(self.troop.morale.into()),
            Cell::Count(self.per_square.into()),
            Cell::Count(self.troop.fear.into()),
            Cell::Count(self.troop.average_protection().into()),
            Cell::Text(self.troop.paths.short()),
        ]
    }
}

/// The units whose id is the search, or whose name has it.
pub fn search<'a>(units: &'a [Troop], wanted: &str) -> impl Iterator<Item = &'a Troop> + use<'a> {
    let id = wanted.trim().trim_start_matches('#').parse::<u32>().ok();
    let letters = names::fold(wanted);
    units.iter().filter(move |troop| match id {
        Some(id) => troop.id == Some(id),
        None => letters.is_empty() || names::fold(&troop.name).contains(&letters),
    })
}

impl Bestiary {
    /// The nations whose name is the search, with or without its era, or starts with it.
    pub fn nations_called(&self, wanted: &str) -> Vec<&Nation> {
        let letters = names::fold(wanted);
        let is_called = |nation: &&Nation| {
            let without_era = nation.name.split_once(' ').map_or("", |(_, name)| name);
            [nation.name.as_str(), without_era]
                .iter()
                .any(|name| names::fold(name).starts_with(&letters))
        };
        let may_be_nation = letters.chars().count() > 2;
        self.nations
            .iter()
            .filter(|_| may_be_nation)
            .filter(is_called)
            .collect()
    }

    /// The units that a nation recruits, with its commanders last.
    pub fn recruits<'a>(&'a self, nation: &'a Nation) -> impl Iterator<Item = &'a Troop> {
        let ids = nation
            .troops
            .iter()
            .chain(nation.commanders.difference(&nation.troops));
        ids.filter_map(|&id| self.unit(id))
    }

    /// The unit with this id.
    pub fn unit(&self, id: u32) -> Option<&Troop> {
        let index = self.units.binary_search_by_key(&Some(id), |troop| troop.id);
        self.units.get(index.ok()?)
    }

    /// A nation that recruits a unit: one that a search finds, or else the first.
    pub fn nation_of(&self, troop: &Troop, wanted: &str) -> Option<&Nation> {
        let id = troop.id?;
        let mut nations = self.nations_called(wanted).into_iter().chain(&self.nations);
        nations.find(|nation| nation.recruits(id))
    }

    /// The units, spells and items that a search finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        let nations = self.nations_called(wanted);
        let recruits = nations.iter().flat_map(|nation| self.recruits(nation));
        let found: Vec<ListedUnit> = search(&self.units, wanted)
            .chain(recruits)
            .unique_by(|troop| troop.id)
            .map(|troop| ListedUnit {
                troop: troop.spelled_out(),
                per_square: troop.unit(self.game).per_square(self.game),
            })
            .collect();
        let spells: Vec<&SpellCard> = self
            .spells
            .iter()
            .filter(|spell| spell.is_found_by(wanted))
            .collect();
        let letters = names::fold(wanted);
        let is_found = |item: &&Item| names::fold(&item.name).contains(&letters);
        let items: Vec<&Item> = self.items.iter().filter(is_found).collect();
        let columns = [
            "Id",
            "Unit",
            "Morale",
            "Per square",
            "Fear",
            "Protection",
            "Paths",
        ];
        let mut tables = vec![Table::new("", columns, found.iter().map(ListedUnit::row))];
        let mut read = format::plural(self.units.len(), "unit");
        if !self.spells.is_empty() {
            read += &format!(" and {}", format::plural(self.spells.len(), "battle spell"));
        }
        if !spells.is_empty() {
            let rows = spells.iter().map(|spell| spell_row(spell));
            tables.push(Table::new("", ["Id", "Spell", "Needs", "Left out"], rows));
        }
        if !items.is_empty() {
            let rows = items.iter().map(|item| item_row(item));
            tables.push(Table::new("", ["Id", "Item", "Gives", "Left out"], rows));
        }
        let unarmed = match self.game {
            Game::Dom5 => {
                " Dominions 5 has no tables of weapons or armour, so its armies cannot fight a battle."
            }
            Game::Dom6 => "",
        };
        Report {
            verdict: format!(
                "Read {read} of {}, with {}.",
                game_title(self.game),
                format::plural(self.warnings.len(), "warning")
            ),
            method: format!("{} listed.{unarmed}", format::plural(found.len(), "unit")),
            tables,
            json: report::to_json(&ImportResult {
                rules: self.game,
                units: &found,
                spells: &spells,
                items: &items,
                nations: &self.nations,
                warnings: &self.warnings,
            }),
            warnings: self.warnings.clone(),
            ..Report::default()
        }
    }
}

fn item_row(item: &Item) -> Vec<Cell> {
    vec![
        Cell::Text(item.id.unwrap_or(0).to_string()),
        Cell::text(&item.name),
        Cell::Text(item.summary()),
        Cell::Text(names::listed(&item.left_out)),
    ]
}

fn spell_row(spell: &SpellCard) -> Vec<Cell> {
    vec![
        Cell::Text(spell.id.unwrap_or(0).to_string()),
        Cell::text(&spell.name),
        Cell::Text(spell.requirements()),
        Cell::Text(spell.caveat().unwrap_or_default()),
    ]
}
