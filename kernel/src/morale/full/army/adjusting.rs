//! The changes that blessings and buffs make to a unit.

use crate::morale::full::{Element, Skin, Stat, Trait, Unit};

/// Morale from here up marks the mindless and the berserk, so no blessing may reach it.
const MARKING_MORALE: i32 = 50;

impl Unit {
    pub(crate) fn raised(self, stat: Stat, more: i16) -> Self {
        self.with_stat(stat, self.stat(stat).saturating_add(more))
    }

    pub(crate) fn at_least(self, stat: Stat, least: i16) -> Self {
        self.with_stat(stat, self.stat(stat).max(least))
    }

    pub(crate) fn warded(self, element: Element, more: i16) -> Self {
        let resistance = self.resistance(element) + i32::from(more);
        self.with_resistance(element, resistance.clamp(-100, 100) as i8)
    }

    pub(crate) fn with_skin(self, natural: u8) -> Self {
        self.with_armour(natural, self.head_armour(), self.body_armour())
    }

    pub(crate) fn heartened(mut self, more: u8) -> Self {
        if self.morale < MARKING_MORALE {
            self.morale = (self.morale + i32::from(more)).min(MARKING_MORALE - 1);
        }
        self
    }

    pub(crate) fn toughened(mut self, more: u16) -> Self {
        self.hit_points = self.hit_points.saturating_add(more);
        self
    }

    pub(crate) fn enlarged(mut self) -> Self {
        const LARGEST: u8 = 10;
        self.size_on_foot = self.size_on_foot.saturating_add(1).min(LARGEST);
        self.size = self.size.max(self.size_on_foot);
        let more = u32::from(self.own_hit_points()) * 3 / 10;
        self.toughened(more as u16).raised(Stat::Strength, 3)
    }

    pub(crate) fn shrunk(mut self) -> Self {
        let is_on_foot = self.size == self.size_on_foot;
        self.size_on_foot = self.size_on_foot.saturating_sub(1).max(1);
        if is_on_foot {
            self.size = self.size_on_foot;
        }
        self.hit_points -= (u32::from(self.own_hit_points()) * 3 / 10) as u16;
        self.raised(Stat::Strength, -3).raised(Stat::Defence, 1)
    }

    pub(crate) fn hardened(self, skin: Skin) -> Self {
        self.with_skin(skin.harden(self.natural_protection()))
            .warded(skin.weakness(), Skin::RESISTANCE.into())
    }

    pub(crate) fn scaled(self, stat: Stat, percent: i32) -> Self {
        let value = (self.value(stat) * percent / 100).clamp(i16::MIN.into(), i16::MAX.into());
        self.with_stat(stat, value as i16)
    }

    pub(crate) fn disheartened(mut self, less: i32) -> Self {
        if self.morale < MARKING_MORALE {
            self.morale = (self.morale - less).max(0);
        }
        self
    }

    pub(crate) fn resisting_magic(self, more: i8) -> Self {
        self.with_magic_resistance(self.magic_resistance.saturating_add_signed(more))
    }

    /// Changes the protection of each piece of armour that it wears.
    pub(crate) fn rearmoured(self, change: impl Fn(u8) -> u8) -> Self {
        let worn = |armour: u8| if armour == 0 { 0 } else { change(armour) };
        self.with_armour(
            self.natural_protection(),
            worn(self.head_armour()),
            worn(self.body_armour()),
        )
    }

    pub(crate) fn without(mut self, lost: Trait) -> Self {
        self.traits &= !lost.bit();
        self
    }
}
