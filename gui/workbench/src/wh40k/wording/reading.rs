//! Reads one whole rule from its wording.

use super::layout::Sentence;
use super::sheet::SheetFacts;
use super::tokens::{Cleaned, Token, readable};
use super::vocabulary::{may_matter, points_elsewhere, promises_a_table, turns_on_another_rule};
use super::{grammar, layout, meaning};
use crate::wh40k::units::{Rule, Source, Status};
use wargauge_kernel::attack::rules::Fact;

/// The longest real rule has under 6,000 bytes.
pub(super) const LONGEST_RULE: usize = 20_000;
/// Real sentences have under 200 words and marks.
const LONGEST_SENTENCE: usize = 400;
const MOST_CLAUSES: usize = 64;

/// All that a wording says.
pub(crate) struct Reading {
    pub(crate) rule: Rule,
    /// Only an ability has any.
    pub(crate) sheet: SheetFacts,
}

/// A rule, as its name and its text give it. What is not wholly understood is unread.
pub fn read_rule(name: &str, text: &str, source: Source) -> Rule {
    read(name, text, source).rule
}

pub(super) fn read(name: &str, text: &str, source: Source) -> Reading {
    let mut rule = Rule::new(readable(name).trim(), source, Vec::new());
    let mut sheet = SheetFacts::default();
    if text.len() > LONGEST_RULE {
        rule.set_unread("It is over the limit of 20,000 letters.".to_owned());
        return Reading { rule, sheet };
    }
    rule.text = readable(text);
    let (name, text) = (Cleaned::new(name), Cleaned::new(text));
    let (name, text) = (name.tokens(), text.tokens());

    let doubt = read_clauses(&mut rule, &text).err();
    if let Some(most) = grammar::damaged_from(&name, &text) {
        rule.wait_for(Fact::WoundsAtMost(most));
    }
    let mut remarks = grammar::remarks(&name);
    if meaning::uses(&remarks).is_some() {
        rule.put_on_a_switch();
    }
    remarks.extend(grammar::remarks(&text));
    rule.uses = meaning::uses(&remarks);
    rule.utility = meaning::utility(&remarks);
    rule.upgrade = source == Source::Enhancement && grammar::is_an_upgrade(&name, &text);
    match source {
        Source::Ability => sheet = SheetFacts::read(&name, &text, &rule.clauses),
        Source::Detachment | Source::Enhancement => rule.mustering = grammar::mustering(&text),
        Source::Army | Source::Stratagem => {}
    }
    let is_a_pointer = rule.clauses.is_empty() && points_elsewhere(&text)
        || rule.status == Status::NoDice
            && turns_on_another_rule(&text, rule.source == Source::Stratagem);
    let elsewhere = || "What it does is written elsewhere.".to_owned();
    if let Some(doubt) = doubt.or(is_a_pointer.then(elsewhere)) {
        rule.set_unread(doubt);
    }
    super::during::name_awaited_rules(&mut rule);
    Reading { rule, sheet }
}

/// Gives a rule the clauses of the sentences that are understood. It fails with what is wrong with any other.
fn read_clauses(rule: &mut Rule, text: &[Token<'_>]) -> Result<(), String> {
    let sentences = layout::sentences(text);
    if sentences
        .iter()
        .any(|sentence| sentence.tokens.len() > LONGEST_SENTENCE)
    {
        return Err("It has a sentence of over 400 words.".to_owned());
    }
    if !is_english(&rule.text) {
        return Err("Only rules in English are read.".to_owned());
    }
    if sentences
        .last()
        .is_some_and(|last| promises_a_table(&last.tokens))
    {
        return Err("It speaks of a table that its text lacks.".to_owned());
    }
    let is_about_dice = |sentence: &Sentence<'_>| may_matter(&sentence.tokens);
    if rule.source != Source::Stratagem && !sentences.iter().any(is_about_dice) {
        let first = sentences
            .first()
            .and_then(|first| grammar::keywords_only(&first.tokens));
        rule.only = first.unwrap_or_default().join(" & ");
        return Ok(());
    }

    let is_shared = matches!(
        rule.source,
        Source::Stratagem | Source::Detachment | Source::Army
    );
    let meaning = meaning::read(&sentences, is_shared);
    rule.only = meaning.only;
    rule.clauses = meaning.clauses;
    if meaning.is_stratagem {
        rule.source = Source::Stratagem;
    }
    rule.settle_status();
    match meaning.doubt {
        Some(doubt) => Err(doubt),
        None if rule.clauses.len() > MOST_CLAUSES => Err("It has more than 64 parts.".to_owned()),
        None => Ok(()),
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
