//! The hit roll, with cover, Overwatch, Heavy, Indirect Fire, Psychic, Conversion and Torrent.

use super::Context;
use super::rolls::{Rerolls, Test};
use crate::attack::Condition::{
    Advanced, Damaged, Engaged, LongRange, Overwatch, PlungingFire, Psychic, Spotted, Stationary,
    Stealth, TargetEngaged, Unseen,
};

/// Bonuses and penalties, kept apart because an attack may ignore the penalties.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    bonus: i32,
    penalty: i32,
}

impl Sum {
    const ZERO: Self = Self {
        bonus: 0,
        penalty: 0,
    };

    pub(super) fn add(&mut self, change: i8) {
        if change > 0 {
            self.bonus = self.bonus.saturating_add(change.into());
        } else {
            self.penalty = self.penalty.saturating_add(change.into());
        }
    }

    fn net(self, ignores_penalties: bool) -> i32 {
        if ignores_penalties {
            self.bonus
        } else {
            self.bonus + self.penalty
        }
    }
}

/// What changes the hit roll.
#[derive(Clone, Copy)]
pub(super) struct HitChanges {
    pub(super) skill: Sum,
    pub(super) roll: Sum,
    pub(super) critical: u8,
    pub(super) rerolls: Rerolls,
}

impl HitChanges {
    pub(super) const NONE: Self = Self {
        skill: Sum::ZERO,
        roll: Sum::ZERO,
        critical: 6,
        rerolls: Rerolls::NONE,
    };

    /// The modifiers that both editions have.
    fn add_situation(&mut self, context: &Context<'_>) {
        if context.is(Damaged) {
            self.roll.add(-1);
        }
        let is_engaged = context.is_shooting(Engaged);
        let shoots_out_of_fight = is_engaged && !context.abilities.close_quarters;
        if shoots_out_of_fight {
            self.roll.add(-1);
        }
        let shoots_into_fight = !is_engaged && context.is_shooting(TargetEngaged);
        if (shoots_out_of_fight || shoots_into_fight) && context.volley.target.is_large() {
            self.roll.add(-1);
        }
        let stayed_still = context.is_shooting(Stationary) && !context.is(Advanced);
        if context.abilities.heavy && stayed_still && (context.is_tenth() || !is_engaged) {
            self.roll.add(1);
        }
    }

    fn add_tenth_edition(&mut self, context: &Context<'_>) {
        if context.is_shooting(Stealth) {
            self.roll.add(-1);
        }
        if context.is_shooting(Unseen) {
            self.roll.add(-1);
        }
    }

    fn add_eleventh_edition(&mut self, context: &Context<'_>) {
        if context.target_has_cover() {
            self.skill.add(-1);
        }
        if context.is_shooting(PlungingFire) {
            self.skill.add(1);
        }
    }
}

/// The test for a weapon of this skill, or `None` if it hits without a roll.
pub(super) fn test(skill: u8, mut changes: HitChanges, context: &Context<'_>) -> Option<Test> {
    if skill == 0 || context.abilities.torrent {
        return None;
    }
    if context.is_shooting(Overwatch) {
        return Some(overwatch(&changes, context));
    }
    changes.add_situation(context);
    if context.is_tenth() {
        changes.add_tenth_edition(context);
    } else {
        changes.add_eleventh_edition(context);
    }

    let overrides = context.overrides.get();
    let is_psychic = context.is(Psychic) && !context.is_tenth();
    let skill = i32::from(overrides.skill.unwrap_or(skill))
        .saturating_sub(changes.skill.net(is_psychic || overrides.ignored.skill))
        .clamp(2, 6);
    let modifier = changes.roll.net(is_psychic || overrides.ignored.hit);
    let needs = skill - modifier.clamp(-1, 1);
    let mut test = Test::needing(needs)
        .critical_from(changes.critical)
        .with_rerolls(changes.rerolls);
    if context.abilities.conversion && context.is_shooting(LongRange) {
        test = test.critical_from(needs.max(4) as u8);
    }
    if context.is_shooting(Unseen) {
        test = indirect_fire(test, context);
    }
    Some(test)
}

/// Only an unmodified 6 hits, unless a rule names another face. In 11th edition no hit is critical,
/// and nothing is re-rolled.
fn overwatch(changes: &HitChanges, context: &Context<'_>) -> Test {
    let face = context.overrides.get().overwatch_hit;
    let test = Test::needing(face.unwrap_or(6).into());
    if context.is_tenth() {
        let critical = face.map_or(6, |face| face.max(changes.critical));
        test.critical_from(critical).with_rerolls(changes.rerolls)
    } else {
        test
    }
}

fn indirect_fire(test: Test, context: &Context<'_>) -> Test {
    if context.is_tenth() {
        test.failing_up_to(3)
    } else if context.is(Stationary) && context.is(Spotted) {
        test.failing_up_to(3).without_rerolls()
    } else {
        test.failing_up_to(5).without_rerolls()
    }
}
