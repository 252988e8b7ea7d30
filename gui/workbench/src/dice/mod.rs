//! Scenarios of kind `dice`: the odds of dice expressions.

mod listing;
mod reading;
mod solve;
mod verdict;

use crate::base::limits::counted;
use crate::base::{Outcome, names};
use crate::question::{Question, Work, views};
use crate::report::distribution::{self, Outcomes};
use crate::report::{Caption, Cell, Report, Table};
use reading::Reading;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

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

    /// Every expression, in order.
    pub fn expressions(&self) -> Vec<String> {
        let mut all = vec![self.expression.clone()];
        all.extend_from_slice(&self.compare);
        all
    }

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
        let all = solve::all(&self.expression, &self.compare, work)?;
        let verdict = verdict::of(&all);
        let charts = distribution::charts(&all, "Result");
        let tables = vec![summary(&all), distribution::at_least_table(&all)];
        let readings: Vec<Reading> = all.iter().map(|roll| Reading::of(&roll.name)).collect();
        let notes = readings.iter().map(Reading::sentence).collect();
        let warnings = readings.iter().flat_map(Reading::warnings).collect();
        let rolls = listing::Rolls(all);
        Ok(Report {
            verdict,
            notes,
            warnings,
            method: "Exact. Spread is the standard deviation. Exploding dice are followed until less than 1e-15 is left.".to_owned(),
            charts,
            tables,
            json: rolls.summary(),
            listing: Some(Arc::new(rolls)),
            ..Report::default()
        })
    }

    fn caption(&self, _: DiceView, _: &Report) -> Caption {
        let subject = format!("The odds of {}", names::listed(&self.expressions()));
        Caption {
            subject,
            ..Caption::default()
        }
    }
}

fn summary(all: &[Outcomes]) -> Table {
    let rows = all.iter().map(|roll| {
        vec![
            Cell::text(&roll.name),
            Cell::Number(roll.mean, 3),
            Cell::Number(roll.variance.sqrt(), 3),
            Cell::Count(roll.median),
        ]
    });
    Table::new("", ["Roll", "Mean", "Spread", "Median"], rows)
}
