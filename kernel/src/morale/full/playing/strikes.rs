//! Which squares a squad's sources strike. Replays depend on the order of these draws.

use super::rolls::Rolls;
use super::turn::Turn;
use crate::dice::Gaps;
use crate::index_set::IndexSet;
use crate::morale::full::spells::source::Reach;
use crate::morale::full::{Battle, Member, Source, Switch, Unit};
use crate::morale::{Check, Event};
use core::ops::Range;

/// The squares that an aura reaches: its bearer's and the eight around it.
pub(crate) const AURA_SQUARES: u32 = 9;

/// A battle's sources, sorted by how they reach their victims.
#[derive(Clone, Debug)]
pub(crate) struct SourcesByReach {
    /// Strikes are drawn at the highest hit rate of any enchantment, and a rarer one drops some.
    top_rate: f64,
    gaps: Gaps,
    enchantments: IndexSet,
    auras: IndexSet,
    /// The casts that fall on the same squads in every round.
    aimed_casts: IndexSet,
    pub(crate) roaming_casts: IndexSet,
    pub(crate) damaging: IndexSet,
}

impl SourcesByReach {
    pub(crate) fn new(battle: &Battle<'_>) -> Self {
        let top_rate = battle
            .sources
            .iter()
            .map(Source::hit_rate)
            .fold(0.0, f64::max);
        let those = |is_sort: fn(&Source) -> bool| IndexSet::of(battle.sources, is_sort);
        let roaming_casts = those(Source::is_aimed_anywhere);
        Self {
            top_rate,
            gaps: Gaps::new(top_rate),
            enchantments: those(Source::is_enchantment),
            auras: those(Source::is_aura),
            aimed_casts: those(Source::is_cast).without(roaming_casts),
            roaming_casts,
            damaging: those(|source| source.damage().is_some()),
        }
    }
}

