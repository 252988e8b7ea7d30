//! Solves a set of variants: exactly where the kernel can, and by sampling elsewhere.

use super::compare::Variant;
use crate::base::sampling::{self, Estimate, Stage};
use crate::base::{Effort, Outcome};
use crate::dominions::armies::{self, DominionsScenario, Routs};
use crate::dominions::model::Model;
use crate::question::Work;
use crate::question::budget::Costed;
use crate::report::Report;
use std::ops::Range;
use wargauge_kernel::morale::{Member, ROUNDS, Sampler, Spell, Tally};

/// A solved variant.
pub(super) struct Curve<'a> {
    pub(super) variant: &'a Variant,
    pub(super) routs: Routs,
    pub(super) malus: [f64; ROUNDS],
}

/// Reports on the variants, roughly at first. It gives the finished curves too.
pub(super) fn solve<'a>(
    variants: &'a [Variant],
    work: &Work,
    report: impl Fn(&[Curve<'_>]) -> Report,
) -> Outcome<(Report, Vec<Curve<'a>>)> {
    let maluses = work.map(variants, |variant| {
        let spells = variant.setting.kernel_spells();
        Ok(variant.setting.battle(&spells)?.mean_malus())
    })?;
    let is_classic = |variant: &&Variant| variant.setting.model() == Model::Study;
    let (classic, others): (Vec<&Variant>, Vec<&Variant>) = variants.iter().partition(is_classic);
    let present = |of_classic: Vec<Routs>, of_others: Vec<Routs>| {
        let mut sorts = [of_others.into_iter(), of_classic.into_iter()];
        let curves: Vec<Curve<'a>> = variants
            .iter()
            .zip(&maluses)
            .filter_map(|(variant, &malus)| {
                let routs = sorts[usize::from(is_classic(&variant))].next()?;
                Some(Curve {
                    variant,
                    routs,
                    malus,
                })
            })
            .collect();
        (report(&curves), curves)
    };

    let (of_classic, warning) = classic_routs(&classic, work, |rough| {
        // Until the others have begun, there is no whole picture to show.
        if others.is_empty() {
            work.draft(|| Ok(present(rough()?, Vec::new()).0))?;
        }
        Ok(())
    })?;
    let armies: Vec<DominionsScenario> = others
        .iter()
        .map(|variant| variant.setting.as_army())
        .collect();
    let (mut finished, curves) = if armies.is_empty() {
        present(of_classic, Vec::new())
    } else {
        armies::routs(&armies, work, |of_others| {
            present(of_classic.clone(), of_others)
        })?
    };
    finished.warnings.extend(warning);
    Ok((finished, curves))
}

/// Where a variant's routs come from.
enum Origin {
    Exact(Routs),
    /// From the sampled squad at this place.
    Sampled(usize),
}

/// The routs under the study's rules, with a warning if they are less precise than was wanted.
/// `show` is given a way to get rough ones.
fn classic_routs(
    variants: &[&Variant],
    work: &Work,
    show: impl Fn(&dyn Fn() -> Outcome<Vec<Routs>>) -> Outcome<()>,
) -> Outcome<(Vec<Routs>, Option<String>)> {
    let Some(first) = variants.first() else {
        return Ok((Vec::new(), None));
    };
    let spells: Vec<Vec<Spell>> = variants
        .iter()
        .map(|variant| variant.setting.kernel_spells())
        .collect();
    let mut squads = Vec::new();
    let mut origins = Vec::new();
    for (variant, spells) in variants.iter().zip(&spells) {
        let battle = variant.setting.battle(spells)?;
        if let Some(exact) = battle.exact_routs() {
            origins.push(Origin::Exact(Routs::of_classic(&exact)));
            continue;
        }
        origins.push(Origin::Sampled(squads.len()));
        squads.push(SampledSquad {
            sampler: Sampler::new(&battle, variant.setting.seed()),
            members: battle.members_needed(),
            hit_rate: spells.iter().map(|spell| spell.hit_rate()).sum(),
            effort: variant.setting.budget()?.effort,
        });
    }
    let routs = |tallies: &[Tallies]| {
        let of = |origin: &Origin| match *origin {
            Origin::Exact(ref routs) => Ok(routs.clone()),
            Origin::Sampled(squad) => Ok(Routs::of_classic(
                &squads[squad].sampler.curve(&tallies[squad])?,
            )),
        };
        origins.iter().map(of).collect::<Outcome<Vec<Routs>>>()
    };
    let sampled = first
        .setting
        .budget()?
        .tallies(&squads, work, |rough| show(&|| routs(rough)))?;
    Ok((routs(&sampled.tallies)?, sampled.warning))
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
        let curve = self.sampler.curve(tallies)?;
        let errors: Vec<(u64, f64)> = tallies
            .iter()
            .map(Tally::trials)
            .zip(*curve.errors())
            .collect();
        let last_trials = sampling::last_trials(&errors, self.effort, goal);
        Ok(Box::new(move |trials| {
            self.run_for(sampling::rounds_to_play(&last_trials, trials.start), trials)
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
