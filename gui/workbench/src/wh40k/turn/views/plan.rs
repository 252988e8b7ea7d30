//! Searches for the best targets and order for a whole turn.
//!
//! A plan is a list of indices into the candidate attacks. A large turn first shows a quick draft.

use super::plan_report::{self, FoundPlan, ROUNDING};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::Report;
use crate::wh40k::turn::candidates::{Candidate, Candidates};
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::scenario::Goal;
use crate::wh40k::turn::tables::Tables;
use itertools::Itertools;
use wargauge_kernel::attack::turn::Turn;

/// With fewer candidates, the best plan comes as soon as a draft would.
const MANY_CANDIDATES: usize = 50;
/// A stratagem that adds fewer points than this is not worth its CP.
const LEAST_GAIN: f64 = 0.01;

pub(in crate::wh40k::turn) fn report<'a>(forces: &'a Forces<'a>, work: &Work) -> Outcome<Report> {
    let mut candidates = Candidates::plain(forces, None, work)?;
    if candidates.all.len() >= MANY_CANDIDATES {
        work.draft(|| quick_draft(forces, &candidates, work))?;
    }
    candidates.add_marked(forces, work)?;
    candidates.add_stratagems(forces, work)?;
    let (report, unsplit) = search(forces, &candidates, None, work)?;
    if !forces.scenario.split {
        return Ok(report);
    }
    // The second search starts from the first one's plan, so split fire can only improve on it.
    work.draft(|| Ok(report))?;
    candidates.add_splits(forces);
    let (report, _) = search(forces, &candidates, Some(&unsplit), work)?;
    Ok(report)
}

/// The report of the best plan that is found, and that plan. It is no worse than `start`, or with
/// no `start` than each unit's own best target.
fn search<'a>(
    forces: &Forces<'a>,
    candidates: &Candidates<'a>,
    start: Option<&[u16]>,
    work: &Work,
) -> Outcome<(Report, Vec<u16>)> {
    let tables = Tables::new(forces, candidates, work)?;
    let alone = each_alone(&tables);
    let found = tables.with_turn(
        |index, track| forces.valued_target(index, track),
        |turn, memory| {
            let best = turn.search(start.unwrap_or(&alone), memory, || work.go_on().is_ok())?;
            work.go_on()?;
            let chosen = with_idle_units(&tables, turn, best.steps(), memory)?;
            let chosen = without_idle_stratagems(&tables, turn, chosen, memory)?;
            let (steps, worth) = tables.follow(turn, &chosen, memory)?;
            Ok(FoundPlan {
                chosen,
                steps,
                worth,
                bound: (!best.is_exact()).then_some(best.bound()),
                each_alone: Some(worth_of(turn, &alone, memory)?),
            })
        },
    )?;
    Ok((plan_report::report(&tables, &found), found.chosen))
}

/// Each unit in turn takes the target where its mean wounds are worth most. That is quick, since
/// only the chosen attacks need their tables.
fn quick_draft<'a>(
    forces: &Forces<'a>,
    candidates: &Candidates<'a>,
    work: &Work,
) -> Outcome<Report> {
    let targets = 0..forces.targets.len();
    let mut wounds_left = targets.map(|index| forces.wounds_left(index)).collect_vec();
    let mut draft = Candidates::default();
    let by_unit = (candidates.all).chunk_by(|one, next| one.activation() == next.activation());
    for of_unit in by_unit {
        let worth = |attack: &Candidate<'_>| {
            let useful_wounds = attack.wounds.min(wounds_left[attack.target]);
            forces.targets[attack.target].worth_of(useful_wounds)
        };
        let best = of_unit
            .iter()
            .max_by(|one, other| worth(one).total_cmp(&worth(other)))
            .unwrap_or(&of_unit[0]);
        wounds_left[best.target] = (wounds_left[best.target] - best.wounds).max(0.0);
        draft.all.push(best.clone());
    }
    let chosen = (0..draft.all.len() as u16).collect_vec();
    let tables = Tables::new(forces, &draft, work)?;
    let (steps, worth) = tables.with_turn(
        |index, track| forces.valued_target(index, track),
        |turn, memory| tables.follow(turn, &chosen, memory),
    )?;
    let all_points = forces.targets.iter().map(|target| f64::from(target.points));
    let found = FoundPlan {
        chosen,
        steps,
        worth,
        bound: Some(all_points.sum()),
        each_alone: None,
    };
    Ok(plan_report::report(&tables, &found))
}

