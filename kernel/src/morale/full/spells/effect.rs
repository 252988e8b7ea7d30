//! What a hit does to the unit that it strikes.

use crate::morale::full::{Damage, Rules, Switch};
use crate::morale::{Game, Spell};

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
