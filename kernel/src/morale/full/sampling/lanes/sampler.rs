//! Which battles can be played in lanes, and the order of their round.

use super::checks::{Army, Checks};
use super::rows::LANES;
use super::squad::{Role, SquadLanes, UnitLanes};
use super::square::{MAX_IN_A_SQUARE, Square};
use super::strikes::{MAX_SPELLS, StrikeOdds};
use super::suffering::suffer;
use crate::dice::Generator;
use crate::error::require_range;
use crate::index_set::IndexSet;
use crate::memory::claim;
use crate::morale::full::playing::side::Pulses;
use crate::morale::full::{Battle, HitEffect, Source, Spread, Squad, Switch, Trait, Unit};
use crate::morale::spell::MALUS_LEVELS;
use crate::{Error, simd};
use core::ops::Range;

/// The values of a malus under the games' own enchantments. With fewer levels, a hit is less work.
const USUAL_LEVELS: usize = 6;
const MAX_COMMANDERS: usize = u64::BITS as usize;

/// Samples an army under enchantments of fear and frighten, many times as quickly as
/// [`Battle::sample_block`] and with the same odds. It takes under 100 KB of stack.
///
/// ```
/// use wargauge_kernel::morale::Game;
/// use wargauge_kernel::morale::full::*;
///
/// let rules = Rules::full(Game::Dom6);
/// let militia = [Unit::new(20, 8, 3)];
/// let (army, winds) = ([Squad::new(&militia)], [Source::known(Known::WailingWinds, rules, 0)?]);
/// let battle = Battle::new(rules, &army, &winds)?;
/// let sampler = LaneSampler::new(&battle).expect("only fear falls on it");
///
/// // For each of rounds 0 to 5: the militia and the whole army.
/// let mut spreads = [Spread::EMPTY; 6 * 2];
/// let (mut units, mut squads) = ([UnitLanes::EMPTY; 20], [SquadLanes::EMPTY]);
/// for block in 0..20 {
///     let trials = 100 * block..100 * (block + 1);
///     sampler.sample_block(7, trials, &mut units, &mut squads, &mut spreads)?;
/// }
/// assert!(spreads[5 * 2].routed().value() > 0.9);
/// # Ok::<(), wargauge_kernel::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LaneSampler<'a> {
    battle: Battle<'a>,
    /// The sources that ever strike.
    enchantments: IndexSet,
}

impl<'a> LaneSampler<'a> {
    /// The most trials in one block.
    pub const MAX_BLOCK: u64 = LANES as u64;

    /// The sampler for a battle, if it has one. That takes:
    ///
    /// - no source but enchantments that only take morale, of which up to four strike;
    /// - no squad in which only some are fearless or bear its standard;
    /// - nobody who may go berserk, or stay under [`Switch::MindlessLinger`];
    /// - up to 12 units in a square and 64 commanders, and no [casters' army](Battle::with_casters);
    /// - [`Switch::FledLeave`] and [`Switch::MoralePhase`], and neither [`Switch::FledAreLosses`] nor
    ///   [`Switch::ProblemsLinger`].
    pub fn new(battle: &Battle<'a>) -> Option<Self> {
        let rules = battle.rules;
        let only_shakes = |source: &Source| {
            source.squares().is_none()
                && matches!(source.effects(), [HitEffect::Shake(_)])
                && !source.strikes_one_unit
                && source.missile_bonus.is_none()
        };
        // Lanes do not know in what order a round takes units, and a failed check takes them all.
        let is_plain = |squad: &Squad<'_>| {
            let is_wounded = battle.casualties_of(squad).wound > 0.0;
            let nature = |unit: &Unit| (unit.standard, unit.is_fearless(rules));
            squad.units.iter().all(|unit| {
                let may_rage = unit.starts_berserk() || (unit.is(Trait::Berserker) && is_wounded);
                let lingers = unit.is(Trait::Mindless) && rules.has(Switch::MindlessLinger);
                let in_a_square = unit.per_square(rules.game).min(unit.count) as usize;
                squad.units.first().map(nature) == Some(nature(unit))
                    && !may_rage
                    && !lingers
                    && in_a_square <= MAX_IN_A_SQUARE
            })
        };
        let enchantments = IndexSet::of(battle.sources, Source::is_enchantment);
        let squads = || battle.squads.iter();
        let suits = rules.has(Switch::FledLeave)
            && rules.has(Switch::MoralePhase)
            && !rules.has(Switch::FledAreLosses)
            && !rules.has(Switch::ProblemsLinger)
            && battle.casters.is_none()
            && battle.sources.iter().all(only_shakes)
            && enchantments.count() as usize <= MAX_SPELLS
            && squads().all(is_plain)
            && squads().filter(|squad| squad.leader.is_some()).count() <= MAX_COMMANDERS;
        suits.then_some(Self {
            battle: *battle,
            enchantments,
        })
    }

    /// Plays the trials with these numbers as one block, and adds them to `spreads`, as
    /// [`Battle::sample_block`] does. Blocks of fewer than 32 trials take as long as those of 32.
    ///
    /// # Errors
    /// If there are fewer units than [`Battle::members_needed`], fewer squads than
    /// [`Battle::companies_needed`] or more trials than [`MAX_BLOCK`](Self::MAX_BLOCK), or if the
    /// spreads are unfit, as for [`Battle::sample`].
    pub fn sample_block(
        &self,
        seed: u64,
        trials: Range<u64>,
        units: &mut [UnitLanes],
        squads: &mut [SquadLanes],
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let battle = &self.battle;
        let size = trials.end.saturating_sub(trials.start);
        let size = size.min(Self::MAX_BLOCK + 1);
        require_range!("the trials of a block", size, 1, Self::MAX_BLOCK);
        let units = claim(units, battle.members_needed())?;
        let squads = claim(squads, battle.companies_needed())?;
        battle.count_trials(&trials, spreads)?;

        units.fill(UnitLanes::EMPTY);
        for (index, (squad, lanes)) in battle.squads.iter().zip(&mut *squads).enumerate() {
            let is_played = battle.plays(index, squad);
            lanes.restart(self.role(index, squad), size as usize, is_played);
        }
        let mut block = Block {
            sampler: self,
            units,
            squads,
            army: Army::new(size as usize, battle.units as u32, battle.weight()),
            odds: [StrikeOdds::NONE; 2],
            square: Square::EMPTY,
            checks: Checks::new(battle.rules),
            rng: Generator::for_trial(seed, trials.start),
        };
        let is_usual = |source: &Source| usize::from(source.spell().malus_cap) < USUAL_LEVELS;
        if battle.sources.iter().all(is_usual) {
            simd::widest(
                #[inline(always)]
                || block.play::<USUAL_LEVELS>(size, spreads),
            );
        } else {
            simd::widest(
                #[inline(always)]
                || block.play::<MALUS_LEVELS>(size, spreads),
            );
        }
        Ok(())
    }

    fn role(&self, index: usize, squad: &Squad<'_>) -> Role {
        let battle = &self.battle;
        let bit = |index: usize| {
            let earlier = battle.squads.iter().take(index);
            1 << (earlier.filter(|squad| squad.leader.is_some()).count() % MAX_COMMANDERS)
        };
        let leaders = || {
            if battle.is_beyond_leadership(index) {
                0
            } else {
                battle.leaders_of(squad).map(bit).sum()
            }
        };
        let is_fearless = squad
            .units
            .iter()
            .all(|unit| unit.is_fearless(battle.rules));
        let matters = |source: &Source| !is_fearless && source.falls_on(index, squad);
        Role {
            size: squad.size(),
            is_fearless,
            sources: IndexSet::of(battle.sources, matters),
            commander: squad.leader.map_or(0, |_| bit(index)),
            leaders: battle.needs_leader(squad).then(leaders),
        }
    }
}