/// Each unit's plain attack on the target that is best for it alone, in the order of the list.
fn each_alone(tables: &Tables<'_, '_>) -> Vec<u16> {
    let forces = tables.forces;
    let merit = |index: u16| {
        let attack = tables.candidate(index);
        let target = &forces.targets[attack.target];
        let (wipe, wounds) = tables.alone(index);
        // For the goal of kills, wounds only break ties, as when nothing can be destroyed.
        let for_kills = match forces.scenario.goal {
            Goal::Units => f64::from(target.points) * wipe,
            Goal::Wounds => 0.0,
        };
        for_kills + ROUNDING * target.worth_of(wounds + ROUNDING * attack.wounds)
    };
    let all = 0..tables.candidates.all.len() as u16;
    let plain = all
        .filter(|&index| tables.candidate(index).is_plain())
        .collect_vec();
    let activation = |index: u16| tables.candidate(index).activation();
    let by_unit = plain.chunk_by(|&one, &next| activation(one) == activation(next));
    let best_of = |of_unit: &[u16]| {
        let attacks = of_unit.iter().copied();
        attacks.max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
    };
    by_unit.filter_map(best_of).collect()
}

/// The search leaves out a unit that adds nothing to the goal. This lets each such unit attack at
/// the end of its phase, unless that would lower the plan's worth.
fn with_idle_units(
    tables: &Tables<'_, '_>,
    turn: &Turn<'_>,
    plan: &[u16],
    memory: &mut [f64],
) -> Outcome<Vec<u16>> {
    let mut plan = plan.to_vec();
    let worth = worth_of(turn, &plan, memory)?;
    let activation = |index: u16| tables.candidate(index).activation();
    let is_second_phase = |index: u16| tables.forces.is_second_phase(tables.candidate(index).phase);
    for idle in each_alone(tables) {
        if plan
            .iter()
            .any(|&index| activation(index) == activation(idle))
        {
            continue;
        }
        let end_of_phase = if is_second_phase(idle) {
            plan.len()
        } else {
            plan.partition_point(|&index| !is_second_phase(index))
        };
        let mut longer = plan.clone();
        longer.insert(end_of_phase, idle);
        if worth_of(turn, &longer, memory)? >= worth - ROUNDING {
            plan = longer;
        }
    }
    Ok(plan)
}

/// Keeps the CP of each stratagem that adds next to nothing, as on a target that dies anyway.
fn without_idle_stratagems(
    tables: &Tables<'_, '_>,
    turn: &Turn<'_>,
    mut plan: Vec<u16>,
    memory: &mut [f64],
) -> Outcome<Vec<u16>> {
    let forces = tables.forces;
    for place in 0..plan.len() {
        let attack = tables.candidate(plan[place]);
        let is_its_plain_twin = |other: &Candidate<'_>| {
            (other.activation(), other.target) == (attack.activation(), attack.target)
                && (other.is_marked, other.parts) == (attack.is_marked, attack.parts)
                && other.stratagem.is_none()
        };
        let twin = (attack.stratagem)
            .and_then(|_| tables.candidates.all.iter().position(is_its_plain_twin));
        let Some(twin) = twin else {
            continue;
        };
        let needed = if forces
            .scenario
            .must_kill(&forces.targets[attack.target].name)
        {
            forces.scenario.needed_chance()
        } else {
            0.0
        };
        // The plan's worth, and how near it comes to the chance that the attack's target must die with.
        let mut merits = |plan: &[u16]| -> Outcome<(f64, f64)> {
            let mut wipe = 0.0;
            let worth = turn.follow(plan, memory, |step, progress| {
                if tables.candidate(step).target == attack.target {
                    wipe = progress.wipe;
                }
            })?;
            Ok((worth, wipe.min(needed)))
        };
        let mut cheaper = plan.clone();
        cheaper[place] = twin as u16;
        let (with, without) = (merits(&plan)?, merits(&cheaper)?);
        if with.0 < without.0 + LEAST_GAIN && with.1 < without.1 + ROUNDING {
            plan = cheaper;
        }
    }
    Ok(plan)
}

fn worth_of(turn: &Turn<'_>, plan: &[u16], memory: &mut [f64]) -> Outcome<f64> {
    Ok(turn.follow(plan, memory, |_, _| {})?)
}
