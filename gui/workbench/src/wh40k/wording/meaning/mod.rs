//! What a rule's sentences add up to: who gains what, and when.

mod cast;
mod drafts;
mod giving;
mod limiting;
mod mortals;
mod scope;
mod sections;
mod sentence;
mod utility;

pub(super) use utility::{uses, utility};

use super::grammar;
use super::layout::{Place, Sentence};
use super::syntax::Part;
use super::tokens::{Token, written};
use super::vocabulary::{follows_attacks, has_dice_words, is_bookkeeping, may_change_dice};
use crate::base::names;
use crate::wh40k::units::{ClauseSpec, Trait};
use cast::Cast;
use drafts::Drafts;
use scope::{Frame, Scope};
use sections::Section;
use sentence::Holder;

/// How many words of a sentence a doubt quotes.
const QUOTED_WORDS: usize = 9;

/// Why a sentence that fits the grammar is still not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doubt {
    WhoGains,
    NoSuchEffect,
    Instead,
}

/// What a rule's text says.
pub(super) struct Meaning {
    /// Those of the sentences that were understood.
    pub(super) clauses: Vec<ClauseSpec>,
    /// The keywords of those who can take it.
    pub(super) only: String,
    pub(super) is_stratagem: bool,
    /// What was wrong with the first sentence that was not understood.
    pub(super) doubt: Option<String>,
}

struct Reader {
    cast: Cast,
    drafts: Drafts,
    /// The limits at this point.
    scope: Scope,
    /// Those that hold for every sentence from here on.
    section: Scope,
    /// Those of the sentence that opened the list that is being read.
    list: Option<Scope>,
    /// The subjects of the last statement.
    holders: Vec<Holder>,
    /// The first of the drafts that `instead` may replace.
    last_case: usize,
    /// Whether the last sentence gave anything.
    has_given: bool,
    part: Section,
    /// Whether the sections or items to come are options.
    is_choosing: bool,
    /// Whether the rule has said something so far, and given nothing.
    has_introduction: bool,
    option: String,
    unnamed_options: usize,
    offered: Vec<String>,
    /// Keywords that the rule gives, each with those of the units that get it.
    aliases: Vec<(String, String)>,
    changes_roll: bool,
    bars_save_rerolls: bool,
    is_limited: bool,
    only: Vec<String>,
}

