//! A datasheet as a card: at its smallest, as the player has set it, or with all that it could have.

use super::index::{Entry, Scope};
use super::selection::Selection;
use crate::wh40k::data::datasheet::{self, Profile, weapon};
use crate::wh40k::data::tree::Key;
use crate::wh40k::units::Choices;
use crate::wh40k::units::{ModelRow, Size, Surcharge, UnitCard, WeaponRow};

/// No army has more copies of a datasheet than this.
const MOST_COPIES: u32 = 6;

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

/// A unit as it is set, and what else it could be set to.
#[derive(Clone, Debug, PartialEq)]
pub struct Loadout {
    /// Its stats.
    pub unit: UnitCard,
    /// Its options, where there is a choice.
    pub wargear: Vec<Wargear>,
}

impl Loadout {
    /// The part of `choices` that is still legal at another size. `at_size` builds the unit at that size.
    pub fn choices_kept(
        choices: &Choices,
        size: u32,
        at_size: impl Fn(&Choices) -> Option<Self>,
    ) -> Choices {
        // One of the choices may be the number of rank and file, which has to give way.
        let without = |key: &String| {
            choices
                .clone()
                .into_iter()
                .filter(|(other, _)| other != key)
                .collect()
        };
        let clamped = |mut kept: Choices| {
            for line in at_size(&kept)?.wargear {
                kept.entry(line.key)
                    .and_modify(|count| *count = line.max.min(*count));
            }
            (at_size(&kept)?.unit.size() == size).then_some(kept)
        };
        [choices.clone()]
            .into_iter()
            .chain(choices.keys().map(without))
            .find_map(clamped)
            .unwrap_or_default()
    }
}

/// A model or a piece of wargear that a datasheet offers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) is_model: bool,
    /// The model that it is listed under.
    pub(crate) bearer: String,
    pub(crate) models: Vec<ModelRow>,
    /// The weapons of one of it.
    pub(crate) weapons: Vec<WeaponRow>,
}

fn settled<'a>(scope: &'a Scope<'a>, entry: Entry<'a>, choices: &Choices) -> Selection<'a> {
    let mut selection = Selection::new(scope, entry);
    selection.settle(&Choices::new());
    // Some data lists a minimum only to suggest a default, and then lifts it with a modifier.
    selection.takes_listed_minimums = (1..selection.slots.len())
        .all(|slot| selection.is_group(slot) || selection.total(slot) == 0);
    if selection.takes_listed_minimums || !choices.is_empty() {
        selection.settle(choices);
    }
    selection
}

fn card(selection: &Selection<'_>, smallest: Selection<'_>) -> (UnitCard, Vec<String>) {
    let (unit, warnings) = datasheet::card(&selection.pick(0, &selection.affecting()));
    let (id, catalogue) = (
        selection.slots[0].entry.node.get(Key::Id).to_owned(),
        selection.scope.home.root.name().to_owned(),
    );
    (
        UnitCard {
            id,
            catalogue,
            surcharges: surcharges(selection.clone()),
            sizes: sizes(smallest),
            ..unit
        },
        warnings,
    )
}

pub(crate) fn datasheet<'a>(scope: &'a Scope<'a>, entry: Entry<'a>) -> (UnitCard, Vec<String>) {
    let selection = settled(scope, entry, &Choices::new());
    let (unit, warnings) = card(&selection, selection.clone());
    (unit, [selection.warnings, warnings].concat())
}

pub(crate) fn sized<'a>(
    scope: &'a Scope<'a>,
    entry: Entry<'a>,
    size: Option<u32>,
    choices: &Choices,
) -> Selection<'a> {
    let mut selection = settled(scope, entry, choices);
    while size.is_some_and(|size| selection.models() < size) && selection.grow(choices) {}
    selection
}

pub(crate) fn loadout<'a>(
    scope: &'a Scope<'a>,
    entry: Entry<'a>,
    size: Option<u32>,
    choices: &Choices,
) -> Loadout {
    let selection = sized(scope, entry, size, choices);
    let mut wargear = Vec::new();
    list_options(&selection, 0, 0, &mut wargear);
    Loadout {
        unit: card(&selection, settled(scope, entry, &Choices::new())).0,
        wargear,
    }
}

