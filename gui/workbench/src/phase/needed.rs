//! "How many do I need?": the size at which an army reaches a chance of winning.

use super::checked::{CheckedArmy, CheckedBattle};
use super::scenario::Goal;
use super::trials::{self, Trials, cell, series};
use crate::base::limits::within;
use crate::base::{Effort, Outcome};
use crate::question::Work;
use crate::question::budget::{Budget, Sampled};
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table, format};
use serde::Serialize;
use std::collections::BTreeSet;
use wargauge_kernel::Estimate;
use wargauge_kernel::phase::{Army, Tally};

const CURVE_POINTS: u32 = 15;
const ROUGH: Effort = Effort::Trials(1500);
/// The search and the curve each get half of the budget, and a search takes about 16 steps.
const STEPS_IN_A_BUDGET: usize = 32;

#[derive(Serialize)]
struct NeededResult {
    method: &'static str,
    needed: Option<u32>,
    sizes: Vec<u32>,
    wins: Vec<f64>,
    wins_error: Vec<f64>,
}

pub(super) fn report(battle: &CheckedBattle<'_>, work: &Work) -> Outcome<Report> {
    let goal = &battle.scenario.goal;
    within("goal.chance", goal.chance, 0.01..=0.999)?;
    let rough = Search {
        battle,
        goal,
        effort: ROUGH,
        work,
    };
    let guess = rough.least_size(1, Army::MAX_SIZE)?;
    work.draft(|| rough.report(guess))?;

    let fine = Search {
        effort: battle.budget.effort,
        ..rough
    };
    let needed = match guess {
        Some(size) => fine.least_size(size / 2, size.saturating_mul(2).min(Army::MAX_SIZE))?,
        None => fine.least_size(1, Army::MAX_SIZE)?,
    };
    fine.report(needed)
}

struct Search<'a> {
    battle: &'a CheckedBattle<'a>,
    goal: &'a Goal,
    effort: Effort,
    work: &'a Work,
}

