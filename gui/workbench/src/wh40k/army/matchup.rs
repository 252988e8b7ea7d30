//! One army against another, as the points that each unit destroys of each.

use super::{Army, ArmyScenario};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::report::{Axis, Cell, Chart, Heat, Marks, Report, Scale, Table, format};
use crate::wh40k::units::{self, CheckedUnit, Engagement, Phase, UnitCard};
use itertools::Itertools;
use serde_json::json;
use wargauge_kernel::attack::Conditions;

/// A target is answered well if one attack takes this share of its wounds.
const ANSWERED: f64 = 1.0 / 3.0;

/// Like units are shown once.
fn distinct(army: &Army) -> Vec<UnitCard> {
    let mut kinds: Vec<(UnitCard, usize)> = Vec::new();
    for unit in army.fighting_units() {
        match kinds.iter_mut().find(|(other, _)| {
            (
                &other.models,
                &other.weapons,
                &other.effects,
                &other.defences,
            ) == (&unit.models, &unit.weapons, &unit.effects, &unit.defences)
        }) {
            Some((_, copies)) => *copies += 1,
            None => kinds.push((unit, 1)),
        }
    }
    let named = |(unit, copies): (UnitCard, usize)| {
        if copies == 1 {
            unit
        } else {
            UnitCard {
                name: format!(
                    "{} (×{copies})",
                    unit.name
                        .trim_end_matches(|letter: char| letter.is_ascii_digit())
                        .trim_end()
                ),
                ..unit
            }
        }
    };
    kinds.into_iter().map(named).collect()
}

pub(super) fn report(
    scenario: &ArmyScenario,
    own: &Army,
    other: &Army,
    work: &Work,
) -> Outcome<Report> {
    let (edition, attackers, targets) = (
        units::edition(scenario.edition)?,
        distinct(own),
        distinct(other),
    );
    if attackers.is_empty() || targets.is_empty() {
        return Err(Problem::new(
            "Both armies need units with figures. Add an enemy above, or choose Enemy in the form and paste a list.",
        ));
    }
    let [fighters, victims] = [&attackers, &targets].map(|cards| {
        cards
            .iter()
            .map(CheckedUnit::target)
            .collect::<Outcome<Vec<_>>>()
    });
    let (fighters, victims) = (fighters?, victims?);
    let phases = scenario
        .phase
        .map_or(vec![Phase::Shooting, Phase::Melee], |phase| vec![phase]);
    let shares = work.map(&fighters, |attacker| {
        let share = |target| {
            let engagement = Engagement::new(attacker, target, edition, Conditions::NONE);
            phases.iter().try_fold(0.0, |best: f64, &phase| {
                Ok(best.max(engagement.share_destroyed(Some(phase))?))
            })
        };
        victims
            .iter()
            .map(share)
            .collect::<Outcome<Vec<f64>>>()
            .map_err(|problem| problem.inside(&attacker.card.name))
    })?;
    let points =
        |row: usize, column: usize| shares[row][column] * f64::from(targets[column].points);
    let (rows, columns) = (0..attackers.len(), 0..targets.len());
    let best_target: Vec<usize> = rows
        .clone()
        .map(|row| {
            columns
                .clone()
                .max_by(|&a, &b| points(row, a).total_cmp(&points(row, b)))
                .unwrap_or(0)
        })
        .collect();
    let best_answer: Vec<usize> = columns
        .clone()
        .map(|column| {
            rows.clone()
                .max_by(|&a, &b| shares[a][column].total_cmp(&shares[b][column]))
                .unwrap_or(0)
        })
        .collect();
    let is_answered = |column: usize| shares[best_answer[column]][column] >= ANSWERED;
    let unanswered: Vec<&str> = columns
        .clone()
        .filter(|&column| !is_answered(column))
        .map(|column| targets[column].name.as_str())
        .collect();

    let pair = |first: &UnitCard, second: &UnitCard, row: usize, column: usize| {
        vec![
            Cell::text(&first.name),
            Cell::text(&second.name),
            Cell::Number(points(row, column), 0),
            Cell::Share(shares[row][column]),
        ]
    };
    let target_row = |row: usize| {
        pair(
            &attackers[row],
            &targets[best_target[row]],
            row,
            best_target[row],
        )
    };
    let notes = usize::from(!unanswered.is_empty());
    let answer_row = |column: usize| {
        let mut row = pair(
            &targets[column],
            &attackers[best_answer[column]],
            best_answer[column],
            column,
        );
        row.extend(vec![
            Cell::text(if is_answered(column) {
                ""
            } else {
                "no good answer"
            });
            notes
        ]);
        row
    };
    let bare: Vec<&str> = own
        .without_stats()
        .chain(other.without_stats())
        .unique()
        .collect();
    let left_out = (!bare.is_empty())
        .then(|| format!("Left out, for lack of figures: {}.", names::listed(&bare)));
    let hardest_first = columns
        .clone()
        .sorted_by(|&a, &b| shares[best_answer[a]][a].total_cmp(&shares[best_answer[b]][b]));
    let [row_names, column_names] = [&attackers, &targets].map(|cards| {
        cards
            .iter()
            .map(|card| card.name.clone())
            .collect::<Vec<_>>()
    });
    let grid: Vec<Vec<f64>> = rows
        .clone()
        .map(|row| columns.clone().map(|column| points(row, column)).collect())
        .collect();
    let json = json!({ "attackers": row_names, "targets": column_names, "points_destroyed": grid, "best_target": best_target, "best_answer": best_answer, "unanswered": unanswered });
    let cells = grid
        .iter()
        .map(|row| row.iter().map(|&points| Cell::Number(points, 0)).collect())
        .collect();
    let heat = Heat {
        rows: row_names,
        columns: column_names,
        cells,
        value: Axis::new("Points destroyed", Scale::Number),
    };
    let chart = Chart {
        title: "Points that one unit destroys in one phase, on average".to_owned(),
        x: Axis::new("Target", Scale::Number),
        y: Axis::new("Attacker", Scale::Number),
        marks: Marks::Heat(heat),
    };
    let verdict = match unanswered.len() {
        0 => "Every target shown has a good answer: some unit takes a third of its wounds in one phase.".to_owned(),
        1..=3 => format!(
            "Nothing answers {} well: no unit takes a third of the wounds in one phase.",
            names::listed(&unanswered)
        ),
        count => format!(
            "{} have no good answer: no unit takes a third of their wounds in one phase.",
            format::plural(count, "target")
        ),
    };
    Ok(Report {
        verdict,
        method: "Exact. Units attack with their leaders, in the open and beyond half range. A wound is worth an equal share of its unit's points.".to_owned(),
        tables: vec![
            Table::new("The best answer to each target", ["Target", "Best answer", "Points destroyed", "Of its wounds", "Note"].into_iter().take(4 + notes), hardest_first.map(answer_row)),
            Table::new("Each unit's best target", ["Attacker", "Best target", "Points destroyed", "Of its wounds"], rows.map(target_row)),
        ],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        notes: left_out.into_iter().collect(),
warnings: fighters.iter().flat_map(|fighter| fighter.warnings.clone()).unique().collect(),
        json,
    })
}
