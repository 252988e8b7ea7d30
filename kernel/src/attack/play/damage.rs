//! Deals the damage of failed saves and of mortal wounds.

use super::{Armed, BatchState, Event, Replay};
use crate::attack::sequence::rolls::Quantity;
use crate::attack::sequence::{Blow, WoundKind};
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::Use;
use crate::attack::{Roll, Weapon};
use rand_core::Rng;

impl<R: Rng, O: FnMut(Event)> Replay<'_, R, O> {
    pub(super) fn land_mortal_wounds(&mut self, weapon: &Weapon<'_>, mut batch: BatchState) {
        if batch.mortal_wounds == 0 {
            return;
        }
        let profile = self.armed(weapon, batch.offered);
        let criticals = profile.criticals.get();
        for _ in 0..batch.mortal_wounds {
            if criticals.has_mortals() {
                for _ in 0..criticals.mortals.roll(self.rng) {
                    if !self.is_target_dead() {
                        self.deal(&profile, Blow::ExtraMortal, WoundKind::Mortal, &mut batch);
                    }
                }
            }
            if self.is_target_dead() {
                return;
            }
            if profile.abilities.devastating_wounds || !criticals.has_mortals() {
                self.deal(&profile, Blow::Critical, WoundKind::Mortal, &mut batch);
            }
        }
    }

    /// Rolls the damage of one wound, and Feel No Pain against it.
    pub(super) fn deal(
        &mut self,
        profile: &Armed<'_>,
        blow: Blow,
        kind: WoundKind,
        batch: &mut BatchState,
    ) {
        let row = *self.next_row(batch);
        let profile = profile.damage_to(&row, blow, self.volley, profile.weapon);
        let total = self.roll_damage(&profile.roll_for(kind), batch);
        let damage = profile.for_total(total, profile.melta.roll(self.rng), kind);
        let needs = profile.feel_no_pain(&row.model, kind);
        let ignored = if needs < NEVER {
            (0..damage).filter(|_| self.d6() >= needs).count() as u32
        } else {
            0
        };
        let left = row.wounds_left(self.harm) as u32;
        let lost = left.min(damage - ignored);
        self.harm.add(&row.model, lost as usize);
        (self.observe)(Event::Damage {
            row: row.source.into(),
            damage,
            ignored,
            lost,
            mortal: kind == WoundKind::Mortal,
            slain: lost == left,
        });
    }

    fn roll_damage(&mut self, quantity: &Quantity, batch: &mut BatchState) -> i32 {
        if let Some(change) = quantity.one_die.get() {
            return self.roll_damage_changing_a_die(
                quantity,
                change,
                &mut batch.used_damage_reroll,
            );
        }
        let total = self.roll_total(Roll::Damage, quantity);
        if total.could_take_single_reroll && !batch.used_damage_reroll {
            batch.used_damage_reroll = true;
            self.note_change(Use::ChangeDamage);
            return self.reroll_total(Roll::Damage, quantity, total.value);
        }
        total.value
    }
}
