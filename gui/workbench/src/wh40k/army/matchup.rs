//! One army against another, as the points that each unit destroys of each.

use super::ArmyScenario;
use super::copies::{distinct, grouped};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Heat, Marks, Report, Scale, Table, format};
use crate::wh40k::attack::{AttackScenario, omissions};
use crate::wh40k::built_in::Outfitted;
use crate::wh40k::units::{self, Army, Budget, CheckedUnit, Engagement, Phase, Setting, UnitCard};
use itertools::Itertools;
use serde::Serialize;
use wargauge_kernel::attack::{Condition, Edition};

/// A target is answered well if one attack takes this share of its wounds.
const ANSWERED: f64 = 1.0 / 3.0;

const METHOD: &str = "Exact. Units attack with their leaders and their rules, in the open and beyond half range, and in melee they have charged. \
    A wound is worth an equal share of its unit's points.";

#[derive(Serialize)]
struct MatchupResult<'a> {
    attackers: Vec<String>,
    targets: Vec<String>,
    points_destroyed: Vec<Vec<f64>>,
    best_target: Vec<usize>,
    best_answer: Vec<usize>,
    unanswered: Vec<&'a str>,
}

/// Every attacker against every target.
struct Matchup {
    attackers: Vec<UnitCard>,
    targets: Vec<UnitCard>,
    /// For each attacker, the share of each target's wounds that it takes.
    shares: Vec<Vec<f64>>,
    warnings: Vec<String>,
}

pub(super) fn report(
    scenario: &ArmyScenario,
    own: &Army,
    other: &Army,
    work: &Work,
) -> Outcome<Report> {
    let matchup = Matchup::solve(scenario, own, other, work)?;
    let result = matchup.result();
    let chart = chart(&result);
    let mut notes = Vec::new();
    let left_out: Vec<&str> = own
        .without_stats()
        .chain(other.without_stats())
        .unique()
        .collect();
    if !left_out.is_empty() {
        notes.push(format!(
            "Left out, for lack of stats: {}.",
            names::listed(&left_out)
        ));
    }
    Ok(Report {
        verdict: verdict(&result.unanswered),
        method: METHOD.to_owned(),
        tables: vec![matchup.answer_table(), matchup.target_table()],
        numbers: Some(chart.numbers()),
        charts: vec![chart],
        notes,
        json: report::to_json(&result),
        warnings: matchup.warnings.clone(),
        ..Report::default()
    })
}

/// The attack that a cell stands for, in the phase that the cell counts.
pub(super) fn attack_at(
    scenario: &ArmyScenario,
    own: &Army,
    other: &Army,
    [row, column]: [usize; 2],
) -> Outcome<Option<AttackScenario>> {
    let one_of = |army: &Army, index: usize| {
        let copies = grouped(army).into_iter().nth(index)?;
        Some(army.fielded(copies.index))
    };
    let (Some(attacker), Some(target)) = (one_of(own, row), one_of(other, column)) else {
        return Ok(None);
    };
    let edition = units::edition(scenario.edition)?;
    let pair = [&attacker, &target].map(|unit| Outfitted::new(unit, edition));
    let Best { phase, .. } = best_phase(
        &pair[0].target()?,
        &pair[1].target()?,
        edition,
        &phases(scenario),
    )?;
    let situation = Vec::from_iter((phase == Phase::Melee).then_some(Condition::Charged));
    let mut attack = AttackScenario::new(scenario.edition, attacker, target);
    attack.phase = Some(phase);
    attack.situation = situation;
    Ok(Some(attack))
}

fn phases(scenario: &ArmyScenario) -> Vec<Phase> {
    match scenario.phase {
        Some(phase) => vec![phase],
        None => vec![Phase::Shooting, Phase::Melee],
    }
}

impl Matchup {
    fn solve(scenario: &ArmyScenario, own: &Army, other: &Army, work: &Work) -> Outcome<Self> {
        let edition = units::edition(scenario.edition)?;
        let attackers = distinct(own);
        let targets = distinct(other);
        if attackers.is_empty() || targets.is_empty() {
            return Err(Problem::new(
                "Both armies need units with stats. Add an enemy above, or choose Enemy in the form and paste a list.",
            ));
        }
        let outfitted_attackers = Outfitted::all(&attackers, edition);
        let outfitted_targets = Outfitted::all(&targets, edition);
        let checked_attackers = checked(&outfitted_attackers)?;
        let checked_targets = checked(&outfitted_targets)?;
        let phases = phases(scenario);
        let mut budget = Budget::of_a_view();
        for (attacker, target) in checked_attackers.iter().cartesian_product(&checked_targets) {
            work.go_on()?;
            let cost = Engagement::unsolved(attacker, target, Setting::new(edition, None), &[])
                .cost_of_choosing();
            budget.reserve(
                cost.map_err(|problem| problem.inside(&attacker.card.name))?,
                "compare armies with fewer or smaller units",
            )?;
        }
        let cells = work.map(&checked_attackers, |attacker| {
            let mut row = Vec::new();
            for target in &checked_targets {
                work.go_on()?;
                let best = best_phase(attacker, target, edition, &phases)
                    .map_err(|problem| problem.inside(&attacker.card.name))?;
                row.push(best);
            }
            Ok(row)
        })?;
        let shares = (cells.iter())
            .map(|row| row.iter().map(|best| best.share).collect())
            .collect();
        let mut warnings = units::left_out(&checked_attackers, &checked_targets);
        warnings.extend(
            cells
                .into_iter()
                .flatten()
                .flat_map(|best| best.omissions)
                .unique(),
        );
        Ok(Self {
            attackers,
            targets,
            shares,
            warnings,
        })
    }

