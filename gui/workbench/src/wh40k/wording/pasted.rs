//! Reads a rule that a player has pasted, perhaps with its name and its cost.

use super::reading::{LONGEST_RULE, read_rule};
use super::tokens::readable;
use crate::base::{Outcome, Problem};
use crate::wh40k::units::{Rule, Source};

const MOST_WORDS_IN_NAME: usize = 8;

/// A rule that a player has pasted. It is called `Custom rule`, unless it starts with a name and a colon.
pub fn read_pasted_rule(text: &str) -> Outcome<Rule> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.len() > LONGEST_RULE {
        return Err(Problem::new("the rule is over the limit of 20,000 letters"));
    }
    let (name, text) = split_name(text).unwrap_or(("Custom rule", text));
    if readable(text).is_empty() {
        return Err(Problem::new("the rule has no text"));
    }
    let (name, cost) = split_cost(name).map_or((name, None), |(name, cost)| (name, Some(cost)));
    let mut rule = read_rule(name, text, Source::Ability);
    rule.cost = cost;
    if rule.cost.is_some() {
        rule.source = Source::Stratagem;
        rule.put_on_a_switch();
    }
    Ok(rule)
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once(':')?;
    let plain = readable(name).to_lowercase();
    if plain == "name" {
        return rest.trim_start().split_once(['\n', '.', ':']);
    }
    let words: Vec<&str> = plain.split_whitespace().collect();
    let opens_a_list = words.last().is_some_and(|last| {
        [
            "have",
            "has",
            "can",
            "gain",
            "gains",
            "following",
            "ability",
            "abilities",
            "d6",
            "attacks",
            "re-roll",
        ]
        .contains(last)
    });
    if let Some((first_line, _)) = name.split_once('\n').filter(|_| plain.ends_with("when")) {
        return Some((first_line, &text[first_line.len()..]));
    }
    let is_heading = ["when", "target", "effect"].contains(&plain.as_str());
    let is_short = (1..=MOST_WORDS_IN_NAME).contains(&words.len()) && !plain.contains(['.', '\n']);
    (is_short && !is_heading && !opens_a_list).then_some((name, rest))
}

/// `Hold Fast` and 1 for `Hold Fast (1CP)`.
fn split_cost(title: &str) -> Option<(&str, u8)> {
    let priced = title.trim_end_matches([')', ' ', '*']).strip_suffix("CP")?;
    let (name, cost) = priced.trim_end().rsplit_once([' ', '(', '-'])?;
    let name = name.trim_end_matches([' ', '(', '-', '–']);
    Some((name, cost.parse().ok()?)).filter(|_| !name.is_empty())
}
