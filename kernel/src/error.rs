use crate::Cause;
use core::fmt;

/// Why the kernel refused its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A number lies outside the range that the rules or the solver allow.
    #[non_exhaustive]
    OutOfRange {
        /// What the number is.
        what: &'static str,
        /// The lowest value allowed.
        min: i64,
        /// The highest value allowed.
        max: i64,
    },
    /// The caller's working memory is too small.
    #[non_exhaustive]
    Memory {
        /// The number of slots that the work needs.
        needed: usize,
        /// The number of slots that it was given.
        given: usize,
    },
    /// A dice expression is at fault.
    Dice(crate::dice::ParseError),
    /// The parts of the input do not fit together.
    Invalid(Cause),
}

impl Error {
    /// The cause of an [`Error::Invalid`]. Any other error has none.
    ///
    /// ```
    /// use wargauge_kernel::Cause;
    /// use wargauge_kernel::attack::Effect;
    ///
    /// let error = Effect::from_ability("Bubblechukka").unwrap_err();
    /// assert_eq!(error.invalid_cause(), Some(Cause::UnknownAbility));
    /// ```
    pub const fn invalid_cause(&self) -> Option<Cause> {
        match *self {
            Self::Invalid(cause) => Some(cause),
            Self::OutOfRange { .. } | Self::Memory { .. } | Self::Dice(_) => None,
        }
    }
}

impl Cause {
    /// The error that has this cause.
    pub(crate) const fn error(self) -> Error {
        Error::Invalid(self)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { what, min, max } => write!(f, "{what} must be from {min} to {max}"),
            Self::Memory { needed, given } => {
                write!(f, "the work needs {needed} slots of memory but has {given}")
            }
            Self::Dice(error) => error.fmt(f),
            Self::Invalid(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<crate::dice::ParseError> for Error {
    fn from(error: crate::dice::ParseError) -> Self {
        Self::Dice(error)
    }
}

/// Returns [`Error::OutOfRange`] unless the value is in range. A macro, since `?` is not `const`.
macro_rules! require_range {
    ($what:expr, $value:expr, $min:expr, $max:expr) => {
        if ($value as i64) < $min as i64 || ($value as i64) > $max as i64 {
            return Err($crate::Error::OutOfRange {
                what: $what,
                min: $min as i64,
                max: $max as i64,
            });
        }
    };
}
pub(crate) use require_range;