    fn points(&self, attacker: usize, target: usize) -> f64 {
        self.shares[attacker][target] * f64::from(self.targets[target].points)
    }

    fn best_target(&self, attacker: usize) -> usize {
        index_of_highest((0..self.targets.len()).map(|target| self.points(attacker, target)))
    }

    fn best_answer(&self, target: usize) -> usize {
        index_of_highest(self.shares.iter().map(|shares| shares[target]))
    }

    /// The share of a target's wounds that its best answer takes.
    fn best_share_of(&self, target: usize) -> f64 {
        self.shares[self.best_answer(target)][target]
    }

    fn is_answered(&self, target: usize) -> bool {
        self.best_share_of(target) >= ANSWERED
    }

    fn result(&self) -> MatchupResult<'_> {
        let attackers = || 0..self.attackers.len();
        let targets = || 0..self.targets.len();
        let names = |units: &[UnitCard]| units.iter().map(|unit| unit.name.clone()).collect();
        let points_of = |own| targets().map(|target| self.points(own, target)).collect();
        MatchupResult {
            attackers: names(&self.attackers),
            targets: names(&self.targets),
            points_destroyed: attackers().map(points_of).collect(),
            best_target: attackers().map(|own| self.best_target(own)).collect(),
            best_answer: targets().map(|target| self.best_answer(target)).collect(),
            unanswered: targets()
                .filter(|&target| !self.is_answered(target))
                .map(|target| self.targets[target].name.as_str())
                .collect(),
        }
    }

    /// The hardest target comes first.
    fn answer_table(&self) -> Table {
        let mut targets: Vec<usize> = (0..self.targets.len()).collect();
        targets.sort_by(|&one, &other| {
            self.best_share_of(one)
                .total_cmp(&self.best_share_of(other))
        });
        let has_notes = targets.iter().any(|&target| !self.is_answered(target));

        let columns = ["Target", "Best answer", "Points destroyed", "Of its wounds"];
        let mut table = Table::new("The best answer to each target", columns, []);
        if has_notes {
            table.columns.push("Note".to_owned());
        }
        for target in targets {
            let attacker = self.best_answer(target);
            let mut row = self.row(attacker, target);
            // This table names the target first.
            row.swap(0, 1);
            if has_notes {
                let is_answered = self.is_answered(target);
                row.push(Cell::text(if is_answered { "" } else { "no good answer" }));
            }
            table.rows.push(row);
        }
        table
    }

    fn target_table(&self) -> Table {
        let rows = (0..self.attackers.len()).map(|own| self.row(own, self.best_target(own)));
        let columns = [
            "Attacker",
            "Best target",
            "Points destroyed",
            "Of its wounds",
        ];
        Table::new("Each unit's best target", columns, rows)
    }

    /// Both names, and the harm that the attacker does.
    fn row(&self, attacker: usize, target: usize) -> Vec<Cell> {
        vec![
            Cell::text(&self.attackers[attacker].name),
            Cell::text(&self.targets[target].name),
            Cell::Number(self.points(attacker, target), 0),
            Cell::Share(self.shares[attacker][target]),
        ]
    }
}

fn checked<'a>(outfitted: &'a [Outfitted<'_>]) -> Outcome<Vec<CheckedUnit<'a>>> {
    outfitted.iter().map(Outfitted::target).collect()
}

/// An attack in the attacker's better phase.
struct Best {
    phase: Phase,
    /// Of the target's wounds.
    share: f64,
    /// What its odds leave out.
    omissions: Vec<String>,
}

fn best_phase<'a>(
    attacker: &'a CheckedUnit<'a>,
    target: &'a CheckedUnit<'a>,
    edition: Edition,
    phases: &[Phase],
) -> Outcome<Best> {
    let mut best = Best {
        phase: phases[0],
        share: 0.0,
        omissions: Vec::new(),
    };
    for &phase in phases {
        let setting = Setting::charging(edition, phase);
        let engagement = Engagement::new(attacker, target, setting, &[]);
        let share = engagement.share_destroyed()?;
        if share > best.share {
            best = Best {
                phase,
                share,
                omissions: omissions(&engagement),
            };
        }
    }
    Ok(best)
}

/// Of equal values, the last.
fn index_of_highest(values: impl Iterator<Item = f64>) -> usize {
    values.position_max_by(f64::total_cmp).unwrap_or(0)
}

fn verdict(unanswered: &[&str]) -> String {
    match unanswered.len() {
        0 => "Every target shown has a good answer: some unit takes a third of its wounds in one phase.".to_owned(),
        1..=3 => format!("Nothing answers {} well: no unit takes a third of the wounds in one phase.", names::listed(unanswered)),
        count => format!("{} have no good answer: no unit takes a third of their wounds in one phase.", format::plural(count, "target")),
    }
}

fn chart(result: &MatchupResult<'_>) -> Chart {
    let cells_of = |row: &Vec<f64>| row.iter().map(|&points| Cell::Number(points, 0)).collect();
    Chart {
        title: "Points that one unit destroys in one phase, on average".to_owned(),
        x: Axis::new("Target", Scale::Number),
        y: Axis::new("Attacker", Scale::Number),
        marks: Marks::Heat(Heat {
            rows: result.attackers.clone(),
            columns: result.targets.clone(),
            cells: result.points_destroyed.iter().map(cells_of).collect(),
            value: Axis::new("Points destroyed", Scale::Number),
        }),
    }
}
