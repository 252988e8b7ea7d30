//! The hit roll, with cover, Overwatch, Heavy, Indirect Fire, Psychic, Conversion and Torrent.

use super::Circumstances;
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
    fn add_situation(&mut self, attack: &Circumstances<'_>) {
        if attack.is(Damaged) {
            self.roll.add(-1);
        }
        let is_engaged = attack.is_shooting(Engaged);
        let shoots_out_of_fight = is_engaged && !attack.abilities.close_quarters;
        if shoots_out_of_fight {
            self.roll.add(-1);
        }
        let shoots_into_fight = !is_engaged && attack.is_shooting(TargetEngaged);
        if (shoots_out_of_fight || shoots_into_fight) && attack.volley.target.is_large() {
            self.roll.add(-1);
        }
        let stayed_still = attack.is_shooting(Stationary) && !attack.is(Advanced);
        if attack.abilities.heavy && stayed_still && (attack.is_tenth() || !is_engaged) {
            self.roll.add(1);
        }
    }

    fn add_tenth_edition(&mut self, attack: &Circumstances<'_>) {
        if attack.is_shooting(Stealth) {
            self.roll.add(-1);
        }
        if attack.is_shooting(Unseen) {
            self.roll.add(-1);
        }
    }

    fn add_eleventh_edition(&mut self, attack: &Circumstances<'_>) {
        if attack.target_has_cover() {
            self.skill.add(-1);
        }
        if attack.is_shooting(PlungingFire) {
            self.skill.add(1);
        }
    }
}

/// The test for a weapon of this skill, or `None` if it hits without a roll.
pub(super) fn test(skill: u8, mut changes: HitChanges, attack: &Circumstances<'_>) -> Option<Test> {
    if skill == 0 || attack.abilities.torrent {
        return None;
    }
    if attack.is_shooting(Overwatch) {
        return Some(overwatch(&changes, attack));
    }
    changes.add_situation(attack);
    if attack.is_tenth() {
        changes.add_tenth_edition(attack);
    } else {
        changes.add_eleventh_edition(attack);
    }

    let overrides = attack.overrides.get();
    let is_psychic = attack.is(Psychic) && !attack.is_tenth();
    let skill = i32::from(overrides.skill.unwrap_or(skill))
        .saturating_sub(changes.skill.net(is_psychic || overrides.ignored.skill))
        .clamp(2, 6);
    let modifier = changes.roll.net(is_psychic || overrides.ignored.hit);
    let needs = skill - modifier.clamp(-1, 1);
    let mut test = Test::needing(needs)
        .critical_from(changes.critical)
        .critical_if_passing(overrides.critical_if_hit)
        .with_rerolls(changes.rerolls);
    if attack.abilities.conversion && attack.is_shooting(LongRange) {
        test = test.critical_if_passing(Some(4));
    }
    if attack.is_shooting(Unseen) {
        test = indirect_fire(test, attack);
    }
    Some(test)
}

/// Only an unmodified 6 hits, unless a rule names another face. In 11th edition no hit is critical,
/// and nothing is re-rolled.
fn overwatch(changes: &HitChanges, attack: &Circumstances<'_>) -> Test {
    let face = attack.overrides.get().overwatch_hit;
    let test = Test::needing(face.unwrap_or(6).into());
    if attack.is_tenth() {
        let critical = face.map_or(6, |face| face.max(changes.critical));
        test.critical_from(critical)
            .critical_if_passing(attack.overrides.get().critical_if_hit)
            .with_rerolls(changes.rerolls)
    } else {
        test
    }
}

fn indirect_fire(test: Test, attack: &Circumstances<'_>) -> Test {
    if attack.is_tenth() {
        test.failing_up_to(3)
    } else if attack.is(Stationary) && attack.is(Spotted) {
        test.failing_up_to(3).without_rerolls()
    } else {
        test.failing_up_to(5).without_rerolls()
    }
}
