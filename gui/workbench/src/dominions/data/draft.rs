//! The data of one game, while its tables and mods are being read.

use super::armour::Armour;
use super::assembly::{Assembly, Parts};
use super::bestiary::Bestiary;
use super::built_in::built_in_bestiary;
use super::item_row::ItemRow;
use super::monster::{Monster, Reference};
use super::nation::{self, Nation, NationRow, Site};
use super::register::{Named, Register};
use super::spell_row::SpellRow;
use super::summoned::Summonable;
use super::weapon_row::WeaponRow;
use crate::base::{Outcome, Problem, names};
use crate::dominions::spell_card::{SpellCard, built_in_spells};
use crate::dominions::spell_effect::MOST_EFFECTS;
use itertools::Itertools;
use wargauge_kernel::morale::Game;

const MOST_UNITS: usize = 50_000;
const MOST_SPELLS: usize = 20_000;
const MOST_NATIONS: usize = 1_000;
const MOST_OTHERS: usize = 20_000;
const MOST_WARNINGS: usize = 1_000;

#[derive(Clone)]
pub(super) struct Draft {
    pub(super) game: Game,
    /// Whether the game's own units are among them.
    pub(super) has_table: bool,
    pub(super) monsters: Register<Monster>,
    pub(super) armours: Register<Armour>,
    pub(super) weapons: Register<WeaponRow>,
    pub(super) items: Register<ItemRow>,
    pub(super) spells: Register<SpellRow>,
    pub(super) nations: Register<NationRow>,
    pub(super) sites: Register<Site>,
    /// The built-in spells that no table has replaced, and no mod removed.
    pub(super) built_in_spells: Vec<&'static SpellCard>,
    pub(super) last_changed_nation: Option<u32>,
    /// Whether the game's own armour is among it.
    pub(super) has_armour_table: bool,
    pub(super) has_weapon_table: bool,
    pub(super) has_item_table: bool,
    pub(super) has_spell_table: bool,
    pub(super) has_nation_table: bool,
    pub(super) has_site_table: bool,
    pub(super) unread_tables: Vec<String>,
    pub(super) warnings: Vec<String>,
    /// Those of them that come from a mod's blocks about spells.
    pub(super) spell_warnings: Vec<String>,
}

