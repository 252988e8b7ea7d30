//! A random number in every lane, for the price of one.
//!
//! The lanes read a shuffled table from a random place, and all add the same random shift. The shift
//! alone makes a lane's number uniform, and independent of its earlier ones. The table spreads the
//! numbers evenly over the lanes, so a block has less luck than as many separate trials.

use super::rows::{CHUNKS, Chunk, LANES, WIDTH, each, mask};
use crate::dice::Generator;
use rand_core::Rng;

/// A lane holds the top bits of its number. The lanes share the rest, so no chance is rounded to these.
const LANE_BITS: u32 = 7;
const VALUES: usize = 1 << LANE_BITS;
const HIGHEST: i8 = (VALUES - 1) as i8;
/// Two draws from one place are alike across the lanes, so there are many more places than lanes.
const PLACES: usize = 8192;

/// Every run of [`VALUES`] has each value once, and every chunk of it has them evenly spaced.
static TABLE: [i8; PLACES + LANES] = {
    const SPACING: usize = VALUES / WIDTH;
    let mut table = [0; PLACES + LANES];
    let mut state: u64 = 1;
    let mut index = 0;
    while index < table.len() {
        let (chunk, lane) = (index / WIDTH, index % WIDTH);
        // Knuth's linear generator drives a Fisher-Yates shuffle of each chunk.
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        let other = chunk * WIDTH + (state >> 33) as usize % (lane + 1);
        table[index] = table[other];
        table[other] = (lane * SPACING + (chunk + lane) % SPACING) as i8;
        index += 1;
    }
    table
};

/// A probability in fixed point, with 32 bits below those of a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Chance(i64);

impl Chance {
    pub(super) const NEVER: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(chance: f64) -> Self {
        Self((chance * (1u64 << (32 + LANE_BITS)) as f64) as i64)
    }
}

/// The number that a lane must exceed for something to happen.
#[derive(Clone, Copy)]
pub(super) struct Bar(i8);

impl Bar {
    #[inline(always)]
    pub(super) fn is_out_of_reach(self) -> bool {
        self.0 == HIGHEST
    }

    /// The mask of the lanes that exceed it.
    #[inline(always)]
    pub(super) fn cleared_by(self, numbers: Chunk) -> Chunk {
        each(|lane| mask(numbers[lane] > self.0))
    }
}

/// One uniform number in every lane.
#[derive(Clone, Copy)]
pub(super) struct Draw {
    place: usize,
    shift: i8,
    low_bits: u32,
}

impl Draw {
    #[inline(always)]
    pub(super) fn new(rng: &mut Generator) -> Self {
        let bits = rng.next_u64();
        Self {
            place: (bits >> 40) as usize % PLACES,
            shift: (bits >> 32) as i8,
            low_bits: bits as u32,
        }
    }

    #[inline(always)]
    pub(super) fn numbers(self, chunk: usize) -> Chunk {
        let from = TABLE.get(self.place % PLACES + chunk % CHUNKS * WIDTH..);
        let entries: Chunk = *from.and_then(<[i8]>::first_chunk).unwrap_or(&[0; WIDTH]);
        each(|lane| entries[lane].wrapping_add(self.shift) & HIGHEST)
    }

    /// The bar that each lane clears with this chance.
    #[inline(always)]
    pub(super) fn bar(self, chance: Chance) -> Bar {
        let clearing = (chance.0 + i64::from(self.low_bits)) >> 32;
        Bar((i64::from(HIGHEST) - clearing) as i8)
    }
}

/// One draw against chances that grow with a unit's malus.
pub(super) struct Ladder<const LEVELS: usize> {
    draw: Draw,
    bars: [Bar; LEVELS],
}

impl<const LEVELS: usize> Ladder<LEVELS> {
    #[inline(always)]
    pub(super) fn new(by_malus: &[Chance; LEVELS], rng: &mut Generator) -> Self {
        let draw = Draw::new(rng);
        let mut bars = [Bar(HIGHEST); LEVELS];
        for (bar, &chance) in bars.iter_mut().zip(by_malus) {
            *bar = draw.bar(chance);
        }
        Self { draw, bars }
    }

    /// In each lane, the lowest malus at which it happens, or `LEVELS` if there is none.
    #[inline(always)]
    pub(super) fn lowest_malus(&self, chunk: usize) -> Chunk {
        let numbers = self.draw.numbers(chunk);
        let mut lowest = [LEVELS as i8; WIDTH];
        for bar in self.bars {
            let happens = bar.cleared_by(numbers);
            lowest = each(|lane| lowest[lane].wrapping_add(happens[lane]));
        }
        lowest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_run_of_the_table_has_each_value_once() {
        for run in TABLE.as_chunks::<VALUES>().0 {
            let mut sorted = *run;
            sorted.sort_unstable();
            assert!(sorted.into_iter().eq(0..=HIGHEST));
        }
    }

    #[test]
    fn a_lane_clears_a_bar_with_its_chance_however_small() {
        const STEPS: u32 = 1 << 12;
        for chance in [0.0, 0.0001, 0.03, 0.5, 0.9999, 1.0] {
            let mut cleared = 0;
            for shift in 0..=HIGHEST {
                for step in 0..STEPS {
                    let draw = Draw {
                        place: 77,
                        shift,
                        low_bits: step << (32 - STEPS.ilog2()),
                    };
                    let bar = draw.bar(Chance::new(chance));
                    cleared -= i32::from(bar.cleared_by(draw.numbers(3))[5]);
                }
            }
            let share = f64::from(cleared) / f64::from(STEPS) / VALUES as f64;
            assert!((share - chance).abs() < 2e-6, "{chance}: {share}");
        }
    }
}
