//! Space and time on a field: squares, who stands on them, and whose turn it is.

pub(super) mod clock;
pub(super) mod clouds;
pub(super) mod grid;
pub(super) mod spiral;
pub(super) mod spot;

/// In place of a unit's number: nobody.
pub(super) const NOBODY: u16 = u16::MAX;

/// One of the two armies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Team {
    Left,
    Right,
}

impl Team {
    pub(super) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(super) const fn index(self) -> usize {
        self as usize
    }

    pub(super) const fn enemy(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// Which way along the columns it faces.
    pub(super) const fn forward(self) -> i32 {
        match self {
            Self::Left => 1,
            Self::Right => -1,
        }
    }
}

/// Splits so many words off the front of some that are known to be enough.
pub(super) fn take<'m>(words: &mut &'m mut [u16], length: usize) -> &'m mut [u16] {
    words.split_off_mut(..length).unwrap_or_default()
}
