//! Checks on numbers, lists, names and totals, whose problems name what is at fault.

use super::problem::{Outcome, Problem};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most characters of a name, which a result may repeat in every row.
pub const LONGEST_NAME: usize = 1000;
/// The most characters of a rule's wording, or of a note.
const LONGEST_TEXT: usize = 1_000_000;

/// Refuses a name that is too long.
pub(crate) fn name(name: &str) -> Outcome<()> {
    no_longer_than(LONGEST_NAME, "name", name)
}

/// Refuses a wording or a note that is too long.
pub(crate) fn text(text: &str) -> Outcome<()> {
    no_longer_than(LONGEST_TEXT, "text", text)
}

fn no_longer_than(most: usize, what: &str, text: &str) -> Outcome<()> {
    if text.len() <= most || text.chars().count() <= most {
        return Ok(());
    }
    let start: String = text.chars().take(30).collect();
    Err(Problem::new(format!(
        "the {what} \"{start}…\" is longer than the limit of {most} characters"
    )))
}

/// A limit on a sum over all the files that are opened together, which several threads add to.
pub(crate) struct Total {
    sum: AtomicUsize,
    most: usize,
    /// The limit in words.
    limit: String,
}

impl Total {
    /// A limit on the number of some things.
    pub(crate) fn of(most: usize, things: &str) -> Self {
        Self {
            sum: AtomicUsize::new(0),
            most,
            limit: format!("{most} {things}"),
        }
    }

    /// A limit on their bytes.
    pub(crate) fn megabytes(most: usize, things: &str) -> Self {
        Self {
            most: most << 20,
            ..Self::of(most, &format!("MB of {things}"))
        }
    }

    /// Adds to the sum, and fails if that is past the limit.
    pub(crate) fn add(&self, amount: usize) -> Outcome<()> {
        self.sum.fetch_add(amount, Relaxed);
        self.check()
    }

    /// Fails if the sum is past the limit.
    pub(crate) fn check(&self) -> Outcome<()> {
        if self.sum.load(Relaxed) <= self.most {
            return Ok(());
        }
        Err(Problem::new(format!(
            "what is opened together is over the limit of {} in all",
            self.limit
        )))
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
    let (least, most) = range.into_inner();
    let cause = format!("must be from {least} to {most}, not {value}");
    Err(Problem::at(place, cause))
}

/// Refuses a list whose length is out of range.
pub(crate) fn counted<T>(place: &str, items: &[T], range: RangeInclusive<usize>) -> Outcome<()> {
    let (least, most) = (range.start(), range.end());
    let cause = match items.len() {
        count if range.contains(&count) => return Ok(()),
        0 => "is empty: add at least one".to_owned(),
        count => format!("must have {least} to {most} entries, not {count}"),
    };
    Err(Problem::at(place, cause))
}

/// Converts each item of a list, and places a problem at its item.
pub(crate) fn each<'a, T, U>(
    place: &str,
    items: &'a [T],
    mut convert: impl FnMut(&'a T) -> Outcome<U>,
) -> Outcome<Vec<U>> {
    let mut converted = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        converted
            .push(convert(item).map_err(|problem| problem.inside(format!("{place}[{index}]")))?);
    }
    Ok(converted)
}
