//! Lands critical wounds that are saved apart from the other wounds, and after them.

use super::firing::Firing;
use super::{Batch, Opening};
use crate::Error;
use crate::attack::lineup::Row;
use crate::attack::sequence::{Profile, SavingThrow};
use crate::attack::solve::grid::Grid;
use crate::attack::solve::landing::{Landing, SaveReroll};
use crate::attack::solve::sorted::{Filling, Sorted};
use crate::dice::series::{add_scaled, at, part, part_mut, raised, set_scaled};
use crate::memory::{take, take_zeroed};
use core::ops::Range;

/// The vectors that landing them needs besides, apart from tables.
pub(super) const VECTORS: usize = 5;

/// A batch whose ordinary wounds have landed.
pub(super) struct Halfway<'a> {
    pub(super) opening: Opening,
    /// How those were saved, if their dice were sorted.
    pub(super) sorted: Option<&'a Sorted<'a>>,
    /// Ordinary wounds by critical ones.
    pub(super) wounds: &'a Grid<'a>,
    /// The vector after each number of ordinary wounds.
    pub(super) table: &'a [f64],
    pub(super) start: &'a [f64],
}

impl Halfway<'_> {
    /// Fills `vector` with the cases in which so many critical wounds are still to land.
    fn awaiting(&self, criticals: usize, vector: &mut [f64]) {
        let width = vector.len();
        vector.fill(0.0);
        for line in 0..self.wounds.rows {
            let chance = at(self.wounds.row(line), criticals);
            add_scaled(vector, part(self.table, line * width, width), chance);
        }
    }

    /// The chance of so many critical wounds, and of no ordinary save that failed at first.
    fn chance_of_no_failure(&self, criticals: usize, sorted: &Sorted<'_>) -> f64 {
        let saved = sorted.share_saved_by_first();
        (0..self.wounds.rows)
            .map(|line| at(self.wounds.row(line), criticals) * raised(saved, line))
            .sum()
    }
}

/// The saves against critical wounds, in the cases that have certain numbers of them.
struct Saves<'a> {
    landing: &'a Landing<'a>,
    throw: SavingThrow,
    halfway: &'a Halfway<'a>,
    numbers: Range<usize>,
}

impl Batch<'_> {
    /// Adds the end of the batch to `landed`, with the later weapons if there are any.
    pub(super) fn land_criticals(
        &self,
        firing: &Firing<'_>,
        throw: SavingThrow,
        halfway: &Halfway<'_>,
        landed: &mut [f64],
        mut memory: &mut [f64],
    ) -> Result<(), Error> {
        let landing = firing.critical.with_throw(throw);
        let end = take_zeroed(&mut memory, landed.len())?;
        let save = |numbers: Range<usize>, end: &mut [f64], memory: &mut [f64]| {
            end.fill(0.0);
            let saves = Saves {
                landing: &landing,
                throw,
                halfway,
                numbers,
            };
            match halfway.sorted {
                Some(sorted) => self.land_sorted(saves, sorted, end, memory),
                None => land_in_turn(saves, end, memory),
            }
        };
        let Some(extra_mortal) = firing.extra_mortal.get() else {
            save(0..halfway.wounds.columns, end, memory)?;
            self.add_layers_through(firing.later, end, landed);
            return Ok(());
        };
        // The mortal wounds follow all the saves, so each number of critical wounds is saved by itself.
        let reach = halfway.opening.reach_of_criticals();
        for criticals in (0..halfway.wounds.columns).rev() {
            self.land_extra_mortals(extra_mortal, reach, landed, memory)?;
            save(criticals..criticals + 1, end, memory)?;
            self.add_layers_through(firing.later, end, landed);
        }
        Ok(())
    }

    fn land_sorted(
        &self,
        Saves {
            landing,
            throw,
            halfway,
            numbers,
        }: Saves<'_>,
        ordinary: &Sorted<'_>,
        end: &mut [f64],
        mut memory: &mut [f64],
    ) -> Result<(), Error> {
        let Some(first_save) = halfway.opening.first_critical_save.get() else {
            return Ok(());
        };
        let profile = Profile {
            save: throw,
            ..self.profile
        };
        let sort = |first| Sorted::new(self.states.lineup, &profile, first).counting_every_die();
        let width = end.len();
        let rest = take(&mut memory, width)?;
        let piece = take(&mut memory, width)?;
        let mut dice = SortedDice {
            landing,
            precision_reach: halfway.opening.reach_of_criticals(),
            scratch: take(&mut memory, 2 * width)?,
            table: take(&mut memory, halfway.wounds.columns * width)?,
            spare: memory,
            end,
        };
        // The cases are taken apart by what the ordinary wounds have left of the re-roll and the 6.
        for criticals in numbers {
            halfway.awaiting(criticals, rest);
            let mut first_save = first_save;
            if first_save.rerolls.single {
                let chance = halfway.chance_of_no_failure(criticals, ordinary);
                set_scaled(piece, halfway.start, chance);
                dice.land(&sort(first_save), criticals, piece, Six::Unspent);
                remove(rest, piece);
                first_save.rerolls.single = false;
            }
            if self.profile.limited.get().six_to_save {
                // Until the 6 is spent no save has failed, so it is only left in the first layer.
                piece.fill(0.0);
                set_scaled(piece, part(rest, 0, self.states.width()), 1.0);
                dice.land(&sort(first_save), criticals, piece, Six::Unspent);
                remove(rest, piece);
            }
            dice.land(&sort(first_save), criticals, rest, Six::Gone);
        }
        Ok(())
    }
}

/// By Horner's rule, from the most critical wounds down.
fn land_in_turn(
    Saves {
        landing,
        throw,
        halfway,
        numbers,
    }: Saves<'_>,
    end: &mut [f64],
    mut memory: &mut [f64],
) -> Result<(), Error> {
    let next = take(&mut memory, end.len())?;
    let failure = |row: &Row| throw.test(&row.model).chances().failure.min(1.0);
    let reach = halfway.opening.reach_of_criticals();
    for criticals in (0..numbers.end).rev() {
        if numbers.contains(&criticals) {
            halfway.awaiting(criticals, next);
        } else {
            next.fill(0.0);
        }
        landing.apply(end, next, reach, failure, SaveReroll::Allowed);
        set_scaled(end, next, 1.0);
    }
    Ok(())
}

/// Whether the critical wounds' dice can still have the 6.
#[derive(PartialEq)]
enum Six {
    Unspent,
    Gone,
}

/// Resolves the sorted dice of critical wounds, and adds up the results in `end`.
struct SortedDice<'a> {
    landing: &'a Landing<'a>,
    precision_reach: usize,
    scratch: &'a mut [f64],
    table: &'a mut [f64],
    spare: &'a mut [f64],
    end: &'a mut [f64],
}

impl SortedDice<'_> {
    fn land(&mut self, sorted: &Sorted<'_>, dice: usize, start: &[f64], six: Six) {
        let mut filling = Filling {
            landing: self.landing,
            precision_reach: self.precision_reach,
            start,
            lines: dice + 1,
            scratch: self.scratch,
        };
        sorted.fill(&mut filling, self.table, self.spare);
        let after = part_mut(self.table, dice * start.len(), start.len());
        if six == Six::Unspent {
            self.landing
                .land_six(after, self.precision_reach, self.scratch);
        }
        add_scaled(self.end, after, 1.0);
    }
}

/// Takes a part away, and with it any rounding error below 0.
fn remove(whole: &mut [f64], part: &[f64]) {
    for (whole, part) in whole.iter_mut().zip(part) {
        *whole = (*whole - part).max(0.0);
    }
}
