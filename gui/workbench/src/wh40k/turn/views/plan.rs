//! The best targets and order for a whole turn.

use super::common::{AS_THEY_STAND, attacker_title, bars, extras, wipe_axis};
use crate::base::{Outcome, names};
use crate::question::Work;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::turn::candidates::{Way, Ways};
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::scenario::Goal;
use crate::wh40k::turn::step::Step;
use crate::wh40k::turn::tables::Tables;
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::turn::Turn;

/// With fewer ways, the best plan comes as soon as a first one would.
const MANY_WAYS: usize = 50;
const ROUNDING: f64 = 1e-9;

#[derive(Serialize)]
struct PlanResult {
    value: f64,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<f64>,
    /// The value if each unit attacks the target that is best for it alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    each_alone: Option<f64>,
    plan: Vec<Step>,
    targets: Vec<TargetResult>,
}

#[derive(Serialize)]
struct TargetResult {
    name: String,
    wipe: f64,
    wounds_lost: f64,
}

/// Steps, as places among the ways, and what is known of their worth.
struct Found {
    steps: Vec<u16>,
    bound: Option<f64>,
    each_alone: Option<f64>,
}

pub(in crate::wh40k::turn) fn report<'a>(forces: &'a Forces<'a>, work: &Work) -> Outcome<Report> {
    let mut ways = Ways::plain(forces, None, work)?;
    if ways.all.len() >= MANY_WAYS {
        work.draft(|| first_plan(forces, &ways, work))?;
    }
    ways.add_marked(forces, work)?;
    ways.add_stratagems(forces, work)?;
    let keep_going = || work.go_on().is_ok();
    let search = |ways: &Ways<'a>, start: Option<&[u16]>| {
        let tables = Tables::new(forces, ways, work)?;
        tables.with_turn(
            |place, track| forces.aim(place, track),
            |turn, memory| {
                let alone = each_alone(&tables);
                let plan = turn.search(start.unwrap_or(&alone), memory, keep_going)?;
                work.go_on()?;
                let found = Found {
                    steps: with_idle_units(&tables, turn, plan.steps(), memory)?,
                    bound: (!plan.is_exact()).then_some(plan.bound()),
                    each_alone: Some(turn.follow(&alone, memory, |_, _| {})?),
                };
                Ok((describe(&tables, turn, &found, memory)?, found.steps))
            },
        )
    };
    let (report, steps) = search(&ways, None)?;
    if !forces.scenario.split {
        return Ok(report);
    }
    // Starting from the best whole attacks, splitting can only gain.
    work.draft(|| Ok(report))?;
    ways.add_splits(forces);
    Ok(search(&ways, Some(&steps))?.0)
}

/// A plan by mean wounds, which needs the table of only one way for each unit.
fn first_plan<'a>(forces: &Forces<'a>, ways: &Ways<'a>, work: &Work) -> Outcome<Report> {
    let mut left: Vec<f64> = (0..forces.targets.len())
        .map(|target| forces.wounds_left(target))
        .collect();
    let mut chosen = Ways::default();
    for own in ways
        .all
        .chunk_by(|one, next| one.shooter() == next.shooter())
    {
        let worth =
            |way: &Way<'_>| forces.targets[way.target].worth_of(way.wounds.min(left[way.target]));
        let best = own
            .iter()
            .max_by(|one, other| worth(one).total_cmp(&worth(other)))
            .unwrap_or(&own[0]);
        left[best.target] = (left[best.target] - best.wounds).max(0.0);
        chosen.all.push(best.clone());
    }
    let found = Found {
        steps: (0..chosen.all.len() as u16).collect(),
        bound: Some(
            forces
                .targets
                .iter()
                .map(|target| f64::from(target.points))
                .sum(),
        ),
        each_alone: None,
    };
    let tables = Tables::new(forces, &chosen, work)?;
    tables.with_turn(
        |place, track| forces.aim(place, track),
        |turn, memory| describe(&tables, turn, &found, memory),
    )
}

/// Each unit's plain attack on the target that is best for it alone, in the order of the list.
fn each_alone(tables: &Tables<'_, '_>) -> Vec<u16> {
    let forces = tables.forces;
    let merit = |step: u16| {
        let way = tables.way(step);
        let target = &forces.targets[way.target];
        let by_kills = f64::from(forces.scenario.goal == Goal::Units)
            * f64::from(target.points)
            * tables.wipe_alone(step);
        // Where nothing can be destroyed, wounds still decide.
        by_kills + ROUNDING * target.worth_of(way.wounds)
    };
    let plain = (0..tables.ways.all.len() as u16)
        .filter(|&step| tables.way(step).is_plain())
        .collect_vec();
    let by_unit =
        plain.chunk_by(|&one, &next| tables.way(one).shooter() == tables.way(next).shooter());
    by_unit
        .filter_map(|own| {
            own.iter()
                .copied()
                .max_by(|&one, &other| merit(one).total_cmp(&merit(other)))
        })
        .collect()
}

/// A unit that adds nothing to the goal may as well attack too, where that does no harm.
fn with_idle_units(
    tables: &Tables<'_, '_>,
    turn: &Turn<'_>,
    steps: &[u16],
    memory: &mut [f64],
) -> Outcome<Vec<u16>> {
    let mut steps = steps.to_vec();
    let worth = turn.follow(&steps, memory, |_, _| {})?;
    let is_late = |step: u16| tables.forces.is_late(tables.way(step).phase);
    for idle in each_alone(tables) {
        if steps
            .iter()
            .all(|&step| tables.way(step).shooter() != tables.way(idle).shooter())
        {
            let mut more = steps.clone();
            more.insert(
                steps.partition_point(|&step| is_late(idle) || !is_late(step)),
                idle,
            );
            if turn.follow(&more, memory, |_, _| {})? >= worth - ROUNDING {
                steps = more;
            }
        }
    }
    Ok(steps)
}

