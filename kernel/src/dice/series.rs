//! Arithmetic on lists of probabilities. Whatever falls past the end of a list is left out, so
//! nothing here can panic.

#[inline]
pub(crate) fn at(list: &[f64], index: usize) -> f64 {
    list.get(index).copied().unwrap_or(0.0)
}

#[inline]
pub(crate) fn add(list: &mut [f64], index: usize, value: f64) {
    if let Some(slot) = list.get_mut(index) {
        *slot += value;
    }
}

/// Up to `length` entries from `start`.
#[inline]
pub(crate) fn part(list: &[f64], start: usize, length: usize) -> &[f64] {
    let rest = list.get(start..).unwrap_or_default();
    rest.get(..length).unwrap_or(rest)
}

/// Up to `length` entries from `start`.
#[inline]
pub(crate) fn part_mut(list: &mut [f64], start: usize, length: usize) -> &mut [f64] {
    let rest = list.get_mut(start..).unwrap_or_default();
    let length = length.min(rest.len());
    rest.get_mut(..length).unwrap_or_default()
}

#[cfg_attr(feature = "simd", inline(always))]
#[cfg_attr(not(feature = "simd"), inline)]
pub(crate) fn add_scaled(sum: &mut [f64], list: &[f64], factor: f64) {
    for (sum, value) in sum.iter_mut().zip(list) {
        *sum += factor * value;
    }
}

#[cfg_attr(feature = "simd", inline(always))]
#[cfg_attr(not(feature = "simd"), inline)]
pub(crate) fn set_scaled(copy: &mut [f64], list: &[f64], factor: f64) {
    for (copy, value) in copy.iter_mut().zip(list) {
        *copy = factor * value;
    }
}

#[inline]
pub(crate) fn scale(list: &mut [f64], factor: f64) {
    for value in list {
        *value *= factor;
    }
}

/// The mean of a count that has these odds from 0 up.
pub(crate) fn mean(odds: &[f64]) -> f64 {
    odds.iter()
        .enumerate()
        .map(|(count, chance)| count as f64 * chance)
        .sum()
}

/// Adds the odds of the sum of two independent counts.
#[inline]
pub(crate) fn add_convolution(sum: &mut [f64], one: &[f64], other: &[f64]) {
    let (short, long) = if one.len() < other.len() {
        (one, other)
    } else {
        (other, one)
    };
    if short.len() < BLOCK / 4 {
        for (shift, &factor) in short.iter().enumerate() {
            if factor != 0.0 {
                add_scaled(sum.get_mut(shift..).unwrap_or_default(), long, factor);
            }
        }
    } else {
        crate::simd::widest(
            #[inline(always)]
            || convolve_in_blocks(sum, short, long),
        );
    }
}

/// How many sums are kept in registers at once.
const BLOCK: usize = 32;

#[inline(always)]
fn convolve_in_blocks(sum: &mut [f64], short: &[f64], long: &[f64]) {
    for (piece_start, piece) in (0..).step_by(BLOCK).zip(short.chunks(BLOCK)) {
        let sum = part_mut(sum, piece_start, long.len() + piece.len());
        for (start, sums) in (0usize..).step_by(BLOCK).zip(sum.chunks_mut(BLOCK)) {
            // The entries of `long` within a block of `start`, with zeros past its ends.
            let mut window = [0.0; 2 * BLOCK];
            let skipped = BLOCK.saturating_sub(start);
            set_scaled(
                part_mut(&mut window, skipped, 2 * BLOCK),
                part(long, start + skipped - BLOCK, 2 * BLOCK),
                1.0,
            );
            let mut block = [0.0; BLOCK];
            for (shift, &factor) in (0..BLOCK).zip(piece) {
                add_scaled(&mut block, &window[BLOCK - shift..][..BLOCK], factor);
            }
            add_scaled(sums, &block, 1.0);
        }
    }
}

/// Fills `odds` with those of the sum of `count` independent copies of `one`, by repeated squaring.
/// `scratch` is as long as `odds`.
pub(crate) fn power(odds: &mut [f64], one: &[f64], count: u32, scratch: &mut [f64]) {
    odds.fill(0.0);
    add(odds, 0, 1.0);
    let mut length = 1;
    for bit in (0..u32::BITS - count.leading_zeros()).rev() {
        let squared = part_mut(scratch, 0, 2 * length - 1);
        squared.fill(0.0);
        add_convolution(squared, part(odds, 0, length), part(odds, 0, length));
        let factor = if (count >> bit) & 1 == 1 { one } else { &[1.0] };
        length = (squared.len() + factor.len())
            .saturating_sub(1)
            .min(odds.len())
            .max(1);
        part_mut(odds, 0, length).fill(0.0);
        add_convolution(odds, squared, factor);
    }
}

/// Fills `odds` with those of 0, 1, 2… successes in `odds.len() - 1` tries.
pub(crate) fn binomial(odds: &mut [f64], chance: f64) {
    // Working outwards from the likeliest count, nothing that matters can underflow.
    let tries = odds.len().saturating_sub(1);
    let mode = ((odds.len() as f64 * chance) as usize).min(tries);
    let mut weight = 1.0;
    for (count, slot) in odds.iter_mut().enumerate().skip(mode) {
        *slot = weight;
        weight *= (tries - count) as f64 * chance / ((count + 1) as f64 * (1.0 - chance));
    }
    weight = 1.0;
    for (count, slot) in odds.iter_mut().enumerate().take(mode).rev() {
        weight *= (count + 1) as f64 * (1.0 - chance) / ((tries - count) as f64 * chance);
        *slot = weight;
    }
    let total: f64 = odds.iter().sum();
    for slot in odds {
        *slot /= total;
    }
}

/// `base` to a whole power, with the same bits on every processor.
pub(crate) fn raised(base: f64, exponent: usize) -> f64 {
    let mut result = 1.0;
    for bit in (0..usize::BITS - exponent.leading_zeros()).rev() {
        result *= result;
        if (exponent >> bit) & 1 == 1 {
            result *= base;
        }
    }
    result
}
