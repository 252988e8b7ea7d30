//! The saving throw, with Armour Penetration and 10th edition's cover.

use super::Context;
use super::rolls::{Rerolls, Test};
use crate::attack::lineup::Lineup;
use crate::attack::unit::NEVER;
use crate::attack::{Condition, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavingThrow {
    ap: i32,
    armour_bonus: i32,
    /// Armour that is worse than this is better by 1.
    armour_goal: Option<u8>,
    invulnerable: u8,
    has_cover_bonus: bool,
    pub(crate) rerolls: Rerolls,
}

impl SavingThrow {
    pub(super) fn new(ap: i8) -> Self {
        Self {
            ap: ap.into(),
            armour_bonus: 0,
            armour_goal: None,
            invulnerable: NEVER,
            has_cover_bonus: false,
            rerolls: Rerolls::NONE,
        }
    }

    pub(super) fn improve_ap(&mut self, better: i8) {
        self.ap = self.ap.saturating_sub(better.into());
    }

    pub(super) fn improve_armour(&mut self, better: i8) {
        self.armour_bonus = self.armour_bonus.saturating_add(better.into());
    }

    pub(super) fn improve_armour_up_to(&mut self, best: u8) {
        self.armour_goal = Some(best.min(self.armour_goal.unwrap_or(best)));
    }

    pub(super) fn add_invulnerable(&mut self, needs: u8) {
        self.invulnerable = self.invulnerable.min(needs);
    }

    pub(super) fn apply_situation(&mut self, context: &Context<'_>) {
        if context.is_tenth() {
            self.has_cover_bonus = context.target_has_cover();
            if context.is_shooting(Condition::PlungingFire) {
                self.improve_ap(1);
            }
        }
        self.ap = self.ap.clamp(-100, 0);
        self.armour_bonus = self.armour_bonus.clamp(-100, 100);
    }

    /// Whether some models of a unit save better than others.
    pub(crate) fn differs_within(&self, lineup: &Lineup) -> bool {
        let last = self.test(&lineup.last.model);
        lineup.rows.iter().any(|row| self.test(&row.model) != last)
    }

    /// The better of a model's armour save and its invulnerable save.
    pub(crate) fn test(&self, model: &Model) -> Test {
        let mut armour = i32::from(model.save) - self.armour_bonus;
        if self.armour_goal.is_some_and(|goal| model.save > goal) {
            armour -= 1;
        }
        let mut needs = armour.max(2) - self.ap;
        // Cover does not help a save of 3+ or better against AP 0.
        if self.has_cover_bonus && (armour > 3 || self.ap < 0) {
            needs -= 1;
        }
        let invulnerable = model.invulnerable.min(self.invulnerable);
        Test::needing(needs.min(invulnerable.into())).with_rerolls(self.rerolls)
    }
}
