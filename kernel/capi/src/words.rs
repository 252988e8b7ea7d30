//! Lists of words with commas between them, and lists of named numbers.

use crate::failure::{Failure, Outcome};
use crate::memory::Memory;
use crate::reading::{array, c_struct, parsed, text};
use core::ffi::c_char;
use core::str::FromStr;

/// A number that goes by name. Here 0 is a true 0, and one that is not listed keeps its usual value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgSetting {
    /// `sizeof` this struct.
    pub size: u32,
    /// Its name. Required.
    pub name: *const c_char,
    /// Its value. Required.
    pub value: f64,
}
c_struct!(WgSetting);

pub(crate) fn words(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split([','])
        .map(str::trim)
        .filter(|word| !word.is_empty())
}

/// The words of a list, kept in memory.
pub(crate) unsafe fn keywords<'m>(
    memory: &mut Memory<'m>,
    list: *const c_char,
) -> Outcome<&'m [&'m str]> {
    let list = unsafe { text("a list of keywords", list) }?;
    Ok(memory.collect(words(list).map(Ok))?)
}

/// The value of one name, if there is any.
pub(crate) unsafe fn one_named<T: FromStr>(
    what: &'static str,
    name: *const c_char,
) -> Outcome<Option<T>> {
    match unsafe { text(what, name) }?.trim() {
        "" => Ok(None),
        name => parsed(what, name).map(Some),
    }
}

/// The value of each name in a list.
pub(crate) unsafe fn all_named<T: FromStr>(
    what: &'static str,
    list: *const c_char,
) -> Outcome<impl Iterator<Item = Outcome<T>> + Clone> {
    Ok(words(unsafe { text(what, list) }?).map(move |name| parsed(what, name)))
}

/// The same for a list such as `fire 15, cold -5`, with each one's number.
pub(crate) unsafe fn numbered<T: FromStr>(
    what: &'static str,
    list: *const c_char,
) -> Outcome<impl Iterator<Item = Outcome<(T, i32)>>> {
    Ok(words(unsafe { text(what, list) }?).map(move |word| {
        let (name, number) = word.split_once([' ']).ok_or(Failure::Value(what))?;
        let number = number.trim().parse().map_err(|_| Failure::Value(what))?;
        Ok((parsed(what, name)?, number))
    }))
}

/// Each setting's name, and its value, which is finite.
pub(crate) unsafe fn settings<'m>(
    memory: &mut Memory<'m>,
    first: *const WgSetting,
    count: u32,
) -> Outcome<&'m [(&'m str, f64)]> {
    unsafe {
        array(memory, first, count, |_, setting| {
            if !setting.value.is_finite() {
                return Err(Failure::Value("a setting's value"));
            }
            Ok((text("a setting's name", setting.name)?, setting.value))
        })
    }
}
