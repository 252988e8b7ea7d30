//! Values that cost nothing without the feature `unit-rules`.

/// A value that is stored only with the feature. Without it, this takes no room and always reads
/// as the default, which must mean "no such effect".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gated<T>(
    #[cfg(feature = "unit-rules")] T,
    #[cfg(not(feature = "unit-rules"))] core::marker::PhantomData<T>,
);

#[cfg(feature = "unit-rules")]
impl<T: Copy + Default> Gated<T> {
    /// As [`new`](Self::new), for a value that costs nothing to make.
    pub(crate) const fn of(value: T) -> Self {
        Self(value)
    }

    #[inline(always)]
    pub(crate) fn new(make: impl FnOnce() -> T) -> Self {
        Self(make())
    }

    /// The value without a copy, if it is stored.
    #[inline(always)]
    pub(crate) fn as_ref(&self) -> Option<&T> {
        Some(&self.0)
    }

    #[inline(always)]
    pub(crate) const fn get(&self) -> T {
        self.0
    }
}

#[cfg(not(feature = "unit-rules"))]
impl<T: Copy + Default> Gated<T> {
    pub(crate) const fn of(_value: T) -> Self {
        Self(core::marker::PhantomData)
    }

    #[inline(always)]
    pub(crate) fn new(_make: impl FnOnce() -> T) -> Self {
        Self(core::marker::PhantomData)
    }

    #[inline(always)]
    pub(crate) fn as_ref(&self) -> Option<&T> {
        None
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> T {
        T::default()
    }
}
