//! Checks on numbers and lists, whose problems name the key at fault.

use super::problem::{Outcome, Problem};
use std::fmt::Display;
use std::ops::RangeInclusive;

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
    let mut converted = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        converted
            .push(convert(item).map_err(|problem| problem.inside(format!("{place}[{index}]")))?);
    }
    Ok(converted)
}