fn describe(
    tables: &Tables<'_, '_>,
    turn: &Turn<'_>,
    found: &Found,
    memory: &mut [f64],
) -> Outcome<Report> {
    let forces = tables.forces;
    let (plan, value) = tables.follow(turn, &found.steps, memory)?;
    let cards = forces
        .scenario
        .targets
        .iter()
        .zip(forces.scenario.target_names());
    let targets = cards.map(|(card, name)| {
        let last = plan.iter().rfind(|step| step.target == name);
        TargetResult {
            wipe: last.map_or(f64::from(card.is_destroyed()), |step| step.wipe),
            wounds_lost: last.map_or(0.0, |step| step.wounds_lost),
            name,
        }
    });
    let result = PlanResult {
        value,
        method: if found.bound.is_some() {
            "search"
        } else {
            "exact"
        },
        bound: found.bound.map(|bound| bound.max(value)),
        each_alone: found.each_alone,
        targets: targets.collect(),
        plan,
    };
    let attacked = found
        .steps
        .iter()
        .map(|&step| &forces.targets[tables.way(step).target]);
    let wipes = attacked
        .unique_by(|target| &target.name)
        .map(|target| (target.title.clone(), result.wipe_of(&target.name)));
    let chart = bars("The targets of the plan".to_owned(), wipe_axis(), wipes);
    let table = |has_details: bool| table(tables, &found.steps, &result.plan, has_details);
    let mut warnings = tables.ways.warnings.clone();
    warnings.extend(result.missed_kills(forces));
    Ok(Report {
        verdict: result.verdict(forces),
        method: result.method(),
        notes: result.choices(forces),
        charts: Vec::from_iter((!result.plan.is_empty()).then_some(chart)),
        tables: Vec::from_iter((!result.plan.is_empty()).then(|| table(false))),
        numbers: Some(table(true)),
        warnings,
        json: report::to_json(&result),
        ..Report::default()
    })
}

impl PlanResult {
    fn wipe_of(&self, name: &str) -> f64 {
        self.targets
            .iter()
            .find(|target| target.name == name)
            .map_or(0.0, |target| target.wipe)
    }

    fn verdict(&self, forces: &Forces<'_>) -> String {
        if self.plan.is_empty() {
            return "No unit has an attack left that can hurt a target in its reach.".to_owned();
        }
        let what = match forces.scenario.goal {
            Goal::Wounds => "points' worth of wounds",
            Goal::Units => "points of whole units",
        };
        let gain = match self.each_alone.map(|alone| self.value - alone) {
            None => ". A better one is being looked for".to_owned(),
            Some(gain) if gain >= 0.5 => {
                format!(", {gain:.0} more than if each unit took its own best target")
            }
            Some(gain) if gain > -0.5 => {
                ", the same as if each unit took its own best target".to_owned()
            }
            Some(gain) => format!(", and gives up {:.0} for what must die", -gain),
        };
        format!("This plan takes {:.0} {what} on average{gain}.", self.value)
    }

    fn method(&self) -> String {
        let how = match self.bound {
            None => "Exact: no other targets and order do better.".to_owned(),
            Some(bound) => format!(
                "Searched: its odds are exact, and no plan takes more than {}, which is {} more.",
                format::fixed(bound, 1),
                format::percent(bound / self.value.max(ROUNDING) - 1.0)
            ),
        };
        format!("{how} {AS_THEY_STAND}")
    }

    /// Where the mark and the CP go.
    fn choices(&self, forces: &Forces<'_>) -> Vec<String> {
        let marked = self.plan.iter().find(|step| step.marked);
        let mark = marked.map(|step| format!("Put {} on {}.", forces.scenario.mark, step.target));
        let spending = self.plan.iter().filter(|step| step.stratagem.is_some());
        let stratagems =
            spending.map(|step| format!("Use {} with {}.", extras(step), step.attacker));
        mark.into_iter().chain(stratagems).collect()
    }

    fn missed_kills(&self, forces: &Forces<'_>) -> Option<String> {
        let chance = forces.scenario.needed_chance();
        let missed = (self.targets.iter()).filter(|target| {
            forces.scenario.must_kill(&target.name) && target.wipe < chance - ROUNDING
        });
        let missed = missed
            .map(|target| format!("{} ({})", target.name, format::percent(target.wipe)))
            .collect_vec();
        (!missed.is_empty()).then(|| {
            format!(
                "The plan falls short of a {} chance to destroy {}.",
                format::percent(chance),
                names::listed(&missed)
            )
        })
    }
}

/// A small window has no room for the details, which the notes and the plot give.
fn table(tables: &Tables<'_, '_>, steps: &[u16], plan: &[Step], has_details: bool) -> Table {
    let has_extras = has_details || plan.iter().any(|step| step.split);
    let mut columns = vec!["#", "Attacker", "Target"];
    columns.extend(has_extras.then_some("With"));
    columns.extend(has_details.then_some("Wounds so far"));
    columns.push("Dead so far");
    let rows = (1..).zip(steps).zip(plan).map(|((number, &place), step)| {
        let mut row = vec![
            Cell::Count(number),
            Cell::Text(attacker_title(tables.forces, tables.way(place))),
            Cell::text(&step.target),
        ];
        row.extend(has_extras.then(|| Cell::Text(extras(step))));
        row.extend(has_details.then_some(Cell::Number(step.wounds_lost, 1)));
        row.push(Cell::Share(step.wipe));
        row
    });
    Table::new("", columns, rows)
}
