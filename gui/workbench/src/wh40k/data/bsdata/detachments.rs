//! A catalogue's detachments, with their rules and enhancements.

use super::scope::{Entry, Scope};
use super::selection::{ROOT, Selection};
use crate::base::names;
use crate::wh40k::data::datasheet::{Profile, doubt_if_it_only_points, is_glossary};
use crate::wh40k::data::tree::{Key, List, Node};
use crate::wh40k::units::{Choices, Detachment, Rule, Source};
use itertools::Itertools;

/// Groups nest three deep in real data.
const DEEPEST: u8 = 8;

/// An enhancement, and what ties it to a detachment.
struct Offered<'a> {
    entry: Entry<'a>,
    /// The ids that the conditions on it name, and then those on each group around it.
    ids: Vec<Vec<&'a str>>,
    groups: Vec<&'a str>,
}

/// `parent` is where to look if the catalogue lists none itself.
pub(super) fn read<'a>(scope: Scope<'a>, parent: Option<Scope<'a>>) -> Vec<Detachment> {
    let mut entries = listed(scope);
    if entries.is_empty() {
        entries = parent.map(listed).unwrap_or_default();
    }
    if entries.is_empty() {
        let is_whole = scope.home.links.missing.is_empty();
        return if is_whole {
            Vec::new()
        } else {
            by_groups(scope)
        };
    }
    let offered = enhancements(scope);
    let detachment = |&entry: &Entry<'_>| Detachment {
        name: entry.node.name().to_owned(),
        catalogue: scope.home.root.name().to_owned(),
        points: cost(entry, "Detachment Points"),
        rules: rules(scope, entry),
        enhancements: (offered.iter())
            .filter(|enhancement| enhancement.belongs_to(entry, &entries))
            .filter_map(|enhancement| enhancement.rule(scope))
            .unique_by(|rule| rule.name.clone())
            .collect(),
        stratagems: Vec::new(),
    };
    entries.iter().map(detachment).collect()
}

fn listed(scope: Scope<'_>) -> Vec<Entry<'_>> {
    let roots = scope.roots().filter_map(|root| scope.resolve(root));
    let choices = roots.filter(|root| names::singular(root.node.name()).starts_with("detachment"));
    let options = choices.flat_map(|choice| shown_options(scope, choice));
    options.unique_by(|entry| entry.node.name()).collect()
}

/// Where the file that lists them is absent, the army's own groups of enhancements still name its detachments.
fn by_groups(scope: Scope<'_>) -> Vec<Detachment> {
    let mut own = Vec::new();
    gather(scope, &scope.home.root, &mut Vec::new(), &mut own);
    let name_of = |offered: &Offered<'_>| {
        let name = offered.groups.last()?.strip_suffix(" Enhancements")?;
        Some(name.to_owned())
    };
    let detachment = |name: String| Detachment {
        enhancements: (own.iter())
            .filter(|offered| name_of(offered).as_ref() == Some(&name))
            .filter_map(|offered| offered.rule(scope))
            .collect(),
        catalogue: scope.home.root.name().to_owned(),
        name,
        ..Detachment::default()
    };
    own.iter()
        .filter_map(name_of)
        .unique()
        .map(detachment)
        .collect()
}

/// The options of a choice that an ordinary army of this catalogue can take.
fn shown_options<'a>(scope: Scope<'a>, choice: Entry<'a>) -> Vec<Entry<'a>> {
    let mut selection = Selection::new(scope, choice, &Choices::new());
    let mut holders = vec![ROOT];
    let mut found = Vec::new();
    while let Some(holder) = holders.pop() {
        for slot in selection.expand(holder) {
            let entry = selection.slots[slot].entry;
            if selection.is_hidden(entry, slot) {
                continue;
            }
            if entry.is_group() {
                holders.push(slot);
            } else {
                found.push(entry);
            }
        }
    }
    found
}

fn cost(entry: Entry<'_>, kind: &str) -> u32 {
    let cost = entry
        .all(List::Costs)
        .filter(|cost| cost.name() == kind)
        .last();
    cost.and_then(|cost| cost.number(Key::Value)).unwrap_or(0.0) as u32
}

/// The name and text of each rule and ability that an entry holds or links.
fn wordings<'a>(scope: Scope<'a>, entry: Entry<'a>) -> Vec<(&'a Node, String)> {
    let lists = [List::Rules, List::Profiles, List::InfoLinks];
    let infos = lists.into_iter().flat_map(|list| entry.all(list));
    let resolved = infos
        .filter_map(|info| scope.resolve(info))
        .map(|info| info.node);
    let worded = resolved.filter_map(|node| {
        if matches!(node.list, List::Rules | List::SharedRules) {
            return Some((node, node.get(Key::Description).to_owned()));
        }
        let profile = node.is_profile().then(|| Profile::new(node))?;
        (profile.is_ability()).then(|| (node, profile.wording().to_owned()))
    });
    worded
        .filter(|(node, _)| !is_glossary(node.name()))
        .collect()
}

