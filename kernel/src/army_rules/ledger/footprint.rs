//! Which of a unit's lines a boon can change. Rules whose boons change none in common do not interact.

use crate::army_rules::{Bearing, Boon};
use crate::attack::Condition;

/// A set of lines.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Footprint(u8);

impl Footprint {
    pub(super) const NONE: Self = Self(0);
    const SHOOTING: Self = Self(1);
    const MELEE: Self = Self(2);
    const SOAK: Self = Self(4);
    const SCORE: Self = Self(8);
    const ALL: Self = Self(15);

    pub(super) fn of(boon: &Boon<'_>) -> Self {
        // What returns is a share of the whole value.
        if boon.returns != 0.0 {
            return Self::ALL;
        }
        let mut footprint = Self::NONE;
        for effect in boon.effects() {
            if !effect.conditions().has(Condition::Melee) {
                footprint = footprint.and(Self::SHOOTING);
            }
            if !effect.conditions().has(Condition::Ranged) {
                footprint = footprint.and(Self::MELEE);
            }
        }
        if boon.weapon().is_some() {
            footprint = footprint.and(Self::SHOOTING);
        }
        if !boon.defences().is_empty() {
            footprint = footprint.and(Self::SOAK);
        }
        if boon.bearing() != Bearing::NONE {
            footprint = footprint
                .and(Self::SHOOTING)
                .and(Self::MELEE)
                .and(Self::SCORE);
        }
        footprint
    }

    pub(super) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
