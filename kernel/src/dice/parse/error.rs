//! Why an expression cannot be read.

use crate::accessors::getters;
use core::fmt;

/// A fault in a dice expression, and where it is.
///
/// ```
/// use wargauge_kernel::dice::Expression;
///
/// let fault = Expression::parse("d6 +").unwrap_err();
/// assert!(fault.to_string().contains("at character 5"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(super) position: usize,
    pub(super) reason: &'static str,
}

impl ParseError {
    getters! {
        /// How many characters come before the fault.
        position: usize,
        /// What is wrong.
        reason: &'static str,
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at character {}: {}", self.position + 1, self.reason)
    }
}

impl core::error::Error for ParseError {}
