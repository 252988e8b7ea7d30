//! Finds the choices that give a datasheet the wargear that a list names.

use super::build::sized;
use super::index::{Entry, Scope};
use super::selection::Selection;
use crate::base::names;
use crate::wh40k::units::Choices;
use itertools::Itertools;
use std::collections::BTreeMap;

/// More changes than any real unit has from its default loadout.
const MOST_STEPS: usize = 16;
/// A wrong number of models is worse than any wrong weapon.
const MODEL_WEIGHT: u32 = 100;

/// Totals of wargear in a unit, by the singular of its name.
pub(crate) type Kit = BTreeMap<String, u32>;

/// The nearest that a datasheet comes to a list's wargear.
#[derive(Default)]
pub(crate) struct Fit {
    pub(crate) choices: Choices,
    /// What those choices give.
    pub(crate) kit: Kit,
}

/// Starts from the default loadout, and makes the one change that helps most until none does.
pub(crate) fn nearest<'a>(
    scope: &'a Scope<'a>,
    entry: Entry<'a>,
    size: Option<u32>,
    wanted: &Kit,
) -> Fit {
    let attempt = |choices: Choices| {
        let selection = sized(scope, entry, size, &choices);
        let miscount = size.map_or(0, |size| size.abs_diff(selection.models()).min(1000));
        (
            MODEL_WEIGHT * miscount + distance(&kit(&selection), wanted),
            choices,
            selection,
        )
    };
    let mut best = attempt(Choices::new());
    for _ in 0..MOST_STEPS {
        let (gap, choices, selection) = &best;
        let changes = if *gap > 0 {
            changes(selection, choices)
        } else {
            Vec::new()
        };
        match changes.into_iter().map(attempt).min_by_key(|other| other.0) {
            Some(better) if better.0 < *gap => best = better,
            _ => break,
        }
    }
    Fit {
        kit: kit(&best.2),
        choices: best.1,
    }
}

fn distance(one: &Kit, other: &Kit) -> u32 {
    let count = |kit: &Kit, name: &String| kit.get(name).copied().unwrap_or(0).min(1000);
    one.keys()
        .chain(other.keys())
        .unique()
        .map(|name| count(one, name).abs_diff(count(other, name)))
        .sum()
}

/// The wargear taken, with each bundle counted by its parts.
fn kit(selection: &Selection<'_>) -> Kit {
    let is_taken = |slot: usize| !selection.is_group(slot) && selection.total(slot) > 0;
    let has_parts = |slot: usize| selection.children(slot).any(is_taken);
    let mut kit = Kit::new();
    for slot in (1..selection.slots.len())
        .filter(|&slot| is_taken(slot) && !selection.is_model(slot) && !has_parts(slot))
    {
        let total = kit
            .entry(names::singular(selection.slots[slot].entry.node.name()))
            .or_default();
        *total = total.saturating_add(selection.total(slot));
    }
    kit
}

/// Every set of choices that differs in one option: by one, or to either of its limits.
fn changes(selection: &Selection<'_>, choices: &Choices) -> Vec<Choices> {
    let mut found = Vec::new();
    for (slot, option) in selection.slots.iter().enumerate() {
        let is_open = |&parent: &usize| {
            !option.hidden && !selection.is_group(slot) && selection.total(parent) > 0
        };
        let Some(parent) = option.parent.filter(is_open) else {
            continue;
        };
        let room = if selection.is_group(parent) {
            selection.slots[parent].max
        } else {
            u32::MAX
        };
        let most = option
            .max
            .min(room)
            .min(selection.models().max(option.count + 1));
        let counts = [
            option.min,
            option.count.saturating_sub(1),
            option.count + 1,
            most,
        ]
        .into_iter()
        .unique();
        for count in
            counts.filter(|&count| count != option.count && (option.min..=most).contains(&count))
        {
            let mut changed = choices.clone();
            for rival in selection
                .children(parent)
                .filter(|&rival| room == 1 && !selection.is_group(rival))
            {
                changed.remove(&selection.path(rival));
            }
            changed.insert(selection.path(slot), count);
            found.push(changed);
        }
    }
    found
}
