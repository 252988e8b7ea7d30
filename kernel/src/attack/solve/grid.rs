//! The joint odds of two counts, in borrowed memory. Multiplying two grids adds their counts.

use crate::Error;
use crate::dice::series::{self, part, part_mut};
use crate::memory::take;

/// A last row or column with less chance than this is cut off.
const NEGLIGIBLE: f64 = 1e-23;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Shape {
    pub(super) const EMPTY: Self = Self {
        rows: 0,
        columns: 0,
    };
}

/// A value of each count.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
}

/// Only the rows and columns in use are ever touched, so a generous shape costs no time.
pub(super) struct Grid<'w> {
    cells: &'w mut [f64],
    shape: Shape,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl<'w> Grid<'w> {
    pub(super) fn new(memory: &mut &'w mut [f64], shape: Shape) -> Result<Self, Error> {
        Ok(Self {
            cells: take(memory, shape.rows * shape.columns)?,
            shape,
            rows: 0,
            columns: 0,
        })
    }

    pub(super) fn clear(&mut self) {
        self.rows = 0;
        self.columns = 0;
    }

    pub(super) fn row(&self, row: usize) -> &[f64] {
        part(self.cells, row * self.shape.columns, self.columns)
    }

    fn row_mut(&mut self, row: usize) -> &mut [f64] {
        part_mut(self.cells, row * self.shape.columns, self.columns)
    }

    #[inline]
    fn grow(&mut self, rows: usize, columns: usize) {
        let rows = rows.max(self.rows).min(self.shape.rows);
        let columns = columns.max(self.columns).min(self.shape.columns);
        let first_changed = if columns > self.columns { 0 } else { self.rows };
        for row in first_changed..rows {
            let kept = if row < self.rows { self.columns } else { 0 };
            part_mut(
                self.cells,
                row * self.shape.columns + kept,
                columns.saturating_sub(kept),
            )
            .fill(0.0);
        }
        self.rows = rows;
        self.columns = columns;
    }

    pub(super) fn add(&mut self, Cell { row, column }: Cell, chance: f64) {
        if chance != 0.0 {
            self.grow(row + 1, column + 1);
            series::add(self.row_mut(row), column, chance);
        }
    }

    pub(super) fn add_scaled(&mut self, other: &Grid<'_>, factor: f64) {
        if factor != 0.0 {
            self.grow(other.rows, other.columns);
            for row in 0..other.rows {
                series::add_scaled(self.row_mut(row), other.row(row), factor);
            }
        }
    }

    /// Takes a part away, and with it any rounding error below 0.
    pub(super) fn remove(&mut self, part: &Grid<'_>) {
        self.add_scaled(part, -1.0);
        for row in 0..self.rows {
            for chance in self.row_mut(row) {
                *chance = chance.max(0.0);
            }
        }
    }

    pub(super) fn add_product(&mut self, one: &Grid<'_>, other: &Grid<'_>) {
        if one.rows == 0 || other.rows == 0 {
            return;
        }
        self.grow(
            one.rows + other.rows - 1,
            (one.columns + other.columns).saturating_sub(1),
        );
        for row in 0..one.rows {
            for shift in 0..other.rows {
                series::add_convolution(self.row_mut(row + shift), one.row(row), other.row(shift));
            }
        }
    }

    /// The same with a grid of one row.
    pub(super) fn add_product_with_row(&mut self, one: &Grid<'_>, other: &[f64]) {
        self.grow(one.rows, (one.columns + other.len()).saturating_sub(1));
        for row in 0..one.rows {
            series::add_convolution(self.row_mut(row), one.row(row), other);
        }
    }

    /// The mean of the count in the columns.
    pub(super) fn mean_column(&self) -> f64 {
        (0..self.rows).map(|row| series::mean(self.row(row))).sum()
    }

    pub(super) fn total(&self) -> f64 {
        (0..self.rows)
            .map(|row| self.row(row).iter().sum::<f64>())
            .sum()
    }

    /// Becomes the sum of a random number of copies of `each`, by Horner's rule. Gives the chance cut off.
    pub(super) fn repeat(&mut self, each: &Grid<'_>, number: &[f64], scratch: &mut Self) -> f64 {
        let mut tail = 0.0;
        self.clear();
        for &chance in number.iter().rev() {
            scratch.clear();
            scratch.add_product(self, each);
            scratch.add(Cell { row: 0, column: 0 }, chance);
            tail += scratch.trim();
            core::mem::swap(self, scratch);
        }
        tail
    }

    /// Cuts off the last rows and columns while they are negligible, and gives their chance.
    pub(super) fn trim(&mut self) -> f64 {
        let mut tail = 0.0;
        while self.rows > 1 {
            let last: f64 = self.row(self.rows - 1).iter().sum();
            if last >= NEGLIGIBLE {
                break;
            }
            self.rows -= 1;
            tail += last;
        }
        while self.columns > 1 {
            let last: f64 = (0..self.rows)
                .map(|row| series::at(self.row(row), self.columns - 1))
                .sum();
            if last >= NEGLIGIBLE {
                break;
            }
            self.columns -= 1;
            tail += last;
        }
        tail
    }
}
