//! Types of field that say more than a number or a text does. The TypeScript types follow them.

use core::ffi::c_char;

/// 0 for false, and any other number for true.
pub type WgFlag = i32;

/// A number or dice as text, such as `2` or `D6+1`.
pub type WgAmount = *const c_char;

/// Words with commas between them.
pub type WgWords = *const c_char;
