//! Several attackers against several targets.

use super::distance::closed_to_range;
use super::{AttackScenario, EXACT};
use crate::base::limits::{counted, each};
use crate::base::{Outcome, Problem};
use crate::question::{Work, is_default};
use crate::report::{self, Axis, Cell, Chart, Heat, Marks, Report, Scale, format};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{Budget, CheckedUnit, Engagement, Phase, UnitCard, typical};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wargauge_kernel::attack::{Distance, Effect};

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

#[derive(Serialize)]
struct MatrixResult {
    attackers: Vec<String>,
    targets: Vec<String>,
    share_destroyed: Vec<Vec<f64>>,
    per_100_points: Vec<Vec<f64>>,
}

pub(super) fn report(
    scenario: &AttackScenario,
    own: &Engagement<'_>,
    effects: &[Effect<'_>],
    work: &Work,
) -> Outcome<Report> {
    let matrix = &scenario.matrix;
    let more_attackers = matrix.attackers.as_deref().unwrap_or(typical::attackers());
    let more_targets = matrix.targets.as_deref().unwrap_or(typical::targets());
    counted("matrix.attackers", more_attackers, 0..=MOST_UNITS)?;
    counted("matrix.targets", more_targets, 0..=MOST_UNITS)?;
    let for_attackers = Outfitted::all(more_attackers, own.edition);
    let for_targets = Outfitted::all(more_targets, own.edition);
    let more_attackers = each("matrix.attackers", &for_attackers, Outfitted::attacker)?;
    let more_targets = each("matrix.targets", &for_targets, Outfitted::target)?;

    // The scenario's own units come first, and are not shown twice.
    let armed = scenario.armed_attacker();
    let mut attackers = vec![own.attacker];
    attackers.extend(more_attackers.iter().filter(|other| *other.card != armed));
    let mut targets = vec![own.target];
    targets.extend(
        more_targets
            .iter()
            .filter(|other| *other.card != scenario.target),
    );

    let result = solve(scenario, &attackers, &targets, effects, work)?;
    let chart = chart(&result, matrix.per_100_points);
    let closing = (scenario.distance).map_or(
        "",
        |_| " An added attacker comes as near as its main guns need.",
    );
    Ok(Report {
        verdict: verdict(&result, matrix.per_100_points),
        method: format!(
            "{EXACT} The situation and effects apply to every pair.{closing} A wound is worth an equal share of its unit's points."
        ),
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        warnings: more_attackers
            .iter()
            .flat_map(|attacker| attacker.warnings.clone())
            .collect(),
        json: report::to_json(&result),
        ..Report::default()
    })
}

impl AttackScenario {
    /// The attack behind a cell of the matrix, by its row and column. The matrix keeps all its units.
    pub fn attack_at(&self, [row, column]: [usize; 2]) -> Option<Self> {
        let with_own = |own: &UnitCard, more: &[UnitCard]| -> Vec<UnitCard> {
            let others = more.iter().filter(|&other| other != own);
            std::iter::once(own).chain(others).cloned().collect()
        };
        let matrix = &self.matrix;
        let attackers = with_own(
            &self.armed_attacker(),
            matrix.attackers.as_deref().unwrap_or(typical::attackers()),
        );
        let targets = with_own(
            &self.target,
            matrix.targets.as_deref().unwrap_or(typical::targets()),
        );
        let mut attack = self.clone();
        if row > 0 {
            attack.attacker = attackers.get(row)?.clone();
            attack.phase = phase_of(&attack.attacker, self.phase);
            attack.distance = closed_to_range(self.distance, &attack.attacker);
            attack.weapons = std::mem::take(&mut attack.attacker.weapons);
            attack.matrix.attackers = Some(attackers);
        }
        if column > 0 {
            attack.target = targets.get(column)?.clone();
            attack.matrix.targets = Some(targets);
        }
        Some(attack)
    }
}

fn solve<'a>(
    scenario: &AttackScenario,
    attackers: &[&'a CheckedUnit<'a>],
    targets: &[&'a CheckedUnit<'a>],
    effects: &[Effect<'a>],
    work: &Work,
) -> Outcome<MatrixResult> {
    if scenario.matrix.per_100_points
        && let Some(free) = attackers
            .iter()
            .chain(targets)
            .find(|unit| unit.card.led_points() == 0)
    {
        let cause = format!("{} has no points; give it some", free.card.title("a unit"));
        return Err(Problem::at("matrix.per_100_points", cause));
    }
    let setting = scenario.setting()?;
    let mut budget = Budget::of_a_view();
    for (attacker, target) in attackers.iter().cartesian_product(targets) {
        work.go_on()?;
        let cost = Engagement::unsolved(attacker, target, setting, effects).cost_of_choosing()?;
        budget.reserve(cost, "use fewer or smaller units in the matrix")?;
    }
    let rows: Vec<usize> = (0..attackers.len()).collect();
    let share_destroyed = work.map(&rows, |&row| {
        let attacker = attackers[row];
        let mut setting = setting;
        if row > 0 {
            setting.phase = phase_of(attacker.card, scenario.phase);
            setting.distance =
                closed_to_range(scenario.distance, attacker.card).map(Distance::from_inches);
        }
        let mut shares = Vec::new();
        for target in targets {
            work.go_on()?;
            shares.push(Engagement::new(attacker, target, setting, effects).share_destroyed()?);
        }
        Ok(shares)
    })?;

    let mut per_100_points = Vec::new();
    for (attacker, shares) in attackers.iter().zip(&share_destroyed) {
        let spent = f64::from(attacker.card.led_points());
        let row = targets
            .iter()
            .zip(shares)
            .map(|(target, share)| 100.0 * share * f64::from(target.card.led_points()) / spent);
        per_100_points.push(row.collect());
    }
    Ok(MatrixResult {
        attackers: attackers
            .iter()
            .map(|unit| unit.card.led_title("Attacker"))
            .collect(),
        targets: targets
            .iter()
            .map(|unit| unit.card.led_title("Target"))
            .collect(),
        share_destroyed,
        per_100_points,
    })
}

/// An added attacker with weapons of one sort uses those, whatever the scenario's phase.
fn phase_of(attacker: &UnitCard, chosen: Option<Phase>) -> Option<Phase> {
    Phase::is_a_choice_for(attacker.led_weapons()).then_some(chosen.unwrap_or(Phase::Shooting))
}

/// The best answer to the scenario's own target.
fn verdict(result: &MatrixResult, per_100_points: bool) -> String {
    let grid = if per_100_points {
        &result.per_100_points
    } else {
        &result.share_destroyed
    };
    // Of equals, the first.
    let best = grid
        .iter()
        .position_min_by(|one, other| other[0].total_cmp(&one[0]))
        .unwrap_or(0);
    let taken = if per_100_points {
        format!(
            "{} points for every 100 spent",
            format::fixed(grid[best][0], 1)
        )
    } else {
        format!("{} of its wounds", format::percent(grid[best][0]))
    };
    format!(
        "The best answer to {} is {}, taking {taken}.",
        result.targets[0], result.attackers[best]
    )
}

fn chart(result: &MatrixResult, per_100_points: bool) -> Chart {
    let cells_of = |grid: &[Vec<f64>], cell: fn(f64) -> Cell| {
        grid.iter()
            .map(|row| row.iter().copied().map(cell).collect())
            .collect()
    };
    let (value, cells) = if per_100_points {
        let cells = cells_of(&result.per_100_points, |points| Cell::Number(points, 1));
        (
            Axis::new("Points destroyed per 100 points", Scale::Number),
            cells,
        )
    } else {
        let cells = cells_of(&result.share_destroyed, Cell::Share);
        (
            Axis::new("Share of the target's wounds taken", Scale::Share),
            cells,
        )
    };
    Chart {
        title: value.label.clone(),
        x: Axis::new("Target", Scale::Number),
        y: Axis::new("Attacker", Scale::Number),
        marks: Marks::Heat(Heat {
            rows: result.attackers.clone(),
            columns: result.targets.clone(),
            cells,
            value,
        }),
    }
}
