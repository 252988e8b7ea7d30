//! A small set of places in a list, such as a ledger's rules or a battle's sources.

/// Places from 0 to 31. Whoever fills it has checked that the list is no longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Places(u32);

impl Places {
    pub(crate) const CAPACITY: usize = u32::BITS as usize;
    pub(crate) const NONE: Self = Self(0);

    /// The places of the items that pass a test.
    #[inline]
    pub(crate) fn of<T>(items: &[T], passes: impl Fn(&T) -> bool) -> Self {
        let mut places = Self::NONE;
        for (place, item) in items.iter().enumerate() {
            if passes(item) {
                places.insert(place);
            }
        }
        places
    }

    #[inline]
    const fn bit(place: usize) -> u32 {
        1 << (place % Self::CAPACITY)
    }

    #[inline]
    pub(crate) const fn has(self, place: usize) -> bool {
        self.0 & Self::bit(place) != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, place: usize) {
        self.0 |= Self::bit(place);
    }

    #[inline]
    pub(crate) fn remove(&mut self, place: usize) {
        self.0 &= !Self::bit(place);
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The places that are in both sets.
    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The places that are not in the other set.
    #[inline]
    pub(crate) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The places, from the lowest.
    #[inline]
    pub(crate) fn iter(mut self) -> impl Iterator<Item = usize> {
        core::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then(|| self.nth(0))?;
            self.remove(lowest);
            Some(lowest)
        })
    }

    /// The place that has `skipped` others below it.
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
