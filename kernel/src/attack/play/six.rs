//! Turns one die of a roll into a 6.

use super::{Event, FaceCounts, Passes, Replay};
use crate::attack::Roll;
use crate::attack::sequence::rolls::Test;
use crate::attack::unit_effects::Use;
use rand_core::Rng;

impl<R: Rng, O: FnMut(Event)> Replay<'_, R, O> {
    /// Rolls to hit or to wound. No die is resolved until the lowest has had its chance of the 6.
    /// That goes to a die which has passed only if `wants_criticals`.
    pub(super) fn roll_tests_with_six(
        &mut self,
        roll: Roll,
        test: &Test,
        dice: u32,
        wants_criticals: bool,
    ) -> Passes {
        let mut showing = FaceCounts::default();
        let mut has_single_reroll = true;
        for _ in 0..dice {
            *showing.of(self.roll_face(roll, test, &mut has_single_reroll)) += 1;
        }
        self.set_lowest_to_six(roll, &mut showing, |face| {
            face < test.needs || wants_criticals && test.outcome(face) != test.outcome(6)
        });
        let mut passes = Passes::default();
        for face in 1..=6 {
            for _ in 0..*showing.of(face) {
                passes.count(self.resolve(roll, test, face));
            }
        }
        passes
    }

    /// Changes the lowest die that `wants_six` accepts, and says whether there was one.
    pub(super) fn set_lowest_to_six(
        &mut self,
        roll: Roll,
        showing: &mut FaceCounts,
        wants_six: impl Fn(u8) -> bool,
    ) -> bool {
        let Some(face) = (1..=6).find(|&face| *showing.of(face) > 0 && wants_six(face)) else {
            return false;
        };
        *showing.of(face) -= 1;
        *showing.of(self.set_to_six(roll, face)) += 1;
        true
    }

    pub(super) fn set_to_six(&mut self, roll: Roll, face: u8) -> u8 {
        self.note_change(Use::six(roll));
        (self.observe)(Event::SetToSix { roll, face });
        6
    }
}
