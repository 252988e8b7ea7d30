//! Lands the mortal wounds that critical wounds deal besides their damage, or in its place.

use super::Batch;
use crate::Error;
use crate::attack::solve::grid::Grid;
use crate::attack::solve::landing::{Landing, SaveReroll};
use crate::dice::series::{add_scaled, set_scaled};
use crate::memory::take;

/// The vectors that landing them needs.
pub(super) const VECTORS: usize = 2;

impl Batch<'_> {
    /// Moves a vector on by the mortal wounds of one critical wound.
    pub(super) fn land_extra_mortals(
        &self,
        landing: &Landing<'_>,
        reach: usize,
        vector: &mut [f64],
        mut memory: &mut [f64],
    ) -> Result<(), Error> {
        let mut struck = take(&mut memory, vector.len())?;
        let mut next = take(&mut memory, vector.len())?;
        set_scaled(struck, vector, 1.0);
        vector.fill(0.0);
        let mut landed = 0;
        self.profile
            .criticals
            .get()
            .mortals
            .for_each(|wounds, chance| {
                while landed < wounds {
                    next.fill(0.0);
                    landing.apply(struck, next, reach, |_| 1.0, SaveReroll::Barred);
                    core::mem::swap(&mut struck, &mut next);
                    landed += 1;
                }
                add_scaled(vector, struck, chance);
            });
        Ok(())
    }

    /// What they add to the funnel's wounds, given the odds of each number of critical wounds.
    pub(super) fn extra_wounds(&self, wounds: &Grid<'_>) -> f64 {
        let criticals = self.profile.criticals.get();
        wounds.mean_column() * (criticals.mortals.mean() - f64::from(criticals.end_attack))
    }
}
