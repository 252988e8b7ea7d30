//! Things that files refer to by number or by name.

use super::monster::Reference;
use crate::base::names;
use std::collections::{BTreeMap, HashMap};

pub(super) trait Named {
    fn name(&self) -> &str;
}

#[derive(Clone)]
pub(super) struct Register<T> {
    items: BTreeMap<u32, T>,
    /// The lowest id that has had each folded name.
    ids: HashMap<String, u32>,
}

impl<T: Named> Register<T> {
    pub(super) fn new() -> Self {
        Self {
            items: BTreeMap::new(),
            ids: HashMap::new(),
        }
    }

    /// Adds an item, or replaces the one with its id.
    pub(super) fn put(&mut self, id: u32, item: T) {
        let lowest = self.ids.entry(names::fold(item.name())).or_insert(id);
        *lowest = id.min(*lowest);
        self.items.insert(id, item);
    }

    pub(super) fn get(&self, id: u32) -> Option<&T> {
        self.items.get(&id)
    }

    /// For any change but that of its name.
    pub(super) fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.items.get_mut(&id)
    }

    /// The id that a reference stands for, whether or not an item has it.
    pub(super) fn id_of(&self, reference: &Reference) -> Option<u32> {
        match reference {
            Reference::Id(id) => Some(*id),
            Reference::Name(name) => self.ids.get(&names::fold(name)).copied(),
        }
    }

    pub(super) fn find(&self, reference: &Reference) -> Option<&T> {
        self.get(self.id_of(reference)?)
    }

    /// An id above all that are taken, and no lower than `first`.
    pub(super) fn next_id(&self, first: u32) -> u32 {
        let highest = self.items.keys().next_back();
        highest.map_or(first, |id| id.saturating_add(1).max(first))
    }

    /// The items by rising id.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &T)> {
        self.items.iter().map(|(&id, item)| (id, item))
    }
}
