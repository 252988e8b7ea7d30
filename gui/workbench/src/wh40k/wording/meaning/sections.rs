//! The larger shape of a rule: a stratagem's headings, notes, lists and options.

use super::Reader;
use super::scope::Frame;
use crate::wh40k::wording::layout::{Place, Sentence};
use crate::wh40k::wording::syntax::Role;
use crate::wh40k::wording::tokens::{Token, has};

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

impl Reader {
    /// Takes note of a sentence's heading, and of the option that it starts or ends.
    pub(super) fn enter(&mut self, sentence: &Sentence<'_>) {
        let mut heading = sentence.heading.as_deref();
        if let Some(part) = heading.and_then(|name| self.part.under(&name.to_lowercase())) {
            if part.is_of_a_stratagem() && !self.part.is_of_a_stratagem() {
                self.section.provide("");
                self.cast.is_shared = true;
            }
            self.part = part;
            heading = None;
        } else if self.part == Section::Note
            && (heading.is_some() || sentence.place == Place::NewLine)
        {
            self.part = Section::Text;
        }
        // A section that explains one of the rule's own words is no option.
        if heading.is_some_and(|name| self.cast.is_a_term(name)) {
            self.options = Default::default();
            heading = None;
        }
        // Named parts after an introduction hold only when they are picked, or while the army is in some state.
        if heading.is_some() && self.has_introduction && self.options.offer.is_none() {
            let mut offer = self.section.clone();
            offer.need_models_of(&self.scope);
            self.options.make_offer(&offer);
        }
        let is_a_row = sentence.tokens.first().is_some_and(|first| first.is("on"));
        match (heading, sentence.place) {
            (Some(name), _) if self.options.offer.is_some() => self
                .options
                .start_named(name, sentence.place == Place::Item),
            (_, Place::Alternative) => self.options.start_unnamed(),
            (None, Place::Item) if self.options.takes_items() && !is_a_row => {
                self.options.start_unnamed();
            }
            (None, Place::NewLine) => self.options.end_list(),
            _ => {}
        }
        if self.options.is_in_offered() {
            self.hand_over_options();
        }
        if sentence.place == Place::NewLine && sentence.heading.is_none() {
            self.list = None;
        }
    }

    /// In the options of an army's rule, `this unit` is any of those that its introduction named.
    fn hand_over_options(&mut self) {
        if !self.cast.is_shared || self.cast.is_delegated {
            return;
        }
        let chooser = self.options.offer.as_ref().and_then(|offer| {
            offer.latest(|frame| match frame {
                Frame::About(about) if self.cast.parties[about.index].role == Role::Friend => {
                    Some(about.index)
                }
                _ => None,
            })
        });
        let named = chooser.or(self.cast.last_named_friend());
        let mut holder = named
            .map(|index| self.cast.parties[index].clone())
            .unwrap_or_default();
        let frames = self.options.offer.iter().flat_map(|offer| &offer.frames);
        for frame in frames {
            match frame {
                Frame::About(about) if Some(about.index) == named => holder.narrow(&about.more),
                _ => {}
            }
        }
        for scope in self.options.offer.iter_mut().chain(&mut self.list) {
            let is_the_holders =
                |frame: &Frame| matches!(frame, Frame::About(about) if Some(about.index) == named);
            scope.frames.retain(|frame| !is_the_holders(frame));
        }
        self.cast.delegate(&holder);
    }

    /// Reads a sentence that stands under a heading of its own kind, and says whether it did.
    pub(super) fn read_heading_part(&mut self, tokens: &[Token<'_>]) -> bool {
        match self.part {
            Section::Text | Section::Effect => return false,
            Section::Note | Section::Restrictions => {}
            Section::When => self.read_when(tokens),
            Section::Target => self.read_target(tokens),
        }
        true
    }

    /// Takes note of a sentence that opens a list, offers a choice, or limits the rule's use.
    pub(super) fn note_choices(&mut self, tokens: &[Token<'_>], goes_on: bool) {
        if tokens.last().is_some_and(|last| last.is(":")) {
            self.list = Some(self.scope.clone());
        }
        let hands_over = has(tokens, "following")
            && has(tokens, "ability|abilities")
            && !has(tokens, "one|select");
        let is_first = self.drafts.count() == 0 && self.options.current().is_empty();
        self.has_introduction = is_first && !hands_over && !self.part.is_of_a_stratagem();
        let points_ahead = has(tokens, "following|below|listed|table");
        let picks = has(tokens, "select|selects|roll|activate")
            || tokens
                .windows(3)
                .any(|words| words[0].is("one") && words[2].is("the") && words[1].is("of"));
        // A sentence that goes on from the offer may say how long an option lasts.
        let adds_to_offer = goes_on && self.options.offer.is_some() && is_first;
        let offers = picks && points_ahead && !has(tokens, "keywords");
        if (offers || adds_to_offer) && !self.has_given {
            self.options.make_offer(&self.scope);
        }
        // What follows are the rows of a table, and only the player knows which of them hold.
        if points_ahead && has(tokens, "depending|list|table") && !self.has_given {
            self.section.provide("");
        }
        let limits_itself =
            has(tokens, "only") && has(tokens, "once") && has(tokens, "use|used|select");
        let limits_the_pick = has(tokens, "select") && !has(tokens, "abilities");
        self.is_limited |= limits_itself
            && !limits_the_pick
            && has(tokens, "battle|turn|round")
            && !self.has_given;
    }
}
