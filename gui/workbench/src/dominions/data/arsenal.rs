//! The units and items that a scenario can name: its tables', or else the built-in ones.

use super::bestiary::Bestiary;
use super::built_in::built_in_bestiary;
use super::monster::OPENING_SPELL;
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem, names};
use crate::dominions::equipping::{Equipped, equip};
use crate::dominions::item::Item;
use crate::dominions::troop::Troop;
use wargauge_kernel::morale::Game;
use wargauge_kernel::morale::full::field::Caster;

const MOST_ITEMS: usize = 20;

/// The units, nations and items of one game, whether or not its tables are open.
#[derive(Clone, Copy)]
pub struct Arsenal<'a> {
    game: Game,
    tables: Option<&'a Bestiary>,
}

impl<'a> Arsenal<'a> {
    /// What is known of a game, with whichever of these tables and mods are of it.
    pub fn new(game: Game, opened: &'a [Bestiary]) -> Self {
        Self {
            game,
            tables: opened.iter().find(|tables| tables.game == game),
        }
    }

    /// The opened tables, and then the built-in ones unless the game's own unit table has replaced them.
    pub fn bestiaries(self) -> impl Iterator<Item = &'a Bestiary> {
        let is_replaced = self.tables.is_some_and(|tables| tables.has_all_units);
        let built_in = (self.game == Game::Dom6 && !is_replaced).then(built_in_bestiary);
        self.tables.into_iter().chain(built_in)
    }

    /// The unit with this id.
    pub fn unit(self, id: u32) -> Outcome<&'a Troop> {
        let found = self.bestiaries().find_map(|bestiary| bestiary.unit(id));
        found.ok_or_else(|| match self.tables {
            Some(tables) if tables.has_all_units => Problem::new(format!("no unit in the tables has the id {id}")),
            Some(_) | None => Problem::new(format!(
                "unit {id} is not built in: name the game's BaseU.csv in \"tables\", or give its stats with own_stats = true"
            )),
        })
    }

    /// Refuses tables whose units would all fight with their fists.
    pub fn check_weapons(self) -> Outcome<()> {
        match self.tables {
            Some(tables) if tables.lacks_weapon_tables && self.game == Game::Dom6 => {
                Err(Problem::at(
                    "tables",
                    "a battle needs weapons.csv and effects_weapons.csv beside the unit table: download the tables again",
                ))
            }
            Some(_) | None => Ok(()),
        }
    }

    /// The whole unit: every key that it does not give comes from the unit with its `id`.
    pub fn filled(self, troop: &Troop) -> Outcome<Troop> {
        troop.filled_by(&|id| self.unit(id))
    }

    /// Every item: the opened tables', and the built-in ones unless the game's own table has replaced them.
    pub fn items(self) -> impl Iterator<Item = &'a Item> {
        let is_replaced = self.tables.is_some_and(|tables| tables.has_all_items);
        let built_in = (self.game == Game::Dom6 && !is_replaced).then(built_in_bestiary);
        self.tables
            .into_iter()
            .chain(built_in)
            .flat_map(|bestiary| &bestiary.items)
    }

    /// A whole unit with the items of these names on. A scenario's own items come before the tables'.
    pub fn equipped(self, troop: &Troop, items: &[String], own: &[Item]) -> Outcome<Equipped> {
        counted("items", items, 0..=MOST_ITEMS)?;
        let mut known: Vec<&Item> = own.iter().collect();
        if !items.is_empty() {
            known.append(&mut self.items().collect());
        }
        let found = each("items", items, |name| {
            let item =
                names::find("item", name, &known, |item| &item.name).map_err(Problem::new)?;
            Ok(*item)
        })?;
        let mut equipped = equip(troop, &found, self.game)?;
        let innate = troop
            .id
            .zip(self.tables)
            .and_then(|(id, tables)| tables.opening_spells.get(&id));
        let left_out = &mut equipped.troop.left_out;
        if let (Some(spell), Some(index)) = (
            innate,
            left_out.iter().position(|words| words == OPENING_SPELL),
        ) {
            left_out.remove(index);
            equipped.opening_spells.push(spell.clone());
        }
        for spell in found
            .iter()
            .filter_map(|item| item.opening_spell.as_deref())
        {
            if equipped.opening_spells.len() < Caster::MAX_OPENINGS {
                spell.check()?;
                equipped
                    .opening_spells
                    .push(spell.filled_by(&|id| self.unit(id))?);
            } else {
                left_out.push(format!("its further spell {}", spell.name));
            }
        }
        Ok(equipped)
    }
}
