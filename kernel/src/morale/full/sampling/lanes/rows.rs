//! One byte for each trial of a block.

/// The most trials that are played side by side.
pub(super) const LANES: usize = 512;
/// The lanes that are worked on at once. It is the same on every processor, and so are the results.
pub(super) const WIDTH: usize = 32;
pub(super) const CHUNKS: usize = LANES / WIDTH;

pub(super) type Chunk = [i8; WIDTH];

/// A byte in every lane. A mask has -1 where it holds, and 0 elsewhere.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(super) struct Row([Chunk; CHUNKS]);

impl Row {
    pub(super) const ZERO: Self = Self([[0; WIDTH]; CHUNKS]);

    #[inline(always)]
    pub(super) fn get(&self, chunk: usize) -> Chunk {
        self.0[chunk % CHUNKS]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, chunk: usize, values: Chunk) {
        self.0[chunk % CHUNKS] = values;
    }

    /// Adds to a chunk of unsigned counts.
    #[inline(always)]
    pub(super) fn add(&mut self, chunk: usize, more: Chunk) {
        let before = self.get(chunk);
        self.set(chunk, each(|lane| before[lane].wrapping_add(more[lane])));
    }

    #[inline(always)]
    pub(super) fn lanes(&self) -> &[i8] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub(super) fn lane(&mut self, lane: usize) -> &mut i8 {
        &mut self.0.as_flattened_mut()[lane % LANES]
    }
}

/// Works a chunk out lane by lane, in a loop that becomes a few vector instructions. A check for
/// overflow would prevent that in the tests' build, so the busiest loops use wrapping sums that never wrap.
#[inline(always)]
pub(super) fn each<T: Copy + Default>(value_in: impl Fn(usize) -> T) -> [T; WIDTH] {
    let mut values = [T::default(); WIDTH];
    for (lane, value) in values.iter_mut().enumerate() {
        *value = value_in(lane);
    }
    values
}

#[inline(always)]
pub(super) fn mask(holds: bool) -> i8 {
    i8::from(holds).wrapping_neg()
}
