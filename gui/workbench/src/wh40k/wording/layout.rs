//! Cuts a rule into sentences, and says where each stands: under a heading, or in a list.

use super::grammar::before;
use super::tokens::{BULLET, LINE_END, Token, has, written};
use super::vocabulary::{has_dice_words, is_bookkeeping, is_name_word};
use wargauge_kernel::attack::Effect;

/// More tokens than the name of any option or section has.
const LONGEST_HEADING: usize = 10;
const SMALL_WORDS: &str = "of|the|in|and|to|for|a|an|on|from|with|by|at|is|it|'s|(|)|!|-|,|da|note";

const INSTEAD: Token<'static> = Token::plain("instead");
const IF: Token<'static> = Token::plain("if");
const OR: Token<'static> = Token::plain("or");
const COLON: Token<'static> = Token::plain(":");
const CLOSE: Token<'static> = Token::plain(")");

type Tokens<'t> = Vec<Token<'t>>;

/// One sentence. An item that completes the sentence before its list has that sentence's start.
#[derive(Clone, Debug, Default)]
pub(super) struct Sentence<'t> {
    pub(super) tokens: Tokens<'t>,
    /// The name before it, if it starts a section.
    pub(super) heading: Option<String>,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Place {
    /// It goes on from the sentence before.
    #[default]
    Within,
    /// It starts a line.
    NewLine,
    /// It starts an item of a list.
    Item,
    /// It starts one of the items of a list that have `or` between them.
    Alternative,
}

#[derive(Default)]
struct Cutter<'t> {
    sentences: Vec<Sentence<'t>>,
    heading: Option<String>,
    /// The start of a sentence that each item of the list completes.
    lead_in: Tokens<'t>,
    /// Where that start stands, until it is given as a sentence of its own for an item that needs none.
    lead_in_place: Option<Place>,
}

pub(super) fn sentences<'t>(tokens: &[Token<'t>]) -> Vec<Sentence<'t>> {
    let mut cutter = Cutter::default();
    for line in lines(tokens) {
        cutter.add_line(&line);
    }
    with_conditions_joined(cutter.sentences)
}

