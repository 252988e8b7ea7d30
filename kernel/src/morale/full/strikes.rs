//! Which squares a squad's sources strike. Replays depend on the order of these draws.

use super::rolls::Rolls;
use super::source::Reach;
use super::turn::Turn;
use super::{Battle, Member, Rule, Source};
use crate::dice::Gaps;
use crate::morale::Event;
use crate::places::Places;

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

impl<R: Rolls> Turn<'_, R> {
    /// Those sources of one sort that act on the squad now.
    fn acting(&self, is_wanted: impl Fn(&Source) -> bool) -> Places {
        let mut places = Places::NONE;
        for (index, source) in self.battle.acting(self.place, self.squad, self.round) {
            if is_wanted(source) {
                places.insert(index);
            }
        }
        places
    }

    fn strike(&mut self, index: usize, source: &Source, square: u32) {
        self.tell(Event::Strike {
            spell: index as u32,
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
        let enchantments = self.acting(Source::is_enchantment);
        let auras = self.acting(Source::is_aura);
        if auras.is_empty() {
            return self.enchantments(pulses, enchantments, offers);
        }
        for _ in 0..pulses {
            self.enchantments(1, enchantments, offers);
            for (index, source) in self.battle.sources.iter().enumerate() {
                if !auras.has(index) {
                    continue;
                }
                for bearer in 0..source.count {
                    self.aura(index, source, bearer);
                }
            }
        }
    }

    fn enchantments(&mut self, pulses: u32, acting: Places, offers: &Offers) {
        if acting.is_empty() {
            return;
        }
        let Some(last) = self.members.last() else {
            return;
        };
        let spells = acting.count().max(1);
        let squares = last.square() + 1;
        let horizon = pulses * squares * spells;
        let mut offer = offers.gaps.draw(self.rolls.rng(), horizon);
        let mut previous_cell = u32::MAX;
        let mut unused = acting;
        while offer < horizon && self.company.wavering > 0 {
            // A cell is one square in one pulse. In random order, an offer goes to any spell that has not had the cell.
            let cell = offer / spells;
            if cell != previous_cell {
                previous_cell = cell;
                unused = acting;
            }
            let index = if self.has(Rule::RandomOrder) {
                unused.nth(self.rolls.below(unused.count()))
            } else {
                acting.nth(offer % spells)
            };
            unused.remove(index);
            if let Some(source) = self.battle.sources.get(index)
                && (source.hit_rate() == offers.top_rate
                    || self.rolls.happens(source.hit_rate() / offers.top_rate))
            {
                self.strike(index, source, cell % squares);
            }
            offer += 1 + offers.gaps.draw(self.rolls.rng(), horizon);
        }
    }

    fn aura(&mut self, index: usize, source: &Source, bearer: u32) {
        let mean = source.pulse_24ths();
        if self.has(Rule::AuraPerSquare) {
            for square in 0..source.contact {
                if self.rolls.below(24 * AURA_SQUARES) < mean {
                    self.strike_in_contact(index, source, bearer, square);
                }
            }
            return;
        }
        let has_extra_pulse = self.rolls.below(24) < mean % 24;
        for _ in 0..mean / 24 + u32::from(has_extra_pulse) {
            let square = self.rolls.below(AURA_SQUARES);
            if square < source.contact {
                self.strike_in_contact(index, source, bearer, square);
            }
        }
    }

    /// Each bearer faces squares of its own while the squad has enough, and the line closes over gaps.
    fn strike_in_contact(&mut self, index: usize, source: &Source, bearer: u32, nth: u32) {
        let wanted = (bearer * source.contact + nth) as usize;
        let mut square = self.occupied(0).nth(wanted);
        if square.is_none() {
            let squares = self.occupied(0).count();
            if (nth as usize) < squares {
                square = self.occupied(0).nth(wanted % squares);
            }
        }
        if let Some(square) = square {
            self.strike(index, source, square);
        }
    }
}
