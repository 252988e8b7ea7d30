//! Lands a batch's counted wounds on the target.

use super::criticals::Halfway;
use super::firing::Firing;
use super::{Batch, Opening, Saves};
use crate::Error;
use crate::attack::lineup::Row;
use crate::attack::solve::grid::Grid;
use crate::attack::solve::landing::SaveReroll;
use crate::attack::solve::sorted::{Filling, Sorted};
use crate::dice::series::{add_scaled, at, part, part_mut, set_scaled};
use crate::memory::{take, take_zeroed};
use core::mem::swap;

impl Batch<'_> {
    /// Lands the grid's rows of saveable wounds, then its columns by Horner's rule.
    pub(super) fn land<'w>(
        &self,
        firing: &Firing<'_>,
        opening: Opening,
        sorted: Option<&Sorted<'_>>,
        wounds: &Grid<'_>,
        start: &[f64],
        mut memory: &'w mut [f64],
    ) -> Result<&'w mut [f64], Error> {
        let width = start.len();
        let reach = opening.precision_reach;
        let mut landed = take_zeroed(&mut memory, width)?;
        let mut scratch = take(&mut memory, 2 * width)?;

        if !self.counting.two_kinds {
            let mut next = take(&mut scratch, width)?;
            for column in (0..wounds.columns).rev() {
                set_scaled(next, start, at(wounds.row(0), column));
                self.land_one_saveable(firing, reach, landed, next);
                swap(&mut landed, &mut next);
            }
            return Ok(landed);
        }

        // The vector after each number of saveable wounds.
        let table = take_zeroed(&mut memory, wounds.rows * width)?;
        if let Some(sorted) = sorted {
            let mut filling = Filling {
                landing: firing.ordinary,
                precision_reach: reach,
                start,
                lines: wounds.rows,
                scratch,
            };
            sorted.fill(&mut filling, table, memory);
            if self.profile.limited.get().six_to_save {
                for line in 0..wounds.rows {
                    let vector = part_mut(table, line * width, width);
                    firing.ordinary.land_six(vector, reach, scratch);
                }
            }
        } else {
            self.fill_in_turn(firing, reach, start, wounds.rows, table);
        }
        if let Some(throw) = self.profile.critical_save.get() {
            let halfway = Halfway {
                opening,
                sorted,
                wounds,
                table,
                start,
            };
            self.land_criticals(firing, throw, &halfway, landed, memory)?;
            return Ok(landed);
        }
        let reach = opening.reach_of_criticals();
        let mut next = take(&mut scratch, width)?;
        for column in (0..wounds.columns).rev() {
            if let Some(landing) = firing.extra_mortal.get() {
                self.land_extra_mortals(landing, reach, landed, memory)?;
            }
            let after_saves = &mut *scratch;
            after_saves.fill(0.0);
            for line in 0..wounds.rows {
                add_scaled(
                    after_saves,
                    part(table, line * width, width),
                    at(wounds.row(line), column),
                );
            }
            next.fill(0.0);
            self.add_layers_through(firing.later, after_saves, next);
            let damages =
                firing.extra_mortal.get().is_none() || self.profile.abilities.devastating_wounds;
            if damages {
                (firing.critical).apply(landed, next, reach, |_| 1.0, SaveReroll::Barred);
            } else {
                add_scaled(next, landed, 1.0);
            }
            swap(&mut landed, &mut next);
        }
        Ok(landed)
    }

    /// Fills each line of `table` from the one before, by one more saveable wound.
    fn fill_in_turn(
        &self,
        firing: &Firing<'_>,
        reach: usize,
        start: &[f64],
        lines: usize,
        table: &mut [f64],
    ) {
        let width = start.len();
        set_scaled(table, start, 1.0);
        for line in 1..lines {
            let pair = part_mut(table, (line - 1) * width, 2 * width);
            if let Some((before, after)) = pair.split_at_mut_checked(width) {
                self.land_one_saveable(firing, reach, before, after);
            }
        }
    }

    fn land_one_saveable(
        &self,
        firing: &Firing<'_>,
        reach: usize,
        before: &[f64],
        after: &mut [f64],
    ) {
        let failure = |row: &Row| match self.saves {
            Saves::Alike => 1.0,
            Saves::InTurn | Saves::Sorted => self
                .profile
                .save
                .test(&row.model)
                .chances()
                .failure
                .min(1.0),
        };
        firing
            .ordinary
            .apply(before, after, reach, failure, SaveReroll::Allowed);
    }

    pub(super) fn add_layers_through(
        &self,
        later: Option<&[f64]>,
        layered: &[f64],
        sum: &mut [f64],
    ) {
        let width = self.states.width();
        for layer in 0..self.layers.count() {
            self.add_through(
                later,
                part(layered, layer * width, width),
                part_mut(sum, layer * width, width),
            );
        }
    }
}
