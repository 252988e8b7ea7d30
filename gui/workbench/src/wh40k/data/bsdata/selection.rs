//! One unit's tree of options, with how many of each are taken. Links are expanded only when needed.

use super::scope::{Entry, Scope};
use crate::wh40k::data::tree::{Key, List};
use crate::wh40k::units::Choices;
use itertools::Itertools;
use std::ops::Range;
use std::rc::Rc;

/// Links can form cycles, so a unit's tree is cut off at these sizes, which no real one nears.
const DEEPEST: u8 = 14;
const MOST_SLOTS: usize = 3000;

/// The root's index among the slots.
pub(super) const ROOT: usize = 0;

/// How few and how many of an option may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) min: u32,
    pub(crate) max: u32,
}

impl Limits {
    pub(super) const NONE: Self = Self {
        min: 0,
        max: u32::MAX,
    };
}

/// One option or group of options. A shared one has a slot for each link to it.
#[derive(Clone)]
pub(super) struct Slot<'a> {
    pub(super) entry: Entry<'a>,
    pub(super) parent: Option<usize>,
    children: Option<Range<usize>>,
    depth: u8,
    /// Which use this is, from 1, of a group that its parent links more than once.
    use_of_group: u32,
    /// Like models that are armed in several ways have a slot for each way, numbered from 1.
    pub(super) variant: u32,
    /// For each of its parent. A group counts 1.
    pub(super) count: u32,
    /// A count that filling must leave alone.
    pub(super) chosen: Option<u32>,
    pub(super) limits: Limits,
    pub(super) hidden: bool,
}

impl<'a> Slot<'a> {
    fn new(entry: Entry<'a>) -> Self {
        Self {
            entry,
            parent: None,
            children: None,
            depth: 0,
            use_of_group: 1,
            variant: 1,
            count: entry.is_group().into(),
            chosen: None,
            limits: Limits::NONE,
            hidden: false,
        }
    }

    /// Its step in a path, without its variant.
    pub(super) fn step(&self) -> String {
        match self.use_of_group {
            1 => self.entry.own_id().to_owned(),
            later => format!("{}~{later}", self.entry.own_id()),
        }
    }
}

/// The key in [`Choices`] of one variant of an option, under the option at `parent_path`.
pub(crate) fn path_below(parent_path: &str, step: &str, variant: u32) -> String {
    let own = if variant == 1 {
        step.to_owned()
    } else {
        format!("{step}#{variant}")
    };
    if parent_path.is_empty() {
        own
    } else {
        format!("{own}<{parent_path}")
    }
}

#[derive(Clone)]
pub(super) struct Selection<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) slots: Vec<Slot<'a>>,
    /// The choices that name a variant, each of which needs a slot.
    variants: Rc<Choices>,
    /// The copies of this datasheet that come earlier in the army.
    pub(super) copies_before: u32,
    /// The size that conditions go by, in place of what is selected.
    pub(super) assumed_models: Option<u32>,
    /// Whether every minimum counts as listed, before modifiers, where a default is needed.
    pub(super) takes_listed_minimums: bool,
    pub(super) warnings: Vec<String>,
}

impl<'a> Selection<'a> {
    /// A unit with nothing selected yet, and room for the variants that some choices name.
    pub(super) fn new(scope: Scope<'a>, entry: Entry<'a>, choices: &Choices) -> Self {
        let mut variants = choices.clone();
        variants.retain(|path, _| path.contains('#'));
        Self {
            scope,
            slots: vec![Slot {
                count: 1,
                limits: Limits { min: 1, max: 1 },
                ..Slot::new(entry)
            }],
            variants: Rc::new(variants),
            copies_before: 0,
            assumed_models: None,
            takes_listed_minimums: false,
            warnings: Vec::new(),
        }
    }

    pub(super) fn children(&self, slot: usize) -> Range<usize> {
        self.slots[slot].children.clone().unwrap_or(0..0)
    }

    /// Makes a slot for each option of a slot, unless that is done.
    pub(super) fn expand(&mut self, parent: usize) -> Range<usize> {
        if self.slots[parent].children.is_some() {
            return self.children(parent);
        }
        let start = self.slots.len();
        let scope = self.scope;
        for entry in self.slots[parent]
            .entry
            .options()
            .filter_map(|node| scope.resolve(node))
        {
            if self.slots[parent].depth == DEEPEST || self.slots.len() >= MOST_SLOTS {
                self.warnings
                    .push("its links go round in a circle, and were cut off".to_owned());
                break;
            }
            if !(entry.is_group() && is_for_campaigns(entry.node.name())) {
                self.add_slots(entry, parent, start);
            }
        }
        self.slots[parent].children = Some(start..self.slots.len());
        self.children(parent)
    }