impl Search<'_> {
    fn army(&self) -> &CheckedArmy {
        self.battle.army(self.goal.army)
    }

    fn sample(&self, sizes: &[u32], budget: Budget) -> Outcome<Sampled<Tally>> {
        let armies: Vec<CheckedArmy> = sizes
            .iter()
            .map(|&size| self.army().resized(size))
            .collect();
        let mut all = Vec::new();
        for army in &armies {
            let resized = self.battle.with_army(self.goal.army, army)?;
            all.push(Trials::new(self.battle, resized).with_effort(self.effort));
        }
        budget.tallies(&all, self.work, |_| Ok(()))
    }

    fn reaches_goal(&self, size: u32) -> Outcome<bool> {
        if size == 0 {
            return Ok(false);
        }
        let sampled = self.sample(&[size], self.battle.budget.divided_by(STEPS_IN_A_BUDGET))?;
        Ok(sampled.tallies[0].wins(self.goal.army).value() >= self.goal.chance)
    }

    /// The least size that reaches the goal, to within 0.2%, starting from a guess at its bounds. Every
    /// size meets the same dice, so the sampled chance rises with size as smoothly as the true one.
    fn least_size(&self, mut too_few: u32, mut enough: u32) -> Outcome<Option<u32>> {
        if self.reaches_goal(too_few)? {
            enough = too_few;
            too_few = 0;
        } else if !self.reaches_goal(enough)? {
            if enough == Army::MAX_SIZE || !self.reaches_goal(Army::MAX_SIZE)? {
                return Ok(None);
            }
            too_few = enough;
            enough = Army::MAX_SIZE;
        }
        while enough - too_few > (enough / 500).max(1) {
            let geometric_mean = (f64::from(too_few) * f64::from(enough)).sqrt() as u32;
            let middle = geometric_mean.clamp(too_few + 1, enough - 1);
            if self.reaches_goal(middle)? {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        Ok(Some(enough))
    }

    /// Samples a curve around the size needed, and reports on it.
    fn report(&self, needed: Option<u32>) -> Outcome<Report> {
        let now = self.army().size() as u32;
        let top = (f64::from(needed.unwrap_or(now)) * 1.6).min(Army::MAX_SIZE.into());
        let mut sizes = BTreeSet::from([1, now]);
        sizes.extend(needed);
        for step in 1..=CURVE_POINTS {
            sizes.insert((top * f64::from(step) / f64::from(CURVE_POINTS)).ceil() as u32);
        }
        let sizes = Vec::from_iter(sizes);
        let sampled = self.sample(&sizes, self.battle.budget.divided_by(2))?;
        let wins_at = |size: u32| {
            let index = sizes.partition_point(|&other| other < size);
            sampled.tallies[index].wins(self.goal.army)
        };
        let plotted = sizes.iter().filter(|&&size| size <= top.ceil() as u32);
        let curve: Vec<(u32, Estimate)> = plotted.map(|&size| (size, wins_at(size))).collect();
        let result = NeededResult {
            method: "sampled",
            needed,
            sizes: curve.iter().map(|&(size, _)| size).collect(),
            wins: curve.iter().map(|(_, wins)| wins.value()).collect(),
            wins_error: curve.iter().map(|(_, wins)| wins.error()).collect(),
        };
        let mut rows = vec![self.row("Now", now, wins_at(now))];
        rows.extend(needed.map(|size| self.row("Needed", size, wins_at(size))));
        let chart = self.chart(&curve);
        let mut warnings = self.battle.warnings.clone();
        warnings.extend(sampled.warning.clone());
        Ok(Report {
            verdict: self.verdict(needed, wins_at(now)),
            method: format!(
                "{} The mix of units stays as it is.",
                trials::method(&sampled.tallies)
            ),
            numbers: Some(chart.numbers()),
            charts: vec![chart],
            tables: vec![self.table(rows)],
            warnings,
            json: report::to_json(&result),
            ..Report::default()
        })
    }

    fn verdict(&self, needed: Option<u32>, wins_now: Estimate) -> String {
        let name = self.battle.name(self.goal.army);
        let goal = Scale::Share.tick(self.goal.chance);
        let Some(needed) = needed else {
            return format!("Even a billion troops do not let {name} win {goal} of battles.");
        };
        format!(
            "It takes about {} troops for {name} to win {goal} of battles; the present {} win {}.",
            format::count(needed.into()),
            format::count(self.army().size() as i64),
            cell(wins_now).shown()
        )
    }

    fn chart(&self, curve: &[(u32, Estimate)]) -> Chart {
        let points = curve.iter().map(|&(size, wins)| (size.into(), wins));
        let wins = series(self.battle.name(self.goal.army), points);
        let goal = Series::new(
            format!("Goal: {}", Scale::Share.tick(self.goal.chance)),
            curve
                .iter()
                .map(|&(size, _)| [size.into(), self.goal.chance]),
        );
        Chart {
            title: "The chance of winning, by army size".to_owned(),
            x: Axis::new("Troops", Scale::Whole),
            y: Axis::new("Wins", Scale::Share),
            marks: Marks::Lines(vec![wins, goal]),
        }
    }

    fn table(&self, rows: Vec<Vec<Cell>>) -> Table {
        let mut columns = vec!["Army", "Troops"];
        for regiment in &self.army().regiments {
            columns.push(self.battle.unit_name(regiment));
        }
        columns.push("Wins");
        Table::new("", columns, rows)
    }

    fn row(&self, title: &str, size: u32, wins: Estimate) -> Vec<Cell> {
        let mut row = vec![Cell::text(title), Cell::Count(size.into())];
        for regiment in self.army().resized(size).regiments {
            row.push(Cell::Count(regiment.amount().into()));
        }
        row.push(cell(wins));
        row
    }
}
