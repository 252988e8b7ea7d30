//! The resources that strikes compete for, each a bit: each part of each unit's weapons, each stratagem, and the mark.
//!
//! A resource is given to one target only. A strike at that target needs some resources, and
//! spends some, which later strikes cannot have.

use super::strike::Strike;
use crate::Error;
use crate::error::require_range;

pub(super) const MOST_ATTACKERS: usize = 64;
pub(super) const MOST_STRATAGEMS: usize = 6;
/// The most bits whose every subset is tried.
pub(super) const MOST_POOLED: usize = 13;
const FIRST_STRATAGEM: u32 = 120;
pub(super) const MARK: Bits = 1 << 127;
pub(super) const STRATAGEMS: Bits = ((1 << MOST_STRATAGEMS) - 1) << FIRST_STRATAGEM;

pub(super) type Bits = u128;

/// Each of some bits on its own, from the lowest.
pub(super) fn each(mut bits: Bits) -> impl Iterator<Item = Bits> + Clone {
    core::iter::from_fn(move || {
        let lowest = bits & bits.wrapping_neg();
        bits ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// The number of a strike's activation, which is one unit attacking in one phase.
pub(super) fn activation(strike: &Strike<'_>) -> usize {
    2 * usize::from(strike.attacker) + usize::from(strike.is_late)
}

pub(super) struct Resources<'a> {
    /// For each activation, its first bit and how many it has.
    spans: [(u8, u8); 2 * MOST_ATTACKERS],
    early: Bits,
    costs: &'a [u8],
    /// Those that some strike needs.
    pub(super) all: Bits,
}

impl<'a> Resources<'a> {
    pub(super) fn new(strikes: &[Strike<'_>], costs: &'a [u8]) -> Result<Self, Error> {
        require_range!("the number of stratagems", costs.len(), 0, MOST_STRATAGEMS);
        let mut spans = [(0, 0); 2 * MOST_ATTACKERS];
        for strike in strikes {
            require_range!(
                "an attacker's number",
                strike.attacker,
                0,
                MOST_ATTACKERS - 1
            );
            require_range!("a strike's parts", strike.parts, 1, 15);
            if let Some((_, width)) = spans.get_mut(activation(strike)) {
                *width = ((u8::BITS - strike.parts.leading_zeros()) as u8).max(*width);
            }
        }
        let mut next = 0;
        for (first, width) in &mut spans {
            *first = next;
            next += *width;
            require_range!("the parts of all attackers", next, 0, FIRST_STRATAGEM);
        }
        let mut resources = Self {
            spans,
            early: 0,
            costs,
            all: 0,
        };
        for strike in strikes {
            resources.all |= resources.needs(strike);
            if !strike.is_late {
                resources.early |= resources.of_activation(activation(strike));
            }
        }
        Ok(resources)
    }

    pub(super) fn of_activation(&self, activation: usize) -> Bits {
        let (first, width) = self.spans.get(activation).copied().unwrap_or_default();
        ((1 << width) - 1) << first
    }

    pub(super) fn of_attacker(&self, attacker: usize) -> Bits {
        self.of_activation(2 * attacker) | self.of_activation(2 * attacker + 1)
    }

    /// The activations that have any strike.
    pub(super) fn activations(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.spans.len()).filter(|&activation| self.of_activation(activation) != 0)
    }

    pub(super) fn needs(&self, strike: &Strike<'_>) -> Bits {
        let (first, _) = self
            .spans
            .get(activation(strike))
            .copied()
            .unwrap_or_default();
        let stratagem = strike.stratagem.map_or(0, stratagem_bit);
        Bits::from(strike.parts) << first | stratagem | if strike.is_marked { MARK } else { 0 }
    }

    /// A unit attacks a target once, and nothing shoots after melee. The mark stays.
    pub(super) fn spends(&self, strike: &Strike<'_>) -> Bits {
        let passed = if strike.is_late { self.early } else { 0 };
        self.of_activation(activation(strike)) | strike.stratagem.map_or(0, stratagem_bit) | passed
    }

    /// Whether one strike may come after another in a plan.
    pub(super) fn may_follow(&self, earlier: &Strike<'_>, later: &Strike<'_>) -> bool {
        let gone = if earlier.target == later.target {
            self.spends(earlier)
        } else {
            self.needs(earlier)
        };
        gone & self.needs(later) == 0
    }

    /// In command points.
    pub(super) fn cost(&self, bits: Bits) -> u32 {
        let used = (0..)
            .zip(self.costs)
            .filter(|&(index, _)| bits & stratagem_bit(index) != 0);
        used.map(|(_, &cost)| u32::from(cost)).sum()
    }
}

fn stratagem_bit(index: u8) -> Bits {
    1 << (FIRST_STRATAGEM + u32::from(index) % MOST_STRATAGEMS as u32)
}

/// A few bits, numbered afresh so that each subset of them is an index into a table.
#[derive(Clone, Copy)]
pub(super) struct ResourcePool {
    pub(super) bits: Bits,
    pub(super) command_points: u32,
}

impl ResourcePool {
    /// The number of its subsets.
    pub(super) fn subsets(&self) -> usize {
        1 << (self.bits.count_ones() as usize).min(MOST_POOLED)
    }

    /// The subset that has those of some bits that are in the pool.
    pub(super) fn subset_of(&self, bits: Bits) -> usize {
        let own = each(self.bits)
            .enumerate()
            .filter(|(_, bit)| bits & bit != 0);
        own.fold(0, |subset, (index, _)| subset | 1 << index)
    }

    pub(super) fn narrowed_to(&self, subset: usize) -> Self {
        let own = each(self.bits)
            .enumerate()
            .filter(|(index, _)| subset >> index & 1 == 1);
        Self {
            bits: own.fold(0, |bits, (_, bit)| bits | bit),
            ..*self
        }
    }

    /// A test of whether the stratagems of a subset can be paid for.
    pub(super) fn affords(&self, resources: &Resources<'_>) -> impl Fn(usize) -> bool + use<> {
        let stratagems = Self {
            bits: self.bits & STRATAGEMS,
            ..*self
        };
        let mut affordable = 0u64;
        for subset in 0..stratagems.subsets() {
            let cost = resources.cost(stratagems.narrowed_to(subset).bits);
            affordable |= u64::from(cost <= self.command_points) << subset;
        }
        let below = (self.bits & !STRATAGEMS & !MARK).count_ones();
        let own = stratagems.subsets() - 1;
        move |subset| affordable >> (subset >> below & own) & 1 == 1
    }
}

/// Every subset of a subset, down to the empty one.
pub(super) fn within(subset: usize) -> impl Iterator<Item = usize> {
    core::iter::successors(Some(subset), move |part| {
        Some(part.checked_sub(1)? & subset)
    })
}
