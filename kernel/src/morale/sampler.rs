//! Estimates a squad's rout curve.
//!
//! A trial draws only where the spells strike, who resists and how the malus decays, and skips from
//! one strike to the next. Routs never change those, so no morale check is rolled: each multiplies
//! a weight by its exact chance of being passed, which takes most of the noise out of a trial.

use super::chain::{self, Measure};
use super::check::Problems;
use super::clock::{LAST_PULSE, ROUNDS, first_pulse};
use super::member::total_malus;
use super::spell::MALUS_LEVELS;
use super::tally::{Controls, Trial};
use super::{Battle, Member, RoutCurve, Spell, Tally};
use crate::dice::{self, Gaps, Generator};
use crate::error::require_range;
use crate::memory::claim;
use crate::{Cause, Error, Estimate, Method};
use core::array;
use core::hint::select_unpredictable as select;
use core::ops::Range;
use rand_core::Rng;

/// A chance this small counts as none. Smaller ones would slow the processor's arithmetic down.
const NEGLIGIBLE: f32 = 1e-15;

/// A battle prepared for sampling. One can serve many threads, each with its own members and tallies.
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    battle: Battle<'a>,
    seed: u64,
    /// Strikes are proposed at the highest rate of any spell; a rarer spell declines some.
    top_rate: f64,
    gaps: Gaps,
    /// By malus, the 32-bit draws up to which a spell that can be resisted is not.
    unresisted: [u32; MALUS_LEVELS],
    /// By whether the check is taken, and by malus.
    individual_pass: [[f32; MALUS_LEVELS]; 2],
}

/// One trial's squad.
struct TrialSquad<'m> {
    members: &'m mut [Member],
    /// The chance that the squad has not broken.
    unbroken: f64,
    fear_hits: u32,
    problems: Problems,
    standard_spent: bool,
}

impl<'a> Sampler<'a> {
    /// Prepares the tables of a battle, for trials from this seed.
    // This and `run` keep their own frames, so that a board never holds them beside the chain's.
    #[inline(never)]
    pub fn new(battle: &Battle<'a>, seed: u64) -> Self {
        let top_rate = battle
            .spells
            .iter()
            .map(Spell::hit_rate)
            .fold(0.0, f64::max);
        Self {
            battle: *battle,
            seed,
            top_rate,
            gaps: Gaps::new(top_rate),
            unresisted: array::from_fn(|malus| {
                (battle.unresisted(malus as u8) * f64::from(u32::MAX)) as u32
            }),
            individual_pass: [
                [1.0; MALUS_LEVELS],
                array::from_fn(|malus| {
                    (1.0 - battle.individual_check(malus as u8).failure()) as f32
                }),
            ],
        }
    }

    /// Runs the trials with these numbers, and adds them to the tallies of rounds 0, 1, 2 and so on.
    /// However the numbers are split between calls, the merged tallies are the same.
    ///
    /// Trials last only for as many rounds as there are tallies. Late rounds, in which few are left,
    /// are soon precise, so leaving them out of later calls saves much time.
    ///
    /// # Errors
    /// If there are fewer members than [`Battle::members_needed`] or more tallies than [`ROUNDS`],
    /// or a tally would reach 2^32 trials.
    #[inline(never)]
    pub fn run(
        &self,
        trials: Range<u64>,
        members: &mut [Member],
        tallies: &mut [Tally],
    ) -> Result<(), Error> {
        let members = claim(members, self.battle.members_needed())?;
        require_rounds(tallies)?;
        for tally in tallies.iter_mut() {
            tally.count_trials(trials.end.saturating_sub(trials.start))?;
        }
        for trial in trials {
            members.fill(Member::EMPTY);
            let squad = TrialSquad {
                members,
                unbroken: 1.0,
                fear_hits: 0,
                problems: Problems::default(),
                standard_spent: false,
            };
            self.trial(squad, Generator::for_trial(self.seed, trial), tallies);
        }
        Ok(())
    }

    /// Sets the share routed by the end of each round that has a tally.
    ///
    /// # Errors
    /// If there are fewer estimates than tallies, or a tally has fewer than two trials, which give no error bar.
    pub fn estimate(&self, tallies: &[Tally], routed: &mut [Estimate]) -> Result<(), Error> {
        let routed = claim(routed, require_rounds(tallies)?)?;
        if tallies.iter().any(|tally| tally.trials() < 2) {
            return Err(Cause::TooFewTrials.error());
        }
        // To save a board's stack, each estimate first holds the true mean of one control.
        chain::follow(&self.battle, Measure::Scattered, &mut |round, scattered| {
            if let Some(slot) = routed.get_mut(round) {
                slot.value = 1.0 - scattered;
            }
        });
        let mut earlier = 0.0;
        chain::follow(&self.battle, Measure::FearHits, &mut |round, hits| {
            if let (Some(slot), Some(tally)) = (routed.get_mut(round), tallies.get(round)) {
                let true_means = Controls {
                    unscattered: slot.value,
                    fear_hits: hits / self.most_fear_hits(round),
                };
                *slot = tally.routed(true_means);
                // Nobody comes back, so the curve never falls.
                earlier = slot.value.max(earlier);
                slot.value = earlier;
            }
        });
        Ok(())
    }

    /// The whole curve. Its number of trials is that of round 0.
    ///
    /// # Errors
    /// As [`estimate`](Self::estimate).
    pub fn curve(&self, tallies: &[Tally; ROUNDS]) -> Result<RoutCurve, Error> {
        let mut routed = [Estimate::ZERO; ROUNDS];
        self.estimate(tallies, &mut routed)?;
        let method = Method::Sampled {
            trials: tallies[0].trials(),
            seed: self.seed,
        };
        Ok(RoutCurve {
            routed: routed.map(Estimate::value),
            errors: routed.map(Estimate::error),
            method,
        })
    }

