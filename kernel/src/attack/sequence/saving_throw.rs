//! The saving throw, with Armour Penetration and 10th edition's cover.

use super::Circumstances;
use super::rolls::{Rerolls, Test};
use crate::attack::lineup::Lineup;
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::{CriticalWounds, Gated, Overrides};
use crate::attack::{Condition, Conditions, Model, Reroll};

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
    /// The same, with those that are only for invulnerable saves.
    invulnerable_rerolls: Rerolls,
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
            invulnerable_rerolls: Rerolls::NONE,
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

    pub(super) fn add_reroll(&mut self, reroll: Reroll, when: Conditions) {
        self.invulnerable_rerolls.add(reroll);
        if !when.has(Condition::Invulnerable) {
            self.rerolls.add(reroll);
        }
    }

    /// Whether the single re-roll comes with others, which cannot be solved.
    pub(super) fn has_conflicting_rerolls(&self) -> bool {
        let others = self.invulnerable_rerolls;
        self.rerolls.single && (others.lowest > 0 || others.failures)
    }

    /// Whether models that save differently would re-roll different faces.
    pub(crate) fn rerolls_by_model(&self) -> bool {
        let rerolls = self.rerolls;
        rerolls.failures
            || rerolls.single
            || rerolls.lowest > 1
            || rerolls != self.invulnerable_rerolls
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

    /// The save against critical wounds, if they are saved apart from the others. It is made before
    /// the situation is applied to this one, since only the final AP is limited to 0.
    pub(super) fn against_criticals(
        &self,
        printed_ap: i8,
        criticals: &CriticalWounds,
        attack: &Circumstances<'_>,
    ) -> Option<Self> {
        if !criticals.are_saved_apart() || attack.abilities.devastating_wounds {
            return None;
        }
        let mut throw = *self;
        if let Some(ap) = criticals.set_ap {
            throw.improve_ap(
                attack
                    .overrides
                    .get()
                    .ap
                    .unwrap_or(printed_ap)
                    .saturating_sub(ap),
            );
        }
        throw.improve_ap(criticals.better_ap);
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
        self.best(model).test
    }

    #[cfg(feature = "unit-rules")]
    pub(crate) fn ap(&self) -> i32 {
        self.ap
    }

    /// The same, and which of the two it is.
    pub(crate) fn best(&self, model: &Model) -> Save {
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
            let test = Test::needing(model.invulnerable.into());
            return Save {
                test,
                is_invulnerable: true,
            };
        }
        let armour = Test::needing(needs).with_rerolls(self.rerolls);
        let invulnerable = Test::needing(model.invulnerable.min(self.invulnerable).into())
            .with_rerolls(self.invulnerable_rerolls);
        let is_invulnerable = if self.rerolls == self.invulnerable_rerolls {
            invulnerable.needs < armour.needs
        } else {
            invulnerable.chances().passing() > armour.chances().passing()
        };
        let test = if is_invulnerable {
            invulnerable
        } else {
            armour
        };
        Save {
            test,
            is_invulnerable,
        }
    }
}

/// The save that a model takes.
pub(crate) struct Save {
    pub(crate) test: Test,
    #[cfg_attr(not(feature = "unit-rules"), expect(dead_code))]
    pub(crate) is_invulnerable: bool,
}
