//! Whom a unit can lead, be led by, or give Orders to.

use super::basics::{Input, before, contains, following, items, number, starts_with, words};
use crate::wh40k::units::{LedAs, Orders};
use crate::wh40k::wording::tokens::written;
use winnow::prelude::*;

/// The longest name of a unit has so many words.
const LONGEST_NAME: usize = 8;

/// The units that a Leader ability lists after its colon.
pub(in crate::wh40k::wording) fn bodyguards(tokens: Input<'_>) -> Vec<String> {
    let list = before(following(tokens, ":").next().unwrap_or_default(), "you can");
    let entries = list.split(|token| token.is("\n|,|•|;"));
    let names = entries.map(|entry| {
        let dashes = entry.iter().take_while(|token| token.is("-")).count();
        before(&entry[dashes..], ".")
    });
    // The list ends where sentences begin again.
    names
        .filter(|name| !name.is_empty())
        .take_while(|name| !starts_with(name, "you|if"))
        .map(written)
        .take_while(|name| name.split(' ').count() <= LONGEST_NAME)
        .collect()
}

/// `If an A model can be attached to a B or a C, it can be attached to this unit instead`.
pub(in crate::wh40k::wording) fn led_as(mut tokens: Input<'_>) -> Option<Vec<LedAs>> {
    const ATTACHED: &str = "can be attached to";
    const SEPARATORS: &str = ",|or";
    let bare = |words: &str| {
        let words = words.to_lowercase();
        let name = words.trim_end_matches(" unit").trim_end_matches(" model");
        name.to_owned()
    };
    words("if").parse_next(&mut tokens).ok()?;
    let rest = following(tokens, ATTACHED).next()?;
    following(rest, ", it can").next()?;
    let leaders = before(before(tokens, ATTACHED), "from your army");
    let mut all = Vec::new();
    for unit in items(before(rest, ", it can"), SEPARATORS) {
        all.extend(items(leaders, SEPARATORS).iter().map(|by| LedAs {
            unit: bare(&unit),
            by: bare(by),
        }));
    }
    Some(all)
}

/// `This Officer can issue 2 Orders to Regiment units`.
pub(in crate::wh40k::wording) fn orders(tokens: Input<'_>) -> Option<Orders> {
    let counted = |start: usize| {
        (number, words("order|orders"))
            .parse_peek(&tokens[start..])
            .ok()
    };
    let (_, (count, ())) = (0..tokens.len()).find_map(counted)?;
    let named = |all: [(&str, &str); 3]| {
        let said = all
            .into_iter()
            .filter(|(_, pattern)| contains(tokens, pattern));
        said.map(|(name, _)| name.to_owned()).collect()
    };
    Some(Orders {
        count,
        to: named([
            ("Regiment", "regiment"),
            ("Squadron", "squadron"),
            ("Titanic", "titanic"),
        ]),
        only: named([
            ("Fix Bayonets", "fix bayonets"),
            ("Duty and Honour", "duty and honour"),
            ("Move! Move! Move!", "move ! move"),
        ]),
    })
}

/// Whether an ability lets a leader join a unit that has one, or a unit have two.
pub(in crate::wh40k::wording) fn allows_a_second(tokens: Input<'_>) -> bool {
    tokens
        .iter()
        .any(|token| matches!(token.word, "attach" | "attached"))
        && contains(tokens, "even_if|two_leader|two_leaders|up_to_two|up_to_2")
}

/// Whether an ability keeps its own model off the table until another model is destroyed.
pub(in crate::wh40k::wording) fn waits_for_a_wreck(tokens: Input<'_>) -> bool {
    let sentence = before(tokens, ".");
    following(sentence, "is destroyed")
        .next()
        .is_some_and(|then| {
            !contains(before(sentence, "is destroyed"), "this model")
                && contains(then, "this model")
                && contains(
                    then,
                    "disembark|disembarks|disembarked|disembarking|disembarkation",
                )
        })
}
