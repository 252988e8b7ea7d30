//! Finds the least of something that is enough.

use crate::base::Outcome;
use std::ops::RangeInclusive;

/// The lowest number that passes a test, where every higher one would pass it too.
pub(crate) fn lowest(
    numbers: RangeInclusive<u32>,
    mut passes: impl FnMut(u32) -> Outcome<bool>,
) -> Outcome<Option<u32>> {
    let (mut low, mut high) = numbers.into_inner();
    if !passes(high)? {
        return Ok(None);
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if passes(middle)? {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Ok(Some(high))
}