impl Draft {
    pub(super) fn new(game: Game) -> Self {
        Self {
            game,
            has_table: false,
            monsters: Register::new(),
            armours: Register::new(),
            weapons: Register::new(),
            items: Register::new(),
            spells: Register::new(),
            nations: Register::new(),
            sites: Register::new(),
            built_in_spells: built_in_spells().iter().collect(),
            last_changed_nation: None,
            has_armour_table: false,
            has_weapon_table: false,
            has_item_table: false,
            has_spell_table: false,
            has_nation_table: false,
            has_site_table: false,
            unread_tables: Vec::new(),
            warnings: Vec::new(),
            spell_warnings: Vec::new(),
        }
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        } else if self.warnings.len() == MOST_WARNINGS {
            self.warnings
                .push("Further warnings are left out.".to_owned());
        }
    }

    pub(super) fn check_size(&self) -> Outcome<()> {
        for (count, most, what) in [
            (self.monsters.iter().len(), MOST_UNITS, "units"),
            (self.spells.iter().len(), MOST_SPELLS, "spells"),
            (self.nations.iter().len(), MOST_NATIONS, "nations"),
            (self.sites.iter().len(), MOST_OTHERS, "sites"),
            (self.armours.iter().len(), MOST_OTHERS, "pieces of armour"),
            (self.weapons.iter().len(), MOST_OTHERS, "weapons"),
            (self.items.iter().len(), MOST_OTHERS, "items"),
        ] {
            if count > most {
                return Err(Problem::new(format!(
                    "has more than the limit of {most} {what}"
                )));
            }
        }
        Ok(())
    }

    pub(super) fn drop_built_in_spell(&mut self, name: &str) {
        self.built_in_spells
            .retain(|spell| !names::same(&spell.name, name));
    }

    pub(super) fn has_armoured_units(&self) -> bool {
        self.monsters
            .iter()
            .any(|(_, monster)| !monster.armour.is_empty())
    }

    pub(super) fn has_armed_units(&self) -> bool {
        self.monsters
            .iter()
            .any(|(_, monster)| !monster.weapons.is_empty())
    }

    /// References are looked up only now, so a rider may come before its mount.
    pub(super) fn finish(mut self) -> Outcome<Bestiary> {
        let mut assembly = Assembly::new(Parts {
            game: self.game,
            monsters: &self.monsters,
            armours: &self.armours,
            weapons: &self.weapons,
            has_armour_table: self.has_armour_table,
            has_weapon_table: self.has_weapon_table,
        });
        let units = assembly.units()?;
        let weapons = assembly.weapons();
        let mut items = assembly.items(&self.items);
        let warnings = assembly.warnings;
        let lacks_weapon_tables =
            self.has_table && self.has_armed_units() && !self.has_weapon_table;
        let nations = nation::playable(&self.nations, &self.sites, &self.monsters);
        let is_built_in = self.game == Game::Dom6 && !self.has_table;
        let built_in = if is_built_in {
            &built_in_bestiary().units[..]
        } else {
            &[]
        };
        let summonable = Summonable::new(&units, built_in);
        let spells = self
            .spells
            .iter()
            .filter_map(|(id, spell)| self.card(id, spell, &summonable, &nations))
            .collect();
        let opening = |reference: &Option<Reference>| {
            let (id, spell) = self.spells.entry(reference.as_ref()?)?;
            let card = self.card(id, &spell.unresearched(), &summonable, &nations)?;
            Some(card).filter(SpellCard::is_simulated)
        };
        for (item, (_, row)) in items.iter_mut().zip(self.items.iter()) {
            item.opening_spell = opening(&row.opening_spell).map(Box::new);
            if let (Some(spell), None) = (&row.opening_spell, &item.opening_spell) {
                item.left_out
                    .push(format!("the spell {}", spell.to_string().trim_matches('"')));
            }
        }
        let opening_spells = self
            .monsters
            .iter()
            .filter_map(|(id, monster)| Some((id, opening(&monster.opening_spell)?)))
            .collect();
        for warning in warnings {
            self.warn(warning);
        }
        Ok(Bestiary {
            game: self.game,
            units,
            weapons,
            items,
            lacks_weapon_tables,
            has_all_units: self.has_table,
            has_all_items: self.has_item_table,
            spells,
            opening_spells,
            built_in_spells: self.built_in_spells,
            nations,
            has_all_nations: self.has_nation_table,
            warnings: self.warnings,
            spell_warnings: self.spell_warnings,
            unread_tables: self.unread_tables,
        })
    }

    fn card(
        &self,
        id: u32,
        spell: &SpellRow,
        units: &Summonable<'_>,
        nations: &[Nation],
    ) -> Option<SpellCard> {
        let mut chain = Vec::new();
        let mut next = spell.follower(id);
        // A mod may chain spells in a ring.
        while chain.len() < MOST_EFFECTS - 1
            && let Some((id, follower)) = next.as_ref().and_then(|next| self.spells.entry(next))
        {
            chain.push(follower);
            next = follower.follower(id);
        }
        let mut card = spell.card(id, &chain, units, self.game)?;
        if let Some(lost) = next.filter(|_| card.is_simulated()) {
            card.left_out.push(format!("its further effect {lost}"));
        }
        card.nations = self.nation_names(&spell.nations, nations);
        if !spell.realms.is_empty() {
            card.nations.extend(self.realm_nations(spell, nations));
        }
        card.not_for = self.nation_names(&spell.not_for, nations);
        Some(card)
    }

    fn nation_names(&self, references: &[Reference], nations: &[Nation]) -> Vec<String> {
        let name = |reference: &Reference| {
            let id = self.nations.id_of(reference)?;
            let index = nations.binary_search_by_key(&id, |nation| nation.id).ok()?;
            Some(nations[index].name.clone())
        };
        references
            .iter()
            .map(|reference| name(reference).unwrap_or_else(|| format!("nation {reference}")))
            .unique()
            .collect()
    }

    /// The names of the nations that have a spell by their realm. If none has, it still is not everybody's.
    fn realm_nations(&self, spell: &SpellRow, nations: &[Nation]) -> Vec<String> {
        let is_of_realm = |nation: &&Nation| {
            let row = self.nations.get(nation.id);
            row.is_some_and(|row| row.realms.iter().any(|realm| spell.realms.contains(realm)))
        };
        let found = nations.iter().filter(is_of_realm);
        let mut names: Vec<String> = found.map(|nation| nation.name.clone()).collect();
        if names.is_empty() {
            names.extend(spell.realms.iter().map(|realm| format!("realm {realm}")));
        }
        names
    }
}

impl Named for Monster {
    fn name(&self) -> &str {
        &self.troop.name
    }
}

impl Named for Armour {
    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for SpellRow {
    fn name(&self) -> &str {
        &self.name
    }
}
