//! Several attackers against several targets.

use super::{AttackScenario, EXACT};
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::question::{Work, is_default};
use crate::report::{Axis, Cell, Chart, Heat, Marks, Report, Scale, format};
use crate::wh40k::units::{CheckedUnit, Engagement, Phase, UnitCard, typical};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wargauge_kernel::attack::Effect;

const MOST_UNITS: usize = 40;

/// The units that the matrix shows besides the scenario's own attacker and target.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(deny_unknown_fields)]
pub struct Matrix {
    /// Whether to show points destroyed for every 100 points of attacker.
    #[serde(skip_serializing_if = "is_default")]
    pub per_100_points: bool,
    /// More attackers. With no list, the typical ones.
    #[serde(skip_serializing_if = "is_default")]
    pub attackers: Option<Vec<UnitCard>>,
    /// More targets. With no list, the typical ones.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Option<Vec<UnitCard>>,
}

pub(super) fn report(
    scenario: &AttackScenario,
    own: &Engagement<'_>,
    effects: &[Effect<'_>],
    work: &Work,
) -> Outcome<Report> {
    let matrix = &scenario.matrix;
    let (attackers, targets) = (
        matrix.attackers.as_deref().unwrap_or(typical::attackers()),
        matrix.targets.as_deref().unwrap_or(typical::targets()),
    );
    counted("matrix.attackers", attackers, 0..=MOST_UNITS)?;
    counted("matrix.targets", targets, 0..=MOST_UNITS)?;
    let (attackers, targets) = (
        each("matrix.attackers", attackers, CheckedUnit::new)?,
        each("matrix.targets", targets, CheckedUnit::target)?,
    );
    let warnings = attackers
        .iter()
        .flat_map(|attacker| attacker.warnings.clone())
        .collect();
    let armed = scenario.armed_attacker();
    let attackers: Vec<&CheckedUnit<'_>> = [own.attacker]
        .into_iter()
        .chain(attackers.iter().filter(|other| *other.card != armed))
        .collect();
    let targets: Vec<&CheckedUnit<'_>> = [own.target]
        .into_iter()
        .chain(
            targets
                .iter()
                .filter(|other| *other.card != scenario.target),
        )
        .collect();
    if let Some(free) = attackers
        .iter()
        .chain(&targets)
        .find(|unit| matrix.per_100_points && unit.card.points == 0)
    {
        return Err(Problem::at(
            "matrix.per_100_points",
            format!("{} has no points; give it some", free.card.title("a unit")),
        ));
    }

    let shares = work.map(&attackers, |attacker| {
        let has = |melee: bool| attacker.weapons.iter().any(|gun| gun.row.melee == melee);
        let phase = if std::ptr::eq(*attacker, own.attacker) {
            scenario.phase
        } else {
            (has(true) && has(false)).then_some(scenario.phase.unwrap_or(Phase::Shooting))
        };
        targets
            .iter()
            .map(|target| {
                scenario
                    .engagement(attacker, target, effects)?
                    .share_destroyed(phase)
            })
            .collect::<Outcome<Vec<f64>>>()
    })?;
    let per_100 = |row: usize, column: usize| {
        100.0 * shares[row][column] * f64::from(targets[column].card.points)
            / f64::from(attackers[row].card.points)
    };
    let grid = |cell: &dyn Fn(usize, usize) -> Cell| {
        (0..attackers.len())
            .map(|row| (0..targets.len()).map(|column| cell(row, column)).collect())
            .collect::<Vec<Vec<Cell>>>()
    };
    let names = |units: &[&CheckedUnit<'_>], fallback: &str| {
        units
            .iter()
            .map(|unit| unit.card.title(fallback).to_owned())
            .collect::<Vec<_>>()
    };
    let (value, cells) = if matrix.per_100_points {
        (
            Axis::new("Points destroyed per 100 points", Scale::Number),
            grid(&|row, column| Cell::Number(per_100(row, column), 1)),
        )
    } else {
        (
            Axis::new("Share of the target's wounds taken", Scale::Share),
            grid(&|row, column| Cell::Share(shares[row][column])),
        )
    };
    let heat = Heat {
        rows: names(&attackers, "Attacker"),
        columns: names(&targets, "Target"),
        cells,
        value,
    };

    let best = (0..attackers.len())
        .rev()
        .max_by(|&a, &b| {
            heat.cells[a][0]
                .value()
                .unwrap_or(0.0)
                .total_cmp(&heat.cells[b][0].value().unwrap_or(0.0))
        })
        .unwrap_or(0);
    let result = if matrix.per_100_points {
        format!(
            "{} points for every 100 spent",
            format::fixed(per_100(best, 0), 1)
        )
    } else {
        format!("{} of its wounds", format::percent(shares[best][0]))
    };
    let verdict = format!(
        "The best answer to {} is {}, taking {result}.",
        heat.columns[0], heat.rows[best]
    );
    let per_100_points: Vec<Vec<f64>> = (0..attackers.len())
        .map(|row| {
            (0..targets.len())
                .map(|column| per_100(row, column))
                .collect()
        })
        .collect();
    let json = json!({ "attackers": heat.rows, "targets": heat.columns, "share_destroyed": shares, "per_100_points": per_100_points });
    let chart = Chart {
        title: heat.value.label.clone(),
        x: Axis::new("Target", Scale::Number),
        y: Axis::new("Attacker", Scale::Number),
        marks: Marks::Heat(heat),
    };
    let method = format!(
        "{EXACT} The situation and effects apply to every pair. A wound is worth an equal share of its unit's points."
    );
    Ok(Report {
        verdict,
        method,
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        warnings,
        json,
        ..Report::default()
    })
}