fn rules<'a>(scope: Scope<'a>, entry: Entry<'a>) -> Vec<Rule> {
    let read = |(node, text): (&Node, String)| {
        let mut rule = scope.readings.rule(node.name(), &text, Source::Detachment);
        // A detachment's profiles are the options that its rule lets a player choose from.
        if node.is_profile() && node.get(Key::TypeName) != "Abilities" {
            rule.put_on_a_switch();
        }
        doubt_if_it_only_points(&mut rule);
        rule
    };
    let all = wordings(scope, entry).into_iter().map(read);
    let mut all: Vec<Rule> = all.unique_by(|rule| rule.name.clone()).collect();
    // An ability that the first rule gives by name holds only for whom and when that says.
    if let [giver, others @ ..] = &mut all[..] {
        let said = names::fold(&giver.text);
        for rule in others {
            if said.contains(&names::fold(names::untagged(&rule.name))) {
                rule.put_on_a_switch();
            }
        }
    }
    all
}

fn enhancements(scope: Scope<'_>) -> Vec<Offered<'_>> {
    let mut found = Vec::new();
    for file in scope.visible() {
        if file.root.list == List::Catalogue {
            gather(scope, &file.root, &mut Vec::new(), &mut found);
        }
    }
    found
}

/// `around` is the way down to `holder`, from the first group of enhancements on it.
fn gather<'a>(
    scope: Scope<'a>,
    holder: &'a Node,
    around: &mut Vec<&'a Node>,
    found: &mut Vec<Offered<'a>>,
) {
    for child in holder.children.iter().map(AsRef::as_ref) {
        let is_group = matches!(child.list, List::Groups | List::SharedGroups);
        let is_entry = matches!(
            child.list,
            List::Entries | List::SharedEntries | List::EntryLinks
        );
        let is_among_them = !around.is_empty();
        if is_group
            && (is_among_them || child.name().contains("Enhancement"))
            && around.len() < DEEPEST.into()
        {
            around.push(child);
            gather(scope, child, around, found);
            around.pop();
        } else if is_entry && is_among_them {
            let entry = scope.resolve(child).filter(|entry| !entry.is_group());
            found.extend(entry.map(|entry| Offered::new(entry, around)));
        } else if is_group || is_entry {
            gather(scope, child, around, found);
        }
    }
}

/// The ids that the conditions on a node name.
fn named_ids(node: &Node) -> Vec<&str> {
    let mut ids = Vec::new();
    for child in &node.children {
        match child.list {
            List::Conditions => ids.push(child.get(Key::Child)),
            List::Modifiers | List::ModifierGroups | List::ConditionGroups => {
                ids.extend(named_ids(child))
            }
            _ => {}
        }
    }
    ids
}

impl<'a> Offered<'a> {
    fn new(entry: Entry<'a>, around: &[&'a Node]) -> Self {
        let mut ids = vec![entry.parts().flat_map(named_ids).collect()];
        ids.extend(around.iter().rev().copied().map(named_ids));
        let groups = around.iter().map(|group| group.name()).collect();
        Self { entry, ids, groups }
    }

    /// The nearest conditions that name any detachment decide, and else the name of a group.
    fn belongs_to(&self, detachment: Entry<'_>, all: &[Entry<'_>]) -> bool {
        let names_it = |ids: &[&str], entry: Entry<'_>| ids.iter().any(|id| entry.has_id(id));
        let Some(naming) = self.ids.iter().find(|ids| names_it(ids, detachment)) else {
            let name = detachment.node.name();
            return self.groups.iter().any(|group| group.starts_with(name));
        };
        let names_any = |ids: &&Vec<&str>| all.iter().any(|&any| names_it(ids, any));
        self.ids.iter().find(names_any) == Some(naming)
    }

    fn rule(&self, scope: Scope<'a>) -> Option<Rule> {
        let name = self.entry.node.name();
        let all = wordings(scope, self.entry);
        let own = all.iter().find(|(node, _)| names::same(node.name(), name));
        let profile = all.iter().find(|(node, _)| node.is_profile());
        let (_, text) = own.or(profile).or(all.first())?;
        let mut rule = scope.readings.rule(name, text, Source::Enhancement);
        doubt_if_it_only_points(&mut rule);
        rule.points = self.entry.points() as u32;
        rule.upgrade |= self.groups.iter().any(|group| group.contains("Upgrade"));
        Some(rule)
    }
}
