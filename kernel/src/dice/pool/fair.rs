//! Plain pools with so many totals that it is quicker to add their dice one at a time.

use super::cost::Size;
use super::{Numbering, Pool, TopFace};
use crate::Error;
use crate::dice::series::{add, part, part_mut, set_scaled};
use crate::dice::wide::{STEPS_PER_VALUE, add_fair_die};
use crate::memory::take;

/// Up to this many steps, the usual way is kept, which gives the same bits in a build without this one.
const MOST_USUAL_STEPS: f64 = 1e8;

impl Pool {
    /// Whether its dice have no rules, and are added up.
    fn is_plain(&self) -> bool {
        self.faces.numbering == Numbering::Plain
            && self.faces.least.is_none()
            && self.faces.most.is_none()
            && self.reroll.is_none()
            && self.top_face == TopFace::Stands
            && self.once.is_none()
            && self.keep.is_none()
            && self.successes.is_none()
    }

    /// Whether it is one die, with faces that are equally likely.
    pub(in crate::dice) fn is_fair_die(&self) -> bool {
        self.count == 1 && self.is_plain()
    }

    /// What adding its dice one at a time takes, if that is the way to solve it.
    pub(super) fn size_one_at_a_time(&self) -> Option<Size> {
        if !self.is_plain() {
            return None;
        }
        let usual = self.size_by_dice();
        let steps = STEPS_PER_VALUE * f64::from(self.count) * usual.length as f64;
        (usual.steps > MOST_USUAL_STEPS.max(steps)).then_some(Size { steps, ..usual })
    }

    pub(super) fn solve_one_at_a_time(
        &self,
        odds: &mut [f64],
        mut scratch: &mut [f64],
    ) -> Result<(), Error> {
        let sides = self.sides as usize;
        let before = take(&mut scratch, odds.len())?;
        odds.fill(0.0);
        add(odds, 0, 1.0);
        let mut length = 1;
        for _ in 0..self.count {
            set_scaled(before, part(odds, 0, length), 1.0);
            part_mut(odds, 0, length).fill(0.0);
            add_fair_die(odds, part(before, 0, length), sides);
            length += sides - 1;
        }
        Ok(())
    }
}
