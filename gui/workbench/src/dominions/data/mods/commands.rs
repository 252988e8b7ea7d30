//! Finds a mod's commands as the game does: at every `#` outside a comment.

use crate::dominions::data::monster::{Reference, fitted};

const LACKS_NUMBER: &str = "lacks its number";

pub(super) struct Command<'a> {
    pub(super) line: usize,
    /// Its name in lower case.
    pub(super) name: String,
    /// What follows its name, up to a comment, the next command or the end of the line.
    arguments: &'a str,
}

impl Command<'_> {
    /// The number that its argument at this index starts with, or why there is none.
    pub(super) fn number(&self, index: usize) -> Result<i32, String> {
        fitted(self.long_number(index)?)
    }

    /// The same, for a mask of 64 bits.
    pub(super) fn long_number(&self, index: usize) -> Result<i128, String> {
        let argument = self.arguments.split_whitespace().nth(index);
        let argument = argument.ok_or(LACKS_NUMBER)?.replace('\u{2212}', "-");
        let unsigned = argument.strip_prefix(['+', '-']).unwrap_or(&argument);
        let after = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let number = &argument[..argument.len() - after.len()];
        number.parse().map_err(|_| LACKS_NUMBER.to_owned())
    }

    /// Its string. One that is not closed ends with the line. Spaces around it are kept, since
    /// mods use them to tell namesakes apart.
    pub(super) fn text(&self) -> Result<String, String> {
        let text = self.arguments.split('"').nth(1).unwrap_or_default();
        if text.trim().is_empty() {
            Err("lacks its name".to_owned())
        } else {
            Ok(text.to_owned())
        }
    }

    /// The unit, spell or the like that it names.
    pub(super) fn reference(&self) -> Result<Reference, String> {
        match self.long_number(0) {
            Ok(id) => fitted(id).map(Reference::Id),
            Err(_) if self.arguments.contains('"') => self.text().map(Reference::Name),
            Err(cause) => Err(cause),
        }
    }

    fn leaves_string_open(&self) -> bool {
        self.arguments.matches('"').count() == 1
    }
}

/// The commands in order. As in the game, a string hides no command on a later line, so a
/// forgotten quotation mark loses nothing. Only the mod's own description is passed over whole.
pub(super) fn commands(text: &str) -> impl Iterator<Item = Command<'_>> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let mut line = 0;
    let mut code = "";
    let mut may_skip_description = true;
    std::iter::from_fn(move || {
        loop {
            let Some(command) = take_command(&mut code, line) else {
                let (number, whole) = lines.next()?;
                line = number;
                code = whole.split("--").next().unwrap_or_default();
                continue;
            };
            if may_skip_description && command.name == "description" {
                may_skip_description = false;
                let mut ahead = lines.clone();
                let next_quoted = ahead.find(|(_, line)| line.contains('"'));
                if command.leaves_string_open()
                    && next_quoted.is_some_and(|(_, line)| only_closes_string(line))
                {
                    lines = ahead;
                    code = "";
                }
            }
            return Some(command);
        }
    })
}

fn only_closes_string(line: &str) -> bool {
    line.split_once('"')
        .is_some_and(|(_, after)| after.trim().is_empty())
}

/// Takes the first command out of the rest of a line.
fn take_command<'a>(code: &mut &'a str, line: usize) -> Option<Command<'a>> {
    let (_, command) = split_at_command(code);
    let command = command.strip_prefix('#')?;
    let after_name =
        command.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let name = &command[..command.len() - after_name.len()];
    let after_string = after_closed_string(after_name).unwrap_or(after_name);
    *code = split_at_command(after_string).1;
    Some(Command {
        line,
        name: name.to_ascii_lowercase(),
        arguments: &after_name[..after_name.len() - code.len()],
    })
}

/// What follows the string that a text starts with, if the text closes it.
fn after_closed_string(text: &str) -> Option<&str> {
    let (_, after) = text.trim_start().strip_prefix('"')?.split_once('"')?;
    Some(after)
}

/// Splits a text before its first command. A tag such as `##godname##` is none.
fn split_at_command(text: &str) -> (&str, &str) {
    let mut letters = text.char_indices();
    while let Some((offset, letter)) = letters.next() {
        if letter == '#'
            && letters
                .next()
                .is_some_and(|(_, next)| next.is_ascii_alphabetic())
        {
            return text.split_at(offset);
        }
    }
    (text, "")
}
