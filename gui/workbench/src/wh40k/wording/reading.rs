//! Reads one whole rule from its wording.

use super::layout::Sentence;
use super::tokens::{Cleaned, readable};
use super::vocabulary::{may_change_dice, promises_a_table};
use super::{grammar, layout, meaning};
use crate::base::{Outcome, Problem};
use crate::wh40k::units::{Rule, Source};
use wargauge_kernel::attack::rules::Recipient;

/// The longest real rule has under 6,000 bytes.
const LONGEST_RULE: usize = 20_000;
/// Real sentences have under 200 words and marks.
const LONGEST_SENTENCE: usize = 400;
const MOST_CLAUSES: usize = 64;
const MOST_WORDS_IN_NAME: usize = 8;

/// A rule, as its name and its text give it. What is not wholly understood is unread.
pub fn read_rule(name: &str, text: &str, source: Source) -> Rule {
    let (mut rule, doubt) = understood_part(name, text, source);
    if let Some(doubt) = doubt {
        rule.set_unread(doubt);
    }
    rule
}

/// A rule with the clauses of those sentences that were understood, and what was wrong with any other.
pub(super) fn understood_part(name: &str, text: &str, source: Source) -> (Rule, Option<String>) {
    let mut rule = Rule::new(readable(name).trim(), source, Vec::new());
    if text.len() > LONGEST_RULE {
        return (
            rule,
            Some("It is over the limit of 20,000 letters.".to_owned()),
        );
    }
    rule.text = readable(text);
    rule.upgrade = source == Source::Enhancement
        && (name.contains("(Upgrade)")
            || rule
                .text
                .split('.')
                .next()
                .is_some_and(|first| first.contains("unit only")));
    let cleaned = Cleaned::new(text);
    let tokens = cleaned.tokens();
    let sentences = layout::sentences(&tokens);
    if sentences
        .iter()
        .any(|sentence| sentence.tokens.len() > LONGEST_SENTENCE)
    {
        return (
            rule,
            Some("It has a sentence of over 400 words.".to_owned()),
        );
    }
    if !is_english(&rule.text) {
        return (rule, Some("Only rules in English are read.".to_owned()));
    }
    if sentences
        .last()
        .is_some_and(|last| promises_a_table(&last.tokens))
    {
        return (
            rule,
            Some("It speaks of a table that its text lacks.".to_owned()),
        );
    }
    let is_about_dice = |sentence: &Sentence<'_>| may_change_dice(&sentence.tokens);
    if source != Source::Stratagem && !sentences.iter().any(is_about_dice) {
        let first = sentences
            .first()
            .and_then(|first| grammar::keywords_only(&first.tokens));
        rule.only = first.unwrap_or_default().join(" & ");
        return (rule, None);
    }

    let reading = meaning::read(&sentences);
    rule.only = reading.only;
    rule.clauses = reading.clauses;
    if reading.is_stratagem {
        rule.source = Source::Stratagem;
    }
    if matches!(
        rule.source,
        Source::Stratagem | Source::Detachment | Source::Army
    ) {
        give_to_holder(&mut rule);
    }
    rule.settle_status();
    if name.to_lowercase().contains("once per") {
        rule.put_on_a_switch();
    }
    let is_too_long = rule.clauses.len() > MOST_CLAUSES;
    let too_long = is_too_long.then(|| "It has more than 64 parts.".to_owned());
    (rule, reading.doubt.or(too_long))
}

/// A rule of the army belongs to no model, so any unit that holds it may be the friend that it names.
fn give_to_holder(rule: &mut Rule) {
    for clause in &mut rule.clauses {
        if matches!(clause.who, Recipient::Friends | Recipient::OtherFriends) {
            clause.who = Recipient::Unit;
            clause.switch = true;
            if rule.source == Source::Stratagem {
                rule.only.clear();
            }
        }
    }
}

/// A text in another language has no word about dice that we know, and yet may change them.
fn is_english(text: &str) -> bool {
    const COMMON: [&str; 20] = [
        "the", "this", "that", "unit", "units", "model", "models", "to", "of", "you", "your",
        "and", "with", "can", "has", "is", "when", "it", "from", "each",
    ];
    let words: Vec<&str> = text
        .split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .collect();
    let is_latin = text
        .chars()
        .filter(|letter| letter.is_alphabetic())
        .all(|letter| letter < '\u{250}');
    let is_common = |word: &&str| {
        COMMON
            .iter()
            .any(|common| common.eq_ignore_ascii_case(word))
    };
    let is_a_list = words
        .iter()
        .all(|word| word.starts_with(char::is_uppercase));
    words.iter().any(is_common) || is_latin && (words.len() < 6 || is_a_list)
}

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
