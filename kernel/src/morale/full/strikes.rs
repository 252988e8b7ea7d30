//! Which squares a squad's sources strike. Replays depend on the order of these draws.

use super::rolls::Rolls;
use super::source::Reach;
use super::turn::Turn;
use super::{Battle, Member, Rule, Source};
use crate::dice::Gaps;
use crate::morale::Event;

/// The squares that an aura reaches: its bearer's and the eight around it.
pub(super) const AURA_SQUARES: u32 = 9;

/// Enchantments are offered each square at the highest rate of any; a rarer one declines some.
#[derive(Clone, Debug)]
pub(super) struct Offers {
    top_rate: f64,
    gaps: Gaps,
}

impl Offers {
    pub(super) fn new(battle: &Battle<'_>) -> Self {
        let top_rate = battle
            .sources
            .iter()
            .map(Source::hit_rate)
            .fold(0.0, f64::max);
        Self {
            top_rate,
            gaps: Gaps::new(top_rate),
        }
    }
}

/// The place of a set's `nth` lowest bit.
fn nth_bit(set: u32, nth: u32) -> u32 {
    (0..nth)
        .fold(set, |set, _| set & set.wrapping_sub(1))
        .trailing_zeros()
}

impl<R: Rolls> Turn<'_, R> {
    fn acting(&self, is_wanted: impl Fn(&Source) -> bool) -> u32 {
        let acting = self.battle.acting(self.place, self.squad, self.round);
        acting
            .filter(|(_, source)| is_wanted(source))
            .fold(0, |set, (index, _)| set | 1 << (index % u32::BITS))
    }

    fn strike(&mut self, index: u32, source: &Source, square: u32) {
        self.tell(Event::Strike {
            spell: index,
            square,
        });
        let mut first = 0;
        let mut square = square;
        for kind in self.squad.units {
            let per_square = kind.per_square(self.battle.rules.game).max(1);
            if square * per_square < kind.count {
                if !source.spares(kind) {
                    for unit in square * per_square..kind.count.min((square + 1) * per_square) {
                        self.hit(source, kind, (first + unit) as usize);
                    }
                }
                return;
            }
            first += kind.count;
            square -= kind.count.div_ceil(per_square);
        }
    }

    /// The squares that still hold someone, from this one on.
    fn occupied(&self, from: u32) -> impl Iterator<Item = u32> {
        let start = self
            .members
            .partition_point(|member| member.square() < from);
        let squares = self
            .members
            .iter()
            .skip(start)
            .filter(|member| member.counts)
            .map(Member::square);
        let mut previous = None;
        squares.filter(move |&square| previous.replace(square) != Some(square))
    }

    pub(super) fn casts(&mut self) {
        for (index, source) in self.battle.acting(self.place, self.squad, self.round) {
            let Reach::Cast(area) = source.reach else {
                continue;
            };
            for _ in 0..source.count {
                // Each square is taken with the chance that leaves every set of them equally likely.
                let mut wanted = area;
                let mut left = self.occupied(0).count() as u32;
                let mut from = 0;
                while wanted > 0
                    && let Some(square) = { self.occupied(from).next() }
                {
                    if wanted >= left || self.rolls.below(left) < wanted {
                        self.strike(index, source, square);
                        wanted -= 1;
                    }
                    left = left.saturating_sub(1);
                    from = square + 1;
                }
            }
        }
    }

    /// Plays pulses, skipping from one strike of an enchantment to the next.
    pub(super) fn pulses(&mut self, pulses: u32, offers: &Offers) {
        let enchantments = self.acting(|source| source.hit_rate() > 0.0);
        let auras = self.acting(|source| source.pulse_24ths() > 0);
        if auras == 0 {
            return self.enchantments(pulses, enchantments, offers);
        }
        for _ in 0..pulses {
            self.enchantments(1, enchantments, offers);
            for (index, source) in (0..u32::BITS)
                .zip(self.battle.sources)
                .filter(|(index, _)| auras >> index & 1 == 1)
            {
                for bearer in 0..source.count {
                    self.aura(index, source, bearer);
                }
            }
        }
    }

    fn enchantments(&mut self, pulses: u32, acting: u32, offers: &Offers) {
        let Some(last) = self.members.last().filter(|_| acting != 0) else {
            return;
        };
        let spells = acting.count_ones().max(1);
        let squares = last.square() + 1;
        let horizon = pulses * squares * spells;
        let mut offer = offers.gaps.draw(self.rolls.rng(), horizon);
        let mut previous_cell = u32::MAX;
        let mut unused = acting;
        while offer < horizon && self.company.wavering > 0 {
            // A cell is one square in one pulse. In random order, an offer goes to any spell that has not had the cell.
            let cell = offer / spells;
            let index = if self.has(Rule::RandomOrder) {
                unused = if cell == core::mem::replace(&mut previous_cell, cell) {
                    unused
                } else {
                    acting
                };
                nth_bit(unused, self.rolls.below(unused.count_ones()))
            } else {
                nth_bit(acting, offer % spells)
            };
            unused &= !1u32.wrapping_shl(index);
            if let Some(source) = self.battle.sources.get(index as usize)
                && (source.hit_rate() == offers.top_rate
                    || self.rolls.happens(source.hit_rate() / offers.top_rate))
            {
                self.strike(index, source, cell % squares);
            }
            offer += 1 + offers.gaps.draw(self.rolls.rng(), horizon);
        }
    }

    fn aura(&mut self, index: u32, source: &Source, bearer: u32) {
        let mean = source.pulse_24ths();
        if self.has(Rule::AuraPerSquare) {
            for square in 0..source.contact {
                if self.rolls.below(24 * AURA_SQUARES) < mean {
                    self.strike_in_contact(index, source, bearer, square);
                }
            }
            return;
        }
        for _ in 0..mean / 24 + u32::from(self.rolls.below(24) < mean % 24) {
            let square = self.rolls.below(AURA_SQUARES);
            if square < source.contact {
                self.strike_in_contact(index, source, bearer, square);
            }
        }
    }

    /// Each bearer faces squares of its own while the squad has enough, and the line closes over gaps.
    fn strike_in_contact(&mut self, index: u32, source: &Source, bearer: u32, nth: u32) {
        let wanted = (bearer * source.contact + nth) as usize;
        let around = || {
            let squares = self.occupied(0).count();
            self.occupied(0).nth(
                wanted
                    .checked_rem(squares)
                    .filter(|_| (nth as usize) < squares)?,
            )
        };
        let square = self.occupied(0).nth(wanted).or_else(around);
        if let Some(square) = square {
            self.strike(index, source, square);
        }
    }
}
