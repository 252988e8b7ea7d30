//! Copies into a scenario what it uses of the tables, so that its file stands without them.

use super::army::Army;
use super::scenario::DominionsScenario;
use crate::base::names;
use crate::dominions::commander::Commander;
use crate::dominions::data::Arsenal;
use crate::dominions::item::Item;
use crate::dominions::spell_card::SpellCard;
use crate::dominions::troop::Troop;

impl DominionsScenario {
    /// Whether solving it reads its tables: for a spell, a unit's `id` or an item.
    pub fn needs_tables(&self) -> bool {
        let lacks = |name: &String| !self.items.iter().any(|item| names::same(&item.name, name));
        let mut worn = self.commanders().flat_map(|commander| &commander.items);
        self.has_casters() || self.every_troop().any(Troop::needs_tables) || worn.any(lacks)
    }

    /// Every kind of unit in both armies, with their commanders and the mages of every set.
    pub(crate) fn every_troop(&self) -> impl Iterator<Item = &Troop> {
        let armies = self.caster.iter().chain([&self.army]);
        let mages = self.sets.iter().flat_map(|set| &set.mages);
        armies
            .flat_map(Army::troops)
            .chain(mages.map(|mage| &mage.troop))
    }

    /// Writes out every key of each unit that takes some from the tables, so that a form can show
    /// them. A unit whose `id` is not known stays as it is, and solving names it.
    ///
    /// For a fight, a unit that has only its figures against spells gets the rest from the tables too.
    pub fn fill_in(&mut self, arsenal: Arsenal<'_>) {
        let fight = self.fight;
        let whole = |troop: &Troop| {
            if fight && lacks_its_gear(troop, arsenal) {
                let mut open = troop.clone();
                open.own_stats = false;
                return arsenal.filled(&open).ok();
            }
            troop.needs_tables().then(|| arsenal.filled(troop).ok())?
        };
        let mut commanders: Vec<&mut Commander> = Vec::new();
        for army in self.caster.iter_mut().chain([&mut self.army]) {
            commanders.extend(&mut army.commanders);
            for troop in army.squads.iter_mut().flat_map(|squad| &mut squad.units) {
                if let Some(whole) = whole(troop) {
                    *troop = whole;
                }
            }
        }
        commanders.extend(self.sets.iter_mut().flat_map(|set| &mut set.mages));
        for commander in commanders {
            if let Some(whole) = whole(&commander.troop) {
                commander.fill_in(whole);
            }
        }
    }

    /// Keeps the figures of each item that is worn. It drops those of any item from a table that nobody wears.
    pub fn keep_items(&mut self, arsenal: Arsenal<'_>) {
        let worn = self.commanders().flat_map(|commander| &commander.items);
        let worn: Vec<String> = worn.cloned().collect();
        let is_worn = |item: &Item| worn.iter().any(|name| names::same(name, &item.name));
        self.items.retain(|item| item.id.is_none() || is_worn(item));
        for name in &worn {
            let is_it = |item: &&Item| names::same(name, &item.name);
            if !self.items.iter().any(|item| is_it(&item)) {
                self.items.extend(arsenal.items().find(is_it).cloned());
            }
        }
    }

    /// Keeps a spell's figures in the scenario, so that its file needs no table. It drops those of
    /// any spell from a table that is in no script.
    pub fn keep_spells(&mut self, known: &[SpellCard]) {
        let mages: Vec<Commander> = self.commanders().cloned().collect();
        let scripted: Vec<_> = mages
            .iter()
            .flat_map(|mage| mage.script.iter().map(move |name| (mage, name)))
            .collect();
        let is_scripted = |spell: &SpellCard| {
            let mut wanted = scripted.iter();
            wanted.any(|(_, name)| names::same(name, &spell.name))
        };
        self.spells
            .retain(|spell| spell.id.is_none() || is_scripted(spell));
        for (mage, name) in scripted {
            let is_it = |spell: &&SpellCard| names::same(name, &spell.name);
            if !self.spells.iter().any(|spell| is_it(&spell)) {
                // A mod may give one nation its own spell of this name.
                let mut namesakes = known.iter().filter(is_it);
                let own = namesakes.clone().find(|spell| mage.knows(spell));
                self.spells.extend(own.or(namesakes.next()).cloned());
            }
        }
    }
}

/// Whether a unit has no weapons, armour or price, while its namesake of that `id` in the tables has weapons.
fn lacks_its_gear(troop: &Troop, arsenal: Arsenal<'_>) -> bool {
    let is_bare = troop.weapons.is_empty() && troop.armour.is_empty() && troop.gold == 0;
    let original = troop.id.and_then(|id| arsenal.unit(id).ok());
    is_bare
        && original
            .is_some_and(|original| original.name == troop.name && !original.weapons.is_empty())
}
