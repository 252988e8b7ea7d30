//! What every call shares.

use crate::failure::{Failure, Outcome, WG_NULL, WG_OK, WG_SIZE, WgStatus};
use crate::memory::Memory;
use crate::reading::{self, CStruct, c_struct};
use core::ffi::{c_char, c_void};
use core::fmt::{self, Write};

/// The version of this interface. It rises with each release that changes a struct or a function.
pub const WG_VERSION: u32 = 2;

/// The `WG_VERSION` of the library that is linked.
#[unsafe(no_mangle)]
pub extern "C" fn wg_version() -> u32 {
    WG_VERSION
}

/// The memory for a call, and what went wrong in it. Each thread needs its own.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WgContext {
    /// `sizeof` this struct.
    pub size: u32,
    /// Working memory, of any alignment. Arrays in a result point into it, until it is next used.
    pub memory: *mut c_void,
    /// Its size in bytes.
    pub memory_size: usize,
    /// After `WG_MEMORY`, the size to try next.
    pub memory_needed: usize,
    /// After a failure, what is wrong and where, in words.
    pub message: [c_char; 160],
}
c_struct!(WgContext);

/// Writes what fits, and always leaves the last byte 0.
struct Message<'a>(core::slice::IterMut<'a, c_char>);

impl Write for Message<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for (byte, slot) in text.bytes().zip(&mut self.0) {
            *slot = byte as c_char;
        }
        Ok(())
    }
}

/// Does the work in the context's memory, and writes its result or its failure.
pub(crate) unsafe fn call<T: CStruct>(
    context: *mut WgContext,
    result: *mut T,
    work: impl FnOnce(&mut Memory<'_>) -> Outcome<T>,
) -> WgStatus {
    // SAFETY: the crate's contract.
    unsafe {
        let mut own = match reading::read(context) {
            Ok(own) => own,
            Err(Failure::Null(_)) => return WG_NULL,
            Err(_) => return WG_SIZE,
        };
        let outcome = reading::check_size(result)
            .and_then(|()| work(&mut Memory::new(own.memory.cast(), own.memory_size)))
            .and_then(|value| reading::write(result, value));
        let status = note(&mut own, outcome);
        reading::write(context, own).map_or(WG_SIZE, |()| status)
    }
}

fn note(context: &mut WgContext, outcome: Outcome<()>) -> WgStatus {
    context.message = [0; 160];
    context.memory_needed = 0;
    let Err(failure) = outcome else { return WG_OK };
    if let Failure::Memory(needed) = failure {
        context.memory_needed = needed;
    }
    let [room @ .., _] = &mut context.message;
    let _never_fails = write!(Message(room.iter_mut()), "{failure}");
    failure.status()
}
