//! Whom a unit can lead, be led by, or give Orders to.

use super::text::{leading_number, plain};
use crate::wh40k::units::{LedAs, Orders};

/// The units whose leaders an ability lets in, and which kind of leader.
pub(super) fn led_as(text: &str) -> Option<Vec<LedAs>> {
    let (leader, rest) = text
        .strip_prefix("if ")?
        .split_once(" can be attached to ")?;
    let bare = |words: &str| {
        words
            .trim_start_matches("a ")
            .trim_start_matches("an ")
            .trim_end_matches(" unit")
            .trim_end_matches(" model")
            .to_owned()
    };
    let leaders = leader.split(" from your army").next()?.split(" or ");
    let units = rest
        .split_once(", it can")?
        .0
        .split(',')
        .flat_map(|part| part.split(" or "))
        .map(str::trim);
    Some(
        units
            .flat_map(|unit| {
                leaders.clone().map(move |by| LedAs {
                    unit: bare(unit),
                    by: bare(by),
                })
            })
            .collect(),
    )
}

pub(super) fn bodyguards(text: &str) -> Vec<String> {
    let text = text.replace(['*', '^'], "").replace('\u{a0}', " ");
    let list = text.split_once(':').map_or("", |(_, list)| list);
    let list = list.split("You can").next().unwrap_or_default();
    let names = list.split(['\n', ',', '■', ';', '•']).map(|name| {
        name.split(". ")
            .next()
            .unwrap_or(name)
            .trim_matches([' ', '-', '.', '\t'])
    });
    // The list ends where sentences begin again.
    names
        .filter(|name| !name.is_empty())
        .take_while(|name| {
            name.split(' ').count() <= 8 && !name.starts_with("You ") && !name.starts_with("If ")
        })
        .map(str::to_owned)
        .collect()
}

pub(super) fn orders(text: &str) -> Option<Orders> {
    let text = plain(text);
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let number = |word: &str| {
        leading_number(word).or(["one", "two", "three"]
            .iter()
            .position(|name| *name == word)
            .map(|index| index as u8 + 1))
    };
    let count = words
        .windows(2)
        .find_map(|pair| number(pair[0]).filter(|_| pair[1].starts_with("order")))?;
    let named = |all: &[&str]| {
        all.iter()
            .filter(|name| text.contains(&name.to_lowercase()))
            .map(|&name| name.to_owned())
            .collect()
    };
    Some(Orders {
        count,
        to: named(&["Regiment", "Squadron", "Titanic"]),
        only: named(&["Fix Bayonets", "Duty and Honour", "Move! Move! Move!"]),
    })
}

/// Whether an ability lets a leader join a unit that has one, or a unit have two.
pub(super) fn allows_a_second(text: &str) -> bool {
    if !text.contains("attach") {
        return false;
    }
    let text = plain(text);
    ["even if", "two leader", "up to two", "up to 2"]
        .iter()
        .any(|words| text.contains(words))
}
