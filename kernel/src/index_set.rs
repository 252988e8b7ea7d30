//! A small set of indices in a list, such as a ledger's rules or a battle's sources.

/// Indices from 0 to 31. Whoever fills it has checked that the list is no longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct IndexSet(u32);

impl IndexSet {
    pub(crate) const CAPACITY: usize = u32::BITS as usize;
    pub(crate) const NONE: Self = Self(0);

    /// The indices of the items that pass a test.
    #[inline]
    pub(crate) fn of<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Self {
        let mut indices = Self::NONE;
        for (index, item) in items.iter().enumerate() {
            if passes(item) {
                indices.insert(index);
            }
        }
        indices
    }

    #[inline]
    const fn bit(index: usize) -> u32 {
        1 << (index % Self::CAPACITY)
    }

    #[inline]
    pub(crate) const fn has(self, index: usize) -> bool {
        self.0 & Self::bit(index) != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, index: usize) {
        self.0 |= Self::bit(index);
    }

    #[inline]
    pub(crate) fn remove(&mut self, index: usize) {
        self.0 &= !Self::bit(index);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The indices that are in both sets.
    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The indices that are not in the other set.
    #[inline]
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The indices, from the lowest.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        core::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then(|| self.nth(0))?;
            self.remove(lowest);
            Some(lowest)
        })
    }

    /// The index that has `skipped` others below it.
    #[inline]
    pub(crate) fn nth(self, skipped: u32) -> usize {
        // Subtracting 1 and masking clears the lowest bit. The first is done without a branch,
        // since a sampler's choice between two spells cannot be predicted.
        let mut bits = self.0 & self.0.wrapping_sub(u32::from(skipped > 0));
        for _ in 1..skipped {
            bits &= bits.wrapping_sub(1);
        }
        bits.trailing_zeros() as usize
    }
}
