//! Rolls a row of mortal wounds that has a table or a cap.

use super::{Event, Replay};
use crate::attack::unit_effects::MortalTable;
use crate::attack::{Roll, Weapon};
use rand_core::Rng;

impl<R: Rng, O: FnMut(Event)> Replay<'_, R, O> {
    /// The mortal wounds of all its dice.
    pub(super) fn roll_on_table(
        &mut self,
        table: &MortalTable,
        row: &Weapon<'_>,
        dice: u32,
    ) -> u32 {
        let needs = table.needs(row);
        let mut wounds = 0;
        for _ in 0..dice {
            let mut face = needs;
            if table.needs_roll(row) {
                face = self.d6();
                (self.observe)(Event::Die {
                    roll: Roll::Hit,
                    face,
                    needs,
                    critical: false,
                });
            }
            if let Some(amount) = table.wounds_on(face, row) {
                wounds += amount.roll(self.rng) as u32;
            }
        }
        table.capped(wounds)
    }
}
