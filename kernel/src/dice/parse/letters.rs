//! Takes words and numbers from the text.

use super::{ParseError, Parser};

const LARGEST_NUMBER: i64 = 1_000_000_000;

impl Parser<'_> {
    pub(super) fn fault(&self, at: usize, reason: &'static str) -> ParseError {
        // In UTF-8, every byte of a character but its first starts with the bits 10.
        let is_first_byte = |byte: &&u8| **byte & 0xc0 != 0x80;
        ParseError {
            position: self.text.iter().take(at).filter(is_first_byte).count(),
            reason,
        }
    }

    /// Takes the word if it comes next, in any letter case.
    pub(super) fn eat(&mut self, word: &str) -> bool {
        let found = self
            .text
            .get(self.at..self.at + word.len())
            .is_some_and(|next| next.eq_ignore_ascii_case(word.as_bytes()));
        if found {
            self.at += word.len();
        }
        found
    }

    /// Skips spaces, and shows what follows them.
    pub(super) fn peek(&mut self) -> Option<u8> {
        const SPACES: [&str; 5] = [" ", "\t", "\n", "\r", "\u{a0}"];
        while SPACES.iter().any(|space| self.eat(space)) {}
        self.text.get(self.at).copied()
    }

    pub(super) fn one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        options
            .iter()
            .find(|(word, _)| self.eat(word))
            .map(|&(_, meaning)| meaning)
    }

    pub(super) fn required_digits(&mut self, reason: &'static str) -> Result<i64, ParseError> {
        self.digits()?.ok_or_else(|| self.fault(self.at, reason))
    }

    pub(super) fn digits(&mut self) -> Result<Option<i64>, ParseError> {
        let start = self.at;
        let mut number = 0;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.at) {
            number = 10 * number + i64::from(digit - b'0');
            self.at += 1;
            if number > LARGEST_NUMBER {
                return Err(self.fault(start, "a number can be a billion at most"));
            }
        }
        Ok((self.at > start).then_some(number))
    }
}
