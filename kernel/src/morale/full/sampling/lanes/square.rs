//! What a round's strikes do to the units of one square.

use super::draws::{Chance, Ladder};
use super::rows::{Row, WIDTH, each, mask};
use super::squad::{GONE, UnitLanes};
use super::strikes::{self, MAX_SPELLS, StrikeOdds, Strikes, Struck};
use crate::dice::{self, Generator};
use crate::morale::Spell;
use crate::morale::check::{Contest, INDIVIDUAL_DIFFICULTY};
use crate::morale::full::playing::check::counts_lesser_problems;
use crate::morale::full::{Battle, Rules, Source, Switch, Unit};

pub(super) const MAX_IN_A_SQUARE: usize = 12;
/// Above any malus.
const NO_CHECK: i8 = i8::MAX;

/// What one enchantment does to one kind of unit.
#[derive(Clone, Copy)]
struct Hit<const LEVELS: usize> {
    spell: Spell,
    /// By malus, the chance that it takes hold, unless it always does.
    lands: Option<[Chance; LEVELS]>,
    /// How many times over it gives its morale problems.
    problems: i8,
}

impl<const LEVELS: usize> Hit<LEVELS> {
    fn new(source: &Source, kind: &Unit, morale: i32, rules: Rules, size: u32) -> Option<Self> {
        let spell = source.spell();
        let negation = source.negation(kind);
        let lands = |malus: usize| {
            let resists = if spell.resistible {
                dice::three_open_dice_below(morale - malus as i32)
            } else {
                0.0
            };
            Chance::new(negation.map_or(1.0, Contest::failure) * (1.0 - resists))
        };
        let troubles = spell.causes_problems
            || (counts_lesser_problems(rules, size) && !rules.has(Switch::FrightenForcesNoCheck));
        let victims = 1 + i8::from(kind.struck_mount(rules).is_some());
        (!source.spares(kind)).then(|| Self {
            spell,
            lands: (spell.resistible || negation.is_some()).then(|| core::array::from_fn(lands)),
            problems: i8::from(troubles) * victims,
        })
    }
}

/// What a round's enchantments do to one kind of unit, whose malus stays below `LEVELS`.
pub(super) struct Threat<'o, const LEVELS: usize> {
    odds: &'o StrikeOdds,
    hits: [Option<Hit<LEVELS>>; MAX_SPELLS],
    /// By malus, the chance that an individual check is failed, by the unit or by its mount.
    runs: [Chance; LEVELS],
    has_random_order: bool,
}

impl<'o, const LEVELS: usize> Threat<'o, LEVELS> {
    /// The unit has this morale before any fear, in a squad of this size.
    pub(super) fn new(
        battle: &Battle<'_>,
        odds: &'o StrikeOdds,
        kind: &Unit,
        morale: i32,
        size: u32,
    ) -> Self {
        let rules = battle.rules;
        let mut hits = [None; MAX_SPELLS];
        for (hit, (_, source)) in hits.iter_mut().zip(battle.sources_at(odds.enchantments)) {
            *hit = Hit::new(source, kind, morale, rules, size);
        }
        let holds = |own: i32| {
            let against = INDIVIDUAL_DIFFICULTY;
            1.0 - Contest { own, against }.failure()
        };
        let runs = |malus: usize| {
            let own = morale - malus as i32;
            let mount = kind.struck_mount(rules);
            let mount_holds = mount.map_or(1.0, |mount| holds(own - kind.morale + mount));
            Chance::new(1.0 - holds(own) * mount_holds)
        };
        Self {
            odds,
            hits,
            runs: core::array::from_fn(runs),
            has_random_order: rules.has(Switch::RandomOrder),
        }
    }
}

/// What one unit has been through in this round.
#[derive(Clone, Copy)]
pub(super) struct Ordeal {
    /// The lowest malus at which it would fail its individual check, which is drawn beforehand.
    runs_from: Row,
    /// How many times it has been given the problems of fear, and lesser ones. They are unsigned.
    pub(super) fear: Row,
    pub(super) lesser: Row,
}