/// Makes one sentence of `… if either of the following is true:` and its items, with `or` between them.
fn with_conditions_joined(sentences: Vec<Sentence<'_>>) -> Vec<Sentence<'_>> {
    const OPENING: &str = "if either_or_both|either|one_or_more|any of the following is|are true :";
    let mut joined = Vec::new();
    let mut rest = sentences.into_iter().peekable();
    while let Some(mut sentence) = rest.next() {
        let start = before(&sentence.tokens, OPENING).len();
        let is_an_item = |next: &Sentence<'_>| next.place == Place::Item;
        if start < sentence.tokens.len() && rest.peek().is_some_and(is_an_item) {
            sentence.tokens.truncate(start);
            let mut link = IF;
            while let Some(item) = rest.next_if(is_an_item) {
                sentence.tokens.push(std::mem::replace(&mut link, OR));
                sentence.tokens.extend(item.tokens);
            }
        }
        joined.push(sentence);
    }
    joined
}

impl<'t> Cutter<'t> {
    fn add_line(&mut self, line: &[Token<'t>]) {
        let bullets = line.iter().take_while(|token| token.is("•|-")).count();
        let mut is_instead = false;
        let (mut place, line) = match &line[bullets..] {
            // A case with a condition of its own is no choice: it takes the place of the one before.
            [or, colon, rest @ ..] if or.is("or") && colon.is(":") && starts_with(rest, "if") => {
                is_instead = true;
                (Place::Item, rest)
            }
            [or, colon, rest @ ..] if or.is("or") && colon.is(":") => {
                self.mark_last_item();
                (Place::Alternative, rest)
            }
            rest if bullets > 0 => (Place::Item, rest),
            [number, stop, rest @ ..] if number.word.parse::<u8>().is_ok() && stop.is(".|:|-") => {
                (Place::Item, rest)
            }
            rest => (Place::NewLine, rest),
        };
        if self.takes_as_offer(line) {
            return;
        }
        if place == Place::NewLine {
            self.lead_in.clear();
        }
        if self.lead_in.is_empty() && is_name(line) && !has_dice_words(line) {
            self.heading = Some(written(line));
            return;
        }
        for mut tokens in split_sentences(line) {
            tokens.extend(std::mem::take(&mut is_instead).then_some(INSTEAD));
            self.add_sentence(&tokens, &mut place);
        }
    }

    fn add_sentence(&mut self, mut tokens: &[Token<'t>], place: &mut Place) {
        let mut has_heading = false;
        while let Some(colon) = tokens.iter().position(|token| token.is(":"))
            && is_name(&tokens[..colon])
        {
            self.heading = Some(written(&tokens[..colon]));
            tokens = &tokens[colon + 1..];
            has_heading = true;
        }
        if tokens.is_empty() {
            return;
        }
        if let [start @ .., last, colon] = tokens
            && colon.is(":")
            && !has(start, "following")
            && (last.is("have|has|can|reroll|attacks|gain|gains|'s")
                || last.is("to") && start.last().is_some_and(|word| word.is("modifiers")))
        {
            self.lead_in = [start, &[*last]].concat();
            self.lead_in_place = Some(*place);
            return;
        }
        let mut completes = matches!(place, Place::Item | Place::Alternative) && !has_heading;
        // An item's own condition goes before the start that it completes.
        let comma = tokens
            .iter()
            .position(|token| token.is(","))
            .filter(|_| tokens[0].is("if"));
        let (condition, tokens) = tokens.split_at(comma.map_or(0, |comma| comma + 1));
        if completes && self.is_whole(tokens) {
            self.say_lead_in();
            completes = false;
        }
        let start = if completes { &self.lead_in[..] } else { &[] };
        self.sentences.push(Sentence {
            tokens: [condition, start, tokens].concat(),
            heading: self.heading.take(),
            place: std::mem::take(place),
        });
    }

    /// Whether an item has a subject and a verb of its own, and so does not complete its lead-in.
    fn is_whole(&self, item: &[Token<'t>]) -> bool {
        const VERBS: &str = "have|has|can|cannot|do|does|is|are";
        let may_hand_over = |last: &Token<'_>| last.is("have|has|gain|gains|attacks");
        let is_relative = starts_with(item, "that") && starts_with(&item[1..], "target|targets");
        self.lead_in.last().is_some_and(may_hand_over)
            && !starts_with(item, VERBS)
            && !is_relative
            && item.iter().any(|token| token.is(VERBS))
    }

    fn say_lead_in(&mut self) {
        if let Some(place) = self.lead_in_place.take() {
            self.sentences.push(Sentence {
                tokens: [&self.lead_in[..], &[COLON]].concat(),
                heading: self.heading.take(),
                place,
            });
        }
    }

    /// Adds a line of nothing but weapon abilities to the sentence that offers them.
    fn takes_as_offer(&mut self, line: &[Token<'t>]) -> bool {
        let is_ability = |token: &Token<'_>| token.word.starts_with('[');
        let is_faces = |token: &Token<'_>| token.word.starts_with(char::is_numeric);
        let is_filler = |token: &Token<'_>| token.is(".|,|;|:") || is_faces(token);
        let unbracketed = written(line.strip_suffix(&[Token::plain(".")]).unwrap_or(line));
        let is_named = Effect::from_ability(&unbracketed).is_ok();
        let is_bare = is_named
            || line.iter().any(is_ability)
                && line
                    .iter()
                    .all(|token| is_ability(token) || is_filler(token));
        let offers = |sentence: &&mut Sentence<'t>| {
            sentence
                .tokens
                .iter()
                .any(|token| token.is("following|below|select"))
        };
        let offering = self.sentences.iter_mut().rfind(offers);
        let offering = offering.filter(|_| is_bare && self.lead_in.is_empty());
        let Some(offering) = offering else {
            return false;
        };
        let is_kept = |token: &&Token<'t>| is_named && !token.is(".") || is_ability(token);
        offering.tokens.extend(line.iter().filter(is_kept));
        true
    }

    fn mark_last_item(&mut self) {
        let mut starts = self.sentences.iter_mut().rev();
        if let Some(item) = starts.find(|sentence| sentence.place != Place::Within) {
            item.place = Place::Alternative;
        }
    }
}

fn starts_with(tokens: &[Token<'_>], words: &str) -> bool {
    tokens.first().is_some_and(|first| first.is(words))
}

/// Lines, and the items of a list that share one. A line that breaks off in mid-sentence goes on.
fn lines<'t>(tokens: &[Token<'t>]) -> Vec<Tokens<'t>> {
    let mut lines = Vec::new();
    let mut line = Vec::new();
    for (place, &token) in tokens.iter().enumerate() {
        let goes_on = tokens
            .get(place + 1)
            .is_some_and(|next| next.shown.starts_with(char::is_lowercase))
            || place > 0 && matches!(tokens[place - 1].shown, "the" | "an" | "of" | "from");
        if token.word == BULLET || token.word == LINE_END && !goes_on {
            lines.push(std::mem::take(&mut line));
        }
        if token.word != LINE_END {
            line.push(token);
        }
    }
    lines.push(line);
    lines.retain(|line| line.iter().any(|token| token.word != BULLET));
    lines
}

/// Whether some words are a title, and no sentence.
fn is_name(tokens: &[Token<'_>]) -> bool {
    let fits = |token: &Token<'_>| {
        let is_price = token.word.starts_with('[')
            && token.word.contains(char::is_numeric)
            && !token.word.contains(' ');
        let is_named_ability = token.word.starts_with('[') && tokens.len() > 3;
        token.is_capital() || token.is(SMALL_WORDS) || is_price || is_named_ability
    };
    let is_short = (1..=LONGEST_HEADING).contains(&tokens.len());
    if !is_short || !tokens[0].is_capital() {
        return false;
    }
    // A motto may have a few small words of any sort.
    let capitals = tokens.iter().filter(|token| token.is_capital()).count();
    let is_a_motto = capitals >= 3
        && tokens[tokens.len() - 1].is_capital()
        && tokens.iter().all(|token| {
            fits(token) || token.is("any|no|not|all|our|your|my|or|but|as|into|upon|through")
        })
        && is_name_word(&tokens[0]);
    is_a_motto || tokens.iter().all(fits)
}

/// A line's sentences. A case in brackets becomes a sentence of its own, after the one that held it.
fn split_sentences<'t>(mut line: &[Token<'t>]) -> Vec<Tokens<'t>> {
    let mut sentences = Vec::new();
    let mut sentence = Vec::new();
    let mut cases = Vec::new();
    while let Some((&token, rest)) = line.split_first() {
        line = rest;
        if let Some((inside, after)) = token.is("(").then(|| bracket(rest)).flatten() {
            line = after;
            match remark(inside) {
                Remark::Part => sentence.extend([&[token], inside, &[CLOSE]].concat()),
                Remark::Case => cases.push(inside.to_vec()),
                Remark::Idle => {}
            }
            continue;
        }
        let grants_section = token.is(":")
            && matches!(&sentence[..], [.., before, last] if before.is("following|the") && last.is("ability"));
        if !token.is(".") {
            sentence.push(token);
        }
        if token.is(".") || grants_section {
            sentences.push(std::mem::take(&mut sentence));
            sentences.append(&mut cases);
        }
    }
    sentences.push(sentence);
    sentences.append(&mut cases);
    sentences
}

