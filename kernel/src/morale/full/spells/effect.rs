//! What a hit does to the unit that it strikes.

use crate::keyed::keyed_enum;
use crate::morale::full::{Damage, FieldEffect, Rules, Switch};
use crate::morale::{Game, Spell};

keyed_enum! {
    /// A state that a unit on a field may be put in.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Condition {
        /// It loses its next action.
        Stunned = "stunned",
        /// It is helpless until its strength and a DRN come to 22. A web is a net.
        Netted = "netted",
        /// It is helpless until its strength and a DRN come to 19.
        Entangled = "entangled",
        /// It is helpless until it is wounded, or wakes with 10% a round.
        Asleep = "asleep",
        /// It takes damage each round until the fire goes out.
        Burning = "burning",
        /// It takes fatigue and loses hit points each round until that stops.
        Bleeding = "bleeding",
        /// It takes fatigue each round until it thaws.
        Freezing = "freezing",
        /// It takes 1 damage each round.
        Decaying = "decaying",
        /// It acts half as often, with 2 less attack and defence.
        Slowed = "slowed",
        /// It is slowed until it resists magic of 15, which it tries each round.
        Dazed = "dazed",
        /// It is helpless until its strength and a DRN come to 23.
        Gripped = "gripped",
        /// It is helpless until its magic resistance and a DRN come to 21.
        Fettered = "fettered",
        /// It is helpless until its morale and a DRN come to 21, and each try burns it.
        FireBound = "fire-bound",
        /// It loses half of its actions, and with half of those it strikes a friend beside it.
        Confused = "confused",
        /// It strikes whoever is beside it, friend or enemy, until it passes a hard morale check.
        Maddened = "maddened",
        /// It takes damage and fatigue each round, and may pass that on to those beside it.
        Plagued = "plagued",
    }
}

impl Condition {
    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// One thing that a hit does. A [`Source`](crate::morale::full::Source) has a list of them, which act in order
/// until the victim is dead.
///
/// ```
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::{Damage, HitEffect, Rules, Source};
///
/// const RULES: Rules = Rules::full(Game::Dom6);
/// // It burns four squares, and frightens those who survive.
/// const HELLFIRE: Source =
///     Source::area(4, &[HitEffect::Damage(Damage::new(12)), HitEffect::Shake(RULES.fear(2))]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HitEffect {
    /// Rolls damage against its protection.
    Damage(Damage),
    /// Troubles its squad and may rouse a berserker, but takes no hit points.
    Wound,
    /// Takes the morale and forces the checks of this spell. The hit rate, the resistance and the
    /// check penalty that count are the source's.
    Shake(Spell),
    /// Gives it 1 morale.
    Hearten,
    /// Puts it in a state, which only matters on a field.
    Inflict(Condition),
    /// Does something else that only matters on a field.
    OnField(FieldEffect),
}

impl HitEffect {
    /// Whether it still acts on a unit that has resisted the hit.
    pub(crate) const fn acts_if_resisted(&self) -> bool {
        matches!(self, Self::Damage(damage) if damage.is_halved_if_resisted)
    }
}

impl Rules {
    /// What a fear hit of this strength does under these rules. It has no hit rate.
    pub const fn fear(self, strength: u8) -> Spell {
        let spell = Spell::fear(0.0).with_malus_step(self.step(strength));
        if matches!(self.game, Game::Dom5) {
            return spell;
        }
        let cap = if self.has(Switch::FearStacks) || strength > Spell::MAX_MALUS {
            Spell::MAX_MALUS
        } else {
            strength
        };
        spell
            .with_malus_cap(cap)
            .with_individual_check(!self.has(Switch::OnlyWindsScatter))
    }

    /// What a frighten hit of this strength does under these rules. It has no hit rate.
    pub const fn frighten(self, strength: u8) -> Spell {
        Spell::frighten(0.0).with_malus_step(self.step(strength))
    }

    /// The malus that a hit of this strength adds.
    pub const fn step(self, strength: u8) -> u8 {
        let most = if self.has(Switch::StepOfOne) {
            1
        } else {
            Spell::MAX_MALUS
        };
        if strength > most { most } else { strength }
    }
}
