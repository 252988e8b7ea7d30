//! Keywords and ability names, matched in any script, in any letter case and with any separator.

/// Whether a character is part of a word.
#[inline]
pub(super) fn is_letter(character: char) -> bool {
    character.is_ascii_alphanumeric() || (!character.is_ascii() && !is_separator(character))
}

/// Beyond ASCII, words are known by what is not part of them. The marks of many scripts are no
/// letters to Unicode, and yet tell one word from another.
#[cold]
fn is_separator(character: char) -> bool {
    matches!(character,
        '\u{80}'..='\u{bf}' | '×' | '÷' // Latin punctuation
        | '\u{2b9}'..='\u{36f}' // apostrophes and loose accents
        | '\u{2000}'..='\u{2bff}' // spaces, dashes, quotes and symbols
        | '\u{3000}'..='\u{3003}' | '・' // East Asian punctuation
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fffd}' // invisible and broken characters
    )
}

/// Whether two names have the same letters and digits. Names with none must be just the same.
pub(crate) fn same_words(one: &str, other: &str) -> bool {
    match strip_words(one, other) {
        Some(rest) if rest.len() == one.len() => one.trim() == other.trim(),
        Some(rest) => !rest.chars().any(is_letter),
        None => false,
    }
}

/// What follows `words` at the start of `text`.
pub(super) fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    // Nearly all names are ASCII, and are compared quicker by their bytes.
    let mut rest = text.bytes();
    for wanted in words.bytes() {
        if !wanted.is_ascii() {
            return strip_words_of_any_script(text, words);
        }
        if !wanted.is_ascii_alphanumeric() {
            continue;
        }
        let found = rest.find(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())?;
        if !found.is_ascii() {
            return strip_words_of_any_script(text, words);
        }
        if !found.eq_ignore_ascii_case(&wanted) {
            return None;
        }
    }
    text.get(text.len() - rest.len()..)
}

#[cold]
fn strip_words_of_any_script<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let mut rest = text.chars();
    for wanted in words.chars().filter(|&character| is_letter(character)) {
        let found = rest.find(|&character| is_letter(character))?;
        if !found.to_uppercase().eq(wanted.to_uppercase()) {
            return None;
        }
    }
    Some(rest.as_str())
}

/// A test of a unit's keywords: `A/B` asks for either, and `non-A/B` for neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct KeywordTest<'a> {
    /// An empty test always passes.
    pub(crate) printed: &'a str,
    pub(crate) inverted: bool,
}

impl<'a> KeywordTest<'a> {
    pub(crate) const fn new(printed: &'a str) -> Self {
        Self {
            printed,
            inverted: false,
        }
    }

    pub(crate) fn passes(&self, keywords: &[&str]) -> bool {
        if self.printed.is_empty() {
            return true;
        }
        let after_non =
            strip_words(self.printed, "non").filter(|rest| !rest.starts_with(is_letter));
        let mut options = after_non.unwrap_or(self.printed).split(['/']);
        let has_any =
            options.any(|wanted| keywords.iter().any(|keyword| is_keyword(keyword, wanted)));
        let passes = if after_non.is_some() {
            !has_any
        } else {
            has_any
        };
        passes != self.inverted
    }
}

/// The words without the ending of a plural.
pub(super) fn singular(words: &str) -> &str {
    let words = words.trim_end();
    words.strip_suffix(['s', 'S']).unwrap_or(words)
}

/// A catalogue may write `Faction:` before a keyword, and either may be in the plural.
fn is_keyword(keyword: &str, wanted: &str) -> bool {
    let (keyword, wanted) = (singular(keyword), singular(wanted));
    same_words(keyword, wanted)
        || strip_words(keyword, "faction").is_some_and(|rest| same_words(rest, wanted))
}
