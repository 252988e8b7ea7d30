//! Values that cost nothing without the feature `unit-rules`.

/// A value that is stored only with the feature. Without it, this takes no room and always reads
/// as the default, which must mean "no such effect".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gated<T>(
    #[cfg(feature = "unit-rules")] T,
    #[cfg(not(feature = "unit-rules"))] core::marker::PhantomData<T>,
);

impl Gated<bool> {
    /// The default, for a `const fn`.
    #[cfg(feature = "unit-rules")]
    pub(crate) const FALSE: Self = Self(false);
    #[cfg(not(feature = "unit-rules"))]
    pub(crate) const FALSE: Self = Self(core::marker::PhantomData);
}

#[cfg(feature = "unit-rules")]
impl<T: Copy + Default> Gated<T> {
    #[inline(always)]
    pub(crate) fn new(make: impl FnOnce() -> T) -> Self {
        Self(make())
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> T {
        self.0
    }
}

#[cfg(not(feature = "unit-rules"))]
impl<T: Copy + Default> Gated<T> {
    #[inline(always)]
    pub(crate) fn new(_make: impl FnOnce() -> T) -> Self {
        Self(core::marker::PhantomData)
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> T {
        T::default()
    }
}
