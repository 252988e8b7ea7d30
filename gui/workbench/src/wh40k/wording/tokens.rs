//! Cuts a rule's text into words, numbers and marks, and drops its markup.

use winnow::combinator::{alt, delimited, opt, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_till, take_while};

pub(super) const BULLET: &str = "•";
pub(super) const LINE_END: &str = "\n";
/// Stands for the markup on either side of a keyword.
const KEYWORD_MARK: &str = "\u{1}";
/// From this many bytes, a list of words is searched whole before it is split.
pub(super) const LONG_LIST: usize = 32;

/// A word, a number such as `D3+1` or `4+`, an ability in square brackets, or a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'t> {
    /// In lower case, and in one spelling.
    pub(super) word: &'t str,
    pub(super) shown: &'t str,
    /// Whether markup or capitals set it off as a keyword.
    pub(super) is_marked: bool,
}

impl Token<'_> {
    /// A word or a mark in lower case.
    pub(super) const fn plain(word: &'static str) -> Self {
        Self {
            word,
            shown: word,
            is_marked: false,
        }
    }

    /// Whether it is one of some words with `|` between them.
    pub(super) fn is(&self, words: &str) -> bool {
        // Reading is mostly this test, which nearly always fails. Bytes are split far quicker than text.
        let mut listed = words.as_bytes().split(|&byte| byte == b'|');
        (words.len() < LONG_LIST || words.contains(self.word))
            && listed.any(|word| word == self.word.as_bytes())
    }

    pub(super) fn is_capital(&self) -> bool {
        self.shown.starts_with(char::is_uppercase)
    }

    pub(super) fn is_word(&self) -> bool {
        self.word.starts_with(char::is_alphabetic) && !self.is("d3|d6")
    }
}

/// A text without its markup, which its tokens borrow.
pub(super) struct Cleaned {
    shown: String,
    /// The same bytes in lower case.
    lower: String,
}

impl Cleaned {
    pub(super) fn new(text: &str) -> Self {
        let shown = without_markup(text, KEYWORD_MARK).replace(" re roll", " re-roll");
        Self {
            lower: shown.to_ascii_lowercase(),
            shown,
        }
    }

    pub(super) fn tokens(&self) -> Vec<Token<'_>> {
        let mut rest = self.lower.as_str();
        let mut tokens = Vec::new();
        let mut is_in_keyword = false;
        while let Ok(word) = lexeme.parse_next(&mut rest) {
            let end = self.lower.len() - rest.len();
            let shown = &self.shown[end - word.len()..end];
            match word {
                // A square bracket that closes nothing is a slip.
                " " | "]" => {}
                // An apostrophe that starts a word is no possessive.
                "'" if self.lower[..end - 1].ends_with(' ') => {}
                KEYWORD_MARK => is_in_keyword = !is_in_keyword,
                _ => {
                    // Markup that is never closed ends with its sentence.
                    is_in_keyword &= !matches!(word, "." | LINE_END);
                    let is_shouted = shown.len() > 2 && !shown.contains(char::is_lowercase);
                    tokens.push(Token {
                        word: one_spelling(word),
                        shown,
                        is_marked: is_in_keyword || is_shouted,
                    });
                }
            }
        }
        tokens
    }
}

/// A rule's text as a player reads it.
pub(crate) fn readable(text: &str) -> String {
    let text = without_markup(text, "");
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

fn without_markup(mut text: &str, keyword_mark: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    loop {
        if let Ok(Some(name)) = opt(tag).parse_next(&mut text) {
            plain += match name {
                "k" | "/k" | "^^" => keyword_mark,
                "li" => "\n• ",
                "/ul" | "/li" | "br" | "br/" | "p" | "/p" => LINE_END,
                _ => "",
            };
            continue;
        }
        let mut letters = text.chars();
        match letters.next() {
            None => return plain,
            Some('*' | '^' | '\u{1}' | '\u{ad}' | '\u{200b}' | '\u{feff}') => {}
            Some('\r' | '\n') => plain.push('\n'),
            Some('’' | '‘' | '`') => plain.push('\''),
            Some('”' | '“' | '″') => plain.push('"'),
            Some('‐'..='―' | '−') => plain.push('-'),
            Some('■' | '▪' | '◦' | '▫' | '●' | '·' | '➤') => plain += BULLET,
            Some(space) if space.is_whitespace() || space.is_control() => plain.push(' '),
            Some(letter) => plain.push(letter),
        }
        text = letters.as_str();
    }
}

fn tag<'t>(text: &mut &'t str) -> winnow::Result<&'t str, EmptyError> {
    let name = take_while(1..=6, ('a'..='z', '/'));
    alt(("^^", delimited('<', name, '>'))).parse_next(text)
}

fn lexeme<'t>(text: &mut &'t str) -> winnow::Result<&'t str, EmptyError> {
    let letters = || take_while(1.., char::is_alphanumeric);
    let digits = || take_while(1.., '0'..='9');
    let possessive = ("'s", winnow::combinator::not(letters())).take();
    let bracketed = ('[', take_till(1..80, [']', '\n']), ']').take();
    let dice = (opt(digits()), 'd', digits(), opt(('+', digits()))).take();
    let suffix = alt((('-', digits()).take(), "+", "\""));
    let number = (opt(one_of(['+', '-'])), digits(), opt(suffix)).take();
    let joined = (
        winnow::combinator::not(("'s", winnow::combinator::not(letters()))),
        one_of(['-', '\'']),
        letters(),
    );
    let word = (letters(), repeat::<_, _, (), _, _>(0.., joined)).take();
    alt((
        possessive,
        bracketed,
        dice,
        number,
        "non-",
        word,
        any.take(),
    ))
    .parse_next(text)
}

fn one_spelling(word: &str) -> &str {
    match word {
        "re-roll" | "re-rolls" | "rerolls" => "reroll",
        "re-rolled" => "rerolled",
        "'" => "'s",
        "armor" => "armour",
        "battleshocked" => "battle-shocked",
        "whilst" => "while",
        "whenever" => "when",
        "can't" => "cannot",
        "may" => "can",
        "choose" | "pick" => "select",
        "it's" => "its",
        "lf" => "if",
        "wearer" => "bearer",
        // It is a letter off `ability`, and no slip.
        "agility" => word,
        other => mended(other),
    }
}

/// The data is typed by hand, so a long word that rules hang on may be off by a letter.
fn mended(word: &str) -> &str {
    const LONG_WORDS: [&str; 10] = [
        "ability",
        "abilities",
        "unmodified",
        "successful",
        "penetration",
        "strength",
        "toughness",
        "invulnerable",
        "characteristic",
        "stratagem",
    ];
    let is_meant = |long: &&str| {
        long.len().abs_diff(word.len()) <= 1
            && long.as_bytes().first() == word.as_bytes().first()
            && strsim::damerau_levenshtein(long, word) <= 1
    };
    LONG_WORDS.into_iter().find(is_meant).unwrap_or(word)
}

/// Whether any token is one of some words with `|` between them.
pub(super) fn has(tokens: &[Token<'_>], words: &str) -> bool {
    tokens.iter().any(|token| token.is(words))
}

/// Some tokens as they were written.
pub(super) fn written(tokens: &[Token<'_>]) -> String {
    let mut text = String::new();
    for token in tokens {
        let clings =
            token.is(",|.|:|;|)|'s|/") || text.ends_with(['(', '/']) || text.ends_with("non-");
        if !text.is_empty() && !clings {
            text.push(' ');
        }
        text += &token.shown.replace(KEYWORD_MARK, "");
    }
    text
}
