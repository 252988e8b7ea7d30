//! Reads off what a selection adds up to: names, prices, keywords and profiles, after modifiers.

use super::conditions::{arithmetic, changes};
use super::scope::Entry;
use super::selection::{ROOT, Selection};
use crate::wh40k::data::datasheet::{InProfiles, Pick, Profile};
use crate::wh40k::data::tree::{Key, List, Node, POINTS};
use std::borrow::Cow;

const DEEPEST_INFO: u8 = 4;

/// A modifier that reaches past its owner, as a shield changes its bearer's stats.
pub(crate) struct Affecting<'a> {
    modifier: &'a Node,
    times: f64,
    /// The slot that has it.
    owner: usize,
    base: usize,
}

impl<'a> Selection<'a> {
    /// The price of all of a slot's selections, without their children.
    fn cost(&self, slot: usize) -> f64 {
        self.price_of_one(slot) * f64::from(self.total(slot))
    }

    pub(super) fn price_of_one(&self, slot: usize) -> f64 {
        let entry = self.slots[slot].entry;
        self.modified(entry, slot, POINTS, entry.points())
    }

    pub(crate) fn points(&self) -> u32 {
        self.selected()
            .map(|slot| self.cost(slot))
            .sum::<f64>()
            .round() as u32
    }

    pub(super) fn points_without_wargear(&self) -> u32 {
        let is_wargear =
            |slot: usize| slot != ROOT && !self.is_model(slot) && !self.is_composition(slot);
        let others = self.selected().filter(|&slot| !is_wargear(slot));
        others.map(|slot| self.cost(slot)).sum::<f64>().round() as u32
    }

