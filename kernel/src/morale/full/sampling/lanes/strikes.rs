//! Which enchantments strike a square in a round, and in what order.
//!
//! Pulses in which nothing strikes it change nothing. So a lane draws how many pulses do strike, and
//! then for each of those which spells are in it.

use super::draws::{Chance, Draw};
use super::rows::{CHUNKS, Row, WIDTH, each};
use crate::dice::{self, Generator};
use crate::index_set::IndexSet;
use crate::morale::full::Battle;
use core::hint::select_unpredictable;

/// The most enchantments that strike one squad.
pub(super) const MAX_SPELLS: usize = 4;
pub(super) const MAX_PULSES: usize = 24;

/// The odds of a round's strikes on any one square.
#[derive(Clone, Copy)]
pub(super) struct StrikeOdds {
    pub(super) enchantments: IndexSet,
    pub(super) pulses: u32,
    /// The chances that more than 0, 1, 2 and so on of the pulses strike.
    more_than: [Chance; MAX_PULSES],
    /// Each spell's chance to be in a pulse that strikes, if no earlier spell is in it and if one is.
    shares: [[Chance; 2]; MAX_SPELLS],
}

impl StrikeOdds {
    pub(super) const NONE: Self = Self {
        enchantments: IndexSet::NONE,
        pulses: 0,
        more_than: [Chance::NEVER; MAX_PULSES],
        shares: [[Chance::NEVER; 2]; MAX_SPELLS],
    };

    pub(super) fn new(battle: &Battle<'_>, enchantments: IndexSet, pulses: u32) -> Self {
        let mut odds = Self {
            enchantments,
            pulses,
            ..Self::NONE
        };
        let mut rates = [0.0; MAX_SPELLS];
        for (rate, (_, source)) in rates.iter_mut().zip(battle.sources_at(enchantments)) {
            *rate = source.hit_rate();
        }
        // The chance that this spell or a later one strikes.
        let mut any = 0.0;
        for (shares, &rate) in odds.shares.iter_mut().zip(&rates).rev() {
            any = rate + (1.0 - rate) * any;
            if rate > 0.0 {
                *shares = [Chance::new(rate / any), Chance::new(rate)];
            }
        }
        let mut more_than = [0.0; MAX_PULSES];
        for _ in 0..pulses {
            let mut one_fewer = 1.0;
            for chance in &mut more_than {
                (*chance, one_fewer) = (*chance + any * (one_fewer - *chance), *chance);
            }
        }
        odds.more_than = more_than.map(Chance::new);
        odds
    }
}

/// The lanes in which one spell strikes a square in one pulse.
#[derive(Clone, Copy)]
pub(super) struct Struck {
    pub(super) mask: Row,
    /// The chunks that have any such lane. The mask of the others is not kept up.
    pub(super) chunks: IndexSet,
}

impl Struck {
    pub(super) const NOWHERE: Self = Self {
        mask: Row::ZERO,
        chunks: IndexSet::NONE,
    };
}

/// The strikes on one square in one round.
pub(super) struct Strikes<'o> {
    odds: &'o StrikeOdds,
    /// It decides how many pulses strike in each lane.
    count: Draw,
    played: usize,
    chunks: usize,
}

impl<'o> Strikes<'o> {
    #[inline(always)]
    pub(super) fn new(odds: &'o StrikeOdds, chunks: usize, rng: &mut Generator) -> Self {
        Self {
            odds,
            count: Draw::new(rng),
            played: 0,
            chunks,
        }
    }

    /// Sets where each spell strikes in the next pulse, unless no lane has another.
    #[inline(always)]
    pub(super) fn next_pulse(&mut self, by_spell: &mut [Struck], rng: &mut Generator) -> bool {
        let chance = self.odds.more_than.get(self.played);
        let goes_on = self.count.bar(*chance.unwrap_or(&Chance::NEVER));
        if goes_on.is_out_of_reach() {
            return false;
        }
        self.played += 1;
        let mut has_spell = Row::ZERO;
        for (struck, shares) in by_spell.iter_mut().zip(&self.odds.shares) {
            let draw = Draw::new(rng);
            let (as_first, as_later) = (draw.bar(shares[0]), draw.bar(shares[1]));
            let mut chunks = IndexSet::NONE;
            for chunk in 0..self.chunks.min(CHUNKS) {
                let has_pulse = goes_on.cleared_by(self.count.numbers(chunk));
                let numbers = draw.numbers(chunk);
                let (first, later) = (as_first.cleared_by(numbers), as_later.cleared_by(numbers));
                let taken = has_spell.get(chunk);
                // The first chance is the larger, so whoever clears the second clears both.
                let mask =
                    each(|lane| has_pulse[lane] & (later[lane] | first[lane] & !taken[lane]));
                has_spell.set(chunk, each(|lane| taken[lane] | mask[lane]));
                struck.mask.set(chunk, mask);
                let mut with_it = chunks;
                with_it.insert(chunk);
                chunks = select_unpredictable(mask == [0; WIDTH], chunks, with_it);
            }
            struck.chunks = chunks;
        }
        true
    }
}

/// The order in which so many spells act in a pulse. The lanes share it.
#[inline(always)]
pub(super) fn order(spells: usize, is_random: bool, rng: &mut Generator) -> [usize; MAX_SPELLS] {
    let mut order = core::array::from_fn(|index| index);
    if is_random {
        for last in 1..spells.min(MAX_SPELLS) {
            let other = dice::die(rng, last as u32 + 1) as usize - 1;
            order.swap(last, other % MAX_SPELLS);
        }
    }
    order
}
