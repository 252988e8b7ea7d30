//! Counts the mortal wounds of a row that has a table or a cap.

use super::{Counting, Means};
use crate::Error;
use crate::attack::Weapon;
use crate::attack::solve::grid::{Cell, Grid};
use crate::attack::unit_effects::MortalTable;
use crate::dice::series;

/// As [`wounds`](super::wounds), given the odds of each number of dice.
pub(super) fn wounds<'w>(
    table: &MortalTable,
    row: &Weapon<'_>,
    counting: Counting,
    dice: &[f64],
    mut memory: &'w mut [f64],
) -> Result<(Grid<'w>, Means), Error> {
    let cell = |wounds: u32| Cell {
        row: 0,
        column: wounds as usize,
    };
    let mut die = Grid::new(&mut memory, counting.shape(counting.per_attack))?;
    for face in 1..=6 {
        let amount = table.wounds_on(face, row).unwrap_or_default();
        amount.for_each(|wounds, chance| die.add(cell(wounds as u32), chance / 6.0));
    }

    let mut total = Grid::new(&mut memory, counting.shape(counting.most))?;
    let mut capped = Grid::new(&mut memory, counting.shape(counting.most))?;
    let tail = total.repeat(&die, dice, &mut capped);
    capped.clear();
    for (wounds, &chance) in total.row(0).iter().enumerate() {
        capped.add(cell(table.capped(wounds as u32)), chance);
    }

    let attacks = series::mean(dice);
    let means = Means {
        attacks,
        hits: attacks * f64::from(7 - table.needs(row)) / 6.0,
        wounds: series::mean(capped.row(0)),
        tail,
    };
    Ok((capped, means))
}
