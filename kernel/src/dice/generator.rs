use core::convert::Infallible;
use rand_core::{Rng, SeedableRng, TryRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// The default source of randomness: xoshiro256++, seeded through SplitMix64.
///
/// Its output for a seed never changes between releases. Every function that rolls also takes any
/// other [`rand_core::Rng`]. It is not fit for secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    /// The generator for a seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        // This is `seed_from_u64`, in a form that can be inlined.
        Self(Xoshiro256PlusPlus::from_rng(&mut SplitMix64::from_seed(seed.to_le_bytes())))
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

/// One [`Generator`] in each of `LANES` lanes, laid out so that all can draw at once.
#[cfg(feature = "simd")]
pub(crate) struct Generators<const LANES: usize>([[u64; LANES]; 4]);

#[cfg(feature = "simd")]
impl<const LANES: usize> Generators<LANES> {
    pub(crate) const IDLE: Self = Self([[0; LANES]; 4]);

    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, generator: &Generator) {
        let state = generator.0.state();
        self.0
            .iter_mut()
            .zip(state.as_chunks().0)
            .for_each(|(words, &bytes)| words[lane % LANES] = u64::from_le_bytes(bytes));
    }

    /// What [`die`](super::die) would give in one lane.
    #[inline(always)]
    pub(crate) fn die(&mut self, lane: usize, sides: u32) -> u32 {
        let [first, second, third, fourth] = self.0.each_mut().map(|words| &mut words[lane % LANES]);
        let (bits, shifted) = (first.wrapping_add(*fourth).rotate_left(23).wrapping_add(*first), *second << 17);
        (*third, *fourth) = (*third ^ *first, *fourth ^ *second);
        (*second, *first) = (*second ^ *third, *first ^ *fourth);
        (*third, *fourth) = (*third ^ shifted, fourth.rotate_left(45));
        // Vector units multiply 32 bits by 32, so the draw is scaled in two halves.
        let [high, low] = [bits >> 32, bits & 0xffff_ffff].map(|half| half * u64::from(sides));
        ((high + (low >> 32)) >> 32) as u32 + 1
    }

    /// Rolls a die in every lane.
    #[inline(always)]
    pub(crate) fn dice(&mut self, sides: u32) -> [u32; LANES] {
        let mut faces = [0; LANES];
        for (lane, face) in faces.iter_mut().enumerate() {
            *face = self.die(lane, sides);
        }
        faces
    }
}
