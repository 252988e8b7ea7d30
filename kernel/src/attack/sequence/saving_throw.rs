//! The saving throw, with Armour Penetration and 10th edition's cover.

use super::Circumstances;
use super::rolls::{Rerolls, Test};
use crate::attack::lineup::{Lineup, MOST_ROWS};
use crate::attack::unit::NEVER;
use crate::attack::unit_effects::{CriticalWounds, Gated, Overrides};
use crate::attack::{Condition, Conditions, Model, Reroll};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SavingThrow {
    ap: i32,
    /// Replaces the Save of every model.
    printed_save: Gated<Option<u8>>,
    armour_bonus: i32,
    /// What is added to the roll of an armour save.
    roll_bonus: Gated<i8>,
    /// Armour that is worse than this is better by 1.
    armour_goal: Option<u8>,
    invulnerable: u8,
    has_cover_bonus: bool,
    pub(crate) rerolls: Rerolls,
    /// The same, with those that are only for invulnerable saves.
    invulnerable_rerolls: Rerolls,
    own: Gated<OwnSaves>,
}

impl SavingThrow {
    pub(super) fn new(ap: i8) -> Self {
        Self {
            ap: ap.into(),
            printed_save: Gated::default(),
            armour_bonus: 0,
            roll_bonus: Gated::default(),
            armour_goal: None,
            invulnerable: NEVER,
            has_cover_bonus: false,
            rerolls: Rerolls::NONE,
            invulnerable_rerolls: Rerolls::NONE,
            own: Gated::default(),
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

    #[cfg(feature = "unit-rules")]
    pub(super) fn add_to_roll(&mut self, more: i8) {
        self.roll_bonus = Gated::of(self.roll_bonus.get().saturating_add(more));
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

    pub(super) fn without_single_reroll(mut self) -> Self {
        self.rerolls.single = false;
        self.invulnerable_rerolls.single = false;
        self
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
        self.test_of(self.best(model))
    }

    #[cfg(feature = "unit-rules")]
    pub(crate) fn ap(&self) -> i32 {
        self.ap
    }

    /// The save that a model of the line-up takes.
    pub(crate) fn best(&self, model: &Model) -> Save {
        self.own
            .as_ref()
            .and_then(|own| own.of(model))
            .unwrap_or_else(|| self.best_of_shared(model))
    }

    /// Gives a row of the target the saves of another throw, which has that row's own defences.
    pub(super) fn set_own(&mut self, row: u8, model: &Model, throw: &Self) {
        let mut own = self.own.get();
        let unless_shared = |model: &Model| {
            Some(throw.best_of_shared(model)).filter(|&save| save != self.best_of_shared(model))
        };
        if let Some(save) = own.rows.get_mut(usize::from(row)) {
            *save = unless_shared(model);
        }
        if model.is_fragile() {
            own.once_broken = unless_shared(&model.with_invulnerable(None));
        }
        self.own = Gated::of(own);
    }

    fn best_of_shared(&self, model: &Model) -> Save {
        let printed = self.printed_save.get().unwrap_or(model.save);
        let mut armour = i32::from(printed) - self.armour_bonus;
        if self.armour_goal.is_some_and(|goal| printed > goal) {
            armour -= 1;
        }
        // Cover does not help a save of 3+ or better against AP 0.
        let has_cover = self.has_cover_bonus && (armour > 3 || self.ap < 0);
        let bonus = (i32::from(has_cover) + i32::from(self.roll_bonus.get())).min(1);
        let needs = (armour.max(2) - self.ap - bonus).max(2);
        let armour = Save {
            needs: Test::needing(needs).needs,
            kind: SaveKind::Armour,
        };
        if model.is_fragile() && model.invulnerable < armour.needs.min(self.invulnerable) {
            return Save {
                needs: model.invulnerable,
                kind: SaveKind::Fragile,
            };
        }
        let invulnerable = Save {
            needs: model.invulnerable.min(self.invulnerable),
            kind: SaveKind::Invulnerable,
        };
        let passing = |save| self.test_of(save).chances().passing();
        let is_better = if self.rerolls == self.invulnerable_rerolls {
            invulnerable.needs < armour.needs
        } else {
            passing(invulnerable) > passing(armour)
        };
        if is_better { invulnerable } else { armour }
    }

    fn test_of(&self, save: Save) -> Test {
        Test::needing(save.needs.into()).with_rerolls(match save.kind {
            SaveKind::Armour => self.rerolls,
            SaveKind::Invulnerable => self.invulnerable_rerolls,
            SaveKind::Fragile => Rerolls::NONE,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SaveKind {
    Armour,
    Invulnerable,
    /// An invulnerable save that is never re-rolled, and lost once it fails.
    Fragile,
}

/// The save that a model takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    needs: u8,
    pub(crate) kind: SaveKind,
}

/// The saves of those rows of the target whose own defences change them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct OwnSaves {
    rows: [Option<Save>; MOST_ROWS],
    /// That of the fragile model, once it has lost its invulnerable save.
    once_broken: Option<Save>,
}

impl OwnSaves {
    #[inline(always)]
    fn of(&self, model: &Model) -> Option<Save> {
        if model.is_fragile() && model.invulnerable == NEVER {
            return self.once_broken;
        }
        *self.rows.get(usize::from(model.row.get()))?
    }
}
