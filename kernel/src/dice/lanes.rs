//! [`Generator`](super::Generator) again with its state in the open, so that many can draw at once.
//! The crate behind that one gives its state only as bytes, through calls that stall the processor.

use super::FromFn;
use rand_core::Rng;

/// One step of xoshiro256++.
#[inline(always)]
fn draw([first, second, third, fourth]: [&mut u64; 4]) -> u64 {
    let bits = first
        .wrapping_add(*fourth)
        .rotate_left(23)
        .wrapping_add(*first);
    let shifted = *second << 17;
    *third ^= *first;
    *fourth ^= *second;
    *second ^= *third;
    *first ^= *fourth;
    *third ^= shifted;
    *fourth = fourth.rotate_left(45);
    bits
}

/// A generator on its way into a lane.
pub(crate) struct Words([u64; 4]);

impl Words {
    /// Seeds it through SplitMix64.
    #[inline(always)]
    pub(crate) fn new(seed: u64) -> Self {
        let word = |number: u64| {
            let bits = seed.wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^ (bits >> 31)
        };
        Self([word(1), word(2), word(3), word(4)])
    }

    #[inline(always)]
    pub(crate) fn rng(&mut self) -> impl Rng {
        FromFn::new(|| draw(self.0.each_mut()))
    }
}

/// One generator in each of `LANES` lanes.
#[repr(align(64))]
pub(crate) struct Generators<const LANES: usize>([[u64; LANES]; 4]);

impl<const LANES: usize> Generators<LANES> {
    pub(crate) const IDLE: Self = Self([[0; LANES]; 4]);

    #[inline(always)]
    pub(crate) fn put(&mut self, lane: usize, generator: Words) {
        for (words, word) in self.0.iter_mut().zip(generator.0) {
            words[lane % LANES] = word;
        }
    }

    /// What [`die`](super::die) would give in one lane.
    #[inline(always)]
    pub(crate) fn die(&mut self, lane: usize, sides: u32) -> u32 {
        let bits = draw(self.0.each_mut().map(|words| &mut words[lane % LANES]));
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
