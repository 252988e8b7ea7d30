//! Lists of wargear, as sentences state them and as models carry them.

use super::armoury::{Armoury, Item};
use super::format::MOST_PARTS;
use crate::base::names;
use itertools::Itertools;

/// No model has more of one thing.
pub(super) const MOST_COPIES: u32 = 24;

/// The number, in figures or in words, that a text starts with, and the rest of the text.
pub(super) fn number(text: &str) -> Option<(u32, &str)> {
    let text = text.trim_start();
    let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
    let in_words = ["one", "two", "three", "four", "five", "six"];
    let spelt = (in_words.iter()).position(|number| word.eq_ignore_ascii_case(number));
    let number = spelt.map(|index| index as u32 + 1);
    Some((number.or(word.parse::<u8>().ok().map(u32::from))?, rest))
}

/// The number that follows a phrase.
pub(super) fn number_after(text: &str, phrase: &str) -> Option<u32> {
    Some(number(text.split_once(phrase)?.1)?.0)
}

/// Reads a list such as `1 axe, shield and 2 pistols`. An item with no number has the count `unstated`.
pub(super) fn read(text: &str, unstated: u32, armoury: &Armoury<'_>) -> Vec<Item> {
    let parts = text.split([';', ',']).flat_map(|part| part.split(" and "));
    let parts: Vec<&str> = parts.take(MOST_PARTS).collect();
    let mut items = Vec::new();
    let mut rest = &parts[..];
    while !rest.is_empty() {
        // One name may have a comma or an `and` in it.
        let is_one_name = |&used: &usize| {
            let name = rest[..used].join(" ");
            armoury.find_exactly(counted(&name).1).is_some()
        };
        let used = (2..=rest.len().min(3)).rev().find(is_one_name).unwrap_or(1);
        let words = rest[..used].join(" ");
        let (count, name) = counted(&words);
        rest = &rest[used..];
        if name.contains(char::is_alphabetic) && !names::same(name, "nothing") {
            let item = Item {
                name: armoury.find(name).unwrap_or(name).to_owned(),
                count: count.unwrap_or(unstated).min(MOST_COPIES),
            };
            add(&mut items, &item);
        }
    }
    items
}

fn counted(text: &str) -> (Option<u32>, &str) {
    let text = text.trim_matches([' ', '.', ':', '*']);
    let (count, mut name) = number(text).map_or((None, text), |(count, name)| (Some(count), name));
    for filler in ["either ", "a ", "an ", "additional "] {
        name = name.strip_prefix(filler).unwrap_or(name);
    }
    (count, name.trim())
}

pub(super) fn add(items: &mut Vec<Item>, more: &Item) {
    match items.iter_mut().find(|item| item.name == more.name) {
        Some(item) => item.count = (item.count + more.count).min(MOST_COPIES),
        None => items.push(more.clone()),
    }
}

pub(super) fn count_of(items: &[Item], name: &str) -> u32 {
    let found = items.iter().find(|item| item.name == name);
    found.map_or(0, |item| item.count)
}

/// What is left of some wargear, if it has all that is `taken`. A count of 0 takes every copy.
pub(super) fn without(items: &[Item], taken: &[Item]) -> Option<Vec<Item>> {
    let mut left = items.to_vec();
    for item in taken {
        let own = left.iter_mut().find(|own| own.name == item.name)?;
        own.count = match item.count {
            0 => 0,
            count => own.count.checked_sub(count)?,
        };
    }
    left.retain(|item| item.count > 0);
    Some(left)
}

/// `Axe and 2 × Pistol`.
pub(super) fn in_words(items: &[Item]) -> String {
    let word = |item: &Item| match item.count {
        0 | 1 => item.name.clone(),
        count => format!("{count} × {}", item.name),
    };
    names::listed(&items.iter().map(word).collect_vec())
}
