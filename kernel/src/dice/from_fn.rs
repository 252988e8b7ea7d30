use core::convert::Infallible;
use rand_core::TryRng;

/// Makes a generator of any function that gives 64 random bits, such as a game's own or a chip's.
///
/// ```
/// use wargauge_kernel::dice::{FromFn, die};
///
/// assert_eq!(die(&mut FromFn::new(|| u64::MAX), 6), 6);
/// ```
#[derive(Clone, Debug)]
pub struct FromFn<F>(F);

impl<F: FnMut() -> u64> FromFn<F> {
    /// A generator that calls `bits` for every draw.
    pub const fn new(bits: F) -> Self {
        Self(bits)
    }
}

impl<F: FnMut() -> u64> TryRng for FromFn<F> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.0() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        for byte in bytes.iter_mut() {
            *byte = (self.0() >> 56) as u8;
        }
        Ok(())
    }
}
