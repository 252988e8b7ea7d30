//! Keywords and ability names, matched in any letter case and with any separator.

/// Whether two names have the same letters and digits.
pub(crate) fn same_words(one: &str, other: &str) -> bool {
    strip_words(one, other)
        .is_some_and(|rest| !rest.bytes().any(|byte| byte.is_ascii_alphanumeric()))
}

/// What follows `words` at the start of `text`.
pub(super) fn strip_words<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let mut letters = text
        .bytes()
        .enumerate()
        .filter(|(_, byte)| byte.is_ascii_alphanumeric());
    let mut end = 0;
    for wanted in words.bytes().filter(u8::is_ascii_alphanumeric) {
        end = letters
            .next()
            .filter(|(_, letter)| letter.eq_ignore_ascii_case(&wanted))?
            .0
            + 1;
    }
    text.get(end..)
}

/// A test of a unit's keywords: `A/B` asks for either, and `non-A/B` for neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
        let negated = strip_words(self.printed, "non")
            .filter(|rest| !rest.starts_with(|letter: char| letter.is_ascii_alphanumeric()));
        let has = |wanted: &str| {
            keywords.iter().any(|keyword| {
                same_words(keyword, wanted)
                    || strip_words(keyword, "faction").is_some_and(|rest| same_words(rest, wanted))
            })
        };
        negated.unwrap_or(self.printed).split(['/']).any(has) ^ negated.is_some() ^ self.inverted
    }
}
