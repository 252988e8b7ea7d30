//! The wound roll, with Anti, Lance and Twin-linked.

use super::Circumstances;
use super::modifiers::Modifiers;
use super::rolls::{Rerolls, Test};
use crate::attack::unit_effects::Gated;
use crate::attack::{Condition, Conditions, Edition, Reroll};
use core::cmp::Ordering;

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
    /// For each of the [`COMPARISONS`].
    changes: [Changes; 3],
    critical_if_wound: Gated<Option<u8>>,
}

/// What holds when Strength is below Toughness, equal to it, and above it.
const COMPARISONS: [Conditions; 3] = [
    Conditions::NONE
        .and(Condition::Weaker)
        .and(Condition::NotStronger),
    Conditions::NONE
        .and(Condition::NotWeaker)
        .and(Condition::NotStronger),
    Conditions::NONE
        .and(Condition::NotWeaker)
        .and(Condition::Stronger),
];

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
            changes: [none; 3],
            critical_if_wound: Gated::default(),
        }
    }

    /// Makes a change in each case that an effect's conditions allow.
    fn change(&mut self, when: Conditions, change: &dyn Fn(&mut Changes)) {
        for (changes, holds) in self.changes.iter_mut().zip(&COMPARISONS) {
            if holds.contains(when.only(Conditions::OF_STRENGTH)) {
                change(changes);
            }
        }
    }

    pub(super) fn add_modifier(&mut self, more: i8, when: Conditions) {
        self.change(when, &|roll| {
            roll.modifier = roll.modifier.saturating_add(more.into())
        });
    }

    pub(super) fn add_critical(&mut self, face: u8, when: Conditions) {
        self.change(when, &|roll| roll.critical = roll.critical.min(face));
    }

    pub(super) fn add_reroll(&mut self, reroll: Reroll, when: Conditions) {
        self.change(when, &|roll| roll.rerolls.add(reroll));
    }

    pub(super) fn apply_abilities(&mut self, attack: &Circumstances<'_>) {
        self.critical_if_wound = Gated::new(|| attack.overrides.get().critical_if_wound);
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

    pub(super) fn withhold_single_reroll(&mut self) {
        self.change(Conditions::NONE, &|roll| roll.rerolls.single = false);
    }

    pub(super) fn has_single_reroll(&self) -> bool {
        self.changes.iter().any(|changes| changes.rerolls.single)
    }

    /// A Strength as printed or rolled, after modifiers.
    pub(crate) fn strength(&self, strength: i32) -> u32 {
        self.strength.apply(strength).max(1)
    }

    /// A printed Toughness, after modifiers.
    pub(crate) fn toughness(&self, toughness: u8) -> u32 {
        self.toughness.apply(toughness.into()).max(1)
    }

    /// The test for a Strength and a Toughness as printed or rolled.
    pub(crate) fn test(&self, strength: i32, toughness: u8) -> Test {
        let (strength, toughness) = (self.strength(strength), self.toughness(toughness));
        let [if_weaker, if_equal, if_stronger] = &self.changes;
        let changes = match strength.cmp(&toughness) {
            Ordering::Less => if_weaker,
            Ordering::Equal => if_equal,
            Ordering::Greater => if_stronger,
        };
        Test::needing(wound_table(strength, toughness) - changes.modifier.clamp(-1, 1))
            .critical_from(changes.critical)
            .critical_if_passing(self.critical_if_wound.get())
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