/// Working memory for the square that is being struck.
pub(super) struct Square {
    pub(super) ordeals: [Ordeal; MAX_IN_A_SQUARE],
    struck: [Struck; MAX_SPELLS],
}

impl Square {
    pub(super) const EMPTY: Self = Self {
        ordeals: [Ordeal {
            runs_from: Row::ZERO,
            fear: Row::ZERO,
            lesser: Row::ZERO,
        }; MAX_IN_A_SQUARE],
        struck: [Struck::NOWHERE; MAX_SPELLS],
    };

    /// Plays a round's strikes on these units, in so many chunks of lanes.
    #[inline(always)]
    pub(super) fn strike<const LEVELS: usize>(
        &mut self,
        threat: &Threat<'_, LEVELS>,
        units: &mut [UnitLanes],
        chunks: usize,
        rng: &mut Generator,
    ) {
        for ordeal in self.ordeals.iter_mut().take(units.len()) {
            let check = Ladder::new(&threat.runs, rng);
            for chunk in 0..chunks {
                ordeal.runs_from.set(chunk, check.lowest_malus(chunk));
                ordeal.fear.set(chunk, [0; WIDTH]);
                ordeal.lesser.set(chunk, [0; WIDTH]);
            }
        }
        let spells = (threat.odds.enchantments.count() as usize).min(MAX_SPELLS);
        let mut strikes = Strikes::new(threat.odds, chunks, rng);
        while strikes.next_pulse(&mut self.struck[..spells], rng) {
            let order = strikes::order(spells, threat.has_random_order, rng);
            for &index in &order[..spells] {
                let struck = &self.struck[index % MAX_SPELLS];
                if let Some(hit) = &threat.hits[index % MAX_SPELLS] {
                    for (unit, ordeal) in units.iter_mut().zip(&mut self.ordeals) {
                        ordeal.take(hit, struck, &mut unit.malus, rng);
                    }
                }
            }
        }
    }
}

impl Ordeal {
    #[inline(always)]
    fn take<const LEVELS: usize>(
        &mut self,
        hit: &Hit<LEVELS>,
        struck: &Struck,
        maluses: &mut Row,
        rng: &mut Generator,
    ) {
        let Hit {
            spell, problems, ..
        } = *hit;
        #[expect(
            clippy::manual_map,
            reason = "a closure would not get the vector instructions"
        )]
        let resistance = match &hit.lands {
            Some(lands) => Some(Ladder::new(lands, rng)),
            None => None,
        };
        let counts = if spell.causes_problems {
            &mut self.fear
        } else {
            &mut self.lesser
        };
        for chunk in struck.chunks.iter() {
            let is_struck = struck.mask.get(chunk);
            let before = maluses.get(chunk);
            let lowest = match &resistance {
                Some(ladder) => ladder.lowest_malus(chunk),
                None => [0; WIDTH],
            };
            // The malus of a unit that has gone is negative, so nothing lands on it.
            let lands = each(|lane| is_struck[lane] & mask(before[lane] >= lowest[lane]));
            let raised = each(|lane| spell.raise_signed(before[lane]));
            let mut after = each(|lane| raised[lane] & lands[lane] | before[lane] & !lands[lane]);
            if spell.individual_check {
                let runs_from = self.runs_from.get(chunk);
                let runs = each(|lane| lands[lane] & mask(after[lane] >= runs_from[lane]));
                after = each(|lane| after[lane] | runs[lane] & GONE);
                let spent = each(|lane| runs_from[lane] | lands[lane] & NO_CHECK);
                self.runs_from.set(chunk, spent);
            }
            maluses.set(chunk, after);
            counts.add(chunk, each(|lane| lands[lane] & problems));
        }
    }
}
