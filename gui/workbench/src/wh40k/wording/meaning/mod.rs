//! What a rule's sentences add up to: who gains what, and when.

mod cast;
mod checks;
mod drafts;
mod giving;
mod limiting;
mod mortals;
mod options;
mod references;
mod scaling;
mod scope;
mod sections;
mod sentence;
mod states;
mod stratagem;
mod utility;

pub(super) use utility::{uses, utility};

use super::grammar;
use super::layout::{Place, Sentence};
use super::syntax::{Gift, Item, Part, Statement};
use super::tokens::{Token, has, written};
use super::vocabulary::{follows_attacks, has_dice_words, is_bookkeeping, may_matter};
use crate::base::names;
use crate::wh40k::units::{ClauseSpec, Trait};
use cast::{Cast, Holder};
use checks::{Check, known_checks};
use drafts::Drafts;
use itertools::Itertools;
use options::Options;
use scope::{Frame, Scope};
use sections::Section;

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

/// How a sentence hangs on the one before.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    None,
    /// It has the same limits, but for the trigger.
    Sequel,
    /// It is another case of the same trigger.
    Case,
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
    /// Whether the player has just picked something, or been offered options.
    has_chosen: bool,
    /// Whether the rule has said something so far, and given nothing.
    has_introduction: bool,
    options: Options,
    /// The most that the rule has let the player spend.
    most_spent: Option<u8>,
    /// The weapon abilities to choose from, until a sentence says who gains the one that is chosen.
    offered: Vec<String>,
    /// What the last choice within a sentence was between.
    last_choice: Vec<Item>,
    /// Keywords that the rule gives, each with those of the units that get it.
    aliases: Vec<(String, String)>,
    changes_roll: bool,
    bars_save_rerolls: bool,
    is_limited: bool,
    /// Whether it is a stratagem for a moment at which its unit does not attack.
    is_a_reaction: bool,
    only: Vec<String>,
}

/// `is_shared` says whether the rule belongs to an army, and not to a model.
pub(super) fn read(sentences: &[Sentence<'_>], is_shared: bool) -> Meaning {
    let mut reader = Reader::new(is_shared);
    let mut doubt = None;
    let is_about_dice = |sentence: &Sentence<'_>| may_matter(&sentence.tokens);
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
            reader.section.provide(grammar::SOME_CONDITION);
        }
    }
    reader.finish(doubt)
}

