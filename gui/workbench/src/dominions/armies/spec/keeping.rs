//! Copies into a scenario what it uses of the tables, so that its file stands without them.

use super::army::Army;
use super::scenario::DominionsScenario;
use crate::base::{Outcome, names};
use crate::dominions::commander::Commander;
use crate::dominions::data::Arsenal;
use crate::dominions::item::Item;
use crate::dominions::spell_card::SpellCard;
use crate::dominions::troop::Troop;

impl DominionsScenario {
    /// Whether solving it reads its tables: for a spell, a unit's `id` or an item.
    pub fn needs_tables(&self) -> bool {
        self.needs_spells() || self.has_open_troops()
    }

    /// Whether any unit of an army or a set may take keys from the tables.
    pub(crate) fn has_open_troops(&self) -> bool {
        let armies = self.caster.iter().chain([&self.army]);
        let mages = self.sets.iter().flat_map(|set| &set.mages);
        let mut troops = armies
            .flat_map(Army::troops)
            .chain(mages.map(|mage| &mage.troop));
        troops.any(|troop| is_open(troop, self.fight))
    }

    /// Writes out every key of each unit that takes some from the tables, so that a form can show
    /// them. A unit whose `id` is not known stays as it is, and solving names it.
    pub fn fill_in(&mut self, arsenal: Arsenal<'_>) {
        let fight = self.fight;
        let whole =
            |troop: &Troop| is_open(troop, fight).then(|| filled(troop, arsenal, fight).ok())?;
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
        let commanders = self.commanders_as_changed().into_iter();
        let worn: Vec<String> = commanders.flat_map(|commander| commander.items).collect();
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
        let mages = self.commanders_as_changed();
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

/// Whether a unit may take keys from the tables.
fn is_open(troop: &Troop, fight: bool) -> bool {
    troop.needs_tables() || (fight && is_bare(troop))
}

/// Whether a unit of the tables has only the figures that spells need: no weapons, armour or price.
fn is_bare(troop: &Troop) -> bool {
    troop.id.is_some() && troop.weapons.is_empty() && troop.armour.is_empty() && troop.gold == 0
}

/// The whole unit. For a fight, even a bare one with its own stats takes the rest from the unit
/// of its `id`, if that has its name and some weapons.
pub(crate) fn filled(troop: &Troop, arsenal: Arsenal<'_>, fight: bool) -> Outcome<Troop> {
    let original = troop.id.and_then(|id| arsenal.unit(id).ok());
    let can_arm = |original: &Troop| original.name == troop.name && !original.weapons.is_empty();
    if fight && is_bare(troop) && original.is_some_and(can_arm) {
        let mut open = troop.clone();
        open.own_stats = false;
        return arsenal.filled(&open);
    }
    arsenal.filled(troop)
}
