//! The parts of a [`Source`] that only a field uses.

use crate::morale::full::{Avoidance, Buffs, FieldEffect, HitEffect, Source};

impl Source {
    /// An enchantment that strikes nobody, but under which every enemy has some buffs. It can be made to
    /// lie [on both sides](Self::on_both_sides), or [on friends alone](Self::sparing_enemies).
    pub const fn lasting(buffs: Buffs) -> Self {
        Self::pulsing(0.0, &[HitEffect::OnField(FieldEffect::Grant(buffs, 0))])
    }

    /// As a later part of a weapon or a spell on a field, it follows only if a wound was done by the
    /// last part before it that needs none.
    pub const fn after_wound(mut self) -> Self {
        self.needs_wound = true;
        self
    }

    /// On a field, a cast with an area strikes friends too, unless it is given this.
    pub const fn sparing_friends(mut self) -> Self {
        self.spares_friends = true;
        self
    }

    /// Makes it reach only the caster's own side.
    pub const fn sparing_enemies(mut self) -> Self {
        self.spares_enemies = true;
        self
    }

    /// Makes it pass over the caster.
    pub const fn sparing_caster(mut self) -> Self {
        self.spares_caster = true;
        self
    }

    /// Makes it strike mounts, and nobody else.
    pub const fn only_on_mounts(mut self) -> Self {
        self.strikes_only_mounts = true;
        self
    }

    /// Makes a hit jump so many times to another unit of either side within two squares. With an area, one chain starts on each square.
    pub const fn with_jumps(mut self, jumps: u8) -> Self {
        self.jumps = jumps;
        self
    }

    /// Gives its victims a further roll to escape it.
    pub const fn avoided_by(mut self, avoidance: Avoidance) -> Self {
        self.avoidance = Some(avoidance);
        self
    }

    /// Whether a mage aims it at his own side.
    pub fn is_for_friends(&self) -> bool {
        self.spares_enemies
            || match self.effects().first() {
                Some(HitEffect::Hearten) => true,
                Some(HitEffect::OnField(effect)) => effect.is_boon() && !self.spares_friends,
                _ => false,
            }
    }

    /// What a hit does that only a field knows.
    pub(crate) fn field_effects(&self) -> impl Iterator<Item = FieldEffect> {
        self.effects().iter().filter_map(|effect| match *effect {
            HitEffect::OnField(effect) => Some(effect),
            _ => None,
        })
    }

    /// The buffs that a hit grants.
    pub fn buffs(&self) -> Buffs {
        self.field_effects()
            .fold(Buffs::NONE, |all, effect| match effect {
                FieldEffect::Grant(buffs, _) => all.and(buffs),
                _ => all,
            })
    }

    /// The shape that it summons, and whether at an edge.
    pub(crate) fn summons(&self) -> Option<(u16, bool)> {
        match *self.effects().first()? {
            HitEffect::OnField(FieldEffect::Summon(shape)) => Some((shape, false)),
            HitEffect::OnField(FieldEffect::SummonAtEdge(shape)) => Some((shape, true)),
            _ => None,
        }
    }

    /// Whether it stays in force once it is cast, with strikes or without.
    pub(crate) const fn stays_in_force(&self) -> bool {
        self.squares().is_none()
    }

    /// Whether it needs no aim.
    pub(crate) const fn covers_the_field(&self) -> bool {
        matches!(self.squares(), None | Some(Self::BATTLEFIELD))
    }
}
