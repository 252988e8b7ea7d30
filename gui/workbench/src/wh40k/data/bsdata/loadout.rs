//! A unit as the player has set it, and what else it could be set to.

use super::selection::Selection;
use crate::wh40k::data::datasheet::{Pick, WARLORD};
use crate::wh40k::units::{Choices, UnitCard};

/// One line of a unit's options.
#[derive(Clone, Debug, PartialEq)]
pub struct Wargear {
    /// Its key in [`Choices`], or nothing for the heading of a group.
    pub key: String,
    /// Its name.
    pub name: String,
    /// How far it is nested.
    pub depth: usize,
    /// How many are taken, for each model or unit that it belongs to.
    pub count: u32,
    /// The fewest allowed.
    pub min: u32,
    /// The most allowed.
    pub max: u32,
    /// For one of a group of alternatives, the keys of the others.
    pub rivals: Vec<String>,
}

/// Something that a unit has taken, as a list would name it.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    /// Its name in the catalogue.
    pub name: String,
    /// How many the whole unit has.
    pub count: u32,
    /// Whether it is a model.
    pub is_model: bool,
    /// What is taken under it.
    pub parts: Vec<Part>,
}

impl Part {
    pub(super) fn of(pick: &Pick<'_>) -> Self {
        Self {
            name: pick.name.to_string(),
            count: pick.count,
            is_model: pick.is_model,
            parts: pick.children.iter().map(Self::of).collect(),
        }
    }
}

/// A unit as it is set, and what else it could be set to.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    /// Its stats.
    pub unit: UnitCard,
    /// Its options, where there is a choice.
    pub wargear: Vec<Wargear>,
    /// Everything that it has taken.
    pub parts: Vec<Part>,
    /// A line for each of the datasheet's limits that it breaks.
    pub faults: Vec<String>,
}

impl Loadout {
    /// The part of `choices` that is still legal at another size. `at_size` builds the unit at that size.
    pub fn choices_kept(
        choices: &Choices,
        size: u32,
        at_size: impl Fn(&Choices) -> Option<Self>,
    ) -> Choices {
        let clamped = |mut kept: Choices| {
            for line in at_size(&kept)?.wargear {
                if let Some(count) = kept.get_mut(&line.key) {
                    *count = line.max.min(*count);
                }
            }
            (at_size(&kept)?.unit.size() == size).then_some(kept)
        };
        // One of the choices may be the number of rank and file, which has to give way.
        let without = |key: &String| {
            let mut others = choices.clone();
            others.remove(key);
            others
        };
        let mut trials = std::iter::once(choices.clone()).chain(choices.keys().map(without));
        trials.find_map(clamped).unwrap_or_default()
    }
}

impl Wargear {
    /// Takes this many of it, in place of its rivals.
    pub fn choose(&self, count: u32, choices: &mut Choices) {
        if count > 0 {
            choices.retain(|key, _| !self.rivals.contains(key));
        }
        choices.insert(self.key.clone(), count);
    }
}

/// The options under a slot in which there is a choice, each followed by its own.
pub(super) fn options(selection: &Selection<'_>, parent: usize, depth: usize) -> Vec<Wargear> {
    let mut lines = Vec::new();
    let is_offered =
        |slot: usize| !selection.slots[slot].hidden && selection.name_of(slot) != WARLORD;
    let offered: Vec<usize> = selection
        .children(parent)
        .filter(|&slot| is_offered(slot))
        .collect();
    let room = if selection.is_group(parent) {
        selection.slots[parent].limits.max
    } else {
        u32::MAX
    };
    for &slot in &offered {
        let option = &selection.slots[slot];
        let is_group = selection.is_group(slot);
        let (min, max) = (option.limits.min, option.limits.max.min(room));
        let mut below = Vec::new();
        if option.count > 0 {
            below = options(selection, slot, depth + 1);
        }
        if below.is_empty() && (is_group || min >= max) {
            continue;
        }
        let rivals = offered
            .iter()
            .filter(|&&other| room == 1 && other != slot && !selection.is_group(other));
        lines.push(Wargear {
            key: if is_group {
                String::new()
            } else {
                selection.path(slot)
            },
            name: selection.name_of(slot).to_owned(),
            depth,
            count: selection.taken(slot),
            min,
            max,
            rivals: rivals.map(|&other| selection.path(other)).collect(),
        });
        lines.append(&mut below);
    }
    lines
}
