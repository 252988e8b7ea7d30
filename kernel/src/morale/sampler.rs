//! Estimates a squad's rout curve.
//!
//! A trial draws only where the spells strike, who resists and how the malus decays, and skips from
//! one strike to the next. Routs never change those, so no morale check is rolled: each multiplies
//! a weight by its exact chance of being passed, which takes most of the noise out of a trial.

use super::battle::Problems;
use super::clock::{LAST_PULSE, ROUNDS, first_pulse};
use super::spell::MALUS_LEVELS;
use super::tally::ROULETTE_WORTH;
use super::{Battle, Member, Spell, Tally};
use crate::Error;
use crate::dice::{self, Gaps, Generator, Threshold};
use crate::memory::claim;
use core::array;
use core::hint::select_unpredictable as select;
use core::ops::Range;
use rand_core::Rng;

/// A battle prepared for sampling. One can serve many threads, each with its own members and tally.
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    battle: Battle<'a>,
    /// Strikes are proposed at the highest rate of any spell; a rarer spell declines some.
    top_rate: f64,
    gaps: Gaps,
    unresisted: [Threshold; MALUS_LEVELS],
    individual_failure: [f64; MALUS_LEVELS],
}

/// One trial's squad.
struct Squad<'m> {
    /// Each member's `standing` is its chance of being there, given that the squad has not broken.
    members: &'m mut [Member],
    /// The chance that the squad has not broken.
    unbroken: f64,
    problems: Problems,
    standard_spent: bool,
}

impl<'a> Sampler<'a> {
    /// Prepares the tables of a battle.
    pub fn new(battle: &Battle<'a>) -> Self {
        let top_rate = battle.spells.iter().map(Spell::hit_rate).fold(0.0, f64::max);
        Self {
            battle: *battle,
            top_rate,
            gaps: Gaps::new(top_rate),
            unresisted: array::from_fn(|malus| Threshold::new(battle.unresisted(malus as u8))),
            individual_failure: array::from_fn(|malus| battle.individual_check(malus as u8).failure()),
        }
    }

    /// Runs the trials with these numbers and adds them to the tally, whose seed they use.
    /// However the numbers are split between calls, the merged tally is the same.
    ///
    /// # Errors
    /// If there are fewer members than [`Battle::members_needed`], or the tally would reach 2^32 trials.
    pub fn run(&self, trials: Range<u64>, members: &mut [Member], tally: &mut Tally) -> Result<(), Error> {
        let members = claim(members, self.battle.members_needed())?;
        tally.count_trials(trials.end.saturating_sub(trials.start))?;
        for trial in trials {
            members.fill(Member::EMPTY);
            let squad = Squad { members, unbroken: 1.0, problems: Problems::default(), standard_spent: false };
            self.trial(squad, Generator::for_trial(tally.seed, trial), tally);
        }
        Ok(())
    }

    fn trial(&self, mut squad: Squad<'_>, mut rng: Generator, tally: &mut Tally) {
        let spells = (self.battle.spells.len() as u32).max(1);
        let per_square = self.battle.troops.per_square.max(1);
        // Every pulse offers each spell each square, in this order. These offers are numbered from 0.
        let offers_per_pulse = (self.battle.troops.size.div_ceil(per_square) * spells).max(1);
        let horizon = LAST_PULSE * offers_per_pulse;
        let gives_up_below = ROULETTE_WORTH * dice::fraction(&mut rng);

        let mut offer = self.gaps.draw(&mut rng, horizon);
        let mut strike_through = |pulse: u32, squad: &mut Squad<'_>, rng: &mut Generator| {
            while offer < pulse * offers_per_pulse {
                let in_pulse = offer % offers_per_pulse;
                if let Some(spell) = self.battle.spells.get((in_pulse % spells) as usize) {
                    self.strike(spell, (in_pulse / spells * per_square) as usize, squad, rng);
                }
                offer += 1 + self.gaps.draw(rng, horizon);
            }
        };
        for round in 0..ROUNDS {
            let next_round_starts = first_pulse(round as u32 + 1);
            strike_through(next_round_starts - 1, &mut squad, &mut rng);
            let standing: f64 = squad.members.iter().map(|member| member.standing).sum();
            let worth = squad.unbroken * standing / f64::from(self.battle.troops.size);
            if worth <= gives_up_below {
                return;
            }
            tally.record(round, worth.max(ROULETTE_WORTH));
            strike_through(next_round_starts.min(LAST_PULSE), &mut squad, &mut rng);
            self.upkeep(&mut squad, &mut rng);
        }
    }

    #[inline(always)]
    fn strike(&self, spell: &Spell, first: usize, squad: &mut Squad<'_>, rng: &mut Generator) {
        if spell.hit_rate < self.top_rate && dice::fraction(rng) * self.top_rate >= spell.hit_rate {
            return;
        }
        let square = first..squad.members.len().min(first + self.battle.troops.per_square as usize);
        if !(spell.resistible | spell.individual_check | spell.causes_problems | self.battle.is_lone()) {
            for member in squad.members.get_mut(square).unwrap_or_default() {
                member.malus = spell.raise(member.malus);
            }
            return;
        }
        for unit in square {
            let Some(member) = squad.members.get_mut(unit) else { return };
            // Resisting is close to a coin toss, so nothing below branches on it.
            let lands = !spell.resistible || at(&self.unresisted, member.malus).happens(rng);
            member.malus = select(lands, spell.raise(member.malus), member.malus);
            let checks = lands & spell.individual_check & !member.checked;
            member.standing *= 1.0 - at(&self.individual_failure, member.malus) * f64::from(checks);
            member.checked |= checks;
            squad.problems.add(lands & spell.causes_problems, &mut member.strikes);
            let is_due = squad.problems.force_check() | (lands & self.battle.is_lone());
            if is_due & !squad.standard_spent {
                self.standard_check(unit, squad);
            }
        }
    }

    /// The check is only rolled if the struck unit is still there. So a squad that gets past it is
    /// likelier to have lost that unit, and Bayes' rule says by how much.
    fn standard_check(&self, struck: usize, squad: &mut Squad<'_>) {
        squad.standard_spent = true;
        let total_malus = squad.members.iter().map(|member| u32::from(member.malus)).sum();
        let failure = self.battle.standard_check(total_malus).failure();
        let Some(member) = squad.members.get_mut(struck) else { return };
        let holds = 1.0 - member.standing * failure;
        squad.unbroken *= holds;
        member.standing *= (1.0 - failure) / holds.max(f64::MIN_POSITIVE);
    }

    fn upkeep(&self, squad: &mut Squad<'_>, rng: &mut Generator) {
        for members in squad.members.chunks_mut(64) {
            let coins = rng.next_u64();
            for (place, member) in members.iter_mut().enumerate() {
                member.upkeep(self.battle.game, coins >> place & 1 == 1);
            }
        }
        (squad.problems, squad.standard_spent) = (Problems::default(), false);
    }
}

#[inline]
fn at<T: Copy>(table: &[T; MALUS_LEVELS], malus: u8) -> T {
    table[usize::from(malus).min(MALUS_LEVELS - 1)]
}
