//! The joint odds of the criticals and the other passes of a roll, one more die at a time.

use super::clean_chances;
use crate::Error;
use crate::attack::Roll;
use crate::attack::sequence::Profile;
use crate::attack::sequence::rolls::{Chances, Outcome, Test};
use crate::attack::solve::grid::{Cell, Grid, Shape};
use crate::attack::unit_effects::Use;
use crate::dice::series::at;
use core::mem::swap;

/// Criticals are in the rows and the other passes in the columns. In a shape with one row, a
/// critical counts as any other pass.
pub(super) struct Tally<'w> {
    test: Test,
    has_six: bool,
    /// Whether only the cases count in which the single re-roll stays unused, and the same for the 6.
    leaves_reroll: bool,
    leaves_six: bool,
    counts_criticals: bool,
    dice: usize,
    /// Before the single re-roll.
    all: Grid<'w>,
    /// The part of `all` in which no die could take it.
    clean: Grid<'w>,
    spare: Grid<'w>,
}

impl<'w> Tally<'w> {
    /// How many grids of its shape it takes.
    pub(super) const GRIDS: f64 = 3.0;

    /// A roll of no dice.
    pub(super) fn new(
        test: Test,
        has_six: bool,
        shape: Shape,
        memory: &mut &'w mut [f64],
    ) -> Result<Self, Error> {
        let mut tally = Self {
            test,
            has_six,
            leaves_reroll: false,
            leaves_six: false,
            counts_criticals: shape.rows > 1,
            dice: 0,
            all: Grid::new(memory, shape)?,
            clean: Grid::new(memory, shape)?,
            spare: Grid::new(memory, shape)?,
        };
        tally.all.add(Cell { row: 0, column: 0 }, 1.0);
        tally.clean.add(Cell { row: 0, column: 0 }, 1.0);
        Ok(tally)
    }

    /// Leaves unused what a profile does of this roll.
    pub(super) fn leaving_unused(self, roll: Roll, profile: &Profile) -> Self {
        Self {
            leaves_reroll: profile.leaves_unused(Use::reroll(roll)),
            leaves_six: profile.leaves_unused(Use::six(roll)),
            ..self
        }
    }

    pub(super) fn add_die(&mut self) -> Result<(), Error> {
        self.dice += 1;
        let die = self.outcomes(self.test.chances());
        multiply(&mut self.all, die, &mut self.spare)?;
        if self.test.rerolls.single {
            let die = self.outcomes(clean_chances(&self.test));
            multiply(&mut self.clean, die, &mut self.spare)?;
        }
        Ok(())
    }

    /// The odds after the single re-roll and the 6.
    pub(super) fn finished(&mut self) -> &Grid<'w> {
        let rerolled = self.outcomes(self.test.without_rerolls().chances());
        self.spare.clear();
        for row in 0..self.all.rows {
            for column in 0..self.all.columns {
                let all = at(self.all.row(row), column);
                if !self.test.rerolls.single {
                    self.finish(Cell { row, column }, all);
                    continue;
                }
                let clean = at(self.clean.row(row), column);
                self.finish(Cell { row, column }, clean);
                if self.leaves_reroll {
                    continue;
                }
                for (more, chance) in rerolled {
                    let passes = Cell {
                        row: row + more.row,
                        column: column + more.column,
                    };
                    self.finish(passes, (all - clean) * chance);
                }
            }
        }
        &self.spare
    }

    /// Records a roll, once its worst die has become a 6.
    fn finish(&mut self, mut passes: Cell, chance: f64) {
        if chance <= 0.0 {
            return;
        }
        if self.has_six {
            let has_failure = passes.row + passes.column < self.dice;
            let is_critical = self.counts_criticals && self.test.outcome(6) == Outcome::Critical;
            if self.leaves_six && (has_failure || is_critical && passes.column > 0) {
                return;
            }
            if has_failure && is_critical {
                passes.row += 1;
            } else if has_failure {
                passes.column += 1;
            } else if is_critical && passes.column > 0 {
                passes.column -= 1;
                passes.row += 1;
            }
        }
        self.spare.add(passes, chance);
    }

    /// What one die can add to the counts.
    fn outcomes(&self, chances: Chances) -> [(Cell, f64); 3] {
        let pass = Cell { row: 0, column: 1 };
        let critical = if self.counts_criticals {
            Cell { row: 1, column: 0 }
        } else {
            pass
        };
        [
            (Cell { row: 0, column: 0 }, chances.failure.max(0.0)),
            (pass, chances.success),
            (critical, chances.critical),
        ]
    }
}

/// Adds a die with these outcomes to `odds`.
fn multiply<'w>(
    odds: &mut Grid<'w>,
    outcomes: [(Cell, f64); 3],
    spare: &mut Grid<'w>,
) -> Result<(), Error> {
    let shape = Shape {
        rows: 2,
        columns: 2,
    };
    let mut cells = [0.0; 4];
    let mut die = Grid::new(&mut cells.as_mut_slice(), shape)?;
    for (cell, chance) in outcomes {
        die.add(cell, chance);
    }
    spare.clear();
    spare.add_product(odds, &die);
    swap(odds, spare);
    Ok(())
}
