//! Selects a unit's default loadout around the player's choices.

use super::scope::{Entry, Scope};
use super::selection::{Limits, ROOT, Selection};
use crate::wh40k::data::tree::List;
use crate::wh40k::units::Choices;

/// Counts switch modifiers, which move limits, which move counts. Real data settles in two or three passes.
const MOST_PASSES: usize = 6;
const MOST_OF_AN_OPTION: u32 = 1000;

impl<'a> Selection<'a> {
    /// A datasheet with these choices, and defaults for the rest.
    pub(super) fn settled(scope: Scope<'a>, entry: Entry<'a>, choices: &Choices) -> Self {
        let mut selection = Self::new(scope, entry, choices);
        selection.settle(&Choices::new());
        // Where modifiers lift every minimum, the listed ones are the only default.
        let is_bare = selection.selected().all(|slot| slot == ROOT);
        selection.takes_listed_minimums = is_bare;
        if is_bare || !choices.is_empty() {
            selection.settle(choices);
        }
        selection
    }

    pub(super) fn settle(&mut self, choices: &Choices) {
        for _ in 0..MOST_PASSES {
            let before: Vec<u32> = self.slots.iter().map(|slot| slot.count).collect();
            self.fill(ROOT, choices);
            if self.slots.iter().map(|slot| slot.count).eq(before) {
                break;
            }
        }
        // An upper limit that depends on the unit's size was measured while the unit was half filled.
        for slot in ROOT + 1..self.slots.len() {
            let option = &self.slots[slot];
            let is_in_use = option.parent.is_some_and(|parent| self.total(parent) > 0);
            if is_in_use && !option.hidden && option.entry.all(List::Modifiers).next().is_some() {
                self.slots[slot].limits.max = self.room_for(slot).max;
            }
        }
    }

    fn fill(&mut self, parent: usize, choices: &Choices) {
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
            if !choices.is_empty()
                && !self.is_group(slot)
                && let Some(&count) = choices.get(&self.path(slot))
            {
                self.slots[slot].chosen = Some(count.min(MOST_OF_AN_OPTION));
            }
            self.measure(slot, choices);
            self.slots[slot].count = self.starting_count(slot);
            if self.is_group(slot) && !self.slots[slot].hidden {
                self.choose_under(slot, choices);
                let needed = self.slots[slot].limits.min.min(MOST_OF_AN_OPTION);
                self.top_up(slot, needed.saturating_sub(self.taken(slot)));
                self.trim(slot);
            }
        }
    }

    fn starting_count(&self, slot: usize) -> u32 {
        let option = &self.slots[slot];
        if option.hidden {
            return 0;
        }
        if self.is_group(slot) {
            return 1;
        }
        let usual = || option.limits.min.max(self.suggested(slot));
        let most = option.limits.max.min(MOST_OF_AN_OPTION);
        option.chosen.unwrap_or_else(|| usual().min(most))
    }

    /// Works out whether an option is on offer, and its limits.
    fn measure(&mut self, slot: usize, choices: &Choices) {
        // A list can name an option that only its detachment brings out.
        let hidden =
            self.is_hidden(self.slots[slot].entry, slot) && !self.is_asked_for(slot, choices);
        self.slots[slot].hidden = hidden;
        self.slots[slot].limits = if hidden {
            Limits::NONE
        } else {
            self.room_for(slot)
        };
    }

    /// An option's limits, less what its other variants have taken.
    fn room_for(&self, slot: usize) -> Limits {
        let limits = self.limits(slot);
        let elsewhere: u32 = self
            .other_variants(slot)
            .map(|other| self.slots[other].chosen.unwrap_or(self.slots[other].count))
            .sum();
        Limits {
            min: limits.min.saturating_sub(elsewhere),
            max: limits.max.saturating_sub(elsewhere),
        }
    }

    /// Whether the choices take an option that can be brought out, or any in a group.
    fn is_asked_for(&mut self, slot: usize, choices: &Choices) -> bool {
        !choices.is_empty() && self.can_be_shown(slot) && self.has_chosen(slot, choices)
    }

    fn has_chosen(&mut self, slot: usize, choices: &Choices) -> bool {
        if self.is_group(slot) {
            return self
                .expand(slot)
                .any(|child| self.has_chosen(child, choices));
        }
        choices
            .get(&self.path(slot))
            .is_some_and(|&count| count > 0)
    }

    /// Adds to a group: its default first, then its other options in order. Gives how many were added.
    fn top_up(&mut self, group: usize, wanted: u32) -> u32 {
        if wanted == 0 {
            return 0;
        }
        let mut added = 0;
        for slot in self.in_order_of_default(group) {
            let room = self.slots[slot].limits.max.saturating_sub(self.taken(slot));
            let more = room.min(wanted - added);
            if self.is_group(slot) {
                added += self.top_up(slot, more);
            } else {
                self.slots[slot].count += more;
                added += more;
            }
        }
        added
    }

    /// The options of a group that filling may add to. With no default, the smallest unit comes first.
    fn in_order_of_default(&mut self, group: usize) -> Vec<usize> {
        let is_free = |slot: usize| !self.slots[slot].hidden && self.slots[slot].chosen.is_none();
        let mut options: Vec<usize> = self.children(group).filter(|&slot| is_free(slot)).collect();
        if self.names_default(group) {
            options.sort_by_key(|&slot| !self.is_default_of(slot, group));
            return options;
        }
        if options.iter().all(|&slot| self.is_composition(slot)) {
            options.sort_by_cached_key(|&slot| self.models_with(slot));
        }
        if options.len() > 1 && self.taken(group) == 0 {
            let warning = format!(
                "\"{}\" names no default, so {} was taken",
                self.name_of(group),
                self.name_of(options[0])
            );
            self.warnings.push(warning);
        }
        options
    }

    /// The size of the unit, were this option taken too.
    fn models_with(&self, slot: usize) -> u32 {
        let mut trial = self.clone();
        trial.slots[slot].count = 1;
        trial.fill(slot, &Choices::new());
        trial.models()
    }

    /// Makes room in a full group for what the player chose.
    fn trim(&mut self, group: usize) {
        for slot in self.children(group).rev() {
            let excess = self
                .taken(group)
                .saturating_sub(self.slots[group].limits.max);
            let option = &mut self.slots[slot];
            if option.chosen.is_none() && !option.entry.is_group() {
                option.count -= excess.min(option.count.saturating_sub(option.limits.min));
            }
        }
    }

    /// Whether an upgrade stands for one way to make the unit up, with models under it.
    pub(super) fn is_composition(&self, slot: usize) -> bool {
        !self.is_model(slot) && !self.is_group(slot) && self.holds_models(self.slots[slot].entry, 2)
    }

    fn holds_models(&self, entry: Entry<'a>, groups_deep: u8) -> bool {
        let mut options = entry.options().filter_map(|node| self.scope.resolve(node));
        options.any(|option| {
            option.kind() == "model"
                || groups_deep > 0
                    && option.is_group()
                    && self.holds_models(option, groups_deep - 1)
        })
    }
}
