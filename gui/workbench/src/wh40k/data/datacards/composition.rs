//! A datasheet's models and their wargear, which this source gives only in sentences.

use crate::base::names;
use crate::wh40k::wording::{leading_number, readable};

const EQUIPPED: &str = "equipped with";

/// Like models of a unit at its smallest, of which there may be none, or some wargear.
#[derive(Debug, PartialEq)]
pub(super) struct Group {
    pub(super) name: String,
    pub(super) count: u32,
}

/// Reads lines such as `4-9 Raiders` and `1 Boss and 9 Diggers`, up to the first `OR`.
pub(super) fn groups(text: &str) -> Vec<Group> {
    let mut groups = Vec::new();
    for line in readable(text).lines() {
        if names::same(line, "or") {
            break;
        }
        let line = line.trim_start_matches(|letter: char| !letter.is_alphanumeric());
        if !line.starts_with(char::is_numeric) || line.contains(EQUIPPED) {
            continue;
        }
        let line = line.split(" - ").next().unwrap_or_default();
        for word in line.split(' ') {
            match (leading_number(word), groups.last_mut()) {
                (Some(count), _) if !word.contains(char::is_alphabetic) => groups.push(Group {
                    name: String::new(),
                    count,
                }),
                (_, Some(group)) => group.name = format!("{} {word}", group.name),
                (_, None) => {}
            }
        }
    }
    for group in &mut groups {
        let name = group
            .name
            .trim_end_matches(" and")
            .trim_end_matches(" models");
        group.name = name
            .trim_end_matches(" model")
            .trim_matches([' ', ',', '.'])
            .to_owned();
    }
    groups
}

/// Each piece of wargear that the unit starts with, and how many of it.
pub(super) fn wargear(loadout: &str, groups: &[Group]) -> Vec<Group> {
    let mut carried = Vec::new();
    for line in readable(loadout).lines() {
        let Some((who, what)) = line.split_once(EQUIPPED) else {
            continue;
        };
        let bearers = bearers(who, groups);
        let is_for_optional_models = bearers == 0 && groups.iter().any(|group| group.count == 0);
        if is_for_optional_models {
            continue;
        }
        let list = what.trim_start_matches([':', ' ']);
        let list = list.split_once(". ").map_or(list, |(first, _)| first);
        let separator = if list.contains(';') { ';' } else { ',' };
        for item in list
            .split(separator)
            .map(|item| item.trim_matches([' ', '.']))
        {
            let counted = item
                .split_once(' ')
                .and_then(|(count, name)| Some((count.parse::<u32>().ok()?, name)));
            let (each, name) = counted.unwrap_or((1, item));
            if !name.is_empty() && !names::same(name, "nothing") {
                carried.push(Group {
                    name: name.to_owned(),
                    count: each.saturating_mul(bearers),
                });
            }
        }
    }
    carried
}

/// How many models the start of a sentence speaks of.
fn bearers(who: &str, groups: &[Group]) -> u32 {
    let count = |groups: &mut dyn Iterator<Item = &Group>| {
        groups.fold(0u32, |sum, group| sum.saturating_add(group.count))
    };
    let words = names::stems(who);
    let has = |word: &str| words.iter().any(|own| *own == names::singular(word));
    if let Some(stated) = leading_number(who).or(has("one").then_some(1)) {
        return stated;
    }
    let is_said = |word: &String| {
        let singular = word.replace("men", "man");
        words.contains(word) || words.contains(&singular)
    };
    let is_named = |group: &&Group| names::stems(&group.name).iter().all(is_said);
    let but_one = |count: u32| count.saturating_sub(has("other").into());
    let named: Vec<&Group> = groups.iter().filter(is_named).collect();
    // `Digger Boss` also has the words of `Digger`.
    let is_part_of_another = |group: &Group| {
        let own = names::stems(&group.name);
        let is_longer = |other: &&Group| {
            let theirs = names::stems(&other.name);
            theirs.len() > own.len() && own.iter().all(|word| theirs.contains(word))
        };
        !who.contains(" and ") && named.iter().any(is_longer)
    };
    if !named.is_empty() {
        return but_one(count(
            &mut named
                .iter()
                .copied()
                .filter(|group| !is_part_of_another(group)),
        ));
    }
    if has("model") {
        return but_one(count(&mut groups.iter()));
    }
    let shared = |group: &&Group| {
        names::stems(&group.name)
            .iter()
            .filter(|word| words.contains(word))
            .count()
    };
    let nearest = groups
        .iter()
        .max_by_key(shared)
        .filter(|group| shared(group) > 0);
    nearest.map_or(0, |group| group.count)
}
