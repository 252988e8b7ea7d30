//! The outcomes as CSV and JSON list them. A listed outcome takes some hundreds of bytes of memory.

use super::solve::MOST_OUTCOMES;
use crate::report::distribution::Outcomes;
use crate::report::{self, format};
use serde::Serialize;
use serde_json::Value;

/// About how many entries stand for rolls that have too many outcomes together.
const ENTRIES_IN_STEPS: usize = 100_000;

#[derive(Serialize)]
struct DiceResult<'a> {
    #[serde(flatten)]
    first: RollResult<'a>,
    compare: Vec<RollResult<'a>>,
}

#[derive(Serialize)]
struct RollResult<'a> {
    expression: &'a str,
    method: &'static str,
    mean: f64,
    variance: f64,
    /// Each value, and its chance.
    distribution: Vec<(i64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
}

/// If the rolls have too many outcomes together, joins neighbouring ones, and says how many to an entry.
pub(super) fn fit(all: &mut [Outcomes]) -> Option<usize> {
    let outcomes: usize = all.iter().map(|roll| roll.values.len()).sum();
    if outcomes <= MOST_OUTCOMES {
        return None;
    }
    let step = outcomes.div_ceil(ENTRIES_IN_STEPS);
    for roll in all {
        let mut joined = Vec::new();
        for neighbours in roll.values.chunks(step) {
            let (lowest, _, at_least) = neighbours[0];
            let chance = neighbours.iter().map(|&(_, chance, _)| chance).sum();
            joined.push((lowest, chance, at_least));
        }
        roll.values = joined;
    }
    Some(step)
}

pub(super) fn warnings(step: Option<usize>) -> Vec<String> {
    let Some(step) = step else {
        return Vec::new();
    };
    vec![format!(
        "Together these have more than {} outcomes, so CSV and JSON list them {step} at a time, under the lowest. For every outcome, run fewer at once.",
        format::count(MOST_OUTCOMES as i64)
    )]
}

pub(super) fn result(all: &[Outcomes], step: Option<usize>) -> Value {
    report::to_json(&DiceResult {
        first: roll_result(&all[0], step),
        compare: all[1..]
            .iter()
            .map(|roll| roll_result(roll, step))
            .collect(),
    })
}

fn roll_result(roll: &Outcomes, step: Option<usize>) -> RollResult<'_> {
    RollResult {
        expression: &roll.name,
        method: "exact",
        mean: roll.mean,
        variance: roll.variance,
        distribution: roll
            .values
            .iter()
            .map(|&(value, chance, _)| (value, chance))
            .collect(),
        step,
    }
}
