//! What one catalogue can see, and its entries with their links followed.

use super::index::File;
use crate::wh40k::data::tree::{Key, List, Node};
use crate::wh40k::wording::Readings;
use std::sync::Arc;

/// An entry or a group, with the link that it was reached by. The link's lists add to its own.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) link: Option<&'a Node>,
    pub(super) node: &'a Node,
}

impl<'a> Entry<'a> {
    pub(super) fn parts(self) -> impl DoubleEndedIterator<Item = &'a Node> + Clone {
        [self.node].into_iter().chain(self.link)
    }

    pub(super) fn all(self, list: List) -> impl Iterator<Item = &'a Node> + Clone {
        self.parts().flat_map(move |part| part.all(list))
    }

    /// The id that tells it from other uses of the same entry.
    pub(super) fn own_id(self) -> &'a str {
        self.link.unwrap_or(self.node).get(Key::Id)
    }

    pub(super) fn has_id(self, id: &str) -> bool {
        self.parts().any(|part| part.get(Key::Id) == id)
    }

    pub(super) fn is_group(self) -> bool {
        matches!(self.node.list, List::Groups | List::SharedGroups)
    }

    /// `unit`, `model` or `upgrade`.
    pub(super) fn kind(self) -> &'a str {
        self.node.get(Key::Type)
    }

    /// The listed price of one. A link's overrides that of its target.
    pub(super) fn points(self) -> f64 {
        self.parts().rev().find_map(Node::points).unwrap_or(0.0)
    }

    /// The id of the option that a group takes by default.
    pub(super) fn default_id(self) -> &'a str {
        self.parts()
            .rev()
            .map(|part| part.get(Key::DefaultEntry))
            .find(|id| !id.is_empty())
            .unwrap_or_default()
    }

    /// The entries, links and groups directly in it.
    pub(super) fn options(self) -> impl Iterator<Item = &'a Node> {
        [List::Entries, List::EntryLinks, List::Groups]
            .into_iter()
            .flat_map(move |list| self.all(list))
    }
}

/// What one catalogue can see, in an army of another or the same.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    files: &'a [File],
    pub(super) readings: &'a Readings,
    pub(super) home: &'a File,
    pub(super) primary_id: &'a str,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        files: &'a [File],
        readings: &'a Readings,
        home: usize,
        primary: usize,
    ) -> Self {
        Self {
            files,
            readings,
            home: &files[home],
            primary_id: files[primary].root.get(Key::Id),
        }
    }

    fn files_at(self, indices: &'a [usize]) -> impl Iterator<Item = &'a File> {
        indices.iter().map(move |&index| &self.files[index])
    }

    /// The files in which its links are looked up.
    pub(super) fn visible(self) -> impl Iterator<Item = &'a File> {
        self.files_at(&self.home.links.visible)
    }

    /// The things that the catalogue's army can take as its own.
    pub(super) fn roots(self) -> impl Iterator<Item = &'a Node> {
        let libraries = self.files_at(&self.home.links.own_libraries);
        [self.home]
            .into_iter()
            .chain(libraries)
            // A game system's own roots are settings and campaign props.
            .filter(|file| file.root.list == List::Catalogue)
            .flat_map(|file| {
                file.root
                    .all(List::EntryLinks)
                    .chain(file.root.all(List::Entries))
            })
    }

    pub(super) fn target(self, id: &str) -> Option<&'a Node> {
        let target = self.visible().find_map(|file| file.targets.get(id));
        target.map(Arc::as_ref)
    }

    /// Follows a node if it is a link. `None` if it dangles.
    pub(super) fn resolve(self, node: &'a Node) -> Option<Entry<'a>> {
        if !matches!(node.list, List::EntryLinks | List::InfoLinks) {
            return Some(Entry { link: None, node });
        }
        let target = self.target(node.get(Key::Target))?;
        Some(Entry {
            link: Some(node),
            node: target,
        })
    }

    pub(super) fn datasheet(self, id: &str) -> Option<Entry<'a>> {
        self.roots()
            .filter_map(|root| self.resolve(root))
            .find(|entry| entry.node.get(Key::Id) == id)
    }

    /// Some datasheets are typed as upgrades, and are known by a model's stats in them.
    pub(super) fn is_datasheet(self, entry: Entry<'a>) -> bool {
        let grouped = entry
            .all(List::Groups)
            .flat_map(|group| group.all(List::Entries));
        let models = entry
            .all(List::Entries)
            .chain(grouped)
            .filter(|part| part.get(Key::Type) == "model");
        matches!(entry.kind(), "unit" | "model")
            || entry
                .parts()
                .chain(models)
                .any(|holder| self.has_stats(holder))
    }

    fn has_stats(self, holder: &'a Node) -> bool {
        let infos = holder
            .all(List::Profiles)
            .chain(holder.all(List::InfoLinks));
        infos
            .filter_map(|info| self.resolve(info))
            .any(|profile| profile.node.get(Key::TypeName) == "Unit")
    }
}
