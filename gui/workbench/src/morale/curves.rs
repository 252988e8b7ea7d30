//! Solves a set of variants: exactly where the kernel can, and by sampling elsewhere.

use super::Variant;
use crate::report::Report;
use crate::sampling::{Estimate, sample};
use crate::work::Work;
use crate::{Effort, Outcome};
use std::ops::Range;
use wargauge_kernel::morale::{Member, ROUNDS, RoutCurve, Sampler, Spell, Tally};

/// A solved variant.
pub(super) struct Curve<'a> {
    pub(super) variant: &'a Variant,
    pub(super) routs: RoutCurve,
    pub(super) malus: [f64; ROUNDS],
}

struct Squad<'a> {
    sampler: Sampler<'a>,
    members: usize,
    seed: u64,
    effort: Effort,
}

impl Estimate for Squad<'_> {
    type Tally = Tally;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        10_000 / self.members as u64
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Tally> {
        let mut tally = Tally::new(self.seed);
        self.sampler.run(trials, &mut vec![Member::EMPTY; self.members], &mut tally)?;
        Ok(tally)
    }

    fn merge(tally: &mut Tally, more: &Tally) -> Outcome<()> {
        Ok(tally.merge(more)?)
    }

    fn worst_error(&self, tally: &Tally) -> Outcome<f64> {
        Ok(tally.curve()?.errors().iter().copied().fold(0.0, f64::max))
    }
}

pub(super) fn solve(variants: &[Variant], work: &Work, report: impl Fn(&[Curve<'_>]) -> Report) -> Outcome<Report> {
    let spells: Vec<Vec<Spell>> = variants.iter().map(|variant| variant.setting.kernel_spells()).collect();
    let (mut known, mut squads) = (Vec::new(), Vec::new());
    for (Variant { setting, .. }, spells) in variants.iter().zip(&spells) {
        let battle = setting.battle(spells)?;
        let exact = battle.exact_routs();
        if exact.is_none() {
            let (sampler, members) = (Sampler::new(&battle), battle.members_needed());
            squads.push(Squad { sampler, members, seed: setting.seed(), effort: setting.effort()? });
        }
        known.push((exact, battle.mean_malus()));
    }
    sample(&squads, work, |tallies| {
        let mut sampled = tallies.iter().map(Tally::curve).collect::<Result<Vec<_>, _>>()?.into_iter();
        let curves = variants.iter().zip(&known).filter_map(|(variant, (exact, malus))| {
            Some(Curve { variant, routs: exact.clone().or_else(|| sampled.next())?, malus: *malus })
        });
        Ok(report(&curves.collect::<Vec<_>>()))
    })
}