    /// Whether any option or profile, at any depth, is a link that leads nowhere.
    pub(super) fn has_lost_links(mut self) -> bool {
        let is_no_wargear = |name: &str| {
            name.contains("Enhancement") || name == "Warlord" || is_for_campaigns(name)
        };
        let mut slot = ROOT;
        while let Some(entry) = self.slots.get(slot).map(|own| own.entry) {
            let infos = entry.all(List::InfoLinks);
            let profiles = infos.filter(|link| link.get(Key::Type) == "profile");
            let mut links = entry.options().chain(profiles);
            if !is_no_wargear(entry.node.name()) {
                if links
                    .any(|link| self.scope.resolve(link).is_none() && !is_no_wargear(link.name()))
                {
                    return true;
                }
                self.expand(slot);
            }
            slot += 1;
        }
        false
    }

    fn add_slots(&mut self, entry: Entry<'a>, parent: usize, first_sibling: usize) {
        let mut slot = Slot {
            parent: Some(parent),
            depth: self.slots[parent].depth + 1,
            ..Slot::new(entry)
        };
        if self.is_group(parent) {
            slot.use_of_group = self.slots[parent].use_of_group;
        }
        if entry.is_group() {
            let siblings = self.slots[first_sibling..].iter();
            slot.use_of_group += siblings
                .filter(|other| std::ptr::eq(other.entry.node, entry.node))
                .count() as u32;
        }
        self.slots.push(slot.clone());
        while !self.variants.is_empty() && !entry.is_group() && self.slots.len() < MOST_SLOTS {
            slot.variant += 1;
            let path = path_below(&self.path(parent), &slot.step(), slot.variant);
            let Some(&count) = self.variants.get(&path) else {
                break;
            };
            self.slots.push(Slot {
                chosen: Some(count.min(1000)),
                ..slot.clone()
            });
        }
    }

    /// The path of ids that names an option in [`Choices`]. A group has that of the entry above it.
    pub(super) fn path(&self, slot: usize) -> String {
        let entries = self
            .lineage(slot)
            .filter(|&above| above != ROOT && !self.is_group(above));
        entries
            .map(|above| path_below("", &self.slots[above].step(), self.slots[above].variant))
            .join("<")
    }

    /// The other slots of the same option, which share its limits.
    pub(super) fn other_variants(&self, slot: usize) -> impl Iterator<Item = usize> {
        let own = &self.slots[slot];
        let first = slot + 1 - own.variant as usize;
        let later =
            (first + 1..self.slots.len()).take_while(|&other| self.slots[other].variant > 1);
        [first]
            .into_iter()
            .chain(later)
            .filter(move |&other| other != slot)
    }

    /// The slot and those above it.
    pub(super) fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        std::iter::successors(Some(slot), |&slot| self.slots[slot].parent)
    }

    pub(super) fn name_of(&self, slot: usize) -> &'a str {
        self.slots[slot].entry.node.name()
    }

    pub(super) fn is_group(&self, slot: usize) -> bool {
        self.slots[slot].entry.is_group()
    }

    pub(super) fn is_model(&self, slot: usize) -> bool {
        self.slots[slot].entry.kind() == "model"
    }

    /// Whether a slot is what a group says that it takes by default.
    pub(super) fn is_default_of(&self, slot: usize, group: usize) -> bool {
        let default = self.slots[group].entry.default_id();
        self.slots[slot].entry.has_id(default)
    }

    /// Whether a group names one of its own options as its default.
    pub(super) fn names_default(&self, group: usize) -> bool {
        (self.children(group)).any(|slot| self.is_default_of(slot, group))
    }

    /// The entries of which the unit has any.
    pub(super) fn selected(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.slots.len()).filter(|&slot| !self.is_group(slot) && self.total(slot) > 0)
    }

    /// How many there are in the whole unit.
    pub(super) fn total(&self, slot: usize) -> u32 {
        self.lineage(slot).fold(1, |total: u32, slot| {
            total.saturating_mul(self.slots[slot].count)
        })
    }

    /// An entry's count, or the sum of a group's entries.
    pub(super) fn taken(&self, slot: usize) -> u32 {
        if self.is_group(slot) && self.slots[slot].count > 0 {
            self.children(slot)
                .fold(0, |sum: u32, child| sum.saturating_add(self.taken(child)))
        } else {
            self.slots[slot].count
        }
    }

    pub(super) fn models(&self) -> u32 {
        let models = (0..self.slots.len()).filter(|&slot| self.is_model(slot));
        models
            .fold(0, |sum: u32, slot| sum.saturating_add(self.total(slot)))
            .max(1)
    }
}

fn is_for_campaigns(group: &str) -> bool {
    group.starts_with("Crusade") && !group.starts_with("Crusader")
        || group == "Weapon Modifications"
}
