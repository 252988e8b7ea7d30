//! Scenarios of kind `dice`: the odds of dice expressions.

use crate::base::limits::{counted, each};
use crate::base::{Outcome, Pointer, Problem};
use crate::question::{Question, Work, views};
use crate::report::distribution::{self, Outcomes};
use crate::report::{Cell, Report, Table, format};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wargauge_kernel::dice::Expression;

const MOST_OUTCOMES: usize = 250_000;

/// One expression, or several to overlay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct DiceScenario {
    /// The first expression.
    pub expression: String,
    /// Others to show with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub compare: Vec<String>,
}

impl DiceScenario {
    /// The most expressions besides the first.
    pub const MOST_COMPARED: usize = 11;

    /// A scenario of these expressions.
    pub fn of(expressions: Vec<String>) -> Self {
        let mut expressions = expressions.into_iter();
        Self {
            expression: expressions.next().unwrap_or_default(),
            compare: expressions.collect(),
        }
    }
}

views! {
    /// The ways to look at dice.
    pub enum DiceView {
        Odds { key: "odds", title: "Odds" },
    }
}

impl Question for DiceScenario {
    type View = DiceView;
    type Cache = ();

    fn answer(&self, _: DiceView, _: &(), work: &Work) -> Outcome<Report> {
        counted("compare", &self.compare, 0..=Self::MOST_COMPARED)?;
        let mut all =
            vec![solve(&self.expression).map_err(|problem| problem.inside("expression"))?];
        all.extend(each("compare", &self.compare, |text| {
            work.go_on().and_then(|()| solve(text))
        })?);

        let row = |odds: &Outcomes| {
            vec![
                Cell::text(&odds.name),
                Cell::Number(odds.mean, 3),
                Cell::Number(odds.variance.sqrt(), 3),
                Cell::Count(odds.median),
            ]
        };
        let mut json = to_json(&all[0]);
        json["compare"] = all[1..].iter().map(to_json).collect();
        Ok(Report {
            verdict: verdict(&all),
            method:
                "Exact. Spread is the standard deviation. Exploding dice are followed until less than 1e-15 is left."
                    .to_owned(),
            charts: distribution::charts(&all, "Result"),
            tables: vec![
                Table::new("", ["Roll", "Mean", "Spread", "Median"], all.iter().map(row)),
                distribution::at_least_table(&all),
            ],
            numbers: Some(distribution::numbers(&all)),
            json,
            ..Report::default()
        })
    }
}

fn solve(text: &str) -> Outcome<Outcomes> {
    let explain = |error: wargauge_kernel::Error| match error {
        wargauge_kernel::Error::Dice(error) => Problem {
            pointer: Some(Box::new(Pointer {
                text: text.to_owned(),
                position: error.position(),
            })),
            ..Problem::new(error)
        },
        other => other.into(),
    };
    let expression = Expression::parse(text).map_err(|error| explain(error.into()))?;
    let mut memory = vec![0.0; expression.memory_needed()];
    let distribution = expression.solve(&mut memory).map_err(explain)?;
    if distribution.iter().count() > MOST_OUTCOMES {
        return Err(Problem::new(format!(
            "has more than {} outcomes, which is too many to list",
            format::count(MOST_OUTCOMES as i64)
        )));
    }
    Ok(Outcomes::new(text.trim(), &distribution))
}

fn to_json(odds: &Outcomes) -> Value {
    let distribution: Vec<Value> = odds
        .values
        .iter()
        .map(|&(value, chance, _)| json!([value, chance]))
        .collect();
    json!({ "expression": odds.name, "method": "exact", "mean": odds.mean, "variance": odds.variance, "distribution": distribution })
}

fn verdict(all: &[Outcomes]) -> String {
    let is_test = |odds: &Outcomes| {
        odds.name.contains(['<', '>', '=', '≤', '≥'])
            && odds.values.iter().all(|entry| (0..=1).contains(&entry.0))
    };
    let best = all.iter().fold(&all[0], |best, other| {
        if other.mean > best.mean + 1e-9 {
            other
        } else {
            best
        }
    });
    let steadiest = all.iter().fold(&all[0], |best, other| {
        if other.variance < best.variance - 1e-9 {
            other
        } else {
            best
        }
    });
    let (name, mean) = (
        &best.name,
        format::short((best.mean * 100.0).round() / 100.0),
    );
    match (all.len(), all.iter().all(is_test)) {
        (1, true) => format!(
            "{name} succeeds {} of the time.",
            format::percent(best.at_least(1))
        ),
        (_, true) => format!(
            "{name} succeeds most often: {} of the time.",
            format::percent(best.at_least(1))
        ),
        (1, false) => format!(
            "{name} averages {mean}, give or take {}.",
            format::fixed(best.variance.sqrt(), 2)
        ),
        _ if all.iter().all(|odds| best.mean - odds.mean < 1e-9) => {
            format!(
                "They all average {mean}, and {} is the steadiest.",
                steadiest.name
            )
        }
        _ => format!(
            "{name} has the highest average, {mean}, and {} is the steadiest.",
            steadiest.name
        ),
    }
}
