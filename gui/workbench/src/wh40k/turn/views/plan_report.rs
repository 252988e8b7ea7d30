//! A plan in words, as a chart and as tables.

use super::common::{attacker_title, bars, extras, method, method_key, notes_of_needs, wipe_axis};
use crate::base::names;
use crate::report::{self, Cell, Report, Table, format};
use crate::wh40k::turn::forces::Forces;
use crate::wh40k::turn::scenario::Goal;
use crate::wh40k::turn::step::Step;
use crate::wh40k::turn::tables::Tables;
use itertools::Itertools;
use serde::Serialize;

pub(super) const ROUNDING: f64 = 1e-9;

/// A plan, and what is known of its worth in points.
pub(super) struct FoundPlan {
    /// The attacks in order, as indices of candidates.
    pub(super) chosen: Vec<u16>,
    /// The same attacks, with what each has done to its target.
    pub(super) steps: Vec<Step>,
    pub(super) worth: f64,
    /// No plan is worth more. It is `None` if this plan is known to be the best.
    pub(super) bound: Option<f64>,
    /// The worth if each unit attacks the target that is best for it alone. A draft has none.
    pub(super) each_alone: Option<f64>,
}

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

pub(super) fn report(tables: &Tables<'_, '_>, found: &FoundPlan) -> Report {
    let forces = tables.forces;
    let result = PlanResult::new(tables, found);
    let attacked = found
        .chosen
        .iter()
        .map(|&index| tables.candidate(index).target);
    let wipes = attacked.unique().map(|index| {
        let target = &forces.targets[index];
        (target.title.clone(), result.wipe_of(&target.name))
    });
    let chart = bars("The targets of the plan".to_owned(), wipe_axis(), wipes);
    let has_steps = !found.steps.is_empty();
    let mut warnings = tables.warnings();
    warnings.extend(result.missed_kills(forces));
    Report {
        verdict: result.verdict(forces),
        method: method(tables, &result.how()),
        notes: [result.choices(forces), tables.notes(&found.chosen)].concat(),
        charts: Vec::from_iter(has_steps.then_some(chart)),
        tables: Vec::from_iter(has_steps.then(|| table(tables, found, Detail::Brief))),
        numbers: Some(table(tables, found, Detail::Full)),
        warnings,
        json: report::to_json(&result),
        ..Report::default()
    }
}

impl PlanResult {
    fn new(tables: &Tables<'_, '_>, found: &FoundPlan) -> Self {
        let forces = tables.forces;
        // Targets that were destroyed before this plan are listed too.
        let cards = forces.scenario.targets.iter();
        let targets = cards
            .zip(forces.scenario.target_names())
            .map(|(card, name)| {
                let wipe_before = if card.is_destroyed() { 1.0 } else { 0.0 };
                let last = found.steps.iter().rfind(|step| step.target == name);
                TargetResult {
                    wipe: last.map_or(wipe_before, |step| step.wipe),
                    wounds_lost: last.map_or(0.0, |step| step.wounds_lost),
                    name,
                }
            });
        Self {
            value: found.worth,
            method: method_key(tables, found.bound.is_none()),
            bound: found.bound.map(|bound| bound.max(found.worth)),
            each_alone: found.each_alone,
            plan: found.steps.clone(),
            targets: targets.collect(),
        }
    }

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

    fn how(&self) -> String {
        match self.bound {
            None => "Exact: no other targets and order do better.".to_owned(),
            Some(bound) => format!(
                "Searched: its odds are exact, and no plan takes more than {}, which is {} more.",
                format::fixed(bound, 1),
                format::percent(bound / self.value.max(ROUNDING) - 1.0)
            ),
        }
    }

    /// Where the mark and the CP go, and what they need.
    fn choices(&self, forces: &Forces<'_>) -> Vec<String> {
        let marked = self.plan.iter().find(|step| step.marked);
        let mark = marked.map(|step| format!("Put {} on {}.", forces.scenario.mark, step.target));
        let spending = self.plan.iter().filter(|step| step.stratagem.is_some());
        let stratagems = spending.map(|step| {
            format!(
                "Use {} with {}{}.",
                extras(step),
                step.attacker,
                provided(step)
            )
        });
        let others = self.plan.iter().filter(|step| step.stratagem.is_none());
        let needs = notes_of_needs(forces, others);
        mark.into_iter().chain(stratagems).chain(needs).collect()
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

/// What a step needs that the turn does not know, as the end of a sentence.
fn provided(step: &Step) -> String {
    if step.needs.is_empty() {
        return String::new();
    }
    format!(", if {}", names::listed(&step.needs))
}

/// How many columns the table of steps has.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// As many as fit in a small window. The notes and the chart give the rest.
    Brief,
    /// All, for export.
    Full,
}

fn table(tables: &Tables<'_, '_>, found: &FoundPlan, detail: Detail) -> Table {
    let has_wounds = detail == Detail::Full;
    let has_extras = detail == Detail::Full || found.steps.iter().any(|step| step.split);
    let mut columns = vec!["#", "Attacker", "Target"];
    columns.extend(has_extras.then_some("With"));
    columns.extend(has_wounds.then_some("Wounds so far"));
    columns.push("Dead so far");
    let numbered = (1..).zip(&found.chosen).zip(&found.steps);
    let rows = numbered.map(|((number, &index), step)| {
        let mut row = vec![
            Cell::Count(number),
            Cell::Text(attacker_title(tables.forces, tables.candidate(index))),
            Cell::text(&step.target),
        ];
        row.extend(has_extras.then(|| Cell::Text(extras(step))));
        row.extend(has_wounds.then_some(Cell::Number(step.wounds_lost, 1)));
        row.push(Cell::Share(step.wipe));
        row
    });
    Table::new("", columns, rows)
}
