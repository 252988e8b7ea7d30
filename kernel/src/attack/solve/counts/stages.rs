//! Counts the wounds of a batch in which a hit or wound die is set to 6.
//!
//! Which die is changed depends on all the others, so the attacks cannot be multiplied together.
//! Each roll is finished for the whole batch before the next: hits, wound dice, wounds.

use super::tally::Tally;
use super::{Counting, Means, Rolls};
use crate::Error;
use crate::attack::Roll;
use crate::attack::sequence::Profile;
use crate::attack::solve::grid::{Cell, Grid, Shape};
use crate::dice::series::{self, at};
use core::mem::swap;

/// The shapes of the grids that hold each stage.
#[derive(Clone, Copy)]
pub(crate) struct Stages {
    /// Critical hits by other hits.
    hits: Shape,
    /// Wound dice by automatic wounds.
    wound_dice: Shape,
    /// The same for one critical hit.
    critical_hit: Shape,
    /// Critical wounds by other wounds.
    wounds: Shape,
}

fn cells(shape: Shape) -> f64 {
    shape.rows as f64 * shape.columns as f64
}

impl Stages {
    /// The stages of a batch, if it needs them.
    pub(crate) fn of(profile: &Profile, most_attacks: usize, counting: &Counting) -> Option<Self> {
        let limited = profile.limited.get();
        if !limited.six_to_hit && !limited.six_to_wound {
            return None;
        }
        let length = |is_counted: bool, most: usize| if is_counted { most + 1 } else { 1 };
        let is_lethal = profile.abilities.lethal_hits;
        Some(Self {
            hits: Shape {
                rows: length(profile.counts_critical_hits(), most_attacks),
                columns: most_attacks + 1,
            },
            wound_dice: Shape {
                rows: counting.most + 1,
                columns: length(is_lethal, most_attacks),
            },
            critical_hit: Shape {
                rows: counting.per_attack + 1,
                columns: 2,
            },
            wounds: Shape {
                rows: length(counting.has_mortals, counting.most),
                columns: counting.most + 1,
            },
        })
    }

    /// The memory that [`wounds`](Self::wounds) needs.
    pub(super) fn slots(&self, counting: &Counting) -> f64 {
        (Tally::GRIDS + 1.0) * (cells(self.hits) + cells(self.wounds))
            + 2.0 * cells(self.wound_dice)
            + cells(self.critical_hit)
            + 3.0 * counting.cells(counting.most)
            + 2.0 * counting.cells(1)
    }

    /// A generous count of its arithmetic.
    pub(crate) fn steps(&self, counting: &Counting) -> f64 {
        const PER_CELL: f64 = 20.0;
        let most = self.wounds.columns as f64;
        let hits = self.hits.columns as f64 * cells(self.hits) * PER_CELL;
        let wound_dice = self.hits.rows as f64 * cells(self.wound_dice) * cells(self.critical_hit);
        let wounds = most * cells(self.wounds) * (PER_CELL + self.wound_dice.columns as f64);
        let recount =
            self.wounds.rows as f64 * (most * most + counting.cells(counting.most)) * PER_CELL;
        hits + wound_dice + wounds + recount
    }

