//! Solves battles: exactly where the kernel can, and by sampling elsewhere.

use super::odds::BattleOdds;
use super::trials::{Asked, Tallies, Trials, Watch, needs_trials};
use crate::base::{Outcome, Problem};
use crate::dominions::armies::battles::checked::CheckedBattle;
use crate::dominions::armies::spec::scenario::DominionsScenario;
use crate::question::Work;
use crate::question::budget::Budget;
use crate::report::{Report, method_note};

/// What has been read from solved battles.
pub(crate) struct Solved<T> {
    pub(crate) value: T,
    method: String,
    /// That the budget ended before the precision was reached.
    pub(crate) warning: Option<String>,
}

impl<T> Solved<T> {
    /// A report on it, which says how it was obtained.
    pub(crate) fn report(self, present: impl FnOnce(T) -> Report) -> Report {
        let mut report = present(self.value);
        // A report may have said so itself.
        if !report.method.starts_with(&self.method) {
            report.method = format!("{} {}", self.method, report.method)
                .trim()
                .to_owned();
        }
        report.warnings.extend(self.warning);
        report
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Solver<'w> {
    pub(crate) budget: Budget,
    seed: u64,
    pub(crate) round: usize,
    work: &'w Work,
}

impl<'w> Solver<'w> {
    pub(crate) fn new(scenario: &DominionsScenario, work: &'w Work) -> Outcome<Self> {
        Ok(Self {
            budget: scenario.budget()?,
            seed: scenario.seed(),
            round: scenario.round as usize,
            work,
        })
    }

    /// The same with one of so many equal parts of the budget.
    pub(crate) fn divided_by(mut self, parts: usize) -> Self {
        self.budget = self.budget.divided_by(parts);
        self
    }

    /// Reports on the battles, roughly at first and then as far as what is watched needs.
    pub(crate) fn report(
        &self,
        battles: &[CheckedBattle],
        watch: Watch,
        report: impl Fn(&[BattleOdds<'_>]) -> Report,
    ) -> Outcome<Report> {
        let solved = self.solve(battles, watch, &report, Some(&|report| report))?;
        Ok(solved.report(|report| report))
    }

    /// Reads something from the battles, and shows nothing on the way.
    pub(crate) fn measure<T>(
        &self,
        battles: &[CheckedBattle],
        watch: Watch,
        read: impl Fn(&[BattleOdds<'_>]) -> T,
    ) -> Outcome<Solved<T>> {
        self.solve(battles, watch, read, None)
    }

    /// Reads something from the battles. `draft` shows what has been read from rough odds.
    pub(crate) fn solve<T>(
        &self,
        battles: &[CheckedBattle],
        watch: Watch,
        read: impl Fn(&[BattleOdds<'_>]) -> T,
        draft: Option<&dyn Fn(T) -> Report>,
    ) -> Outcome<Solved<T>> {
        let asked = Asked {
            seed: self.seed,
            effort: self.budget.effort,
            round: self.round,
            battles: battles.len(),
            work: self.work,
        };
        let all = self
            .work
            .map(battles, |battle| Trials::new(battle, watch, asked))?;
        let solved = |tallies: &[Tallies]| {
            let odds: Vec<BattleOdds<'_>> = all
                .iter()
                .zip(tallies)
                .map(|(trials, tallies)| trials.odds(tallies))
                .collect::<Outcome<_>>()?;
            let sampled = odds.iter().filter(|odds| needs_trials(odds, watch));
            Ok::<_, Problem>(Solved {
                method: method_note(sampled.map(|odds| (odds.trials(), odds.seed))),
                value: read(&odds),
                warning: None,
            })
        };
        let sampled = self.budget.tallies(&all, self.work, |rough| match draft {
            Some(draft) => self.work.draft(|| Ok(solved(rough)?.report(draft))),
            None => Ok(()),
        })?;
        Ok(Solved {
            warning: sampled.warning,
            ..solved(&sampled.tallies)?
        })
    }
}