/// A block in progress.
struct Block<'b> {
    sampler: &'b LaneSampler<'b>,
    units: &'b mut [UnitLanes],
    squads: &'b mut [SquadLanes],
    army: Army,
    /// The last that were needed, for rounds with an even and an odd number of pulses.
    odds: [StrikeOdds; 2],
    square: Square,
    checks: Checks,
    rng: Generator,
}

impl Block<'_> {
    #[inline(always)]
    fn play<const LEVELS: usize>(&mut self, trials: u64, spreads: &mut [Spread]) {
        let per_round = self.squads.len().saturating_add(1);
        for (round, spreads) in (0..).zip(spreads.chunks_mut(per_round)) {
            let in_force = IndexSet::of(self.sampler.battle.sources, |source| source.is_on(round));
            self.suffer::<LEVELS>(Pulses::of(round, true).late, in_force);
            for are_commanders in [true, false] {
                self.end_round(are_commanders, in_force);
            }
            let of_squads = self.squads.iter().map(|squad| &squad.census);
            for (spread, census) in spreads.iter_mut().zip(of_squads.chain([&self.army.census])) {
                spread.record_block(census, trials);
            }
        }
    }

    #[inline(always)]
    fn suffer<const LEVELS: usize>(&mut self, pulses: u32, in_force: IndexSet) {
        let battle = &self.sampler.battle;
        let mut units = &mut *self.units;
        for (index, squad) in self.squads.iter_mut().enumerate() {
            let units = units.split_off_mut(..squad.role.size as usize);
            let Some(units) = units.filter(|_| squad.standing > 0) else {
                continue;
            };
            let acting = in_force.and(squad.role.sources);
            let enchantments = acting.and(self.sampler.enchantments);
            let odds = &mut self.odds[pulses as usize % 2];
            if (odds.enchantments, odds.pulses) != (enchantments, pulses) {
                *odds = StrikeOdds::new(battle, enchantments, pulses);
            }
            let (square, rng) = (&mut self.square, &mut self.rng);
            suffer::<LEVELS>((battle, index), odds, squad, units, square, rng);
            let may_fall = squad.role.commander == 0 || battle.commander_death_rate > 0.0;
            if may_fall && battle.rules.has(Switch::ArmyRout) {
                self.army.mourn(squad);
            }
        }
    }

    /// Ends the round of the commanders, or else of the troops.
    #[inline(always)]
    fn end_round(&mut self, are_commanders: bool, in_force: IndexSet) {
        let mut units = &mut *self.units;
        for squad in self.squads.iter_mut() {
            let units = units.split_off_mut(..squad.role.size as usize);
            if squad.standing > 0 && (squad.role.commander != 0) == are_commanders {
                let acting = in_force.and(squad.role.sources);
                let penalty = self.sampler.battle.check_penalty(acting);
                let units = units.unwrap_or_default();
                self.checks
                    .end_round(squad, units, &mut self.army, penalty, &mut self.rng);
            }
        }
    }
}
