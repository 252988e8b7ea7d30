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
pub(in crate::wh40k::ledger) struct Agreement {
    pub(in crate::wh40k::ledger) accuracy: f64,
    pub(in crate::wh40k::ledger) among_characters: f64,
    pub(in crate::wh40k::ledger) unmatched: Vec<String>,
    #[serde(skip)]
    pub(in crate::wh40k::ledger) doubts: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(in crate::wh40k::ledger) dials: Vec<DialTest>,
    pub(in crate::wh40k::ledger) armies: Vec<ArmyAccuracy>,
    pub(in crate::wh40k::ledger) groups: Vec<GroupMiss>,
    /// The largest first.
    pub(in crate::wh40k::ledger) misses: Vec<UnitMiss>,
}

#[derive(Serialize)]
pub(in crate::wh40k::ledger) struct ArmyAccuracy {
    pub(in crate::wh40k::ledger) army: String,
    #[serde(serialize_with = "as_float")]
    pub(in crate::wh40k::ledger) units: usize,
    pub(in crate::wh40k::ledger) accuracy: f64,
    pub(in crate::wh40k::ledger) among_characters: f64,
}

#[derive(Serialize)]
pub(in crate::wh40k::ledger) struct GroupMiss {
    pub(in crate::wh40k::ledger) group: &'static str,
    #[serde(serialize_with = "as_float")]
    pub(in crate::wh40k::ledger) units: usize,
    pub(in crate::wh40k::ledger) mean_miss: f64,
}

#[derive(Serialize)]
pub(in crate::wh40k::ledger) struct UnitMiss {
    pub(in crate::wh40k::ledger) unit: String,
    pub(in crate::wh40k::ledger) army: String,
    pub(in crate::wh40k::ledger) panel: f64,
    pub(in crate::wh40k::ledger) ours: f64,
    pub(in crate::wh40k::ledger) miss: f64,
    per_point: f64,
    keywords: Vec<String>,
    #[serde(skip)]
    role: Role,
    #[serde(skip)]
    leans_to_melee: bool,
}

/// A unit's part in its army's rules.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Enabler,
    Receiver,
    Neither,
}

/// Scripts read every number of a panel's result as a float.
fn as_float<S: Serializer>(count: &usize, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(*count as f64)
}

impl Agreement {
    /// Testing the dials is most of the work, so it is done only on request.
    pub(in crate::wh40k::ledger) fn measure<'a>(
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
    for (index, &unit) in judged.graded.iter().enumerate() {
        misses.push(UnitMiss {
            unit: army.members[unit].label.clone(),
            army: army.name.clone(),
            panel: judged.theirs[index],
            ours: ours[index],
            miss: judged.theirs[index] - ours[index],
            per_point: per_point[unit],
            keywords: army.members[unit].card.keywords.clone(),
            role: role(judged, unit),
            leans_to_melee: judged.valuation.units[unit].lines.lean() > 0.5,
        });
    }
    misses
}

fn role(army: &JudgedArmy<'_>, unit: usize) -> Role {
    let rules = &army.valuation.participants;
    if rules.iter().any(|rule| rule.enablers.contains(&unit)) {
        Role::Enabler
    } else if rules.iter().any(|rule| rule.receivers.contains(&unit)) {
        Role::Receiver
    } else {
        Role::Neither
    }
}

fn groups(units: &[UnitMiss]) -> Vec<GroupMiss> {
    vec![
        group("Enablers", units, |unit| unit.role == Role::Enabler),
        group("Receivers", units, |unit| unit.role == Role::Receiver),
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