/// What an opening bracket holds, and what comes after it. One that is never closed ends before the next roll.
fn bracket<'l, 't>(rest: &'l [Token<'t>]) -> Option<(&'l [Token<'t>], &'l [Token<'t>])> {
    let Some(close) = rest.iter().position(|token| token.is(")")) else {
        let is_roll = |pair: &[Token<'_>]| pair[0].is("and") && pair[1].is("roll");
        return Some(rest.split_at(rest.windows(2).position(is_roll)?));
    };
    let inside = match &rest[..close] {
        [inside @ .., stop] if stop.is(".") => inside,
        inside => inside,
    };
    Some((inside, &rest[close + 1..]))
}

/// What some words in round brackets are to their sentence.
enum Remark {
    Part,
    Case,
    Idle,
}

fn remark(inside: &[Token<'_>]) -> Remark {
    let starts = |words| starts_with(inside, words);
    let is_a_cap = starts("to") && inside.iter().any(|token| token.word.starts_with('+'));
    let is_explanation =
        starts("e|i|see|rounding|in|after|before|including|so|up") || is_bookkeeping(inside);
    if starts("if|while") && has_dice_words(inside) {
        Remark::Case
    } else if starts("excluding|except|or|and|unless|if")
        || is_a_cap
        || has_dice_words(inside) && !is_explanation
    {
        Remark::Part
    } else {
        Remark::Idle
    }
}