/// The smallest size, and the largest at each price.
fn sizes(mut selection: Selection<'_>) -> Vec<Size> {
    let mut sizes = vec![Size {
        models: selection.models(),
        points: selection.points(),
    }];
    while selection.grow(&Choices::new()) {
        let size = Size {
            models: selection.models(),
            points: selection.points(),
        };
        if sizes.len() > 1 {
            sizes.pop_if(|last| last.points == size.points);
        }
        sizes.push(size);
    }
    if sizes.len() > 1 { sizes } else { Vec::new() }
}

fn surcharges(mut selection: Selection<'_>) -> Vec<Surcharge> {
    let first = selection.points();
    let mut steps: Vec<Surcharge> = Vec::new();
    for copies_before in 1..MOST_COPIES {
        selection.copies_before = copies_before;
        let points = selection.points().saturating_sub(first);
        if points != steps.last().map_or(0, |step| step.points) {
            steps.push(Surcharge {
                from_copy: copies_before + 1,
                points,
            });
        }
    }
    steps
}

fn list_options(selection: &Selection<'_>, parent: usize, depth: usize, lines: &mut Vec<Wargear>) {
    let visible = || {
        selection.children(parent).filter(|&slot| {
            !selection.slots[slot].hidden && selection.slots[slot].entry.node.name() != "Warlord"
        })
    };
    let is_either_or = selection.is_group(parent) && selection.slots[parent].max == 1;
    for slot in visible() {
        let (option, is_group, start) = (
            &selection.slots[slot],
            selection.is_group(slot),
            lines.len(),
        );
        let others =
            visible().filter(|&other| is_either_or && other != slot && !selection.is_group(other));
        let max = if selection.is_group(parent) {
            option.max.min(selection.slots[parent].max)
        } else {
            option.max
        };
        let key = if is_group {
            String::new()
        } else {
            selection.path(slot)
        };
        lines.push(Wargear {
            key,
            name: option.entry.node.name().to_owned(),
            depth,
            count: selection.taken(slot),
            min: option.min,
            max,
            rivals: others.map(|other| selection.path(other)).collect(),
        });
        if option.count > 0 {
            list_options(selection, slot, depth + 1, lines);
        }
        if lines.len() == start + 1 && (is_group || option.min >= max) {
            lines.pop();
        }
    }
}

pub(crate) fn armoury<'a>(scope: &'a Scope<'a>, entry: Entry<'a>) -> Vec<Item> {
    let mut selection = settled(scope, entry, &Choices::new());
    let (affecting, mut slot) = (selection.affecting(), 0);
    while slot < selection.slots.len() {
        selection.expand(slot);
        slot += 1;
    }
    let item = |slot: usize| {
        let pick = datasheet::Pick {
            count: 1,
            ..selection.pick_alone(slot, &affecting)
        };
        let mut weapons = weapon::rows(&pick, &mut Vec::new());
        if !pick.is_model && slot > 0 && weapons.is_empty() {
            // A bundle stands for the weapons that must be taken with it.
            let mut bundle = selection.clone();
            bundle.slots[slot].chosen = Some(1);
            bundle.slots[slot].count = 1;
            bundle.fill(slot, &Choices::new());
            for child in bundle.children(slot).filter(|&child| {
                bundle.slots[child].count > 0 && !bundle.is_group(child) && !bundle.is_model(child)
            }) {
                weapons.extend(weapon::rows(
                    &datasheet::Pick {
                        count: bundle.slots[child].count,
                        ..bundle.pick_alone(child, &affecting)
                    },
                    &mut Vec::new(),
                ));
            }
        }
        let bearer = selection
            .lineage(slot)
            .find(|&above| selection.is_model(above))
            .map_or("", |model| selection.slots[model].entry.node.name());
        let models = pick
            .profiles
            .iter()
            .filter(|profile| Profile::is_unit(profile))
            .filter_map(|profile| datasheet::stats(profile).ok())
            .collect();
        Item {
            name: pick.name.into_owned(),
            is_model: pick.is_model,
            bearer: bearer.to_owned(),
            models,
            weapons,
        }
    };
    (0..selection.slots.len())
        .filter(|&slot| !selection.is_group(slot))
        .map(item)
        .collect()
}
