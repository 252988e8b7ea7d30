//! Gives a listed unit new stats from its catalogue, and keeps what the player added.

use super::army::Entry;
use crate::wh40k::units::cards::card::UnitCard;

impl Entry {
    /// Changes the size of a unit that has no catalogue.
    pub fn resize(&mut self, models: u32) {
        self.unit = self.unit.resized(models);
        self.listed_as.clear();
    }

    /// The entry with a catalogue's new stats. Whatever the player or a list added to its old
    /// ones, `before`, stays: effects, defences, keywords, and enhancements with their price.
    pub fn refitted(self, before: Option<&UnitCard>, mut unit: UnitCard) -> Self {
        let before = before.unwrap_or(&unit).clone();
        let old = self.unit;

        let mut own_defences = added(&old.defences, &before.defences, &unit.defences);
        // One that is named for an ability came from the catalogue, which now gives its own.
        own_defences.retain(|effect| effect.name.is_empty() || !old.has(&effect.name));
        unit.defences.extend(own_defences);
        unit.abilities
            .extend(added(&old.abilities, &before.abilities, &unit.abilities));
        unit.keywords
            .extend(added(&old.keywords, &before.keywords, &unit.keywords));
        unit.effects = old.effects;
        unit.used = old.used;
        unit.active = old.active;
        unit.inactive = old.inactive;
        unit.supporters = old.supporters;
        for rule in old.rules {
            // The player may have corrected how it is read.
            if let Some(new) = unit.rules.iter_mut().find(|new| new.is_worded_as(&rule)) {
                if !before.rules.contains(&rule) {
                    *new = rule;
                }
            } else if !before
                .rules
                .iter()
                .chain(&unit.rules)
                .any(|own| own.name == rule.name)
            {
                unit.rules.push(rule);
            }
        }
        for enhancement in &self.enhancements {
            unit.points = unit.points.saturating_add(enhancement.points);
        }
        let mut entry = Self {
            unit,
            stated_price: false,
            import_notes: Vec::new(),
            import_warnings: Vec::new(),
            listed_as: String::new(),
            ..self
        };
        entry.show_additions();
        entry
    }

    /// Puts its enhancements among its unit's abilities, and its chosen keywords among the keywords.
    pub(crate) fn show_additions(&mut self) {
        let unit = &mut self.unit;
        for enhancement in &self.enhancements {
            if !unit.has(&enhancement.name) {
                unit.abilities.push(enhancement.name.clone());
            }
        }
        for keyword in &self.chosen_keywords {
            if !unit.is(keyword) {
                unit.keywords.push(keyword.clone());
            }
        }
        if unit.size() == 1 && unit.is("Character") {
            unit.models[0].character = true;
        }
    }
}

/// What a unit has that its catalogue neither gave it before nor gives it now.
fn added<T: Clone + PartialEq>(own: &[T], before: &[T], now: &[T]) -> Vec<T> {
    own.iter()
        .filter(|item| !before.contains(item) && !now.contains(item))
        .cloned()
        .collect()
}
