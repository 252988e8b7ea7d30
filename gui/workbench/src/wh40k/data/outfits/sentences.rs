//! Reads a wargear option from its sentence. One with a condition that is not understood is passed over.

use crate::base::names;
use crate::wh40k::wording::readable;

/// Some of one piece of wargear.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub(super) name: String,
    pub(super) count: u32,
}

/// How often an option can be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Takers {
    UpTo(u32),
    /// So many for each full number of models.
    ForEvery {
        models: u32,
        takers: u32,
    },
    /// So many, once the unit has this number of models.
    AtSize {
        models: u32,
        takers: u32,
    },
    AnyModels,
    /// Every model or none.
    AllModels,
    /// Once for each copy of what it replaces.
    EachCopy,
}

/// One option of a datasheet.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Swap {
    pub(super) takers: Takers,
    pub(super) gives_up: Vec<Item>,
    /// Each taker gains one of these sets.
    pub(super) alternatives: Vec<Vec<Item>>,
    /// Whether no alternative may be taken twice.
    pub(super) are_all_different: bool,
}

/// `weapons` are the names of all that the datasheet has.
pub(super) fn read(sentence: &str, weapons: &[&str]) -> Option<Swap> {
    let text = readable(sentence).to_lowercase();
    let (head, list) = text.split_once(':').unwrap_or((&text, ""));
    let (before, after, is_replacement) = split_at_verb(head)?;
    if has_unknown_condition(before) {
        return None;
    }
    let gives_up = if is_replacement {
        weapons_in(before, weapons)
    } else {
        Vec::new()
    };
    let alternatives: Vec<Vec<Item>> = if after.contains("following") {
        list.split(['◦', '•', '■', '▪'])
            .skip(1)
            .map(items)
            .collect()
    } else {
        vec![items(after)]
    };
    let mut takers = takers(before);
    let picks = number_after(after, "up to ").unwrap_or(1);
    if takers == Takers::UpTo(1) && !is_replacement && after.contains("following") {
        takers = Takers::UpTo(picks);
    }
    let is_whole = !alternatives.is_empty() && is_replacement != gives_up.is_empty();
    is_whole.then(|| Swap {
        takers,
        gives_up,
        alternatives,
        are_all_different: forbids_duplicates(&text),
    })
}

/// The words before and after the verb, and whether it takes something away.
fn split_at_verb(head: &str) -> Option<(&str, &str, bool)> {
    if let Some((before, after)) = head.split_once(" replaced with ") {
        return Some((before, after, true));
    }
    if let Some((before, after)) = head.split_once("be equipped with ") {
        return Some((before, after, false));
    }
    let verb = head.find(" replace ")?;
    let with = verb + head[verb..].find(" with ")?;
    Some((&head[..with], &head[with + " with ".len()..], true))
}

fn has_unknown_condition(before: &str) -> bool {
    let is_about_size = before.starts_with("if this unit contains");
    before.starts_with("for each")
        || before.contains("equipped")
        || before.starts_with("if ") && !is_about_size
}

fn forbids_duplicates(text: &str) -> bool {
    let forbidding = [
        "cannot take duplicates",
        "duplicates are not",
        "cannot select the same",
    ];
    forbidding.iter().any(|phrase| text.contains(phrase))
}

fn takers(before: &str) -> Takers {
    let (condition, subject) = before.split_once(", ").unwrap_or(("", before));
    let takers = number_after(subject, "up to ")
        .or(number_after(subject, ""))
        .unwrap_or(1);
    if let Some(models) = number_after(condition, "for every ") {
        Takers::ForEvery { models, takers }
    } else if let Some(models) = number_after(condition, "contains ") {
        Takers::AtSize { models, takers }
    } else if before.starts_with("any number") {
        Takers::AnyModels
    } else if before.starts_with("all ") {
        Takers::AllModels
    } else if before.starts_with("this model") && before.contains("can each be") {
        Takers::EachCopy
    } else {
        Takers::UpTo(
            number_after(before, "up to ")
                .or(number_after(before, ""))
                .unwrap_or(1),
        )
    }
}

/// The number, in figures or in words, that follows a phrase.
fn number_after(text: &str, phrase: &str) -> Option<u32> {
    let word = text.split_once(phrase)?.1.split_whitespace().next()?;
    let in_words = ["one", "two", "three", "four", "five"];
    let place = in_words.iter().position(|&number| number == word);
    place
        .map(|place| place as u32 + 1)
        .or(word.parse::<u8>().ok().map(u32::from))
}

/// The weapons that some words name. A longer name takes its words from a shorter.
fn weapons_in(text: &str, weapons: &[&str]) -> Vec<Item> {
    let owned = ["'s ", " their ", " its "]
        .iter()
        .find_map(|mark| text.split_once(mark));
    let mut words = names::stems(owned.map_or(text, |(_, rest)| rest));
    let mut longest_first: Vec<(&str, Vec<String>)> = weapons
        .iter()
        .map(|&name| (name, names::stems(name)))
        .collect();
    longest_first.sort_by_key(|(_, stems)| std::cmp::Reverse(stems.len()));
    let mut found = Vec::new();
    for (name, stems) in longest_first.iter().filter(|(_, stems)| !stems.is_empty()) {
        let Some(start) = words.windows(stems.len()).position(|run| run == stems) else {
            continue;
        };
        let count = words[..start]
            .last()
            .and_then(|word| word.parse::<u8>().ok());
        words[start..start + stems.len()].fill(String::new());
        found.push(Item {
            name: (*name).to_owned(),
            count: count.unwrap_or(1).into(),
        });
    }
    found
}

/// Reads a list such as `1 axe, 1 shield and 2 pistols`.
fn items(text: &str) -> Vec<Item> {
    let list = text.split(['.', '(', '\n']).next().unwrap_or_default();
    let mut items: Vec<Item> = Vec::new();
    for word in list.split_whitespace() {
        let count = number_after(word, "");
        if count.is_some() || items.is_empty() {
            items.push(Item {
                name: String::new(),
                count: count.unwrap_or(1),
            });
        }
        if let Some(item) = items.last_mut().filter(|_| count.is_none()) {
            item.name = format!("{} {word}", item.name);
        }
    }
    for item in &mut items {
        item.name = item
            .name
            .trim_end_matches(" and")
            .trim_matches([' ', ','])
            .to_owned();
    }
    items.retain(|item| !item.name.is_empty());
    items
}
