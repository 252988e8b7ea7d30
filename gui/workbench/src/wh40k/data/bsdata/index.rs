//! Finds what links point at.

use crate::wh40k::data::tree::{Key, List, Node};
use itertools::Itertools;
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) struct File {
    pub(crate) root: Node,
    targets: HashMap<Box<str>, Arc<Node>>,
    /// Itself, the files that it links at any remove, and its game system: where its links are looked up.
    visible: Vec<usize>,
    /// The files whose roots it takes in.
    pub(crate) imports: Vec<usize>,
    pub(crate) missing: Vec<String>,
}

impl File {
    pub(crate) fn system(&self) -> &str {
        system(&self.root)
    }

    /// The things that an army can take.
    pub(crate) fn roots(&self) -> impl Iterator<Item = &Node> {
        // A game system's own roots are settings and campaign props.
        self.root
            .all(List::EntryLinks)
            .chain(self.root.all(List::Entries))
            .filter(|_| self.root.list == List::Catalogue)
    }
}

fn system(root: &Node) -> &str {
    root.get(if root.list == List::GameSystem {
        Key::Id
    } else {
        Key::System
    })
}

/// The editions reuse each other's ids, so links never cross game systems.
fn place_of(roots: &[Node], from: &Node, id: &str) -> Option<usize> {
    roots
        .iter()
        .position(|root| root.get(Key::Id) == id && system(root) == system(from))
}

fn reachable(roots: &[Node], start: usize, follows: fn(&Node) -> bool) -> Vec<usize> {
    let (mut found, mut next) = (vec![start], 0);
    while let Some(root) = found.get(next).map(|&place| &roots[place]) {
        for place in root
            .all(List::CatalogueLinks)
            .filter(|link| follows(link))
            .filter_map(|link| place_of(roots, root, link.get(Key::Target)))
        {
            found.extend((!found.contains(&place)).then_some(place));
        }
        next += 1;
    }
    found
}

fn visible(roots: &[Node], place: usize) -> Vec<usize> {
    reachable(roots, place, |_| true)
        .into_iter()
        .chain(place_of(roots, &roots[place], system(&roots[place])))
        .unique()
        .collect()
}

/// Indexes the files. With a focus, which is the first file, only what it can see is kept.
pub(crate) fn link(roots: Vec<Node>, focus: Option<usize>) -> Vec<File> {
    let mut roots: Vec<Node> = roots
        .into_iter()
        .unique_by(|root| (system(root).to_owned(), root.get(Key::Id).to_owned()))
        .collect();
    if let Some(wanted) = focus
        .filter(|&focus| focus < roots.len())
        .map(|focus| visible(&roots, focus))
    {
        roots = roots
            .into_iter()
            .enumerate()
            .filter(|(place, _)| wanted.contains(place))
            .map(|(_, root)| root)
            .collect();
    }
    let links: Vec<_> = (0..roots.len())
        .map(|place| {
            let (root, visible) = (&roots[place], visible(&roots, place));
            let links = visible
                .iter()
                .flat_map(|&seen| roots[seen].all(List::CatalogueLinks));
            let absent = links
                .filter(|link| place_of(&roots, root, link.get(Key::Target)).is_none())
                .map(|link| link.name().to_owned());
            let no_system = place_of(&roots, root, system(root))
                .is_none()
                .then(|| "the game system".to_owned());
            let missing: Vec<String> = absent.chain(no_system).unique().collect();
            (
                reachable(&roots, place, |link| link.is(Key::ImportRoots)).split_off(1),
                missing,
                visible,
            )
        })
        .collect();
    let file = |(root, (imports, missing, visible))| {
        let mut targets = HashMap::new();
        gather(&root, &mut targets);
        File {
            root,
            targets,
            visible,
            imports,
            missing,
        }
    };
    roots.into_iter().zip(links).map(file).collect()
}

fn gather(node: &Node, targets: &mut HashMap<Box<str>, Arc<Node>>) {
    use List::*;
    for child in &node.children {
        if matches!(
            child.list,
            Entries
                | Groups
                | SharedEntries
                | SharedGroups
                | SharedProfiles
                | SharedRules
                | SharedInfoGroups
                | Profiles
                | Rules
                | InfoGroups
                | CategoryEntries
        ) {
            targets.insert(child.get(Key::Id).into(), Arc::clone(child));
            gather(child, targets);
        } else if child.list == EntryLinks {
            gather(child, targets);
        }
    }
}

/// An entry or a group, with the link that it was reached by. The link's lists add to its own.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub(crate) link: Option<&'a Node>,
    pub(crate) node: &'a Node,
}

impl<'a> Entry<'a> {
    pub(crate) fn parts(self) -> impl Iterator<Item = &'a Node> + Clone {
        [self.node].into_iter().chain(self.link)
    }

    pub(crate) fn all(self, list: List) -> impl Iterator<Item = &'a Node> + Clone {
        self.parts().flat_map(move |part| part.all(list))
    }

    pub(crate) fn has_id(self, id: &str) -> bool {
        self.parts().any(|part| part.get(Key::Id) == id)
    }

    pub(crate) fn is_group(self) -> bool {
        matches!(self.node.list, List::Groups | List::SharedGroups)
    }

    pub(crate) fn kind(self) -> &'a str {
        self.node.get(Key::Type)
    }
}

/// What one catalogue can see, in an army of another or the same.
pub(crate) struct Scope<'a> {
    files: &'a [File],
    pub(crate) home: &'a File,
    pub(crate) primary_id: &'a str,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(files: &'a [File], home: usize, primary: usize) -> Self {
        Self {
            files,
            home: &files[home],
            primary_id: files[primary].root.get(Key::Id),
        }
    }

    pub(crate) fn target(&self, id: &str) -> Option<&'a Node> {
        self.home
            .visible
            .iter()
            .find_map(|&place| self.files[place].targets.get(id))
            .map(Arc::as_ref)
    }

    /// Follows a node if it is a link. `None` if it dangles.
    pub(crate) fn resolve(&self, node: &'a Node) -> Option<Entry<'a>> {
        match node.list {
            List::EntryLinks | List::InfoLinks => {
                self.target(node.get(Key::Target)).map(|target| Entry {
                    link: Some(node),
                    node: target,
                })
            }
            _ => Some(Entry { link: None, node }),
        }
    }

    pub(crate) fn datasheet(&self, id: &str) -> Option<Entry<'a>> {
        self.home
            .roots()
            .filter_map(|root| self.resolve(root))
            .find(|entry| entry.node.get(Key::Id) == id)
    }

    pub(crate) fn is_datasheet(&self, entry: &Entry<'a>) -> bool {
        let has_profile = |holder: &'a Node| {
            let infos = holder
                .all(List::Profiles)
                .chain(holder.all(List::InfoLinks));
            infos
                .filter_map(|info| self.resolve(info))
                .any(|profile| profile.node.get(Key::TypeName) == "Unit")
        };
        let parts = entry.all(List::Entries).chain(
            entry
                .all(List::Groups)
                .flat_map(|group| group.all(List::Entries)),
        );
        matches!(entry.kind(), "unit" | "model")
            || entry
                .parts()
                .chain(parts.filter(|part| part.get(Key::Type) == "model"))
                .any(has_profile)
    }
}
