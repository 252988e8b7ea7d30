//! Draws the number of misses before the next hit, so that a sampler can skip them.

use rand_core::Rng;

const COLUMNS: usize = 128;
const COLUMN_BITS: u32 = COLUMNS.ilog2();
/// The last column means "at least this many", and the draw starts again from there.
const OVERFLOW: u32 = COLUMNS as u32 - 1;
/// The probability in one full column, in the table's fixed-point unit of 2^-32.
const FULL: u64 = 1 << (32 - COLUMN_BITS);

/// An alias table of the geometric distribution. Each entry packs the share of its column that
/// keeps the column's own gap, above the gap that the rest stands for.
#[derive(Clone, Debug)]
pub(crate) struct Gaps([u32; COLUMNS]);

impl Gaps {
    pub(crate) fn new(hit_chance: f64) -> Self {
        let mut mass = [0u64; COLUMNS];
        let mut unhit = 1.0;
        let mut unassigned = 1u64 << 32;
        for (gap, mass) in mass.iter_mut().enumerate() {
            unhit *= 1.0 - hit_chance;
            let beyond = if gap as u32 == OVERFLOW {
                0
            } else {
                (unhit * (1u64 << 32) as f64) as u64
            };
            *mass = unassigned.saturating_sub(beyond);
            unassigned = beyond;
        }
        let mut table: [u32; COLUMNS] = core::array::from_fn(|gap| gap as u32);
        while let Some(short) = mass.iter().position(|&mass| mass < FULL)
            && let Some(donor) = mass.iter().position(|&mass| mass > FULL)
        {
            table[short] = (mass[short] << COLUMN_BITS) as u32 | donor as u32;
            mass[donor] -= FULL - mass[short];
            mass[short] = FULL;
        }
        Self(table)
    }

    /// The misses before the next hit, or any number from `horizon` up if there are that many.
    #[inline]
    pub(crate) fn draw(&self, rng: &mut impl Rng, horizon: u32) -> u32 {
        let mut misses = 0;
        loop {
            let bits = rng.next_u32();
            let column = bits & OVERFLOW;
            let entry = self.0[column as usize];
            // The bits above the column's decide between its two gaps.
            let keeps_own_gap = (bits | OVERFLOW) < (entry & !OVERFLOW);
            let gap = core::hint::select_unpredictable(keeps_own_gap, column, entry & OVERFLOW);
            misses += gap;
            if gap < OVERFLOW || misses >= horizon {
                return misses;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_the_geometric_distribution() {
        for chance in [0.0, 0.0001, 0.03, 0.05, 0.5, 1.0] {
            let mut odds = [0.0; COLUMNS];
            for (column, entry) in Gaps::new(chance).0.into_iter().enumerate() {
                let own = f64::from(entry >> COLUMN_BITS) / FULL as f64;
                odds[column] += own / COLUMNS as f64;
                odds[(entry & OVERFLOW) as usize] += (1.0 - own) / COLUMNS as f64;
            }
            for (gap, odds) in odds.into_iter().enumerate() {
                let ends = if gap as u32 == OVERFLOW { 1.0 } else { chance };
                assert!(
                    (odds - libm::pow(1.0 - chance, gap as f64) * ends).abs() < 1e-9,
                    "{chance}, gap {gap}"
                );
            }
        }
    }
}
