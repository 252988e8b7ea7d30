//! Statuses, and the messages that go with them.

use core::ffi::c_char;
use core::fmt;
use wargauge_kernel::Error;

/// What every function returns.
pub type WgStatus = i32;

/// It worked.
pub const WG_OK: WgStatus = 0;
/// A pointer that is needed is null.
pub const WG_NULL: WgStatus = 1;
/// A struct's `size` is not its `sizeof` in this library's header.
pub const WG_SIZE: WgStatus = 2;
/// A value is out of range, or values do not fit together.
pub const WG_INVALID: WgStatus = 3;
/// The memory is too small. Give at least `memory_needed` bytes and call again, perhaps more than once.
pub const WG_MEMORY: WgStatus = 4;

/// A status in words. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn wg_status_text(status: WgStatus) -> *const c_char {
    let text = match status {
        WG_OK => c"it worked",
        WG_NULL => c"a pointer is null",
        WG_SIZE => c"a struct's size is wrong",
        WG_INVALID => c"a value is not valid",
        WG_MEMORY => c"the memory is too small",
        _ => c"unknown status",
    };
    text.as_ptr()
}

pub(crate) enum Failure {
    Null(&'static str),
    Size(&'static str),
    Value(&'static str),
    Kernel(Error),
    Memory(usize),
}

pub(crate) type Outcome<T> = Result<T, Failure>;

impl Failure {
    pub(crate) fn status(&self) -> WgStatus {
        match self {
            Self::Null(_) => WG_NULL,
            Self::Size(_) => WG_SIZE,
            Self::Value(_) | Self::Kernel(_) => WG_INVALID,
            Self::Memory(_) => WG_MEMORY,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Kernel(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null(what) => write!(f, "{what} is null"),
            Self::Size(what) => write!(f, "{what} has the wrong size"),
            Self::Value(what) => write!(f, "{what} is not valid"),
            Self::Kernel(error) => error.fmt(f),
            Self::Memory(needed) => write!(f, "the work needs at least {needed} bytes of memory"),
        }
    }
}
