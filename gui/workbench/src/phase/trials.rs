//! Sampling a battle, and showing what was sampled.

use super::checked::CheckedBattle;
use crate::base::sampling;
use crate::base::{Effort, Outcome};
use crate::question::budget::Costed;
use crate::report::{self, Cell, Series, method_note};
use std::ops::Range;
use wargauge_kernel::Estimate;
use wargauge_kernel::phase::{Battle, MAX_PHASES, Side, Tally};

pub(super) struct Trials<'a> {
    battle: Battle<'a>,
    seed: u64,
    unit_types: usize,
    effort: Effort,
}

impl<'a> Trials<'a> {
    /// Trials of a scenario's battle, or of a variation on it.
    pub(super) fn new(checked: &CheckedBattle<'_>, battle: Battle<'a>) -> Self {
        Self {
            battle,
            seed: checked.seed,
            unit_types: checked.rules().types().len(),
            effort: checked.budget.effort,
        }
    }

    pub(super) fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }
}

impl sampling::Estimate for Trials<'_> {
    type Tally = Tally;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        32_768
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Tally> {
        let mut tally = Tally::new(self.seed);
        self.battle.sample(trials, &mut tally)?;
        Ok(tally)
    }

    fn merge(tally: &mut Tally, more: &Tally) -> Outcome<()> {
        Ok(tally.merge(more)?)
    }

    fn worst_error(&self, tally: &Tally) -> Outcome<f64> {
        Ok(tally.wins(Side::First).error())
    }
}

impl Costed for Trials<'_> {
    fn longest_trial_nanos(&self) -> f64 {
        const EACH_PHASE: usize = 10;
        const EACH_UNIT_TYPE: usize = 6;
        (MAX_PHASES * (EACH_PHASE + EACH_UNIT_TYPE * self.unit_types)) as f64
    }

    fn usual_share(&self) -> Outcome<f64> {
        let few = sampling::Estimate::run(self, 0..64)?;
        Ok(few.mean_phases().value() / MAX_PHASES as f64)
    }

    fn trials(tally: &Tally) -> u64 {
        report::run_of(tally.method()).map_or(0, |(trials, _)| trials)
    }
}

pub(super) fn cell(estimate: Estimate) -> Cell {
    Cell::Estimate(estimate.value(), estimate.error())
}

/// A line of estimates, each at its x.
pub(super) fn series(name: &str, points: impl Iterator<Item = (f64, Estimate)>) -> Series {
    let mut series = Series::new(name, []);
    for (x, estimate) in points {
        series.points.push([x, estimate.value()]);
        series.errors.push(estimate.error());
    }
    series
}

pub(super) fn method(tallies: &[Tally]) -> String {
    method_note(tallies.iter().map(Tally::method).filter_map(report::run_of))
}
