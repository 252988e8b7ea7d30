//! Compiles hot loops once for each set of vector instructions, and picks one at run time.
//!
//! The loops are plain Rust. The compiler may neither reorder nor fuse their arithmetic, so every
//! width gives the same bits.

/// Runs `work` with the widest vectors at hand. Whatever it calls must be `#[inline(always)]` to gain from them.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(feature = "simd")]
    return fearless_simd::dispatch!(fearless_simd::Level::new(), _ => work());
    #[cfg(not(feature = "simd"))]
    work()
}
