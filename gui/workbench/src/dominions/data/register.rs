//! Things that files refer to by number or by name.

use super::monster::Reference;
use crate::base::names;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub(super) trait Named {
    fn name(&self) -> &str;
}

#[derive(Clone)]
pub(super) struct Register<T> {
    items: BTreeMap<u32, T>,
    /// The ids that have each of the [`spellings`] of a name.
    ids: HashMap<Spelling, BTreeSet<u32>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Spelling {
    LowerCase(String),
    Folded(String),
}

/// The forms in which a name is looked up, from the strictest. The game ignores only letter case.
fn spellings(name: &str) -> [Spelling; 2] {
    [
        Spelling::LowerCase(name.to_lowercase()),
        Spelling::Folded(names::fold(name)),
    ]
}

/// The number at the end of a name such as `Pikeman (20)`, which the game takes as an id.
fn id_in(name: &str) -> Option<u32> {
    name.strip_suffix(')')?.rsplit_once('(')?.1.parse().ok()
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
        if let Some(replaced) = self.items.get(&id) {
            for spelling in spellings(replaced.name()) {
                self.ids.entry(spelling).or_default().remove(&id);
            }
        }
        for spelling in spellings(item.name()) {
            self.ids.entry(spelling).or_default().insert(id);
        }
        self.items.insert(id, item);
    }

    pub(super) fn get(&self, id: u32) -> Option<&T> {
        self.items.get(&id)
    }

    /// For any change but that of its name.
    pub(super) fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        self.items.get_mut(&id)
    }

    /// For any change but that of their names.
    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.items.values_mut()
    }

    /// The id that a reference stands for, whether or not an item has it. Of namesakes, it is the lowest.
    pub(super) fn id_of(&self, reference: &Reference) -> Option<u32> {
        match reference {
            Reference::Id(id) => Some(*id),
            Reference::Name(name) => spellings(name)
                .iter()
                .find_map(|spelling| self.ids.get(spelling)?.first().copied())
                .or_else(|| id_in(name)),
        }
    }

    pub(super) fn find(&self, reference: &Reference) -> Option<&T> {
        self.get(self.id_of(reference)?)
    }

    /// The item that a reference stands for, with its id.
    pub(super) fn entry(&self, reference: &Reference) -> Option<(u32, &T)> {
        let id = self.id_of(reference)?;
        Some((id, self.get(id)?))
    }

    /// The items by rising id.
    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &T)> {
        self.items.iter().map(|(&id, item)| (id, item))
    }
}
