//! Checked reading and writing of the caller's structs, arrays, numbers and text.

use crate::failure::{Failure, Outcome};
use crate::memory::Memory;
use core::ffi::c_char;
use core::str::FromStr;

/// A true 0, for any `int32_t` or `double` field in which 0 stands for a usual value.
pub const WG_ZERO: i32 = -2147483647 - 1;

const LARGEST_STRUCT: usize = 4096;
const LONGEST_ARRAY: u32 = 65_536;

/// A struct that starts with its `size` as a `u32`, and that later releases may lengthen.
///
/// # Safety
/// It must be `repr(C)`, and valid with any bytes.
pub(crate) unsafe trait Growable: Copy {
    const NAME: &'static str;
    /// Its size in the first release that had it.
    const OLDEST: usize = size_of::<Self>();
}

macro_rules! growable {
    ($name:ident, first ended before $field:ident) => {
        // SAFETY: it is `repr(C)`, and holds only numbers and raw pointers.
        unsafe impl $crate::reading::Growable for $name {
            const NAME: &'static str = concat!("a ", stringify!($name));
            const OLDEST: usize = core::mem::offset_of!($name, $field);
        }
    };
    ($($name:ident),*) => {$(
        // SAFETY: each is `repr(C)`, and holds only numbers and raw pointers.
        unsafe impl $crate::reading::Growable for $name {
            const NAME: &'static str = concat!("a ", stringify!($name));
        }
    )*};
}
pub(crate) use growable;

/// The size that the caller's struct states.
pub(crate) unsafe fn stated_size<T: Growable>(pointer: *const T) -> Outcome<usize> {
    if pointer.is_null() {
        return Err(Failure::Null(T::NAME));
    }
    // SAFETY: the crate's contract.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    if (T::OLDEST..=LARGEST_STRUCT).contains(&size) {
        Ok(size)
    } else {
        Err(Failure::Size(T::NAME))
    }
}

/// Fields that an older caller lacks read as 0. Those of a newer one must be 0.
pub(crate) unsafe fn read<T: Growable>(pointer: *const T) -> Outcome<T> {
    // SAFETY: the crate's contract gives `size` bytes, and any bytes make a valid `T`.
    unsafe {
        let size = stated_size(pointer)?;
        let mut value = core::mem::zeroed::<T>();
        if (size_of::<T>()..size).any(|offset| pointer.cast::<u8>().add(offset).read() != 0) {
            return Err(Failure::Size(T::NAME));
        }
        (&raw mut value)
            .cast::<u8>()
            .copy_from(pointer.cast(), size.min(size_of::<T>()));
        Ok(value)
    }
}

/// A struct that may be null.
pub(crate) unsafe fn optional<T: Growable>(pointer: *const T) -> Outcome<Option<T>> {
    if pointer.is_null() {
        return Ok(None);
    }
    unsafe { read(pointer) }.map(Some)
}

/// Writes as much as both sides know of, and leaves the caller's `size` as it is.
pub(crate) unsafe fn write<T: Growable>(pointer: *mut T, value: &T) -> Outcome<()> {
    const HEAD: usize = size_of::<u32>();
    // SAFETY: the crate's contract gives `size` bytes.
    unsafe {
        let size = stated_size(pointer)?.min(size_of::<T>());
        pointer.cast::<u8>().add(HEAD).copy_from(
            core::ptr::from_ref(value).cast::<u8>().add(HEAD),
            size - HEAD,
        );
    }
    Ok(())
}

/// Converts an array of structs, whose stride is the first one's `size`.
pub(crate) unsafe fn array<'m, T: Growable, U: Copy>(
    memory: &mut Memory<'m>,
    first: *const T,
    count: u32,
    mut convert: impl FnMut(&mut Memory<'m>, T) -> Outcome<U>,
) -> Outcome<&'m [U]> {
    if count > LONGEST_ARRAY {
        return Err(Failure::Value("the length of an array"));
    }
    let item = |memory: &mut Memory<'m>, place: usize| {
        // SAFETY: the crate's contract gives `count` structs.
        let item = unsafe {
            let stride = stated_size(first)?;
            let item = first.byte_add(place * stride);
            if stated_size(item)? == stride {
                read(item)
            } else {
                Err(Failure::Size(T::NAME))
            }
        };
        convert(memory, item?)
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
    let number = |_: &mut Memory<'m>, place: usize| {
        // SAFETY: the crate's contract gives `count` numbers.
        T::try_from(unsafe { first.add(place).read_unaligned() }).map_err(|_| Failure::Value(what))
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
            .take_while(|&place| pointer.add(place).read_volatile() != 0)
            .count();
        core::slice::from_raw_parts(pointer.cast::<u8>(), length)
    };
    core::str::from_utf8(bytes).map_err(|_| Failure::Value(what))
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

/// A place that the caller counts from 1, so that 0 can be none.
pub(crate) fn from_one<T: TryFrom<i32>>(what: &'static str, place: i32) -> Outcome<Option<T>> {
    match place {
        0 => Ok(None),
        _ => narrow(what, place.saturating_sub(1)).map(Some),
    }
}

/// The trials to run, of which 0 stands for 10,000.
pub(crate) fn trials_or_usual(trials: u32) -> u32 {
    if trials == 0 { 10_000 } else { trials }
}