impl<R: Rolls> Turn<'_, R> {
    /// Whether a strike can still change the squad's fate.
    pub(crate) fn is_exposed(&self, by_reach: &SourcesByReach) -> bool {
        self.company.wavering > 0
            || (!self.acting.and(by_reach.damaging).is_empty() && self.company.present() > 0)
    }

    fn strike(&mut self, source_index: usize, source: &Source, square: u32) {
        self.tell(Event::Strike {
            spell: source_index as u32,
            square,
        });
        let mut first = 0;
        let mut square = square;
        for kind in self.squad.units {
            let member = self.members.get(first as usize);
            let per_square = member.map_or(1, |member| member.per_square.max(1).into());
            if square * per_square < kind.count {
                if source.spares(kind) {
                    return;
                }
                let start = first + square * per_square;
                let units = start as usize..(first + kind.count).min(start + per_square) as usize;
                if source.strikes_one_unit || source.missile_bonus.is_some() {
                    return self.shoot(source, kind, units);
                }
                return self.hit_all(source, kind, units);
            }
            first += kind.count;
            square -= kind.count.div_ceil(per_square);
        }
    }

    /// Strikes a square with something that takes one victim, or that a shield may stop.
    #[inline(never)]
    fn shoot(&mut self, source: &Source, kind: &Unit, square: Range<usize>) {
        let members = self.members.get(square.clone()).unwrap_or_default();
        let crowd = members.iter().filter(|member| member.is_present()).count() as u32;
        let mut victims = square;
        if source.strikes_one_unit {
            let skipped = self.rolls.below(crowd);
            match self.nth_present(victims.start, skipped) {
                Some(unit) if crowd > 0 => victims = unit..unit + 1,
                Some(_) | None => return,
            }
        }
        for unit in victims {
            let is_there = self.members.get(unit).is_some_and(Member::is_present);
            let is_parried = is_there
                && source.parry(kind, crowd).is_some_and(|contest| {
                    self.rolls
                        .passes(self.index, unit as u32, Check::Parry, contest)
                });
            if !is_parried {
                self.hit(source, kind, unit);
            }
        }
    }

    /// The squares that still hold someone.
    fn occupied(&self) -> impl Iterator<Item = u32> {
        let counted = self.members.iter().filter(|member| member.counts);
        let mut previous = None;
        counted
            .map(Member::square)
            .filter(move |&square| previous.replace(square) != Some(square))
    }

    pub(crate) fn casts(&mut self, by_reach: &SourcesByReach) {
        for (source_index, source) in self
            .battle
            .sources_at(self.acting.and(by_reach.aimed_casts))
        {
            for _ in 0..source.count {
                self.cast(source_index, source);
            }
        }
    }

    /// One cast, with all of its bolts.
    pub(crate) fn cast(&mut self, source_index: usize, source: &Source) {
        let Reach::Cast(area) = source.reach else {
            return;
        };
        for _ in 0..source.bolts {
            if area == 1 && source.damage().is_some() {
                self.strike_any_square(source_index, source);
            } else {
                self.strike_squares(source_index, source, area);
            }
        }
    }

    fn lands(&mut self, source: &Source) -> bool {
        source.accuracy == 1.0 || self.rolls.happens(source.accuracy)
    }

    /// What [`strike_squares`](Self::strike_squares) does for one square, in fewer draws.
    fn strike_any_square(&mut self, source_index: usize, source: &Source) {
        if !self.lands(source) {
            return;
        }
        let skipped = self.rolls.below(self.occupied().count() as u32);
        if let Some(square) = { self.occupied().nth(skipped as usize) } {
            self.strike(source_index, source, square);
        }
    }

    /// Each square is taken with the chance that leaves every set of them equally likely.
    fn strike_squares(&mut self, source_index: usize, source: &Source, area: u32) {
        let mut wanted = area;
        let mut left = self.occupied().count() as u32;
        let mut previous = None;
        for unit in 0..self.members.len() {
            let Some(member) = self.members.get(unit).filter(|member| member.counts) else {
                continue;
            };
            let square = member.square();
            if previous.replace(square) == Some(square) {
                continue;
            }
            if wanted >= left || self.rolls.below(left) < wanted {
                if self.lands(source) {
                    self.strike(source_index, source, square);
                }
                wanted = wanted.saturating_sub(1);
                if wanted == 0 {
                    return;
                }
            }
            left = left.saturating_sub(1);
        }
    }

    /// Plays pulses, skipping from one strike of an enchantment to the next.
    pub(crate) fn pulses(&mut self, pulses: u32, by_reach: &SourcesByReach) {
        let enchantments = self.acting.and(by_reach.enchantments);
        let auras = self.acting.and(by_reach.auras);
        if auras.is_empty() {
            return self.enchantments(pulses, enchantments, by_reach);
        }
        for _ in 0..pulses {
            self.enchantments(1, enchantments, by_reach);
            for (source_index, source) in self.battle.sources_at(auras) {
                for bearer in 0..source.count {
                    self.aura(source_index, source, bearer);
                }
            }
        }
    }

    fn enchantments(&mut self, pulses: u32, acting: IndexSet, by_reach: &SourcesByReach) {
        if acting.is_empty() {
            return;
        }
        let Some(last) = self.members.last() else {
            return;
        };
        let spells = acting.count().max(1);
        let squares = last.square() + 1;
        let horizon = pulses * squares * spells;
        let mut candidate = by_reach.gaps.draw(self.rolls.rng(), horizon);
        let mut previous_cell = u32::MAX;
        let mut unused = acting;
        let mut unused_count = spells;
        while candidate < horizon && self.is_exposed(by_reach) {
            // A cell is one square in one pulse. In random order, a candidate strike goes to any spell that has not had the cell.
            let cell = candidate / spells;
            if cell != previous_cell {
                previous_cell = cell;
                unused = acting;
                unused_count = spells;
            }
            let source_index = if self.has(Switch::RandomOrder) {
                unused.nth(self.rolls.below(unused_count))
            } else {
                acting.nth(candidate % spells)
            };
            unused.remove(source_index);
            unused_count = unused_count.saturating_sub(1);
            if let Some(source) = self.battle.sources.get(source_index)
                && (source.hit_rate() == by_reach.top_rate
                    || self.rolls.happens(source.hit_rate() / by_reach.top_rate))
            {
                self.strike(source_index, source, cell % squares);
            }
            candidate += 1 + by_reach.gaps.draw(self.rolls.rng(), horizon);
        }
    }

    fn aura(&mut self, source_index: usize, source: &Source, bearer: u32) {
        let mean = source.pulse_24ths();
        if self.has(Switch::AuraPerSquare) {
            for square in 0..source.contact {
                if self.rolls.below(24 * AURA_SQUARES) < mean {
                    self.strike_in_contact(source_index, source, bearer, square);
                }
            }
            return;
        }
        let has_extra_pulse = self.rolls.below(24) < mean % 24;
        for _ in 0..mean / 24 + u32::from(has_extra_pulse) {
            let square = self.rolls.below(AURA_SQUARES);
            if square < source.contact {
                self.strike_in_contact(source_index, source, bearer, square);
            }
        }
    }

    /// Each bearer faces squares of its own while the squad has enough, and the line closes over gaps.
    fn strike_in_contact(&mut self, source_index: usize, source: &Source, bearer: u32, nth: u32) {
        let wanted = (bearer * source.contact + nth) as usize;
        let mut square = self.occupied().nth(wanted);
        if square.is_none() {
            let squares = self.occupied().count();
            if (nth as usize) < squares {
                square = self.occupied().nth(wanted % squares);
            }
        }
        if let Some(square) = square {
            self.strike(source_index, source, square);
        }
    }
}
