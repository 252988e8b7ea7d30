//! Damage, with Melta and Feel No Pain.

use super::Circumstances;
use super::modifiers::Modifiers;
use super::rolls::Quantity;
use crate::attack::unit::NEVER;
use crate::attack::{Adjust, Condition, Conditions, Edition, Model};
use crate::dice::Amount;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WoundKind {
    Ordinary,
    /// Devastating Wounds are mortal too.
    Mortal,
}

/// What one kind of wound has to get past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Treatment {
    modifiers: Modifiers,
    feel_no_pain: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Damage {
    pub(crate) rolled: Quantity,
    pub(crate) melta: Amount,
    ordinary: Treatment,
    mortal: Treatment,
}

impl Damage {
    pub(super) fn new(printed: Amount, edition: Edition) -> Self {
        let none = Treatment {
            modifiers: Modifiers::none(edition),
            feel_no_pain: NEVER,
        };
        Self {
            rolled: Quantity::new(printed),
            melta: Amount::fixed(0),
            ordinary: none,
            mortal: none,
        }
    }

    pub(super) fn modify(&mut self, adjust: Adjust) {
        self.ordinary.modifiers.add(adjust);
        self.mortal.modifiers.add(adjust);
    }

    pub(super) fn modify_when_allocated(&mut self, adjust: Adjust, edition: Edition) {
        self.ordinary.modifiers.add_for_target(adjust);
        match edition {
            // Its Devastating Wounds are never allocated.
            Edition::Eleventh => {}
            Edition::Tenth => self.mortal.modifiers.add_for_target(adjust),
        }
    }

    pub(super) fn add_feel_no_pain(&mut self, needs: u8, when: Conditions) {
        self.mortal.feel_no_pain = self.mortal.feel_no_pain.min(needs);
        if !when.has(Condition::Mortal) {
            self.ordinary.feel_no_pain = self.ordinary.feel_no_pain.min(needs);
        }
    }

    pub(super) fn apply_abilities(&mut self, attack: &Circumstances<'_>) {
        if attack.is(Condition::HalfRange) {
            self.melta = attack.abilities.melta;
        }
        self.rolled.allow(attack.overrides.get().damage_die);
    }

    /// The same with a bonus, as critical wounds may have.
    pub(super) fn plus(mut self, more: i8) -> Self {
        self.modify(Adjust::Add(more));
        self
    }

    /// That of a mortal wound which comes with the attack: 1, with the same Feel No Pain.
    pub(super) fn of_one_mortal_wound(self) -> Self {
        let mut damage = Self::new(Amount::fixed(1), Edition::Eleventh);
        damage.mortal.feel_no_pain = self.mortal.feel_no_pain;
        damage
    }

    /// The roll for one kind of wound, whose modifiers decide which totals are worth keeping.
    pub(crate) fn roll_for(&self, kind: WoundKind) -> Quantity {
        let melta = (self.melta.min() + self.melta.max()) / 2;
        self.rolled
            .judged_by(&|total| self.for_total(total, melta, kind))
    }

    fn treatment(&self, kind: WoundKind) -> &Treatment {
        match kind {
            WoundKind::Ordinary => &self.ordinary,
            WoundKind::Mortal => &self.mortal,
        }
    }

    /// The damage for a rolled total and a rolled Melta bonus.
    pub(crate) fn for_total(&self, total: i32, melta: i32, kind: WoundKind) -> u32 {
        self.treatment(kind)
            .modifiers
            .apply_with_bonus(total, melta)
    }

    pub(crate) fn most(&self) -> u32 {
        let most = |kind| self.for_total(self.rolled.amount.max(), self.melta.max(), kind);
        most(WoundKind::Ordinary).max(most(WoundKind::Mortal))
    }

    pub(crate) fn feel_no_pain(&self, model: &Model, kind: WoundKind) -> u8 {
        self.treatment(kind).feel_no_pain.min(model.feel_no_pain)
    }

    /// Whether a mortal wound that gets through does just what an ordinary one does.
    pub(super) fn treats_mortals_alike(&self) -> bool {
        self.ordinary == self.mortal
    }
}
