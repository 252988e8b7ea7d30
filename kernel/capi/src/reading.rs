//! Checked reading and writing of the caller's structs, arrays, numbers and text.

use crate::failure::{Failure, Outcome};
use crate::memory::Memory;
use core::ffi::c_char;
use core::str::FromStr;
use wargauge_kernel::dice::Amount;

/// A true 0, for any `int32_t` or `double` field in which 0 stands for a usual value.
pub const WG_ZERO: i32 = -2147483647 - 1;

const LONGEST_ARRAY: u32 = 65_536;

/// A struct that starts with its `size` as a `u32`.
///
/// # Safety
/// It must be `repr(C)`, and valid with any bytes.
pub(crate) unsafe trait CStruct: Copy {
    const NAME: &'static str;
}

macro_rules! c_struct {
    ($($name:ident),*) => {$(
        // SAFETY: each is `repr(C)`, and holds only numbers and raw pointers.
        unsafe impl $crate::reading::CStruct for $name {
            const NAME: &'static str = concat!("a ", stringify!($name));
        }
    )*};
}
pub(crate) use c_struct;

/// Refuses a null pointer, and a struct from another version of the header.
pub(crate) unsafe fn check_size<T: CStruct>(pointer: *const T) -> Outcome<()> {
    if pointer.is_null() {
        return Err(Failure::Null(T::NAME));
    }
    // SAFETY: the crate's contract.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    if size == size_of::<T>() {
        Ok(())
    } else {
        Err(Failure::Size(T::NAME))
    }
}

pub(crate) unsafe fn read<T: CStruct>(pointer: *const T) -> Outcome<T> {
    // SAFETY: the crate's contract gives `size` bytes, and any bytes make a valid `T`.
    unsafe {
        check_size(pointer)?;
        Ok(pointer.read_unaligned())
    }
}

/// A struct that may be null.
pub(crate) unsafe fn optional<T: CStruct>(pointer: *const T) -> Outcome<Option<T>> {
    if pointer.is_null() {
        return Ok(None);
    }
    unsafe { read(pointer) }.map(Some)
}

/// Writes a result, and sets its `size`.
pub(crate) unsafe fn write<T: CStruct>(pointer: *mut T, value: T) -> Outcome<()> {
    // SAFETY: the crate's contract gives `size` bytes.
    unsafe {
        check_size(pointer)?;
        pointer.write_unaligned(value);
        pointer.cast::<u32>().write_unaligned(size_of::<T>() as u32);
    }
    Ok(())
}

/// Converts an array of structs.
pub(crate) unsafe fn array<'m, T: CStruct, U: Copy>(
    memory: &mut Memory<'m>,
    first: *const T,
    count: u32,
    mut convert: impl FnMut(&mut Memory<'m>, T) -> Outcome<U>,
) -> Outcome<&'m [U]> {
    if count > LONGEST_ARRAY {
        return Err(Failure::Value("the length of an array"));
    }
    let item = |memory: &mut Memory<'m>, index: usize| {
        // SAFETY: the crate's contract gives `count` structs.
        let item = unsafe { read(first.wrapping_add(index)) }?;
        convert(memory, item)
    };
    Ok(memory.list(count as usize, item)?)
}

/// An array of numbers, in the narrower type that the kernel takes.
pub(crate) unsafe fn narrowed<'m, T: TryFrom<u32>>(
    memory: &mut Memory<'m>,
    what: &'static str,
    first: *const u32,
    count: u32,
) -> Outcome<&'m [T]> {
    if first.is_null() && count > 0 {
        return Err(Failure::Null(what));
    }
    let number = |_: &mut Memory<'m>, index: usize| {
        // SAFETY: the crate's contract gives `count` numbers.
        T::try_from(unsafe { first.add(index).read_unaligned() }).map_err(|_| Failure::Value(what))
    };
    Ok(memory.list(count as usize, number)?)
}

/// An array of numbers.
pub(crate) unsafe fn numbers<'m>(
    memory: &mut Memory<'m>,
    what: &'static str,
    first: *const u32,
    count: u32,
) -> Outcome<&'m [u32]> {
    unsafe { narrowed(memory, what, first, count) }
}

/// UTF-8 text, of which null is the empty one.
pub(crate) unsafe fn text<'a>(what: &'static str, pointer: *const c_char) -> Outcome<&'a str> {
    if pointer.is_null() {
        return Ok("");
    }
    // Counting by hand keeps bare-metal builds from needing `strlen`.
    // SAFETY: the crate's contract ends the text in a 0 byte.
    let bytes = unsafe {
        let length = (0..usize::MAX)
            .take_while(|&index| pointer.add(index).read_volatile() != 0)
            .count();
        core::slice::from_raw_parts(pointer.cast::<u8>(), length)
    };
    core::str::from_utf8(bytes).map_err(|_| Failure::Value(what))
}

/// A number or dice.
pub(crate) unsafe fn amount(what: &'static str, pointer: *const c_char) -> Outcome<Amount> {
    unsafe { text(what, pointer) }?
        .parse()
        .map_err(|_| Failure::Value(what))
}

/// The variant of one of the kernel's enums that has this key.
pub(crate) fn parsed<T: FromStr>(what: &'static str, key: &str) -> Outcome<T> {
    key.parse().map_err(|_| Failure::Value(what))
}

/// The value that goes with a name, where the kernel has no enum for it.
pub(crate) fn named<T: Copy>(what: &'static str, name: &str, known: &[(&str, T)]) -> Outcome<T> {
    known
        .iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))
        .map(|&(_, value)| value)
        .ok_or(Failure::Value(what))
}

/// A number in the narrower type that the kernel takes.
pub(crate) fn narrow<T: TryFrom<i32>>(what: &'static str, number: i32) -> Outcome<T> {
    T::try_from(number).map_err(|_| Failure::Value(what))
}

/// A number for which 0 stands for the usual one.
pub(crate) fn or_usual<T: TryFrom<i32>>(what: &'static str, number: i32, usual: i32) -> Outcome<T> {
    match number {
        0 => narrow(what, usual),
        WG_ZERO => narrow(what, 0),
        _ => narrow(what, number),
    }
}

/// The same for a chance or a share.
pub(crate) fn chance_or_usual(chance: f64, usual: f64) -> f64 {
    if chance == 0.0 {
        usual
    } else if chance == f64::from(WG_ZERO) {
        0.0
    } else {
        chance
    }
}

/// An index that the caller counts from 1, so that 0 can be none.
pub(crate) fn from_one<T: TryFrom<i32>>(what: &'static str, index: i32) -> Outcome<Option<T>> {
    match index {
        0 => Ok(None),
        _ => narrow(what, index.saturating_sub(1)).map(Some),
    }
}

/// The trials to run, of which 0 stands for 10,000.
pub(crate) fn trials_or_usual(trials: u32) -> u32 {
    if trials == 0 { 10_000 } else { trials }
}
