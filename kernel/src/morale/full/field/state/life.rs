//! The health of a unit, or of its mount.

use super::kind::Kind;
use crate::morale::full::spells::mage::UNCONSCIOUS_AT;
use crate::morale::full::{Condition, Stat, Trait, Unit};

const HELPLESS: u16 = Condition::Netted.bit()
    | Condition::Entangled.bit()
    | Condition::Asleep.bit()
    | Condition::Gripped.bit()
    | Condition::Fettered.bit()
    | Condition::FireBound.bit();

/// By the pulses that have passed, the 65,536ths that are left of something that loses 5% in each.
static LEFT_AFTER: [u16; 128] = {
    let mut table = [0; 128];
    let mut left = 65_535.0;
    let mut pulses = 0;
    while pulses < table.len() - 1 {
        table[pulses] = left as u16;
        left *= 0.95;
        pulses += 1;
    }
    table
};

/// A count that loses 5% in each pulse. It is brought up to date only when it is used.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fading {
    /// In 256ths.
    points: u16,
    pulse: u16,
}

impl Fading {
    pub(crate) const NONE: Self = Self {
        points: 0,
        pulse: 0,
    };

    #[inline]
    fn left(self, pulse: u16) -> u32 {
        let passed = usize::from(pulse.wrapping_sub(self.pulse)).min(LEFT_AFTER.len() - 1);
        (u32::from(self.points) * u32::from(LEFT_AFTER[passed])).div_ceil(1 << 16)
    }

    /// Its value at a pulse, rounded to the nearest.
    #[inline]
    pub(crate) fn at(self, pulse: u16) -> i32 {
        ((self.left(pulse) + 128) / 256) as i32
    }

    #[inline]
    pub(crate) fn add(&mut self, points: u32, pulse: u16) {
        *self = Self {
            points: (self.left(pulse) + 256 * points).min(u16::MAX.into()) as u16,
            pulse,
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShieldState {
    Whole,
    Damaged,
    Broken,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Life {
    /// The index of its present shape among the field's kinds.
    pub(crate) kind: u16,
    /// 0 if it is dead, or if there is no mount.
    pub(crate) hit_points: u16,
    /// The [bits](Condition::bit) of its conditions.
    pub(crate) conditions: u16,
    pub(crate) fatigue: u8,
    /// The rounds of paralysis that are left.
    pub(crate) paralysis: u8,
    pub(crate) poison: u16,
    pub(crate) false_damage: u16,
    pub(crate) harassment: Fading,
    /// What its earlier repels take off the next.
    pub(crate) repels: Fading,
    pub(crate) weakness: u8,
    pub(crate) images: u8,
    pub(crate) shield: ShieldState,
    pub(crate) has_twist_fate: bool,
    pub(crate) has_charged: bool,
    pub(crate) is_berserk: bool,
    /// For each of its weapons, the shots or hits that it has used up.
    pub(crate) used: [u8; Unit::MAX_WEAPONS],
}

impl Life {
    pub(crate) const NONE: Self = Self {
        kind: 0,
        hit_points: 0,
        conditions: 0,
        fatigue: 0,
        paralysis: 0,
        poison: 0,
        false_damage: 0,
        harassment: Fading::NONE,
        repels: Fading::NONE,
        weakness: 0,
        images: 0,
        shield: ShieldState::Whole,
        has_twist_fate: false,
        has_charged: false,
        is_berserk: false,
        used: [0; Unit::MAX_WEAPONS],
    };

    /// A fresh one of the kind at this index.
    pub(crate) fn new(index: u16, kind: &Kind) -> Self {
        let unit = &kind.unit;
        Self {
            kind: index,
            hit_points: unit.own_hit_points(),
            images: unit.stat(Stat::MirrorImages).clamp(0, u8::MAX.into()) as u8,
            has_twist_fate: unit.is(Trait::TwistFate),
            is_berserk: unit.starts_berserk(),
            ..Self::NONE
        }
    }

    pub(crate) const fn is_alive(&self) -> bool {
        self.hit_points > 0
    }

    pub(crate) const fn is(&self, condition: Condition) -> bool {
        self.conditions & condition.bit() != 0
    }

    pub(crate) const fn is_slowed(&self) -> bool {
        self.is(Condition::Slowed) | self.is(Condition::Dazed)
    }

    pub(crate) const fn end(&mut self, condition: Condition) {
        self.conditions &= !condition.bit();
    }

    pub(crate) const fn is_unconscious(&self) -> bool {
        self.fatigue as u32 >= UNCONSCIOUS_AT
    }

    #[inline]
    pub(crate) const fn is_helpless(&self) -> bool {
        self.is_unconscious() | (self.paralysis > 0) | (self.conditions & HELPLESS != 0)
    }

    /// Whether anything may keep it from acting as usual.
    #[inline]
    pub(crate) const fn is_troubled(&self) -> bool {
        self.is_unconscious() | (self.paralysis > 0) | (self.conditions != 0)
    }

    /// Whether a weapon in this place among its own, with so much ammunition, has any left.
    #[inline]
    pub(crate) const fn has_left(&self, slot: usize, ammo: u8) -> bool {
        ammo == 0 || self.used[slot % Unit::MAX_WEAPONS] < ammo
    }

    pub(crate) const fn use_up(&mut self, slot: usize) {
        let used = &mut self.used[slot % Unit::MAX_WEAPONS];
        *used = used.saturating_add(1);
    }
}
