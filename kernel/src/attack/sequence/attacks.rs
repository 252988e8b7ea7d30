//! The number of attacks, with Blast, Cleave and Rapid Fire.

use super::Circumstances;
use super::modifiers::Modifiers;
use super::rolls::Quantity;
use crate::attack::{Change, Condition, Edition, Volley, Weapon};
use crate::dice::Amount;

/// The attacks of one weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attacks {
    pub(crate) rolled: Quantity,
    pub(super) modifiers: Modifiers,
    /// From Blast or Cleave.
    extra: u32,
    pub(crate) rapid_fire: Amount,
}

impl Attacks {
    pub(super) fn new(printed: Amount, edition: Edition) -> Self {
        Self {
            rolled: Quantity::new(printed),
            modifiers: Modifiers::none(edition),
            extra: 0,
            rapid_fire: Amount::fixed(0),
        }
    }

    /// Leaves only the modifiers that are the weapon's own.
    pub(super) fn ignore_shared_modifiers(
        &mut self,
        weapon: &Weapon<'_>,
        attack: &Circumstances<'_>,
    ) {
        let alone = Volley {
            effects: &[],
            ..*attack.volley
        };
        self.modifiers = Modifiers::none(alone.edition);
        for effect in alone.effects_on(weapon, attack.conditions) {
            if let Change::Attacks(adjust) = effect.change {
                self.modifiers.add(adjust);
            }
        }
    }

    pub(super) fn apply_abilities(&mut self, attack: &Circumstances<'_>) {
        let abilities = &attack.abilities;
        let per_five_models = if attack.is(Condition::Melee) {
            let cleaves = !attack.is_tenth() && !attack.is(Condition::SplitAttacks);
            if cleaves { abilities.cleave } else { 0 }
        } else if attack.is_tenth() {
            abilities.blast.min(1)
        } else {
            abilities.blast
        };
        let fives = attack.volley.target_size() / 5;
        self.extra = fives.saturating_mul(per_five_models.into());
        if attack.is(Condition::HalfRange) {
            self.rapid_fire = abilities.rapid_fire;
        }
        self.rolled.allow(attack.overrides.get().attacks_die);
        let modifiers = self.modifiers;
        self.rolled = self.rolled.judged_by(&|total| modifiers.apply(total));
    }

    /// The attacks for a rolled total, apart from Rapid Fire.
    pub(crate) fn for_total(&self, total: i32) -> u32 {
        self.modifiers.apply(total).saturating_add(self.extra)
    }

    pub(crate) fn most(&self) -> u32 {
        self.for_total(self.rolled.amount.max())
            .saturating_add(self.rapid_fire.max() as u32)
    }

    /// A weapon with 0 attacks gains none from Blast or Rapid Fire either.
    pub(crate) fn are_none(&self) -> bool {
        self.modifiers.apply(self.rolled.amount.max()) == 0
    }
}
