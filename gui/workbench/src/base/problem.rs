//! The one error type: what went wrong, and where.

use super::names;
use std::fmt::{self, Display};
use std::path::Path;

/// A value, or the [`Problem`] that prevented it.
pub type Outcome<T> = Result<T, Problem>;

/// Bad input or a failed operation, in words for the player.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    /// The file, if there is one.
    pub file: Option<String>,
    /// The line in it, from 1.
    pub line: Option<usize>,
    /// The key, such as `weapons[0].attacks`, or nothing.
    pub place: String,
    /// What is wrong, and if possible how to mend it.
    pub cause: String,
    /// Where in a typed text the fault is.
    pub pointer: Option<Box<Pointer>>,
}

/// A place in a typed text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointer {
    /// The whole text.
    pub text: String,
    /// How many of its characters come before the place.
    pub position: usize,
}

impl Problem {
    /// A problem with no place yet.
    pub fn new(cause: impl Display) -> Self {
        Self {
            cause: cause.to_string(),
            ..Self::default()
        }
    }

    /// A problem with a key.
    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self::new(cause).inside(place)
    }

    /// Puts the enclosing key before the place.
    pub fn inside(mut self, outer: impl Display) -> Self {
        let dot = if self.place.is_empty() || self.place.starts_with('[') {
            ""
        } else {
            "."
        };
        self.place = format!("{outer}{dot}{}", self.place);
        self
    }

    /// Names the file, unless one is named already.
    pub fn in_file(mut self, path: &Path) -> Self {
        self.file.get_or_insert_with(|| path.display().to_string());
        self
    }

    /// Names the file without its folder, for a message that may end up in a result.
    pub(crate) fn in_file_named(mut self, path: &Path) -> Self {
        self.file = Some(names::of_file(path));
        self
    }

    /// The message for a form, where `weapons[0].hit_modifier` reads "Weapon 1, hit modifier".
    pub fn in_plain_words(&self) -> String {
        if self.file.is_some() || self.place.is_empty() {
            return self.to_string();
        }
        let steps: Vec<String> = self.place.split('.').map(step_in_words).collect();
        let place = steps.join(", ").replace('_', " ");
        format!("{}: {}", names::capitalised(&place), self.cause)
    }

    /// Names the line.
    pub fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }
}

/// `weapon 1` for `weapons[0]`.
fn step_in_words(step: &str) -> String {
    let Some((list, index)) = step.split_once('[') else {
        return step.to_owned();
    };
    let Ok(index) = index.trim_end_matches(']').parse::<usize>() else {
        return step.to_owned();
    };
    let singular = match list.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None => list.trim_end_matches('s').to_owned(),
    };
    format!("{singular} {}", index.saturating_add(1))
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!("line {line}"));
        let place = (!self.place.is_empty()).then(|| self.place.clone());
        let whereabouts: Vec<String> = self.file.iter().cloned().chain(line).chain(place).collect();
        if whereabouts.is_empty() {
            return f.write_str(&self.cause);
        }
        write!(f, "{}: {}", whereabouts.join(", "), self.cause)
    }
}

impl std::error::Error for Problem {}

impl From<wargauge_kernel::Error> for Problem {
    fn from(error: wargauge_kernel::Error) -> Self {
        Self::new(error)
    }
}
