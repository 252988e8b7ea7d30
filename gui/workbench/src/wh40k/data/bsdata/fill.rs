//! Selects a unit's default loadout around the player's choices, and grows it to other sizes.

use super::selection::{Selection, UNLIMITED};
use crate::wh40k::data::tree::{Key, List, Node};
use crate::wh40k::units::Choices;
use itertools::Itertools;

/// Counts switch modifiers, which move limits, which move counts. Real data settles in two or three passes.
const MOST_PASSES: usize = 6;
/// Beyond any real unit. It stops the growth of one whose data sets no limit.
const MOST_MODELS: u32 = 40;

impl Selection<'_> {
    pub(crate) fn settle(&mut self, choices: &Choices) {
        let counts = |selection: &Self| {
            selection
                .slots
                .iter()
                .map(|slot| slot.count)
                .collect::<Vec<_>>()
        };
        for _ in 0..MOST_PASSES {
            let before = counts(self);
            self.fill(0, choices);
            if counts(self) == before {
                break;
            }
        }
    }

    /// The path of ids that names an option in [`Choices`].
    pub(crate) fn path(&self, slot: usize) -> String {
        let ids = self
            .lineage(slot)
            .filter(|&above| above > 0 && !self.is_group(above))
            .map(|above| self.slots[above].entry);
        ids.map(|entry| entry.link.unwrap_or(entry.node).get(Key::Id))
            .join("<")
    }

    pub(crate) fn fill(&mut self, parent: usize, choices: &Choices) {
        self.choose_under(parent, choices);
        self.descend(parent, choices);
    }

    fn descend(&mut self, parent: usize, choices: &Choices) {
        for slot in self.children(parent) {
            match self.slots[slot].count {
                0 => {}
                _ if self.is_group(slot) => self.descend(slot, choices),
                _ => self.fill(slot, choices),
            }
        }
    }

    /// Sets the counts of an entry's or a group's options, through its groups but not into its entries.
    fn choose_under(&mut self, parent: usize, choices: &Choices) {
        for slot in self.expand(parent) {
            self.measure(slot);
            if !choices.is_empty()
                && let Some(&count) = choices
                    .get(&self.path(slot))
                    .filter(|_| !self.is_group(slot))
            {
                self.slots[slot].chosen = Some(count.min(1000));
            }
            let option = &mut self.slots[slot];
            let default = option
                .entry
                .parts()
                .filter_map(|part| part.number(Key::DefaultAmount))
                .last()
                .unwrap_or(0.0) as u32;
            let listed = option.entry.all(List::Constraints).filter(|constraint| {
                self.takes_listed_minimums && constraint.get(Key::Type) == "min"
            });
            let default = listed
                .filter_map(|constraint| constraint.number(Key::Value))
                .fold(default, |most, min| most.max(min as u32));
            option.count = match (option.hidden, option.entry.is_group()) {
                (true, _) => 0,
                (false, true) => 1,
                (false, false) => option
                    .chosen
                    .unwrap_or(option.min.max(default).min(option.max).min(1000)),
            };
            if self.is_group(slot) && !self.slots[slot].hidden {
                self.choose_under(slot, choices);
                self.top_up(
                    slot,
                    self.slots[slot]
                        .min
                        .min(1000)
                        .saturating_sub(self.taken(slot)),
                );
                self.trim(slot);
            }
        }
    }

    fn measure(&mut self, slot: usize) {
        let entry = self.slots[slot].entry;
        let (hidden, mut min, mut max) = (self.is_hidden(entry, slot), 0, UNLIMITED);
        let is_for_loadout = |constraint: &&Node| {
            constraint.get(Key::Field) == "selections"
                && !matches!(constraint.get(Key::Scope), "force" | "roster")
        };
        for constraint in entry
            .all(List::Constraints)
            .filter(is_for_loadout)
            .filter(|_| !hidden)
        {
            let limit = self.modified(
                entry,
                slot,
                constraint.get(Key::Id),
                constraint.number(Key::Value).unwrap_or(-1.0),
            );
            match constraint.get(Key::Type) {
                "min" => min = min.max(limit as u32),
                "max" if limit >= 0.0 => max = max.min(limit as u32),
                _ => {}
            }
        }
        let option = &mut self.slots[slot];
        (option.hidden, option.min, option.max) = (hidden, min, max);
    }

    /// Adds to a group: its default first, then its other options in order. Gives how many were added.
    fn top_up(&mut self, group: usize, wanted: u32) -> u32 {
        if wanted == 0 {
            return 0;
        }
        let entry = self.slots[group].entry;
        let default = entry
            .parts()
            .map(|part| part.get(Key::DefaultEntry))
            .filter(|id| !id.is_empty())
            .last()
            .unwrap_or_default();
        let is_free = |&slot: &usize| !self.slots[slot].hidden && self.slots[slot].chosen.is_none();
        let options: Vec<usize> = self
            .children(group)
            .filter(is_free)
            .sorted_by_key(|&slot| !self.slots[slot].entry.has_id(default))
            .collect();
        if let [first, _, ..] = options[..]
            && self.taken(group) == 0
            && !self
                .children(group)
                .any(|slot| self.slots[slot].entry.has_id(default))
        {
            self.warnings.push(format!(
                "\"{}\" names no default, so {} was taken",
                entry.node.name(),
                self.slots[first].entry.node.name()
            ));
        }
        let mut added = 0;
        for slot in options {
            let more = (wanted - added).min(self.slots[slot].max.saturating_sub(self.taken(slot)));
            if self.is_group(slot) {
                added += self.top_up(slot, more);
            } else {
                self.slots[slot].count += more;
                added += more;
            }
        }
        added
    }

    /// Makes room in a full group for what the player chose.
    fn trim(&mut self, group: usize) {
        for slot in self.children(group).rev() {
            let excess = self.taken(group).saturating_sub(self.slots[group].max);
            let option = &mut self.slots[slot];
            if option.chosen.is_none() && !option.entry.is_group() {
                option.count -= excess.min(option.count.saturating_sub(option.min));
            }
        }
    }

    /// Takes the smallest step to more models, leaving the player's choices alone. False if there is none.
    pub(crate) fn grow(&mut self, choices: &Choices) -> bool {
        let before = self.models();
        let is_open = |slot: usize| {
            !self.slots[slot].hidden
                && self.slots[slot]
                    .parent
                    .is_some_and(|parent| self.total(parent) > 0)
                && !choices.contains_key(&self.path(slot))
        };
        let groups = |slot: usize| {
            self.lineage(slot)
                .skip(1)
                .take_while(|&above| self.is_group(above))
        };
        let has_room = |slot: usize| {
            [slot]
                .into_iter()
                .chain(groups(slot))
                .all(|place| self.taken(place) < self.slots[place].max)
        };
        let holds_models = |slot: usize| self.is_model(slot) || self.contains_models(slot);
        let options: Vec<usize> = (1..self.slots.len())
            .filter(|&slot| !self.is_group(slot) && is_open(slot) && holds_models(slot))
            .collect();

        // More of the commonest model, or failing that another composition in place of the one taken.
        let commonest = options
            .iter()
            .copied()
            .filter(|&slot| has_room(slot) && self.slots[slot].count > 0)
            .rev()
            .max_by_key(|&slot| self.slots[slot].count);
        let is_composition = |&slot: &usize| {
            !self.is_model(slot)
                && self.slots[slot].count == 0
                && groups(slot)
                    .next()
                    .is_some_and(|group| self.slots[group].max == 1)
        };
        let candidates: Vec<usize> = commonest.map_or_else(
            || options.iter().copied().filter(is_composition).collect(),
            |slot| vec![slot],
        );
        let grown = candidates.into_iter().map(|slot| {
            let mut grown = self.clone();
            if commonest.is_none() {
                self.slots[slot]
                    .parent
                    .into_iter()
                    .flat_map(|group| self.children(group))
                    .for_each(|rival| grown.slots[rival].chosen = None);
            }
            grown.slots[slot].chosen = Some(self.slots[slot].count + 1);
            grown.settle(choices);
            grown
        });
        let Some(grown) = grown
            .filter(|grown| (before + 1..=MOST_MODELS).contains(&grown.models()))
            .min_by_key(Self::models)
        else {
            return false;
        };
        *self = grown;
        true
    }

    /// Whether an upgrade stands for a composition, with models under it.
    fn contains_models(&self, slot: usize) -> bool {
        let under = |entry: super::index::Entry<'_>| {
            [List::Entries, List::Groups]
                .into_iter()
                .flat_map(|list| entry.all(list))
                .any(|node| {
                    node.get(Key::Type) == "model"
                        || node
                            .all(List::Entries)
                            .any(|inner| inner.get(Key::Type) == "model")
                })
        };
        let entry = self.slots[slot].entry;
        let links = entry.all(List::EntryLinks).chain(
            entry
                .all(List::Groups)
                .flat_map(|group| group.all(List::EntryLinks)),
        );
        under(entry)
            || links
                .filter_map(|link| self.scope.resolve(link))
                .any(|linked| linked.kind() == "model" || linked.is_group() && under(linked))
    }
}
