use core::convert::Infallible;
use rand_core::{Rng, SeedableRng, TryRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The default source of randomness: xoshiro256++, seeded through SplitMix64.
///
/// Its output for a seed never changes between releases. Every function that rolls also takes any
/// other [`rand_core::Rng`]. It is not fit for secrets.
///
/// ```
/// use wargauge_kernel::dice::{Generator, die};
///
/// let (mut game, mut replay) = (Generator::new(7), Generator::new(7));
/// assert_eq!(die(&mut game, 20), die(&mut replay, 20));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        // This is `seed_from_u64`, in a form that can be inlined.
        Self(Xoshiro256PlusPlus::from_rng(&mut SplitMix64::from_seed(
            seed.to_le_bytes(),
        )))
    }

    /// The generator for one trial of many, which depends on the seed and the trial's number alone.
    #[inline]
    pub fn for_trial(seed: u64, trial: u64) -> Self {
        Self::new(Self::first_seed(seed).wrapping_add(trial))
    }

    /// The seed of trial 0. Scrambling it keeps neighbouring seeds from sharing trials.
    #[inline]
    pub(crate) fn first_seed(seed: u64) -> u64 {
        SplitMix64::from_seed(seed.to_le_bytes()).next_u64()
    }
}

impl TryRng for Generator {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}
