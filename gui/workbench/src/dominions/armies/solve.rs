//! Solves battles: exactly where the kernel can, and by sampling elsewhere.

use super::checked::CheckedBattle;
use super::odds::{BattleOdds, Part};
use super::scenario::DominionsScenario;
use super::workload;
use crate::base::sampling::Estimate;
use crate::base::{Effort, Outcome};
use crate::question::Work;
use crate::question::budget::{Costed, USUAL_NANOS};
use crate::report::{Report, method_note};
use std::ops::Range;
use wargauge_kernel::morale::full::{Company, Member, Spread};
use wargauge_kernel::morale::{ROUNDS, RoutCurve};

/// The longest that sampling goes without asking whether it is still wanted.
const UNINTERRUPTED_NANOS: f64 = 50e6;

/// What must reach the precision.
#[derive(Clone, Copy)]
pub(super) enum Watch {
    /// The share routed in every round.
    Curve(Part),
    /// The share of every group routed by the scenario's round.
    EveryGroup,
    /// The chance of holding to the scenario's round.
    Holding(Part),
}

/// Solves each battle as far as what is watched needs.
pub(super) fn solve(
    scenario: &DominionsScenario,
    battles: &[CheckedBattle],
    watch: Watch,
    work: &Work,
    report: impl Fn(&[BattleOdds<'_>]) -> Report,
) -> Outcome<Report> {
    let budget = scenario.budget()?;
    let seed = scenario.seed();
    let round = scenario.round as usize;
    let rounds = match watch {
        Watch::Curve(_) => 0..ROUNDS,
        Watch::EveryGroup => 0..round + 1,
        Watch::Holding(_) => round..round + 1,
    };
    let all = work.map(battles, |battle| {
        Ok(Trials {
            battle,
            exact: exact_curves(battle, battles.len())?,
            watch,
            rounds: rounds.clone(),
            trial_nanos: workload::of_trial(battle, rounds.end),
            seed,
            effort: budget.effort,
            work,
        })
    })?;
    budget.sample(&all, work, |tallies| {
        let odds: Vec<BattleOdds<'_>> = all
            .iter()
            .zip(tallies)
            .map(|(trials, spreads)| trials.odds(spreads))
            .collect();
        let sampled = odds.iter().filter(|odds| needs_trials(odds, watch));
        Ok(Report {
            method: method_note(sampled.map(|odds| (odds.trials(), seed))),
            ..report(&odds)
        })
    })
}

/// The curves that can be calculated. Where even that would take long, all are left to sampling.
fn exact_curves(battle: &CheckedBattle, battles: usize) -> Outcome<Vec<Option<RoutCurve>>> {
    // The kernel cannot be stopped within a battle, so none gets more than a tenth of the work.
    let allowed = USUAL_NANOS / (2 * battles).max(10) as f64;
    let mut curves = vec![None; battle.groups.len()];
    if workload::of_exact_solution(battle) <= allowed {
        battle.with_kernel(|kernel| Ok(kernel.exact_routs(&mut curves)?))?;
    }
    Ok(curves)
}

fn needs_trials(odds: &BattleOdds<'_>, watch: Watch) -> bool {
    match watch {
        // The spread of single battles is sampled even where their mean is exact.
        Watch::Curve(part) | Watch::Holding(part) => {
            odds.all_or_nothing(part, odds.rounds.end - 1).is_none()
        }
        Watch::EveryGroup => !odds.is_exact(Part::Army),
    }
}

struct Trials<'a> {
    battle: &'a CheckedBattle,
    exact: Vec<Option<RoutCurve>>,
    watch: Watch,
    /// The rounds whose spreads are kept. The last is the last that is played.
    rounds: Range<usize>,
    trial_nanos: f64,
    seed: u64,
    effort: Effort,
    work: &'a Work,
}

impl Trials<'_> {
    fn odds<'a>(&'a self, spreads: &'a [Spread]) -> BattleOdds<'a> {
        BattleOdds {
            battle: self.battle,
            exact: &self.exact,
            rounds: self.rounds.clone(),
            spreads,
            seed: self.seed,
        }
    }

    fn spreads_per_round(&self) -> usize {
        self.battle.groups.len() + 1
    }

    /// Plays some trials, and gives the spreads of every round from the first.
    fn play(&self, trials: Range<u64>) -> Outcome<Vec<Spread>> {
        let mut spreads = vec![Spread::EMPTY; self.rounds.end * self.spreads_per_round()];
        let mut members = vec![Member::EMPTY; self.battle.size() as usize];
        let mut companies = vec![Company::EMPTY; self.battle.groups.len()];
        let at_once = (UNINTERRUPTED_NANOS / self.trial_nanos).ceil() as u64;
        self.battle.with_kernel(|kernel| {
            for start in trials.clone().step_by(at_once as usize) {
                self.work.go_on()?;
                let some = start..trials.end.min(start + at_once);
                kernel.sample(self.seed, some, &mut members, &mut companies, &mut spreads)?;
            }
            Ok(())
        })?;
        Ok(spreads)
    }
}

impl Estimate for Trials<'_> {
    type Tally = Vec<Spread>;

    fn effort(&self) -> Effort {
        self.effort
    }

    fn batch(&self) -> u64 {
        let unit_rounds = self.rounds.end as u64 * u64::from(self.battle.size());
        (4_000_000 / unit_rounds).clamp(8, 4096)
    }

    fn run(&self, trials: Range<u64>) -> Outcome<Vec<Spread>> {
        let mut spreads = self.play(trials)?;
        spreads.drain(..self.rounds.start * self.spreads_per_round());
        spreads.shrink_to_fit();
        Ok(spreads)
    }

    fn merge(tally: &mut Vec<Spread>, more: &Vec<Spread>) -> Outcome<()> {
        for (sum, part) in tally.iter_mut().zip(more) {
            sum.merge(part)?;
        }
        Ok(())
    }

    fn worst_error(&self, spreads: &Vec<Spread>) -> Outcome<f64> {
        let odds = self.odds(spreads);
        if !needs_trials(&odds, self.watch) {
            return Ok(0.0);
        }
        let last = self.rounds.end - 1;
        let errors = match self.watch {
            Watch::Curve(part) => odds.by_round(|round| odds.spread(part, round).routed().error()),
            Watch::EveryGroup => odds
                .parts()
                .into_iter()
                .map(|part| odds.routed(part, last).error)
                .collect(),
            Watch::Holding(part) => vec![odds.holds(part, last).error],
        };
        Ok(errors.into_iter().fold(0.0, f64::max))
    }
}

impl Costed for Trials<'_> {
    fn longest_trial_nanos(&self) -> f64 {
        self.trial_nanos
    }

    /// Units that have left are no more work.
    fn usual_share(&self) -> Outcome<f64> {
        let spreads = self.play(0..4)?;
        let mut present = 0.0;
        for round in spreads.chunks(self.spreads_per_round()) {
            let army = &round[self.battle.groups.len()];
            present += 1.0 - army.routed().value() - army.dead();
        }
        Ok(present / self.rounds.end as f64)
    }

    fn trials(spreads: &Vec<Spread>) -> u64 {
        spreads[0].trials()
    }
}
