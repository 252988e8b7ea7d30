//! Sets of a unit's rows of models.

/// Some rows, by their indices in the unit as given. Those past the 31st are all alike, as no unit has so many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ModelRows(u32);

impl ModelRows {
    pub(crate) const NONE: Self = Self(0);

    const fn bit(row: usize) -> u32 {
        1 << if row < 31 { row } else { 31 }
    }

    pub(crate) const fn and(self, row: usize) -> Self {
        Self(self.0 | Self::bit(row))
    }

    pub(crate) const fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub(crate) const fn has(self, row: usize) -> bool {
        self.0 & Self::bit(row) != 0
    }

    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }
}
