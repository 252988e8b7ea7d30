//! The larger shape of a rule: a stratagem's headings, notes, lists and options.

use super::Reader;
use super::cast::{Position, Side};
use super::drafts::UNNAMED;
use super::scope::Frame;
use crate::wh40k::wording::grammar;
use crate::wh40k::wording::layout::{Place, Sentence};
use crate::wh40k::wording::syntax::{Party, Role};
use crate::wh40k::wording::tokens::Token;

/// What the sentences under a heading are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Section {
    Text,
    /// An example or a remark, which is no rule.
    Note,
    When,
    Target,
    Effect,
    /// What a stratagem cannot be used for.
    Restrictions,
}

impl Section {
    pub(super) fn is_of_a_stratagem(self) -> bool {
        match self {
            Self::When | Self::Target | Self::Effect | Self::Restrictions => true,
            Self::Text | Self::Note => false,
        }
    }

    fn under(self, heading: &str) -> Option<Self> {
        let is_note = ["designer", "example", "note", "restriction"]
            .iter()
            .any(|start| heading.starts_with(start));
        match heading {
            "when" => Some(Self::When),
            "target" => Some(Self::Target),
            "effect" => Some(Self::Effect),
            _ if is_note && self.is_of_a_stratagem() => Some(Self::Restrictions),
            _ if is_note => Some(Self::Note),
            _ => None,
        }
    }
}

fn has(tokens: &[Token<'_>], words: &str) -> bool {
    tokens.iter().any(|token| token.is(words))
}

impl Reader {
    /// Takes note of a sentence's heading, and of the option that it starts or ends.
    pub(super) fn enter(&mut self, sentence: &Sentence<'_>) {
        let heading = sentence.heading.as_deref();
        if let Some(part) = heading.and_then(|name| self.part.under(&name.to_lowercase())) {
            if part.is_of_a_stratagem() && !self.part.is_of_a_stratagem() {
                self.section.frames.push(Frame::Fact);
            }
            self.part = part;
            return;
        }
        if self.part == Section::Note && (heading.is_some() || sentence.place == Place::NewLine) {
            self.part = Section::Text;
        }
        // Named parts after an introduction hold only when they are picked, or while the army is in some state.
        self.is_choosing |= heading.is_some() && self.has_introduction;
        let is_a_row = sentence.tokens.first().is_some_and(|first| first.is("on"));
        match (heading, sentence.place) {
            (Some(name), _) if self.is_choosing => self.option = name.to_owned(),
            (_, Place::Alternative) => self.option = self.next_option(),
            (None, Place::Item) if self.is_choosing && !is_a_row && !self.is_in_named_option() => {
                self.option = self.next_option();
            }
            (None, Place::NewLine) if self.option.starts_with(UNNAMED) => self.option.clear(),
            _ => {}
        }
        if sentence.place == Place::NewLine && heading.is_none() {
            self.list = None;
        }
    }

    fn is_in_named_option(&self) -> bool {
        !self.option.is_empty() && !self.option.starts_with(UNNAMED)
    }

    /// Reads a sentence that stands under a heading of its own kind, and says whether it did.
    pub(super) fn read_heading_part(&mut self, tokens: &[Token<'_>]) -> bool {
        match self.part {
            Section::Text | Section::Effect => return false,
            Section::Note | Section::Restrictions => {}
            Section::When => {
                let frames = &mut self.section.frames;
                frames.push(Frame::Phase(grammar::phase_in(tokens)));
                frames.extend(grammar::timing_in(tokens).map(Frame::Timing));
                frames.extend(has(tokens, "overwatch").then_some(Frame::Overwatch));
                if has(tokens, "failed|fails") && has(tokens, "saving|save") {
                    frames.push(Frame::FailedSave(super::giving::own_unit()));
                }
                self.note(&grammar::mentions(tokens));
            }
            Section::Target => self.read_target(tokens),
        }
        true
    }

    /// A stratagem's only friendly target is what it calls `your unit`.
    fn read_target(&mut self, tokens: &[Token<'_>]) {
        let Some(mut target) = grammar::mentions(tokens).into_iter().next() else {
            return;
        };
        if tokens.first().is_some_and(|first| first.is("you")) {
            return;
        }
        if target.role == Role::Anyone {
            target.role = Role::Friend;
        }
        let found = self.cast.find(&target, Position::Condition);
        if self.cast.side(found.index) != Some(Side::Own) {
            return;
        }
        let has_several = tokens
            .windows(2)
            .any(|pair| pair[0].is("and") && pair[1].is("one|up|a"));
        let target = match has_several {
            true => Party::default(),
            false => Party {
                states: Vec::new(),
                ..self.cast.whole(&found)
            },
        };
        self.only = [&target.keywords[..], &target.models].concat();
        self.cast.delegate(&target);
        self.cast.subject = Some(super::cast::OWN_UNIT);
        self.holders.clear();
    }

    /// Takes note of a sentence that opens a list, offers a choice, or limits the rule's use.
    pub(super) fn note_choices(&mut self, tokens: &[Token<'_>]) {
        if tokens.last().is_some_and(|last| last.is(":")) {
            self.list = Some(self.scope.clone());
        }
        let hands_over = has(tokens, "following")
            && has(tokens, "ability|abilities")
            && !has(tokens, "one|select");
        let is_first = self.drafts.count() == 0 && self.option.is_empty();
        self.has_introduction = is_first && !hands_over && !self.part.is_of_a_stratagem();
        let points_ahead = has(tokens, "following|below|listed|table");
        let picks = has(tokens, "select|selects|roll|activate")
            || tokens
                .windows(3)
                .any(|words| words[0].is("one") && words[2].is("the") && words[1].is("of"));
        if picks && points_ahead && !self.has_given {
            self.is_choosing = true;
        }
        // What follows are the rows of a table, and only the player knows which of them hold.
        if points_ahead && has(tokens, "depending|list|table") && !self.has_given {
            self.section.frames.push(Frame::Fact);
        }
        let limits_itself = has(tokens, "only") && has(tokens, "once") && has(tokens, "use|used");
        self.is_limited |= limits_itself && has(tokens, "battle|turn|round") && !self.has_given;
    }
}
