//! The ledger's agreement with a panel: overall, by army, by group and by unit.

use super::grades;
use super::judged::{self, FEWEST_UNITS, JudgedArmy, accuracy, accuracy_among_characters};
use super::placebo::{self, DialTest};
use crate::base::{Outcome, Problem};
use crate::wh40k::ledger::sources::Sources;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use std::path::Path;

#[derive(Serialize)]
pub(crate) struct Agreement {
    pub(crate) accuracy: f64,
    pub(crate) among_characters: f64,
    pub(crate) unmatched: Vec<String>,
    #[serde(skip)]
    pub(crate) doubts: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) dials: Vec<DialTest>,
    pub(crate) armies: Vec<ArmyAccuracy>,
    pub(crate) groups: Vec<GroupMiss>,
    /// The largest first.
    pub(crate) misses: Vec<UnitMiss>,
}

#[derive(Serialize)]
pub(crate) struct ArmyAccuracy {
    pub(crate) army: String,
    #[serde(serialize_with = "as_float")]
    pub(crate) units: usize,
    pub(crate) accuracy: f64,
    pub(crate) among_characters: f64,
}

#[derive(Serialize)]
pub(crate) struct GroupMiss {
    pub(crate) group: &'static str,
    #[serde(serialize_with = "as_float")]
    pub(crate) units: usize,
    pub(crate) mean_miss: f64,
}

#[derive(Serialize)]
pub(crate) struct UnitMiss {
    pub(crate) unit: String,
    pub(crate) army: String,
    pub(crate) panel: f64,
    pub(crate) ours: f64,
    pub(crate) miss: f64,
    per_point: f64,
    keywords: Vec<String>,
    #[serde(skip)]
    is_enabler: bool,
    /// Whether an army rule reaches it, and it enables none.
    #[serde(skip)]
    is_receiver: bool,
    #[serde(skip)]
    leans_to_melee: bool,
}

/// Scripts read every number of a panel's result as a float.
fn as_float<S: Serializer>(count: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(*count as f64)
}

impl Agreement {
    /// Testing the dials is most of the work, so it is done only on request.
    pub(crate) fn measure<'a>(
        sources: &'a Sources<'a>,
        path: &Path,
        tests_dials: bool,
    ) -> Outcome<Self> {
        let panel = grades::read(path)?;
        let mut unmatched = Vec::new();
        let armies = judged::armies(sources, &panel.rows, &mut unmatched)?;
        if armies.is_empty() {
            let examples = unmatched.iter().take(3).join(" ");
            return Err(Problem::at(
                "panel",
                format!("no army in it has {FEWEST_UNITS} units that match. {examples}"),
            ));
        }
        let per_point: Vec<Vec<f64>> = armies
            .iter()
            .map(|army| army.valuation.per_point())
            .collect();
        let mut misses: Vec<UnitMiss> = armies.iter().flat_map(misses).collect();
        let groups = groups(&misses);
        misses.sort_by(|one, other| other.miss.abs().total_cmp(&one.miss.abs()));
        Ok(Self {
            accuracy: accuracy(&armies, &per_point),
            among_characters: accuracy_among_characters(&armies),
            unmatched,
            doubts: panel.doubts,
            dials: if tests_dials {
                placebo::test_dials(sources, &armies)?
            } else {
                Vec::new()
            },
            armies: armies.iter().map(army_accuracy).collect(),
            groups,
            misses,
        })
    }
}

fn army_accuracy(army: &JudgedArmy<'_>) -> ArmyAccuracy {
    ArmyAccuracy {
        army: army.valuer.army.name.clone(),
        units: army.graded.len(),
        accuracy: accuracy(std::slice::from_ref(army), &[army.valuation.per_point()]),
        among_characters: accuracy_among_characters(std::slice::from_ref(army)),
    }
}

fn misses(judged: &JudgedArmy<'_>) -> Vec<UnitMiss> {
    let army = &judged.valuer.army;
    let per_point = judged.valuation.per_point();
    let ours = judged.ours(&per_point);
    let mut misses = Vec::new();
    let rules = &judged.valuation.participants;
    for (index, &unit) in judged.graded.iter().enumerate() {
        let is_enabler = rules.iter().any(|rule| rule.enablers.contains(&unit));
        misses.push(UnitMiss {
            unit: army.members[unit].label.clone(),
            army: army.name.clone(),
            panel: judged.theirs[index],
            ours: ours[index],
            miss: judged.theirs[index] - ours[index],
            per_point: per_point[unit],
            keywords: army.members[unit].card.keywords.clone(),
            is_enabler,
            is_receiver: !is_enabler && rules.iter().any(|rule| rule.receivers.contains(&unit)),
            leans_to_melee: judged.valuation.units[unit].lines.lean() > 0.5,
        });
    }
    misses
}

fn groups(units: &[UnitMiss]) -> Vec<GroupMiss> {
    vec![
        group("Enablers", units, |unit| unit.is_enabler),
        group("Receivers", units, |unit| unit.is_receiver),
        group("Melee-leaning", units, |unit| unit.leans_to_melee),
        group("Ranged-leaning", units, |unit| !unit.leans_to_melee),
    ]
}

fn group(name: &'static str, units: &[UnitMiss], belongs: fn(&UnitMiss) -> bool) -> GroupMiss {
    let misses: Vec<f64> = units
        .iter()
        .filter(|unit| belongs(unit))
        .map(|unit| unit.miss)
        .collect();
    GroupMiss {
        group: name,
        units: misses.len(),
        mean_miss: misses.iter().sum::<f64>() / misses.len().max(1) as f64,
    }
}