    /// As [`wounds`](super::wounds).
    pub(super) fn wounds<'w>(
        &self,
        rolls: &Rolls<'_>,
        counting: Counting,
        attacks: &[f64],
        mut memory: &'w mut [f64],
    ) -> Result<(Grid<'w>, Means), Error> {
        let mut hits = self.roll_to_hit(rolls.profile, attacks, &mut memory)?;
        let mut tail = hits.trim();
        let mut wound_dice = self.gather_wound_dice(rolls, &hits, &mut memory)?;
        tail += wound_dice.trim();
        let mut wounds = self.roll_to_wound(rolls, &wound_dice, &mut memory)?;
        tail += wounds.trim();
        let (counted, cut_off) = recount(&wounds, &counting, &mut memory)?;
        let means = Means {
            attacks: series::mean(attacks),
            hits: mean_sum(&wound_dice),
            wounds: mean_sum(&wounds),
            tail: tail + cut_off,
        };
        Ok((counted, means))
    }

    fn roll_to_hit<'w>(
        &self,
        profile: &Profile,
        attacks: &[f64],
        memory: &mut &'w mut [f64],
    ) -> Result<Grid<'w>, Error> {
        let mut hits = Grid::new(memory, self.hits)?;
        let Some(test) = profile.hit else {
            for (column, &chance) in attacks.iter().enumerate() {
                hits.add(Cell { row: 0, column }, chance);
            }
            return Ok(hits);
        };
        let mut tally = Tally::new(test, profile.limited.get().six_to_hit, self.hits, memory)?
            .leaving_unused(Roll::Hit, profile);
        for (dice, &chance) in attacks.iter().enumerate() {
            if dice > 0 {
                tally.add_die()?;
            }
            if chance > 0.0 {
                hits.add_scaled(tally.finished(), chance);
            }
        }
        Ok(hits)
    }

    /// Applies Lethal Hits and Sustained Hits, by Horner's rule over the critical hits.
    fn gather_wound_dice<'w>(
        &self,
        rolls: &Rolls<'_>,
        hits: &Grid<'_>,
        memory: &mut &'w mut [f64],
    ) -> Result<Grid<'w>, Error> {
        let mut critical_hit = Grid::new(memory, self.critical_hit)?;
        let sustained_hits = rolls.profile.abilities.sustained_hits;
        sustained_hits.for_each(|extra, chance| {
            let cell = Cell {
                row: extra as usize + usize::from(!rolls.lethal),
                column: usize::from(rolls.lethal),
            };
            critical_hit.add(cell, chance);
        });
        let mut dice = Grid::new(memory, self.wound_dice)?;
        let mut next = Grid::new(memory, self.wound_dice)?;
        for criticals in (0..hits.rows).rev() {
            next.clear();
            next.add_product(&dice, &critical_hit);
            for (row, &chance) in hits.row(criticals).iter().enumerate() {
                next.add(Cell { row, column: 0 }, chance);
            }
            swap(&mut dice, &mut next);
        }
        Ok(dice)
    }

    fn roll_to_wound<'w>(
        &self,
        rolls: &Rolls<'_>,
        wound_dice: &Grid<'_>,
        memory: &mut &'w mut [f64],
    ) -> Result<Grid<'w>, Error> {
        let has_six = rolls.profile.limited.get().six_to_wound;
        let mut wounds = Grid::new(memory, self.wounds)?;
        let mut tally = Tally::new(rolls.wound, has_six, self.wounds, memory)?
            .leaving_unused(Roll::Wound, rolls.profile);
        for dice in 0..wound_dice.rows {
            if dice > 0 {
                tally.add_die()?;
            }
            wounds.add_product_with_row(tally.finished(), wound_dice.row(dice));
        }
        Ok(wounds)
    }
}

/// Turns critical wounds by other wounds into the grid that `counting` describes, and gives the
/// chance cut off too.
fn recount<'w>(
    wounds: &Grid<'_>,
    counting: &Counting,
    memory: &mut &'w mut [f64],
) -> Result<(Grid<'w>, f64), Error> {
    let mut ordinary = Grid::new(memory, counting.shape(1))?;
    counting.add_saveable(&mut ordinary, 1.0);
    let mut critical = Grid::new(memory, counting.shape(1))?;
    counting.add_critical(&mut critical, 1.0);

    let large = counting.shape(counting.most);
    let mut counted = Grid::new(memory, large)?;
    let mut next = Grid::new(memory, large)?;
    let mut scratch = Grid::new(memory, large)?;
    let mut tail = 0.0;
    for criticals in (0..wounds.rows).rev() {
        tail += next.repeat(&ordinary, wounds.row(criticals), &mut scratch);
        next.add_product(&counted, &critical);
        swap(&mut counted, &mut next);
    }
    Ok((counted, tail))
}

/// The mean of a grid's two counts together.
fn mean_sum(grid: &Grid<'_>) -> f64 {
    let mut mean = 0.0;
    for row in 0..grid.rows {
        for column in 0..grid.columns {
            mean += (row + column) as f64 * at(grid.row(row), column);
        }
    }
    mean
}
