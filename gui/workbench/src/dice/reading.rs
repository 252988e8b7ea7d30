//! How an expression was read, in words.

use wargauge_kernel::dice::Expression;

pub(super) struct Reading<'a> {
    text: &'a str,
    pub(super) words: String,
    hints: Vec<&'static str>,
}

impl<'a> Reading<'a> {
    /// A text that is no expression has no words.
    pub(super) fn of(text: &'a str) -> Self {
        let (words, hints) = Expression::parse(text)
            .map(|read| (read.in_words().to_string(), read.hints().collect()))
            .unwrap_or_default();
        Self { text, words, hints }
    }

    pub(super) fn sentence(&self) -> String {
        format!("{} means {}.", self.text, self.words)
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.hints
            .iter()
            .map(|hint| format!("{}: {hint}", self.text))
    }
}
