//! What the simple form asks of scenarios that have one set and one squad or commander.

use super::assumptions;
use super::checked::CheckedBattle;
use super::odds::{BattleOdds, Part, Share};
use super::scenario::DominionsScenario;
use super::setup::Setup;
use super::solve::Solver;
use super::spellbook::{KeptTables, Spellbook};
use super::trials::Watch;
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{Report, run_of};
use itertools::Itertools;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::morale::full::{Company, Member, Play};
use wargauge_kernel::morale::{Event, RoutCurve};

/// The share of some troops that has routed by each round.
#[derive(Clone)]
pub struct Routs {
    /// The shares.
    pub routed: Vec<f64>,
    /// Their standard errors.
    pub errors: Vec<f64>,
    /// The trials and the seed, unless it is exact.
    pub run: Option<(u64, u64)>,
}

impl Routs {
    /// The same as a curve of the classic model.
    pub fn of_classic(curve: &RoutCurve) -> Self {
        Self {
            routed: curve.routed().to_vec(),
            errors: curve.errors().to_vec(),
            run: run_of(curve.method()),
        }
    }

    fn of(odds: &BattleOdds<'_>) -> Self {
        Self {
            routed: odds.by_round(|round| odds.lost(Part::Army, round).value),
            errors: odds.by_round(|round| odds.lost(Part::Army, round).error),
            run: (!odds.is_exact(Part::Army)).then(|| (odds.trials(), odds.seed)),
        }
    }

    /// The share that is still there when the spells end.
    pub fn held(&self) -> f64 {
        1.0 - self.routed.last().copied().unwrap_or(0.0)
    }

    /// The first round by which half have routed.
    pub fn median_round(&self) -> Option<usize> {
        self.routed.iter().position(|&share| share >= 0.5)
    }
}

fn with_battle<T>(
    scenario: &DominionsScenario,
    task: impl FnOnce(&Setup<'_>, CheckedBattle) -> Outcome<T>,
) -> Outcome<T> {
    let book = Spellbook::open(scenario, &KeptTables::default())?;
    let setup = Setup::new(scenario, &book)?;
    task(&setup, setup.battles()?.swap_remove(0))
}

/// Reports on the routs of some scenarios, all sampled like the first.
pub fn routs<T>(
    scenarios: &[DominionsScenario],
    work: &Work,
    read: impl Fn(Vec<Routs>) -> (Report, T),
) -> Outcome<(Report, T)> {
    let battles: Vec<CheckedBattle> = scenarios
        .iter()
        .map(|scenario| with_battle(scenario, |_, battle| Ok(battle)))
        .try_collect()?;
    let read = |all: &[BattleOdds<'_>]| read(all.iter().map(Routs::of).collect());
    let solver = Solver::new(&scenarios[0], work)?;
    let solved = solver.solve(
        &battles,
        Watch::Curve(Part::Army),
        read,
        Some(&|(report, _)| report),
    )?;
    let (mut report, more) = solved.value;
    report.warnings.extend(solved.warning);
    Ok((report, more))
}

/// A sentence on a scenario's routs under each rule set, given those under its own.
pub fn range_of_rules(scenario: &DominionsScenario, own: &Routs, work: &Work) -> Outcome<String> {
    let round = scenario.round as usize;
    let known = Share {
        value: own.routed[round],
        error: own.errors[round],
    };
    with_battle(scenario, |setup, battle| {
        assumptions::range(setup, 0, &battle, known, Solver::new(scenario, work)?)
    })
}

/// Plays one battle, and gives the share routed by each round. `observe` gets each event with its round.
pub fn played(
    scenario: &DominionsScenario,
    work: &Work,
    mut observe: impl FnMut(u32, Event),
) -> Outcome<Vec<f64>> {
    with_battle(scenario, |_, battle| {
        battle.with_kernel(|kernel| {
            let mut members = vec![Member::EMPTY; kernel.members_needed()];
            let mut companies = vec![Company::EMPTY; kernel.companies_needed()];
            let mut play = Play::new(kernel, &mut members, &mut companies)?;
            let mut generator = Generator::new(scenario.seed());
            let mut routed = Vec::new();
            while !play.is_over() {
                work.go_on()?;
                let round = play.round();
                play.step(&mut generator, |place, event| {
                    if place == 0 {
                        observe(round, event);
                    }
                });
                routed.push(f64::from(play.companies()[0].routed()) / f64::from(battle.size()));
            }
            Ok(routed)
        })
    })
}
