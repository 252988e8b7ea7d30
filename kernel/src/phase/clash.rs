//! The arithmetic of one phase, in whole numbers.

use super::{Factor, Morale, Rules, Side};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Attacker,
    Defender,
}

/// The special events that have befallen a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fortune {
    pub(super) events: u32,
    /// The product of their factors, kept to six decimals.
    pub(super) millionths: u64,
}

impl Fortune {
    pub(super) const NEUTRAL: Self = Self {
        events: 0,
        millionths: 1_000_000,
    };

    pub(super) const fn has(self, event: usize) -> bool {
        event < u32::BITS as usize && (self.events >> event) & 1 == 1
    }

    #[inline]
    pub(super) fn undergo(&mut self, event: usize, rules: &Rules<'_>) {
        if !self.has(event)
            && let Some(new) = rules.events.get(event)
        {
            self.events |= 1 << (event % u32::BITS as usize);
            self.millionths = (self.millionths * u64::from(new.factor().0) + 500) / 1000;
        }
    }

    /// The strength of a side with this fortune and this total of attack or defence.
    pub(super) fn strength(self, total: u64, terrain: Factor, morale: Morale, roll: u8) -> u128 {
        let modifiers = u64::from(terrain.0) * u64::from(morale.0) * u64::from(roll);
        u128::from(total) * u128::from(modifiers) * u128::from(self.millionths)
    }
}

/// What a side loses in a phase.
pub(super) struct Losses {
    /// The share of each regiment.
    pub(super) ten_thousandths: u32,
    pub(super) morale: u32,
}

impl Losses {
    /// The losses to an enemy that has `enemy` of `both` sides' strength.
    pub(super) fn new(enemy: u128, both: u128, morale: Morale) -> Self {
        let divided = |doubled: u128| doubled.checked_div(2 * both).unwrap_or(0) as u32;
        Self {
            ten_thousandths: divided(20_000 * enemy + both),
            // The morale that is left rounds half up, so the loss, morale × share / 2, rounds half down.
            morale: divided((u128::from(morale.0) * enemy + both).saturating_sub(1)),
        }
    }
}

/// The winner of a battle that has ended. Unless only the defender is beaten, the defender wins.
#[inline]
pub(super) fn winner(attacker: Side, is_beaten: [bool; 2]) -> Side {
    let defender = attacker.other();
    let attacker_wins = is_beaten[defender as usize] & !is_beaten[attacker as usize];
    core::hint::select_unpredictable(attacker_wins, attacker, defender)
}
