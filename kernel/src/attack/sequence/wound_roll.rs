//! The wound roll, with Anti, Lance and Twin-linked.

use super::Circumstances;
use super::modifiers::Modifiers;
use super::rolls::{Rerolls, Test};
use crate::attack::{Condition, Conditions, Edition, Reroll};

/// What changes the roll itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Changes {
    modifier: i32,
    critical: u8,
    rerolls: Rerolls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WoundRoll {
    pub(super) strength: Modifiers,
    pub(super) toughness: Modifiers,
    if_stronger: Changes,
    if_not_stronger: Changes,
}

impl WoundRoll {
    pub(super) fn new(edition: Edition) -> Self {
        let none = Changes {
            modifier: 0,
            critical: 6,
            rerolls: Rerolls::NONE,
        };
        Self {
            strength: Modifiers::none(edition),
            toughness: Modifiers::none(edition),
            if_stronger: none,
            if_not_stronger: none,
        }
    }

    /// Makes a change in each case that an effect's conditions allow.
    fn change(&mut self, when: Conditions, change: impl Fn(&mut Changes)) {
        if !when.has(Condition::NotStronger) {
            change(&mut self.if_stronger);
        }
        if !when.has(Condition::Stronger) {
            change(&mut self.if_not_stronger);
        }
    }

    pub(super) fn add_modifier(&mut self, more: i8, when: Conditions) {
        self.change(when, |roll| {
            roll.modifier = roll.modifier.saturating_add(more.into())
        });
    }

    pub(super) fn add_critical(&mut self, face: u8, when: Conditions) {
        self.change(when, |roll| roll.critical = roll.critical.min(face));
    }

    pub(super) fn add_reroll(&mut self, reroll: Reroll, when: Conditions) {
        self.change(when, |roll| roll.rerolls.add(reroll));
    }

    pub(super) fn apply_abilities(&mut self, attack: &Circumstances<'_>) {
        if let Some(face) = attack.abilities.anti {
            self.add_critical(face, Conditions::NONE);
        }
        if attack.abilities.lance && attack.is(Condition::Charged) {
            self.add_modifier(1, Conditions::NONE);
        }
        if attack.abilities.twin_linked {
            self.add_reroll(Reroll::Failures, Conditions::NONE);
        }
    }

    pub(super) fn has_single_reroll(&self) -> bool {
        self.if_stronger.rerolls.single || self.if_not_stronger.rerolls.single
    }

    /// The test for a Strength and a Toughness as printed or rolled.
    pub(crate) fn test(&self, strength: i32, toughness: u8) -> Test {
        let strength = self.strength.apply(strength).max(1);
        let toughness = self.toughness.apply(toughness.into()).max(1);
        let changes = if strength > toughness {
            self.if_stronger
        } else {
            self.if_not_stronger
        };
        Test::needing(wound_table(strength, toughness) - changes.modifier.clamp(-1, 1))
            .critical_from(changes.critical)
            .with_rerolls(changes.rerolls)
    }
}

fn wound_table(strength: u32, toughness: u32) -> i32 {
    if strength / 2 >= toughness {
        2
    } else if strength > toughness {
        3
    } else if strength == toughness {
        4
    } else if strength > toughness / 2 {
        5
    } else {
        6
    }
}
