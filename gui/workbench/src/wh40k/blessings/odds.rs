//! The odds of the blessings, for each way of playing the re-roll.

use super::advice::{Advice, AdviceResult};
use super::scenario::{BlessingsScenario, OddsResult};
use crate::base::Outcome;
use crate::question::Work;
use crate::report::{self, Axis, Cell, Chart, Marks, Report, Scale, Series, Table};
use serde::Serialize;
use wargauge_kernel::army_rules::{BlessingOdds, Policy};

#[derive(Serialize)]
struct BlessingsResult {
    #[serde(flatten)]
    best: OddsResult,
    method: &'static str,
    simple: OddsResult,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<AdviceResult>,
}

#[derive(Clone, Copy)]
enum Play {
    Best,
    Simple,
    NoReroll,
}

impl Play {
    fn title(self) -> &'static str {
        match self {
            Self::Best => "Best play",
            Self::Simple => "Simple re-roll",
            Self::NoReroll => "No re-roll",
        }
    }

    fn odds(self, scenario: &BlessingsScenario, dice: u8) -> Outcome<BlessingOdds> {
        let roll = BlessingsScenario {
            dice,
            ..scenario.clone()
        };
        match self {
            Self::Best => roll.odds(Policy::Best),
            Self::Simple => roll.odds(Policy::Simple),
            Self::NoReroll => BlessingsScenario { rerolls: 0, ..roll }.odds(Policy::Best),
        }
    }
}

pub(super) fn report(scenario: &BlessingsScenario, work: &Work) -> Outcome<Report> {
    let plays: &[Play] = if scenario.rerolls == 0 {
        &[Play::NoReroll]
    } else {
        &[Play::Best, Play::Simple, Play::NoReroll]
    };
    let odds = work.map(plays, |play| play.odds(scenario, scenario.dice))?;
    let best = &odds[0];
    let simple = odds.get(1);
    let advice = Advice::new(scenario).map_err(|problem| problem.inside("roll"))?;
    let result = BlessingsResult {
        best: scenario.odds_result(best),
        method: "exact",
        simple: scenario.odds_result(simple.unwrap_or(best)),
        advice: advice.as_ref().map(Advice::result),
    };
    Ok(Report {
        verdict: match advice {
            Some(advice) => advice.verdict(),
            None => verdict(scenario, best, simple),
        },
        method: "Exact. The simple re-roll keeps the fewest dice that pay for the first blessing (else the second, else the two highest).".to_owned(),
        charts: vec![chart(scenario, plays, work)?],
        tables: vec![table(scenario, plays, &odds)],
        json: report::to_json(&result),
        ..Report::default()
    })
}

fn verdict(
    scenario: &BlessingsScenario,
    best: &BlessingOdds,
    simple: Option<&BlessingOdds>,
) -> String {
    let chance = |odds: &BlessingOdds| Scale::Share.detail(scenario.chance_of_goal(odds), 0.0);
    let start = format!("You get {} in {} of rounds", scenario.goal(), chance(best));
    match simple {
        Some(simple) => format!(
            "{start} with best play, and {} with the simple re-roll.",
            chance(simple)
        ),
        None => format!("{start}."),
    }
}

fn chart(scenario: &BlessingsScenario, plays: &[Play], work: &Work) -> Outcome<Chart> {
    let plotted_dice: Vec<u8> = (4..=scenario.dice.max(10)).collect();
    let mut lines = Vec::new();
    for play in plays {
        let points = work.map(&plotted_dice, |&dice| {
            let odds = play.odds(scenario, dice)?;
            Ok([dice.into(), scenario.chance_of_goal(&odds)])
        })?;
        lines.push(Series::new(play.title(), points));
    }
    Ok(Chart {
        title: format!("The chance of {}", scenario.goal()),
        x: Axis::new("Dice", Scale::Whole),
        y: Axis::new("Chance", Scale::Share),
        marks: Marks::Lines(lines),
    })
}

fn table(scenario: &BlessingsScenario, plays: &[Play], odds: &[BlessingOdds]) -> Table {
    let mut columns = vec!["Active"];
    columns.extend(plays.iter().map(|play| play.title()));
    let mut rows = Vec::new();
    for (index, blessing) in scenario.prefer.iter().enumerate() {
        rows.push(row(
            blessing.title(),
            odds.iter().map(|odds| odds.active(index)),
        ));
    }
    if scenario.prefer.len() > 1 {
        rows.push(row(
            "Both the first two",
            odds.iter().map(BlessingOdds::both),
        ));
    }
    Table::new("", columns, rows)
}

fn row(title: &str, chances: impl Iterator<Item = f64>) -> Vec<Cell> {
    let mut row = vec![Cell::text(title)];
    row.extend(chances.map(Cell::Share));
    row
}
