//! One unit's tree of options, with how many of each are taken. Links are expanded only when needed.

use super::index::{Entry, Scope};
use crate::wh40k::data::tree::List;
use std::ops::Range;

/// Links can form cycles, so a unit's tree is cut off at these sizes, which no real one nears.
const DEEPEST: u8 = 14;
const MOST_SLOTS: usize = 3000;
pub(crate) const UNLIMITED: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct Slot<'a> {
    pub(crate) entry: Entry<'a>,
    pub(crate) parent: Option<usize>,
    children: Option<Range<usize>>,
    pub(crate) depth: u8,
    /// For each of its parent. A group counts 1.
    pub(crate) count: u32,
    /// A count that filling must leave alone.
    pub(crate) chosen: Option<u32>,
    pub(crate) min: u32,
    pub(crate) max: u32,
    pub(crate) hidden: bool,
}

#[derive(Clone)]
pub(crate) struct Selection<'a> {
    pub(crate) scope: &'a Scope<'a>,
    /// The root is first.
    pub(crate) slots: Vec<Slot<'a>>,
    /// The copies of this datasheet that come earlier in the army.
    pub(crate) copies_before: u32,
    /// Whether minimums count as listed, before modifiers, where a default is needed.
    pub(crate) takes_listed_minimums: bool,
    pub(crate) warnings: Vec<String>,
}

impl<'a> Selection<'a> {
    pub(crate) fn new(scope: &'a Scope<'a>, entry: Entry<'a>) -> Self {
        let root = Slot {
            entry,
            parent: None,
            children: None,
            depth: 0,
            count: 1,
            chosen: None,
            min: 1,
            max: 1,
            hidden: false,
        };
        Self {
            scope,
            slots: vec![root],
            copies_before: 0,
            takes_listed_minimums: false,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn children(&self, slot: usize) -> Range<usize> {
        self.slots[slot].children.clone().unwrap_or(0..0)
    }

    pub(crate) fn expand(&mut self, slot: usize) -> Range<usize> {
        let Slot {
            entry,
            depth,
            ref children,
            ..
        } = self.slots[slot];
        if children.is_none() {
            let start = self.slots.len();
            let is_for_campaigns = |name: &str| {
                name.starts_with("Crusade") && !name.starts_with("Crusader")
                    || name == "Weapon Modifications"
            };
            for node in [List::Entries, List::EntryLinks, List::Groups]
                .into_iter()
                .flat_map(|list| entry.all(list))
            {
                match self.scope.resolve(node) {
                    _ if depth == DEEPEST || self.slots.len() == MOST_SLOTS => {
                        self.warnings
                            .push("its links go round in a circle, and were cut off".to_owned());
                        break;
                    }
                    Some(entry) if entry.is_group() && is_for_campaigns(entry.node.name()) => {}
                    Some(entry) => {
                        let count = entry.is_group().into();
                        self.slots.push(Slot {
                            entry,
                            parent: Some(slot),
                            children: None,
                            depth: depth + 1,
                            count,
                            chosen: None,
                            min: 0,
                            max: UNLIMITED,
                            hidden: false,
                        });
                    }
                    None => {}
                }
            }
            self.slots[slot].children = Some(start..self.slots.len());
        }
        self.children(slot)
    }

    /// The slot and those above it.
    pub(crate) fn lineage(&self, slot: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        std::iter::successors(Some(slot), |&slot| self.slots[slot].parent)
    }

    pub(crate) fn is_group(&self, slot: usize) -> bool {
        self.slots[slot].entry.is_group()
    }

    pub(crate) fn is_model(&self, slot: usize) -> bool {
        self.slots[slot].entry.kind() == "model"
    }

    /// How many there are in the whole unit.
    pub(crate) fn total(&self, slot: usize) -> u32 {
        self.lineage(slot).fold(1, |total: u32, slot| {
            total.saturating_mul(self.slots[slot].count)
        })
    }

    /// An entry's count, or the sum of a group's entries.
    pub(crate) fn taken(&self, slot: usize) -> u32 {
        if self.is_group(slot) && self.slots[slot].count > 0 {
            self.children(slot)
                .fold(0, |sum: u32, child| sum.saturating_add(self.taken(child)))
        } else {
            self.slots[slot].count
        }
    }

    pub(crate) fn models(&self) -> u32 {
        (0..self.slots.len())
            .filter(|&slot| self.is_model(slot))
            .fold(0, |sum: u32, slot| sum.saturating_add(self.total(slot)))
            .max(1)
    }
}
