//! Shares out the caller's working memory.

use crate::Error;

/// The first `needed` slots of the caller's memory.
pub(crate) fn claim<T>(memory: &mut [T], needed: usize) -> Result<&mut [T], Error> {
    let given = memory.len();
    memory
        .get_mut(..needed)
        .ok_or(Error::Memory { needed, given })
}

/// Splits `length` slots off the front of `memory`, as they are.
pub(crate) fn take<'w>(memory: &mut &'w mut [f64], length: usize) -> Result<&'w mut [f64], Error> {
    let given = memory.len();
    memory.split_off_mut(..length).ok_or(Error::Memory {
        needed: length,
        given,
    })
}

/// Like [`take`], but the slots are cleared.
pub(crate) fn take_zeroed<'w>(
    memory: &mut &'w mut [f64],
    length: usize,
) -> Result<&'w mut [f64], Error> {
    let slots = take(memory, length)?;
    slots.fill(0.0);
    Ok(slots)
}
