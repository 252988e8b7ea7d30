//! Solves a set of variants: exactly where the kernel can, and by sampling elsewhere.

use super::Variant;
use crate::base::sampling::{Estimate, Stage, sample};
use crate::base::{Effort, Outcome};
use crate::question::Work;
use crate::report::Report;
use std::ops::Range;
use wargauge_kernel::morale::{Member, ROUNDS, RoutCurve, Sampler, Spell, Tally};

/// A solved variant.
pub(super) struct Curve<'a> {
    pub(super) variant: &'a Variant,
    pub(super) routs: RoutCurve,
    pub(super) malus: [f64; ROUNDS],
}

type Tallies = Box<[Tally; ROUNDS]>;

struct Squad<'a> {
    sampler: Sampler<'a>,
    members: usize,
    effort: Effort,
}

impl Squad<'_> {
    fn run_for(&self, rounds: usize, trials: Range<u64>) -> Outcome<Tallies> {
        let mut tallies = Box::new([Tally::EMPTY; ROUNDS]);
        self.sampler.run(
            trials,
            &mut vec![Member::EMPTY; self.members],
            &mut tallies[..rounds],
        )?;
        Ok(tallies)
    }
}

impl Estimate for Squad<'_> {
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

    /// Each round gets only the trials that make it as precise as the noisiest one will be.
    fn next_stage(&self, tallies: &Tallies, goal: u64) -> Outcome<Stage<'_, Tallies>> {
        /// Aiming a little lower keeps a round that was cut short from ending up the noisiest.
        const MARGIN: f64 = 1.25;
        let (curve, done) = (self.sampler.curve(tallies)?, tallies[0].trials());
        let by_round = || {
            curve
                .errors()
                .iter()
                .zip(tallies.iter())
                .map(|(&error, tally)| (error, tally.trials() as f64))
        };
        let worst_when_done = by_round()
            .map(|(error, trials)| error * (trials / goal as f64).sqrt())
            .fold(0.0, f64::max);
        let wanted = self.effort.standard_error().unwrap_or(worst_when_done);
        let last_trial = |(error, trials): (f64, f64)| {
            (done as f64 + trials * (MARGIN * (error / wanted).powi(2) - 1.0)).max(256.0)
        };
        let last_trials: Vec<f64> = by_round().map(last_trial).collect();
        Ok(Box::new(move |trials| {
            let last_round = last_trials
                .iter()
                .rposition(|&last| last > trials.start as f64);
            self.run_for(last_round.unwrap_or(0) + 1, trials)
        }))
    }

    fn merge(tallies: &mut Tallies, more: &Tallies) -> Outcome<()> {
        Ok(tallies
            .iter_mut()
            .zip(more.iter())
            .try_for_each(|(sum, part)| sum.merge(part))?)
    }

    fn worst_error(&self, tallies: &Tallies) -> Outcome<f64> {
        Ok(self
            .sampler
            .curve(tallies)?
            .errors()
            .iter()
            .copied()
            .fold(0.0, f64::max))
    }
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
    let (mut known, mut squads) = (Vec::new(), Vec::new());
    for (Variant { setting, .. }, spells) in variants.iter().zip(&spells) {
        let battle = setting.battle(spells)?;
        let exact = battle.exact_routs();
        if exact.is_none() {
            let (sampler, members) = (
                Sampler::new(&battle, setting.seed()),
                battle.members_needed(),
            );
            squads.push(Squad {
                sampler,
                members,
                effort: setting.effort()?,
            });
        }
        known.push((exact, battle.mean_malus()));
    }
    sample(&squads, work, |tallies| {
        let mut sampled = squads
            .iter()
            .zip(tallies)
            .map(|(squad, tallies)| squad.sampler.curve(tallies))
            .collect::<Result<Vec<_>, _>>()?
            .into_iter();
        let curves = variants
            .iter()
            .zip(&known)
            .filter_map(|(variant, (exact, malus))| {
                Some(Curve {
                    variant,
                    routs: exact.clone().or_else(|| sampled.next())?,
                    malus: *malus,
                })
            });
        Ok(report(&curves.collect::<Vec<_>>()))
    })
}