    /// The most fear hits that one unit can have taken by the end of a round, which scales that control.
    fn most_fear_hits(&self, round: usize) -> f64 {
        let spells = self
            .battle
            .spells
            .iter()
            .filter(|spell| spell.causes_problems)
            .count()
            .max(1);
        f64::from(first_pulse(round as u32 + 1) * spells as u32)
    }

    fn trial(&self, mut squad: TrialSquad<'_>, mut rng: Generator, tallies: &mut [Tally]) {
        let spells = (self.battle.spells.len() as u32).max(1);
        let per_square = self.battle.troops.per_square.max(1);
        // Every pulse offers each spell each square, in this order. These offers are numbered from 0.
        let offers_per_pulse = (self.battle.troops.size.div_ceil(per_square) * spells).max(1);
        let horizon = LAST_PULSE * offers_per_pulse;
        let dither = dice::fraction(&mut rng);
        let per_unit = 1.0 / f64::from(self.battle.troops.size);

        let mut offer = self.gaps.draw(&mut rng, horizon);
        for (round, tally) in tallies.iter_mut().enumerate() {
            // A round's first pulse comes before its upkeep.
            let last_pulses = [first_pulse(round as u32), first_pulse(round as u32 + 1) - 1];
            for (is_before_upkeep, last_pulse) in [true, false].into_iter().zip(last_pulses) {
                while offer < last_pulse * offers_per_pulse {
                    let in_pulse = offer % offers_per_pulse;
                    offer += 1 + self.gaps.draw(&mut rng, horizon);
                    if let Some(spell) = self.battle.spells.get((in_pulse % spells) as usize) {
                        let first_unit = in_pulse / spells * per_square;
                        self.strike(spell, first_unit as usize, &mut squad, &mut rng);
                    }
                }
                if is_before_upkeep && round > 0 {
                    self.upkeep(&mut squad, &mut rng);
                }
            }
            let mut standing = 0.0;
            let mut unscattered = 0.0;
            for member in squad.members.iter() {
                standing += f64::from(member.standing * member.evidence);
                unscattered += f64::from(member.standing);
            }
            let fear_hits = f64::from(squad.fear_hits) / self.most_fear_hits(round);
            let trial = Trial {
                standing: squad.unbroken * standing * per_unit,
                controls: Controls {
                    unscattered: unscattered * per_unit,
                    fear_hits: fear_hits * per_unit,
                },
            };
            tally.record(trial, dither);
        }
    }

    #[inline(always)]
    fn strike(&self, spell: &Spell, first: usize, squad: &mut TrialSquad<'_>, rng: &mut Generator) {
        if spell.hit_rate < self.top_rate && dice::fraction(rng) * self.top_rate >= spell.hit_rate {
            return;
        }
        let end = squad
            .members
            .len()
            .min(first + self.battle.troops.per_square as usize);
        let square = first..end;
        let does_more_than_malus = spell.resistible
            | spell.individual_check
            | spell.causes_problems
            | self.battle.is_lone();
        if !does_more_than_malus {
            for member in squad.members.get_mut(square).unwrap_or_default() {
                member.malus = spell.raise(member.malus);
            }
            return;
        }
        for unit in square {
            let Some(member) = squad.members.get_mut(unit) else {
                return;
            };
            // Resisting is close to a coin toss, so nothing below branches on it.
            let lands = !spell.resistible || rng.next_u32() <= at(&self.unresisted, member.malus);
            member.malus = select(lands, spell.raise(member.malus), member.malus);
            let checks = lands & spell.individual_check & !member.checked;
            let passes = at(&self.individual_pass[usize::from(checks)], member.malus);
            member.standing = (member.standing * passes).max(NEGLIGIBLE);
            member.checked |= checks;
            squad.fear_hits += u32::from(lands & spell.causes_problems);
            squad
                .problems
                .add(lands & spell.causes_problems, &mut member.strikes);
            let is_due = squad.problems.force_check() | (lands & self.battle.is_lone());
            if is_due & !squad.standard_spent {
                self.standard_check(unit, squad);
            }
        }
    }

    /// The check is only rolled if the struck unit is still there. So a squad that gets past it is
    /// likelier to have lost that unit, and Bayes' rule says by how much.
    #[inline(always)]
    fn standard_check(&self, struck: usize, squad: &mut TrialSquad<'_>) {
        squad.standard_spent = true;
        let failure = self
            .battle
            .standard_check(total_malus(squad.members))
            .failure();
        let Some(member) = squad.members.get_mut(struck) else {
            return;
        };
        let holds =
            (1.0 - f64::from(member.standing * member.evidence) * failure).max(NEGLIGIBLE.into());
        squad.unbroken = (squad.unbroken * holds).max(NEGLIGIBLE.into());
        member.evidence = (member.evidence * ((1.0 - failure) / holds) as f32).max(NEGLIGIBLE);
    }

    #[inline(always)]
    fn upkeep(&self, squad: &mut TrialSquad<'_>, rng: &mut Generator) {
        for members in squad.members.chunks_mut(64) {
            let mut coins = rng.next_u64();
            for member in members {
                member.upkeep(self.battle.game, coins & 1 == 1);
                coins >>= 1;
            }
        }
        squad.problems = Problems::default();
        squad.standard_spent = false;
    }
}

fn require_rounds(tallies: &[Tally]) -> Result<usize, Error> {
    require_range!("the number of rounds", tallies.len(), 0, ROUNDS);
    Ok(tallies.len())
}

#[inline]
fn at<T: Copy>(table: &[T; MALUS_LEVELS], malus: u8) -> T {
    table[usize::from(malus).min(MALUS_LEVELS - 1)]
}