pub(super) fn read(sentences: &[Sentence<'_>]) -> Meaning {
    let mut reader = Reader::new();
    let mut doubt = None;
    let is_about_dice = |sentence: &Sentence<'_>| may_change_dice(&sentence.tokens);
    let last_about_dice = sentences.iter().rposition(is_about_dice);
    for (index, sentence) in sentences.iter().enumerate() {
        // Nothing hangs on these, so they are spared the grammar.
        if last_about_dice.is_some_and(|last| index > last + 1) {
            reader.skim(sentence);
            continue;
        }
        if let Err(why) = reader.read(sentence) {
            doubt.get_or_insert(why);
            // What follows may depend on it.
            reader.section.frames.push(Frame::Fact);
        }
    }
    reader.finish(doubt)
}

impl Reader {
    fn new() -> Self {
        Self {
            cast: Cast::new(),
            drafts: Drafts::default(),
            scope: Scope::default(),
            section: Scope::default(),
            list: None,
            holders: Vec::new(),
            last_case: 0,
            has_given: false,
            part: Section::Text,
            is_choosing: false,
            has_introduction: false,
            option: String::new(),
            unnamed_options: 0,
            offered: Vec::new(),
            aliases: Vec::new(),
            changes_roll: false,
            bars_save_rerolls: false,
            is_limited: false,
            only: Vec::new(),
        }
    }

    fn read(&mut self, sentence: &Sentence<'_>) -> Result<(), String> {
        self.cast.start_sentence();
        self.enter(sentence);
        let tokens = &sentence.tokens[..];
        if self.read_heading_part(tokens) || is_bookkeeping(tokens) {
            return Ok(());
        }
        if let Some(only) = grammar::keywords_only(tokens) {
            self.only.extend(only);
            return Ok(());
        }
        let is_about_dice = has_dice_words(tokens) || follows_attacks(tokens);
        let parsed = grammar::sentence(tokens);
        let goes_on = self.carry_scope(sentence, parsed.as_deref().unwrap_or_default());
        let before = self.drafts.count();
        let outcome = match parsed {
            Ok(parts) => self
                .follow(&parts, goes_on && self.has_given)
                .map_err(|doubt| in_words(doubt, tokens)),
            Err(rest) => {
                self.note(&grammar::mentions(tokens));
                self.scope
                    .frames
                    .extend([Frame::Phase(grammar::phase_in(tokens)), Frame::Fact]);
                Err(format!(
                    "These words are not understood: \"{}\".",
                    quoted(rest)
                ))
            }
        };
        self.has_given = self.drafts.count() > before;
        self.note_choices(tokens);
        outcome.or_else(|why| {
            if is_about_dice || self.has_given {
                Err(why)
            } else {
                Ok(())
            }
        })
    }

    /// Takes from a sentence only what it says of the whole rule: who can have it, and how often.
    fn skim(&mut self, sentence: &Sentence<'_>) {
        self.enter(sentence);
        if self.read_heading_part(&sentence.tokens) {
            return;
        }
        self.only.extend(
            grammar::keywords_only(&sentence.tokens)
                .into_iter()
                .flatten(),
        );
        self.has_given = false;
        self.note_choices(&sentence.tokens);
    }

    /// Sets the limits that a sentence starts with, and says whether it goes on from the one before.
    fn carry_scope(&mut self, sentence: &Sentence<'_>, parts: &[Part]) -> bool {
        let tokens = &sentence.tokens;
        let starts = |words| tokens.first().is_some_and(|first| first.is(words));
        let is_item = matches!(sentence.place, Place::Item | Place::Alternative);
        let is_section = sentence.heading.is_some();
        let adds_a_case = starts("if|on|for|otherwise|then")
            || parts
                .iter()
                .any(|part| matches!(part, Part::Instead | Part::Also));
        let is_gated = self.scope.has(|frame| matches!(frame, Frame::Until { .. }))
            || !self.has_given
                && self
                    .scope
                    .has(|frame| matches!(frame, Frame::Fact | Frame::LimitedUse(_)));
        let has_more = starts("until|those|these|that")
            || tokens.iter().any(|token| token.is("improved"))
            || is_gated && sentence.place == Place::Within && !starts("once|at");

        let goes_on = match &self.list {
            Some(list) if is_item => {
                self.scope = list.clone();
                false
            }
            _ if is_section || is_item => {
                self.scope = self.section.clone();
                false
            }
            _ if adds_a_case && (self.cast.subject.is_some() || !self.scope.frames.is_empty()) => {
                true
            }
            _ if has_more => {
                self.scope.close_trigger();
                false
            }
            _ => {
                self.scope = self.section.clone();
                false
            }
        };
        if !goes_on && !parts.contains(&Part::Instead) {
            self.last_case = self.drafts.count();
        }
        goes_on
    }

    fn finish(self, mut doubt: Option<String>) -> Meaning {
        if self.changes_roll && self.drafts.has_a_table() {
            doubt.get_or_insert("Wargauge cannot add to a roll for mortal wounds.".to_owned());
        }
        let mut clauses = self.drafts.finish();
        let is_fragile = |clause: &ClauseSpec| clause.traits.contains(&Trait::FragileInvulnerable);
        if self.bars_save_rerolls && !clauses.iter().any(is_fragile) {
            doubt.get_or_insert("Wargauge cannot forbid a re-roll of saves.".to_owned());
        }
        if !self.offered.is_empty() {
            doubt.get_or_insert("It is not clear who gains the ability that is chosen.".to_owned());
        }
        for clause in &mut clauses {
            clause.switch |= self.is_limited;
            for test in [&mut clause.unit, &mut clause.models] {
                let alias = self
                    .aliases
                    .iter()
                    .find(|(keyword, _)| names::same(keyword, test));
                if let Some((_, named)) = alias {
                    *test = format!("{test}/{named}");
                }
            }
        }
        Meaning {
            clauses,
            only: limiting::joined(&self.only),
            is_stratagem: self.part.is_of_a_stratagem(),
            doubt,
        }
    }
}

fn in_words(doubt: Doubt, sentence: &[Token<'_>]) -> String {
    let cause = match doubt {
        Doubt::WhoGains => "It is not clear who gains from",
        Doubt::NoSuchEffect => "Wargauge has no effect for",
        Doubt::Instead => "It is not clear what is replaced by",
    };
    format!("{cause} \"{}\".", quoted(sentence))
}

fn quoted(tokens: &[Token<'_>]) -> String {
    match tokens.split_at_checked(QUOTED_WORDS) {
        Some((start, [_, ..])) => format!("{} …", written(start)),
        _ => written(tokens),
    }
}
