//! A DRN from 32 random bits and a table, where rolling its dice takes two draws or more.

use super::open_odds::totals;

/// Higher totals are rarer than one in 2^32.
const TOTALS: usize = 72;
const GUIDE_BITS: u32 = 10;

/// By total, the highest draw that gives that total or less.
const HIGHEST_DRAW: [u32; TOTALS] = {
    let odds = totals(2);
    let mut table = [u32::MAX; TOTALS];
    let mut so_far = 0.0;
    let mut total = 2;
    while total < TOTALS - 1 {
        so_far += odds[total];
        table[total] = (so_far * (1u64 << 32) as f64 - 0.5) as u32;
        total += 1;
    }
    table
};

/// By the top bits of a draw, the lowest total that it can give.
static GUIDE: [u8; 1 << GUIDE_BITS] = {
    let mut table = [0; 1 << GUIDE_BITS];
    let mut total = 2;
    let mut cell = 0;
    while cell < table.len() {
        while HIGHEST_DRAW[total] < (cell as u32) << (32 - GUIDE_BITS) {
            total += 1;
        }
        table[cell] = total as u8;
        cell += 1;
    }
    table
};

/// The DRN of some uniformly random bits. Each total has its true chance to within 2^-32.
#[inline]
pub(crate) fn drn_of(bits: u32) -> i32 {
    let mut total = usize::from(GUIDE[(bits >> (32 - GUIDE_BITS)) as usize]);
    while HIGHEST_DRAW
        .get(total)
        .is_some_and(|&highest| bits > highest)
    {
        total += 1;
    }
    total as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_total_takes_its_share_of_the_draws() {
        let odds = totals(2);
        let mut first = 0u32;
        for total in 2..50 {
            let last = HIGHEST_DRAW[total];
            assert_eq!([drn_of(first), drn_of(last)], [total as i32; 2]);
            let share = f64::from(last - first + 1) / (1u64 << 32) as f64;
            assert!((share - odds[total]).abs() < 3e-10, "{total}");
            first = last + 1;
        }
    }
}
