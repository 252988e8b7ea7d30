//! Solves a set of variants: exactly where the kernel can, and by sampling elsewhere.

use super::compare::Variant;
use crate::base::sampling::{Estimate, Stage};
use crate::base::{Effort, Outcome};
use crate::question::Work;
use crate::question::budget::Costed;
use crate::report::Report;
use std::ops::Range;
use wargauge_kernel::morale::{Member, ROUNDS, RoutCurve, Sampler, Spell, Tally};

/// A solved variant.
pub(super) struct Curve<'a> {
    pub(super) variant: &'a Variant,
    pub(super) routs: RoutCurve,
    pub(super) malus: [f64; ROUNDS],
}

/// Where a variant's routs come from.
enum Routs {
    Exact(Box<RoutCurve>),
    /// From the sampled squad at this place.
    Sampled(usize),
}

pub(super) fn solve(
    variants: &[Variant],
    work: &Work,
    report: impl Fn(&[Curve<'_>]) -> Report,
) -> Outcome<Report> {
    let spells: Vec<Vec<Spell>> = variants
        .iter()
        .map(|variant| variant.setting.kernel_spells())
        .collect();
    let mut squads = Vec::new();
    let mut all_routs = Vec::new();
    let mut maluses = Vec::new();
    for (variant, spells) in variants.iter().zip(&spells) {
        let battle = variant.setting.battle(spells)?;
        maluses.push(battle.mean_malus());
        if let Some(exact) = battle.exact_routs() {
            all_routs.push(Routs::Exact(Box::new(exact)));
            continue;
        }
        all_routs.push(Routs::Sampled(squads.len()));
        squads.push(SampledSquad {
            sampler: Sampler::new(&battle, variant.setting.seed()),
            members: battle.members_needed(),
            hit_rate: spells.iter().map(|spell| spell.hit_rate()).sum(),
            effort: variant.setting.budget()?.effort,
        });
    }

    variants[0]
        .setting
        .budget()?
        .sample(&squads, work, |tallies| {
            let mut curves = Vec::new();
            for (index, variant) in variants.iter().enumerate() {
                let routs = match all_routs[index] {
                    Routs::Exact(ref exact) => RoutCurve::clone(exact),
                    Routs::Sampled(squad) => squads[squad].sampler.curve(&tallies[squad])?,
                };
                curves.push(Curve {
                    variant,
                    routs,
                    malus: maluses[index],
                });
            }
            Ok(report(&curves))
        })
}

type Tallies = Box<[Tally; ROUNDS]>;

struct SampledSquad<'a> {
    sampler: Sampler<'a>,
    members: usize,
    /// Of all the spells together.
    hit_rate: f64,
    effort: Effort,
}

impl SampledSquad<'_> {
    fn run_for(&self, rounds: usize, trials: Range<u64>) -> Outcome<Tallies> {
        let mut tallies = Box::new([Tally::EMPTY; ROUNDS]);
        let mut members = vec![Member::EMPTY; self.members];
        self.sampler
            .run(trials, &mut members, &mut tallies[..rounds])?;
        Ok(tallies)
    }

    /// For each round, the trial by which it will be as precise as the noisiest one.
    fn last_trials(&self, tallies: &Tallies, goal: u64) -> Outcome<Vec<f64>> {
        /// Aiming a little lower keeps a round that was cut short from ending up the noisiest.
        const MARGIN: f64 = 1.25;
        const FEWEST: f64 = 256.0;

        let curve = self.sampler.curve(tallies)?;
        let mut worst_when_done: f64 = 0.0;
        for (error, tally) in curve.errors().iter().zip(tallies.iter()) {
            let share_done = tally.trials() as f64 / goal as f64;
            worst_when_done = worst_when_done.max(error * share_done.sqrt());
        }
        let wanted = self.effort.standard_error().unwrap_or(worst_when_done);

        let done = tallies[0].trials() as f64;
        let mut last_trials = Vec::new();
        for (error, tally) in curve.errors().iter().zip(tallies.iter()) {
            let more = tally.trials() as f64 * (MARGIN * (error / wanted).powi(2) - 1.0);
            last_trials.push((done + more).max(FEWEST));
        }
        Ok(last_trials)
    }
}

impl Estimate for SampledSquad<'_> {
    type Tally = Tallies;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        (5_000 / self.members as u64).min(256)
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Tallies> {
        self.run_for(ROUNDS, trials)
    }

    /// Each round gets only the trials that it needs.
    fn next_stage(&self, tallies: &Tallies, goal: u64) -> Outcome<Stage<'_, Tallies>> {
        let last_trials = self.last_trials(tallies, goal)?;
        Ok(Box::new(move |trials| {
            let last_round = last_trials
                .iter()
                .rposition(|&last| last > trials.start as f64);
            self.run_for(last_round.unwrap_or(0) + 1, trials)
        }))
    }

    fn merge(tallies: &mut Tallies, more: &Tallies) -> Outcome<()> {
        for (sum, part) in tallies.iter_mut().zip(more.iter()) {
            sum.merge(part)?;
        }
        Ok(())
    }

    fn worst_error(&self, tallies: &Tallies) -> Outcome<f64> {
        let curve = self.sampler.curve(tallies)?;
        Ok(curve.errors().iter().copied().fold(0.0, f64::max))
    }
}

impl Costed for SampledSquad<'_> {
    fn longest_trial_nanos(&self) -> f64 {
        const EACH_TRIAL: f64 = 5_000.0;
        const EACH_UNIT: f64 = 600.0;
        const EACH_UNIT_STRUCK_IN_EVERY_PULSE: f64 = 27_000.0;
        EACH_TRIAL
            + self.members as f64 * (EACH_UNIT + EACH_UNIT_STRUCK_IN_EVERY_PULSE * self.hit_rate)
    }

    fn usual_share(&self) -> Outcome<f64> {
        let few = self.run(0..4)?;
        let curve = self.sampler.curve(&few)?;
        Ok(1.0 - curve.routed().iter().sum::<f64>() / ROUNDS as f64)
    }

    fn trials(tallies: &Tallies) -> u64 {
        tallies[0].trials()
    }
}
