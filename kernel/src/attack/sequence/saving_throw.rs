//! The saving throw, with Armour Penetration and 10th edition's cover.

use super::Circumstances;
use super::rolls::{Rerolls, Test};
use crate::attack::lineup::Lineup;
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::{Gated, Overrides};
use crate::attack::{Condition, Model};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavingThrow {
    ap: i32,
    /// Replaces the Save of every model.
    printed_save: Gated<Option<u8>>,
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
            printed_save: Gated::default(),
            armour_bonus: 0,
            armour_goal: None,
            invulnerable: NEVER,
            has_cover_bonus: false,
            rerolls: Rerolls::NONE,
        }
    }

    /// Replaces the printed AP and Save. This comes before any modifier.
    pub(super) fn reprint(&mut self, overrides: &Overrides) {
        self.ap = overrides.ap.map_or(self.ap, i32::from);
        self.printed_save = Gated::new(|| overrides.save);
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

    pub(super) fn apply_situation(&mut self, attack: &Circumstances<'_>) {
        if attack.is_tenth() {
            self.has_cover_bonus = attack.target_has_cover();
            if attack.is_shooting(Condition::PlungingFire) {
                self.improve_ap(1);
            }
        }
        self.ap = self.ap.clamp(-100, 0);
        self.armour_bonus = self.armour_bonus.clamp(-100, 100);
    }

    /// The save against critical wounds, if their AP is better. It is made before the situation is
    /// applied to this one, since only the final AP is limited to 0.
    pub(super) fn against_criticals(&self, attack: &Circumstances<'_>) -> Option<Self> {
        let better = attack.overrides.get().critical_ap;
        if better == 0 || attack.abilities.devastating_wounds {
            return None;
        }
        let mut throw = *self;
        throw.improve_ap(better);
        throw.apply_situation(attack);
        Some(throw)
    }

    /// The test of a unit's fragile model once it has lost its invulnerable save.
    #[inline(always)]
    pub(crate) fn test_once_broken(&self, lineup: &Lineup) -> Option<Test> {
        let model = lineup.fragile_model()?;
        Some(self.test(&model.with_invulnerable(None)))
    }

    /// Whether some models of a unit save better than others.
    pub(crate) fn differs_within(&self, lineup: &Lineup) -> bool {
        let last = self.test(&lineup.last.model);
        lineup.rows.iter().any(|row| self.test(&row.model) != last)
            || self
                .test_once_broken(lineup)
                .is_some_and(|test| test != last)
    }

    /// The better of a model's armour save and its invulnerable save.
    pub(crate) fn test(&self, model: &Model) -> Test {
        let printed = self.printed_save.get().unwrap_or(model.save);
        let mut armour = i32::from(printed) - self.armour_bonus;
        if self.armour_goal.is_some_and(|goal| printed > goal) {
            armour -= 1;
        }
        let mut needs = armour.max(2) - self.ap;
        // Cover does not help a save of 3+ or better against AP 0.
        if self.has_cover_bonus && (armour > 3 || self.ap < 0) {
            needs -= 1;
        }
        if model.is_fragile() && i32::from(model.invulnerable) < needs.min(self.invulnerable.into())
        {
            // A fragile save is never re-rolled.
            return Test::needing(model.invulnerable.into());
        }
        let invulnerable = model.invulnerable.min(self.invulnerable);
        Test::needing(needs.min(invulnerable.into())).with_rerolls(self.rerolls)
    }
}