impl Reader {
    fn new(is_shared: bool) -> Self {
        Self {
            cast: Cast::new(is_shared),
            drafts: Drafts::default(),
            scope: Scope::default(),
            section: Scope::default(),
            list: None,
            holders: Vec::new(),
            last_case: 0,
            has_given: false,
            part: Section::Text,
            has_chosen: false,
            has_introduction: false,
            options: Options::default(),
            most_spent: None,
            offered: Vec::new(),
            last_choice: Vec::new(),
            aliases: Vec::new(),
            changes_roll: false,
            bars_save_rerolls: false,
            is_limited: false,
            is_a_reaction: false,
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
        self.cast.has_named_overwatch |= has(tokens, "overwatch");
        self.most_spent = grammar::most_spent(tokens).or(self.most_spent);
        let parsed = grammar::sentence(tokens);
        let parts = parsed.as_deref().unwrap_or_default();
        let is_about_dice =
            has_dice_words(tokens) || follows_attacks(tokens) || self.gives_what_was_offered(parts);
        let link = self.carry_scope(sentence, parts);
        let before = self.drafts.count();
        if !self.last_choice.is_empty() && grammar::contains(tokens, "you can instead select") {
            self.options.start_unnamed();
        }
        let outcome = match &parsed {
            Ok(parts) => self
                .follow(parts, link == Link::Case && self.has_given)
                .map_err(|doubt| in_words(doubt, tokens)),
            Err(rest) => {
                self.note(&grammar::mentions(tokens));
                self.scope
                    .frames
                    .push(Frame::Phase(grammar::phase_in(tokens)));
                self.scope.provide(&grammar::proviso(tokens));
                Err(format!(
                    "These words are not understood: \"{}\".",
                    quoted(rest)
                ))
            }
        };
        let has_both_results =
            grammar::contains(tokens, "if passed") && grammar::contains(tokens, "if failed");
        let is_optional = grammar::contains(tokens, "can take|use") || has(tokens, "once|twice");
        if has_both_results && !is_optional && self.section.frames.is_empty() {
            self.drafts.free_the_least_result();
        }
        self.has_given = self.drafts.count() > before;
        let is_a_sequel = tokens.first().is_some_and(|first| first.is("then"));
        self.drafts.charge_self_harm(self.has_given || is_a_sequel);
        self.note_choices(tokens, link != Link::None);
        outcome.or_else(|why| {
            if is_about_dice || self.drafts.change_dice_from(before) {
                Err(why)
            } else {
                Ok(())
            }
        })
    }

    fn gives_what_was_offered(&self, parts: &[Part]) -> bool {
        !self.offered.is_empty()
            && parts.iter().any(|part| {
                matches!(part, Part::Statement(Statement::Gives(giving), _)
                    if giving.items.iter().any(|item| item.gift == Gift::Chosen))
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
        self.note_choices(&sentence.tokens, false);
    }

    /// Sets the limits that a sentence starts with, and says how it hangs on the one before.
    fn carry_scope(&mut self, sentence: &Sentence<'_>, parts: &[Part]) -> Link {
        let tokens = &sentence.tokens;
        let starts = |words| tokens.first().is_some_and(|first| first.is(words));
        let is_item = matches!(sentence.place, Place::Item | Place::Alternative);
        let is_section = sentence.heading.is_some();
        let adds_a_case = starts("if|on|for|otherwise|then")
            || parts
                .iter()
                .any(|part| matches!(part, Part::Instead | Part::Also));
        let is_a_gate = |frame: &Frame| {
            matches!(
                frame,
                Frame::Provided(_) | Frame::LimitedUse(_) | Frame::Earlier
            )
        };
        let is_gated = self.scope.has(|frame| matches!(frame, Frame::Until { .. }))
            || !self.has_given && (self.has_chosen || self.scope.has(is_a_gate));
        let is_a_new_matter = grammar::starts_with(tokens, "in addition , each time you target");
        let has_more = starts("until|those|these|that")
            || has(tokens, "improved")
            || is_gated
                && sentence.place == Place::Within
                && !starts("once|at")
                && !is_a_new_matter;

        let link = match &self.list {
            Some(list) if is_item => {
                self.scope = list.clone();
                Link::None
            }
            _ if is_section || is_item => {
                self.scope = self.start_of_part();
                Link::None
            }
            _ if adds_a_case && (self.cast.subject.is_some() || !self.scope.frames.is_empty()) => {
                Link::Case
            }
            _ if has_more => {
                self.scope.close_trigger();
                Link::Sequel
            }
            _ => {
                self.scope = self.start_of_part();
                Link::None
            }
        };
        self.has_chosen &= link != Link::None;
        if link != Link::Case && !parts.contains(&Part::Instead) {
            self.last_case = self.drafts.count();
        }
        link
    }

    /// An option has the limits of its offer, if the unit takes it on its way to attacking. One that is
    /// taken earlier still needs the models that the offer needs.
    fn start_of_part(&self) -> Scope {
        let offer = self.options.offer.as_ref();
        let mut scope = self.section.clone();
        match offer.filter(|_| self.options.is_in_offered()) {
            Some(offer) if offer.is_at_attack(&self.cast) => scope.clone_from(offer),
            Some(offer) => scope.need_models_of(offer),
            None => {}
        }
        scope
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
        if self.is_a_reaction && clauses.iter().any(|clause| clause.mortal_wounds.is_some()) {
            doubt.get_or_insert(
                "Its mortal wounds are no part of its unit's own attack.".to_owned(),
            );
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
        let is_stratagem = self.part.is_of_a_stratagem();
        let mut only = self.only.iter().unique().join(" & ");
        if is_stratagem && !self.only.is_empty() && hand_to_others(&mut clauses, &self.only) {
            only.clear();
        }
        Meaning {
            clauses,
            only,
            is_stratagem,
            doubt,
        }
    }
}

/// A stratagem that helps other units than its target is any unit's to hold. Says whether it is such a one.
fn hand_to_others(clauses: &mut [ClauseSpec], target: &[String]) -> bool {
    let is_for_target = |clause: &ClauseSpec| {
        let checks = known_checks(clause);
        target.iter().all(|test| {
            checks.contains(&Check::Unit(test.clone()))
                || checks.contains(&Check::Models(test.clone()))
        })
    };
    let mut has_any = false;
    for clause in clauses.iter_mut().filter(|clause| !is_for_target(clause)) {
        if clause.near.is_empty() {
            Check::Provided(format!("its target is {}", target[0])).add_to(clause);
        }
        has_any = true;
    }
    has_any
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