    pub(crate) fn affecting(&self) -> Vec<Affecting<'a>> {
        let mut found = Vec::new();
        for owner in self.selected() {
            let entry = self.slots[owner].entry;
            for (modifier, times) in self.modifiers(entry, owner, reaches_others) {
                if let Some(base) = self.scoped(modifier.get(Key::Scope), owner) {
                    found.push(Affecting {
                        modifier,
                        times,
                        owner,
                        base,
                    });
                }
            }
        }
        found
    }

    /// A slot with everything that is selected under it.
    pub(crate) fn pick(&self, slot: usize, affecting: &[Affecting<'a>]) -> Pick<'a> {
        let mut pick = Pick {
            points: self.cost(slot),
            ..self.pick_alone(slot, affecting)
        };
        self.add_children(slot, &mut pick, affecting);
        pick
    }

    fn add_children(&self, slot: usize, pick: &mut Pick<'a>, affecting: &[Affecting<'a>]) {
        for child in self.children(slot).filter(|&child| self.taken(child) > 0) {
            if self.is_group(child) {
                self.add_infos(self.slots[child].entry, child, pick, affecting, 0);
                self.add_children(child, pick, affecting);
            } else {
                pick.children.push(self.pick(child, affecting));
            }
        }
    }

    pub(crate) fn pick_alone(&self, slot: usize, affecting: &[Affecting<'a>]) -> Pick<'a> {
        let entry = self.slots[slot].entry;
        let mut pick = Pick {
            name: self.name(entry, slot),
            is_model: self.is_model(slot),
            count: self.total(slot),
            ..Pick::default()
        };
        let changes_weapons = |other: &Affecting<'_>| {
            other.owner == slot && other.modifier.get(Key::Affects).contains("Weapons")
        };
        pick.in_profiles = match affecting.iter().any(changes_weapons) {
            true => InProfiles::WeaponStatsToo,
            false => InProfiles::ModelStats,
        };
        pick.keywords = self.keywords(slot, affecting);
        self.add_infos(entry, slot, &mut pick, affecting, 0);
        pick
    }

    fn keywords(&self, slot: usize, affecting: &[Affecting<'a>]) -> Vec<&'a str> {
        let entry = self.slots[slot].entry;
        let category = |id: &str| self.scope.target(id).map(Node::name);
        let links = entry.all(List::CategoryLinks);
        let mut keywords: Vec<&str> = links
            .map(|link| category(link.get(Key::Target)).unwrap_or(link.name()))
            .collect();
        let mut apply =
            |modifier: &Node| match (modifier.get(Key::Type), category(modifier.get(Key::Value))) {
                ("add" | "set-primary", Some(name)) => keywords.push(name),
                ("remove", Some(name)) => keywords.retain(|keyword| *keyword != name),
                _ => {}
            };
        let is_own = |modifier: &Node| changes(modifier, "category") && !reaches_others(modifier);
        for (modifier, _) in self.modifiers(entry, slot, is_own) {
            apply(modifier);
        }
        for other in affecting {
            if other.base == slot && changes(other.modifier, "category") {
                apply(other.modifier);
            }
        }
        keywords
    }

    fn name(&self, owner: Entry<'a>, slot: usize) -> Cow<'a, str> {
        let mut name = Cow::Borrowed(owner.node.name());
        for (modifier, times) in self.changes_to(owner, slot, "name") {
            rewrite(&mut name, modifier, times);
        }
        name
    }

    fn add_infos(
        &self,
        holder: Entry<'a>,
        slot: usize,
        pick: &mut Pick<'a>,
        affecting: &[Affecting<'a>],
        depth: u8,
    ) {
        let infos = [
            List::Profiles,
            List::Rules,
            List::InfoGroups,
            List::InfoLinks,
        ]
        .into_iter()
        .flat_map(|list| holder.all(list));
        // A link to a rule of a missing catalogue still names the rule.
        let resolve = |node: &'a Node| {
            let named = (node.get(Key::Type) == "rule").then_some(Entry { link: None, node });
            self.scope.resolve(node).or(named)
        };
        for info in infos
            .filter_map(resolve)
            .filter(|&info| !self.is_hidden(info, slot))
        {
            match info.node.list {
                List::InfoLinks => pick.rules.push(self.name(info, slot)),
                List::Rules | List::SharedRules => {
                    let name = self.name(info, slot);
                    let text = info.node.given(Key::Description);
                    pick.rule_texts
                        .extend(text.map(|text| (name.clone(), text)));
                    pick.rules.push(name);
                }
                List::Profiles | List::SharedProfiles => pick.profiles.push(Profile {
                    group: if depth > 0 { holder.node.name() } else { "" },
                    ..self.profile(info, slot, affecting)
                }),
                List::InfoGroups | List::SharedInfoGroups
                    if depth < DEEPEST_INFO && pick.profiles.len() < 200 =>
                {
                    self.add_infos(info, slot, pick, affecting, depth + 1)
                }
                _ => {}
            }
        }
    }

    fn profile(&self, info: Entry<'a>, slot: usize, affecting: &[Affecting<'a>]) -> Profile<'a> {
        let mut profile = Profile {
            name: self.name(info, slot),
            ..Profile::new(info.node)
        };
        let is_of_a_stat =
            |modifier: &Node| !matches!(modifier.get(Key::Field), "name" | "hidden" | "annotation");
        let mut modifiers = self.modifiers(info, slot, is_of_a_stat);
        for other in affecting {
            if self.is_affected(other, slot, profile.kind) {
                modifiers.push((other.modifier, other.times));
            }
        }
        for (modifier, times) in modifiers {
            for (_, kind, text) in &mut profile.stats {
                if *kind == modifier.get(Key::Field) {
                    rewrite(text, modifier, times);
                }
            }
        }
        profile
    }

    /// Reads a path such as `self.entries.recursive.profiles.Unit`, in which any other word is a filter.
    fn is_affected(&self, affecting: &Affecting<'a>, slot: usize, kind: &str) -> bool {
        let Some((path, wanted_kind)) = affecting.modifier.get(Key::Affects).split_once("profiles")
        else {
            return false;
        };
        let words = || path.split('.').filter(|word| !word.is_empty());
        let has = |wanted: &str| words().any(|word| word == wanted);
        let steps_down = self
            .lineage(slot)
            .filter(|&above| above == affecting.base || !self.is_group(above))
            .position(|above| above == affecting.base);
        let is_reached = match steps_down {
            Some(0) => has("self") || !has("entries"),
            Some(1) => has("entries"),
            deeper => deeper.is_some() && has("entries") && has("recursive"),
        };
        let mut filters =
            words().filter(|word| !matches!(*word, "self" | "entries" | "recursive" | "forces"));
        is_reached
            && [kind, ""].contains(&wanted_kind.trim_start_matches('.'))
            && filters.all(|filter| self.matches(slot, filter))
    }
}

/// Whether a modifier changes other selections' profiles, or the keywords of a selection above it.
fn reaches_others(modifier: &Node) -> bool {
    let has_other_scope = !matches!(modifier.get(Key::Scope), "" | "self");
    modifier.get(Key::Affects).contains("profiles")
        || changes(modifier, "category") && has_other_scope
}

/// Applies a modifier to a text.
pub(super) fn rewrite(text: &mut Cow<'_, str>, modifier: &Node, times: f64) {
    let value = modifier.get(Key::Value);
    let join = modifier.given(Key::Join).unwrap_or(" ");
    let replaced = modifier.get(Key::Argument);
    let rewritten = match modifier.get(Key::Type) {
        "set" => Some(value.to_owned()),
        "append" | "prepend" if matches!(text.trim(), "" | "-") => Some(value.to_owned()),
        "append" => Some(format!("{text}{join}{value}")),
        "prepend" => Some(format!("{value}{join}{text}")),
        "replace" if !replaced.is_empty() && text.len() < 4000 => {
            Some(text.replace(replaced, value))
        }
        _ => recalculated(text, modifier, times),
    };
    if let Some(rewritten) = rewritten {
        *text = Cow::Owned(rewritten);
    }
}

/// Arithmetic works on a text's last number, so `3+` and `D6+1` keep their form.
fn recalculated(text: &str, modifier: &Node, times: f64) -> Option<String> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (up_to_number, after) = text.split_at(text.rfind(is_digit)? + 1);
    let before = up_to_number
        .trim_end_matches(is_digit)
        .trim_end_matches('-');
    if before.ends_with(['D', 'd']) {
        let bonus = arithmetic(modifier, times, 0.0)?;
        return Some(format!("{text}{bonus:+}"));
    }
    let listed = up_to_number[before.len()..].parse().unwrap_or(0.0);
    let number = arithmetic(modifier, times, listed)?;
    Some(format!("{before}{number}{after}"))
}
