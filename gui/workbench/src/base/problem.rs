//! The one error type: what went wrong, and where.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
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
    /// A typed text, and how many of its characters come before the fault.
    pub pointer: Option<Box<(String, usize)>>,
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

    /// The message for a form, where `weapons[0].hit_modifier` reads "Weapon 1, hit modifier".
    pub fn in_plain_words(&self) -> String {
        if self.file.is_some() || self.place.is_empty() {
            return self.to_string();
        }
        let step = |step: &str| match step
            .split_once('[')
            .map(|(list, index)| (list, index.trim_end_matches(']').parse::<usize>()))
        {
            Some((list, Ok(index))) => {
                let one = list
                    .strip_suffix("ies")
                    .map_or(list.trim_end_matches('s').to_owned(), |stem| {
                        format!("{stem}y")
                    });
                format!("{one} {}", index + 1)
            }
            _ => step.to_owned(),
        };
        let place = self
            .place
            .split('.')
            .map(step)
            .collect::<Vec<_>>()
            .join(", ")
            .replace('_', " ");
        let mut letters = place.chars();
        let capitalised: String = letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters)
            .collect();
        format!("{capitalised}: {}", self.cause)
    }

    /// Names the line.
    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = (!self.place.is_empty()).then(|| self.place.clone());
        let parts: Vec<String> = [
            self.file.clone(),
            self.line.map(|line| format!("line {line}")),
            place,
        ]
        .into_iter()
        .flatten()
        .collect();
        if parts.is_empty() {
            f.write_str(&self.cause)
        } else {
            write!(f, "{}: {}", parts.join(", "), self.cause)
        }
    }
}

impl std::error::Error for Problem {}

impl From<wargauge_kernel::Error> for Problem {
    fn from(error: wargauge_kernel::Error) -> Self {
        Self::new(error)
    }
}

/// The value, if it is in range.
pub(crate) fn within<T: PartialOrd + Display>(
    place: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Outcome<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(Problem::at(
        place,
        format!(
            "must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ),
    ))
}

/// Refuses a list whose length is out of range.
pub(crate) fn counted<T>(place: &str, items: &[T], range: RangeInclusive<usize>) -> Outcome<()> {
    match items.len() {
        count if range.contains(&count) => Ok(()),
        0 => Err(Problem::at(place, "is empty: add at least one")),
        count => Err(Problem::at(
            place,
            format!(
                "must have {} to {} entries, not {count}",
                range.start(),
                range.end()
            ),
        )),
    }
}

/// Converts each item of a list, and places a problem at its item.
pub(crate) fn each<'a, T, U>(
    place: &str,
    items: &'a [T],
    mut convert: impl FnMut(&'a T) -> Outcome<U>,
) -> Outcome<Vec<U>> {
    let placed = |(index, item)| {
        convert(item).map_err(|problem: Problem| problem.inside(format!("{place}[{index}]")))
    };
    items.iter().enumerate().map(placed).collect()
}
