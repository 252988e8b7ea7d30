//! Splits a mod into commands: one `#name arguments` to a line.

use crate::base::{Outcome, Problem};

pub(super) struct Command<'a> {
    pub(super) line: usize,
    /// Its name in lower case.
    pub(super) name: String,
    /// What follows its name on the line, without a comment.
    arguments: &'a str,
    /// Its string, which may span lines.
    pub(super) text: Option<&'a str>,
    /// Whether something stands before it on its line.
    pub(super) has_stray_start: bool,
    /// Whether another command follows it on its line.
    pub(super) has_second_command: bool,
}

impl Command<'_> {
    /// The number that its argument at this place starts with.
    pub(super) fn number(&self, place: usize) -> Option<i32> {
        self.long_number(place)?.try_into().ok()
    }

    /// The same, for a mask of 64 bits.
    pub(super) fn long_number(&self, place: usize) -> Option<i128> {
        let argument = self
            .arguments
            .split_whitespace()
            .nth(place)?
            .replace('\u{2212}', "-");
        let is_part_of_number =
            |letter: char| letter.is_ascii_digit() || letter == '+' || letter == '-';
        let digits = argument.split(|letter| !is_part_of_number(letter)).next()?;
        digits.parse().ok()
    }
}

/// The commands in order, ending in a problem if a string is never closed.
pub(super) struct Commands<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Commands<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            line: 1,
        }
    }

    /// Goes on to the line after the one that this byte is on.
    fn skip_line_at(&mut self, offset: usize) {
        let end = match self.rest[offset..].find('\n') {
            Some(length) => offset + length + 1,
            None => self.rest.len(),
        };
        self.line += self.rest[..end].matches('\n').count();
        self.rest = &self.rest[end..];
    }

    /// Reads the next line, which may hold no command.
    fn read_line(&mut self) -> Outcome<Option<Command<'a>>> {
        let line = self.line;
        let code = code_of_first_line(self.rest);
        let Some((before, command)) = code.split_once('#') else {
            self.skip_line_at(0);
            return Ok(None);
        };
        let name_length = command
            .find(|letter: char| !letter.is_alphanumeric())
            .unwrap_or(command.len());
        let (name, arguments) = command.split_at(name_length);
        let mut has_second_command = holds_command(arguments.split('"').next().unwrap_or_default());

        let mut text = None;
        let mut end = 0;
        if let Some(open) = code.find('"') {
            let Some((string, after)) = self.rest[open + 1..].split_once('"') else {
                self.rest = "";
                return Err(Problem::new("a string is never closed").on_line(line));
            };
            if !has_second_command {
                text = Some(string);
            }
            has_second_command |= holds_command(code_of_first_line(after));
            end = open + 1 + string.len();
        }
        self.skip_line_at(end);
        Ok(Some(Command {
            line,
            name: name.to_lowercase(),
            arguments,
            text,
            has_stray_start: !before.trim().is_empty(),
            has_second_command,
        }))
    }
}

impl<'a> Iterator for Commands<'a> {
    type Item = Outcome<Command<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            if let Some(command) = self.read_line().transpose() {
                return Some(command);
            }
        }
        None
    }
}

/// The first line of a text, without its comment.
fn code_of_first_line(text: &str) -> &str {
    let line = text.lines().next().unwrap_or_default();
    line.split("--").next().unwrap_or_default()
}

fn holds_command(code: &str) -> bool {
    code.split('#')
        .skip(1)
        .any(|after| after.starts_with(char::is_alphabetic))
}
