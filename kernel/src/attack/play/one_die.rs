//! Rolls totals of which one die may be changed.

use super::{Event, Replay};
use crate::attack::Roll;
use crate::attack::sequence::Attacks;
use crate::attack::sequence::one_die::Shown;
use crate::attack::sequence::rolls::OneDie;
use crate::attack::sequence::rolls::Quantity;
use crate::attack::unit_effects::Use;
use crate::dice::die;
use rand_core::Rng;

impl<R: Rng, O: FnMut(Event)> Replay<'_, R, O> {
    /// The attacks of some like weapons. The change goes to the first of the lowest dice.
    pub(super) fn roll_attacks_changing_a_die(
        &mut self,
        each: &Attacks,
        weapons: u32,
        change: OneDie,
    ) -> u32 {
        let mut attacks = 0;
        let mut lowest: Option<Shown> = None;
        for _ in 0..weapons {
            let shown = self.roll_dice_of(Roll::Attacks, &each.rolled);
            if change.is_wanted(&each.rolled, shown)
                && lowest.is_none_or(|lowest| shown.lowest_die < lowest.lowest_die)
            {
                lowest = Some(shown);
            }
            attacks += each.for_total(shown.total) + each.rapid_fire.roll(self.rng) as u32;
        }
        if let Some(shown) = lowest {
            let total = self.change_die(Roll::Attacks, &each.rolled, shown, change);
            attacks = attacks - each.for_total(shown.total) + each.for_total(total);
        }
        attacks
    }

    /// A total for damage. The first that has a low die uses the change up.
    pub(super) fn roll_damage_changing_a_die(
        &mut self,
        quantity: &Quantity,
        change: OneDie,
        is_used: &mut bool,
    ) -> i32 {
        let shown = self.roll_dice_of(Roll::Damage, quantity);
        if *is_used || !change.is_wanted(quantity, shown) {
            return shown.total;
        }
        *is_used = true;
        self.change_die(Roll::Damage, quantity, shown, change)
    }

    fn roll_dice_of(&mut self, roll: Roll, quantity: &Quantity) -> Shown {
        let first = self.throw(quantity, false);
        if !quantity.is_rerolled(first.total) {
            return first;
        }
        (self.observe)(Event::Reroll {
            roll,
            face: first.total as u32,
        });
        self.throw(quantity, true)
    }

    fn throw(&mut self, quantity: &Quantity, was_rerolled: bool) -> Shown {
        let amount = quantity.amount;
        let mut shown = Shown {
            total: amount.bonus().into(),
            lowest_die: amount.sides().into(),
            was_rerolled,
        };
        for _ in 0..amount.dice_count() {
            let face = die(self.rng, amount.sides().into()) as i32;
            shown.total += face;
            shown.lowest_die = shown.lowest_die.min(face);
        }
        shown
    }

    fn change_die(&mut self, roll: Roll, quantity: &Quantity, shown: Shown, change: OneDie) -> i32 {
        self.note_change(Use::reroll(roll));
        (self.observe)(match change {
            OneDie::Reroll => Event::Reroll {
                roll,
                face: shown.lowest_die as u32,
            },
            OneDie::Six => Event::SetToSix {
                roll,
                face: shown.lowest_die as u8,
            },
        });
        change.outcome(quantity, shown).roll(self.rng)
    }
}
