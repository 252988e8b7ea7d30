//! Choosing an army's detachments, its enhancements and its Warlord.

use super::army::{Army, Enhancement, Entry};
use super::detachment::{Detachment, enhancement_among};
use crate::base::names;
use crate::wh40k::units::cards::card::UnitCard;
use crate::wh40k::units::rules::rule::{Rule, Source};

impl Army {
    /// Makes these its detachments, and gives every unit their rules.
    pub fn set_detachments(&mut self, detachments: Vec<Detachment>) {
        for entry in &mut self.units {
            entry.unit.set_detachment_rules(&detachments);
        }
        self.detachments = detachments;
    }

    /// Adds a detachment, or takes it away with whatever its list said of it.
    pub fn choose_detachment(&mut self, detachment: &Detachment, is_taken: bool) {
        let mut chosen = std::mem::take(&mut self.detachments);
        chosen.retain(|own| own.name != detachment.name);
        if is_taken {
            chosen.push(detachment.clone());
        } else {
            let name = names::fold(&detachment.name);
            self.notes.retain(|note| !names::fold(note).contains(&name));
        }
        self.set_detachments(chosen);
    }

    /// Makes the unit at an index the only Warlord, or none.
    pub fn set_warlord(&mut self, warlord: Option<usize>) {
        for (index, entry) in self.units.iter_mut().enumerate() {
            entry.warlord = Some(index) == warlord;
        }
    }

    /// Its detachments' enhancement of this name.
    pub fn enhancement(&self, name: &str) -> Option<&Rule> {
        enhancement_among(
            self.detachments.iter().flat_map(|own| &own.enhancements),
            name,
        )
    }

    /// Changes each rule of its units and of its detachments.
    pub fn for_each_rule(&mut self, change: &mut impl FnMut(&mut Rule)) {
        for entry in &mut self.units {
            entry.unit.for_each_rule(change);
        }
        for own in &mut self.detachments {
            let all = own.rules.iter_mut().chain(&mut own.enhancements);
            all.chain(&mut own.stratagems).for_each(&mut *change);
        }
    }
}

impl Entry {
    /// Gives it this enhancement and its price, in place of any that it has.
    pub fn set_enhancement(&mut self, rule: Option<&Rule>) {
        let unit = &mut self.unit;
        for old in self.enhancements.drain(..) {
            unit.points = unit.points.saturating_sub(old.points);
            unit.abilities.retain(|name| !names::same(name, &old.name));
            unit.rules
                .retain(|own| !names::same(names::untagged(&own.name), names::untagged(&old.name)));
        }
        let Some(rule) = rule else {
            return;
        };
        unit.points = unit.points.saturating_add(rule.points);
        unit.rules.push(unit.as_its_enhancement(rule));
        self.enhancements.push(Enhancement {
            name: rule.name.clone(),
            points: rule.points,
        });
        self.show_additions();
    }

    /// Gives its enhancements their rules, and their prices where those are not known.
    /// Gives back the names of those that are left with no rule.
    pub(crate) fn find_enhancement_rules(
        &mut self,
        own: &[Detachment],
        others: &[Detachment],
    ) -> Vec<String> {
        let mut unknown = Vec::new();
        for taken in &mut self.enhancements {
            let among = |all| {
                enhancement_among(
                    <[Detachment]>::iter(all).flat_map(|any| &any.enhancements),
                    &taken.name,
                )
            };
            let Some(rule) = among(own).or_else(|| among(others)) else {
                if enhancement_among(&self.unit.rules, &taken.name).is_none() {
                    unknown.push(taken.name.clone());
                }
                continue;
            };
            if !names::same(names::untagged(&rule.name), names::untagged(&taken.name)) {
                self.import_notes
                    .push(format!("{} read as {}", taken.name, rule.name));
                let listed = self
                    .unit
                    .abilities
                    .iter_mut()
                    .filter(|name| **name == taken.name);
                listed.for_each(|name| name.clone_from(&rule.name));
                taken.name.clone_from(&rule.name);
            }
            if taken.points == 0 {
                taken.points = rule.points;
                if !self.stated_price {
                    self.unit.points = self.unit.points.saturating_add(rule.points);
                }
            }
            let is_it = |own: &&mut Rule| {
                names::same(names::untagged(&own.name), names::untagged(&taken.name))
            };
            // A roster with its own stats has the text too, and a catalogue's changes are in those stats.
            match self.unit.rules.iter_mut().find(is_it) {
                Some(listed) => listed.source = Source::Enhancement,
                None => self.unit.rules.push(self.unit.as_its_enhancement(rule)),
            }
        }
        unknown
    }
}

impl UnitCard {
    /// Gives a unit outside any list the rules and stratagems of some detachments, in place of others'.
    pub fn set_detachments(&mut self, detachments: &[Detachment]) {
        self.set_detachment_rules(detachments);
        for leader in &mut self.leaders {
            leader.set_detachment_rules(detachments);
        }
        self.set_stratagems(detachments);
    }
}
