//! Finds what the links between files point at.

use crate::base::names;
use crate::wh40k::data::datacards::Wordings;
use crate::wh40k::data::tree::{Key, List, Node, system_of};
use crate::wh40k::units::Catalogue;
use itertools::Itertools;
use std::collections::HashMap;
use std::sync::Arc;

/// The lists whose nodes a link can point at.
const TARGETS: [List; 11] = [
    List::Entries,
    List::Groups,
    List::SharedEntries,
    List::SharedGroups,
    List::SharedProfiles,
    List::SharedRules,
    List::SharedInfoGroups,
    List::Profiles,
    List::Rules,
    List::InfoGroups,
    List::CategoryEntries,
];

pub(super) struct File {
    pub(super) root: Node,
    pub(super) targets: HashMap<Box<str>, Arc<Node>>,
    pub(super) links: Links,
    /// For the rules that it only names or points to.
    pub(super) wordings: Arc<Wordings>,
}

/// The other files that a file needs, by their indices.
#[derive(Default)]
pub(super) struct Links {
    /// Itself, the files that it links at any remove, and its game system: where its links are looked up.
    pub(super) visible: Vec<usize>,
    /// The libraries that hold its own datasheets.
    pub(super) own_libraries: Vec<usize>,
    /// The other files whose datasheets it can take.
    pub(super) imports: Vec<usize>,
    /// The names of those that are absent.
    pub(super) missing: Vec<String>,
}

/// Indexes the files. With a focus, which is the first file, only what it can see is kept.
pub(super) fn link(roots: Vec<Node>, focus: Option<usize>) -> Vec<File> {
    let mut roots: Vec<Node> = roots
        .into_iter()
        .unique_by(|root| (system_of(root).to_owned(), root.get(Key::Id).to_owned()))
        .collect();
    if let Some(focus) = focus
        && focus < roots.len()
    {
        let wanted = visible(&roots, focus);
        let mut indices = 0..;
        roots.retain(|_| indices.next().is_some_and(|index| wanted.contains(&index)));
    }
    let all_links = (0..roots.len())
        .map(|index| links_of(&roots, index))
        .collect_vec();
    let file = |(root, links)| {
        let mut targets = HashMap::new();
        gather(&root, &mut targets);
        File {
            root,
            targets,
            links,
            wordings: Arc::default(),
        }
    };
    roots.into_iter().zip(all_links).map(file).collect()
}

impl File {
    /// A file that has no links.
    pub(super) fn alone(root: Node) -> Self {
        Self {
            root,
            targets: HashMap::new(),
            links: Links::default(),
            wordings: Arc::default(),
        }
    }
}

fn links_of(roots: &[Node], index: usize) -> Links {
    let root = &roots[index];
    let visible = visible(roots, index);
    let mut missing: Vec<String> = visible
        .iter()
        .flat_map(|&seen| roots[seen].all(List::CatalogueLinks))
        .filter(|link| index_of(roots, root, link.get(Key::Target)).is_none())
        .map(|link| link.name().to_owned())
        .unique()
        .collect();
    if index_of(roots, root, system_of(root)).is_none() {
        missing.push("the game system".to_owned());
    }
    let imported = reachable(roots, index, |link| link.is(Key::ImportRoots)).split_off(1);
    let (own_libraries, imports) = imported
        .into_iter()
        .partition(|&other| is_library_of(&roots[other], root));
    Links {
        visible,
        own_libraries,
        imports,
        missing,
    }
}

/// An army imports its own library just as it does an ally's. Only the name tells them apart.
fn is_library_of(library: &Node, army: &Node) -> bool {
    let subject = names::fold(Catalogue::army_in(library.name())).replace("library", "");
    library.is(Key::Library)
        && !army.is(Key::Library)
        && !subject.is_empty()
        && names::fold(army.name()).ends_with(&subject)
}

/// The editions reuse each other's ids, so links never cross game systems.
fn index_of(roots: &[Node], from: &Node, id: &str) -> Option<usize> {
    roots
        .iter()
        .position(|root| root.get(Key::Id) == id && system_of(root) == system_of(from))
}

/// A file, and those that it leads to by the links that `follows` accepts.
fn reachable(roots: &[Node], start: usize, follows: fn(&Node) -> bool) -> Vec<usize> {
    let mut found = vec![start];
    let mut next = 0;
    while let Some(&index) = found.get(next) {
        let root = &roots[index];
        for link in root.all(List::CatalogueLinks).filter(|link| follows(link)) {
            if let Some(linked) = index_of(roots, root, link.get(Key::Target))
                && !found.contains(&linked)
            {
                found.push(linked);
            }
        }
        next += 1;
    }
    found
}

fn visible(roots: &[Node], index: usize) -> Vec<usize> {
    let system = index_of(roots, &roots[index], system_of(&roots[index]));
    reachable(roots, index, |_| true)
        .into_iter()
        .chain(system)
        .unique()
        .collect()
}

fn gather(node: &Node, targets: &mut HashMap<Box<str>, Arc<Node>>) {
    for child in &node.children {
        if TARGETS.contains(&child.list) {
            targets.insert(child.get(Key::Id).into(), Arc::clone(child));
        }
        if TARGETS.contains(&child.list) || child.list == List::EntryLinks {
            gather(child, targets);
        }
    }
}
