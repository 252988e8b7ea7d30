//! The outcomes as CSV and JSON list them. There can be millions, so they are written straight out.

use super::reading::Reading;
use crate::report::distribution::{self, Outcomes};
use crate::report::{self, Listing};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::io::{self, Write};

/// The first expression's outcomes, and then the others'.
#[derive(Debug)]
pub(super) struct Rolls(pub(super) Vec<Outcomes>);

#[derive(Serialize)]
struct DiceResult<'a> {
    #[serde(flatten)]
    first: RollResult<'a>,
    compare: Vec<RollResult<'a>>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct RollResult<'a> {
    expression: &'a str,
    words: String,
    method: &'static str,
    mean: f64,
    variance: f64,
    /// Each value, and its chance.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "chances")]
    distribution: Option<&'a Outcomes>,
}

fn chances<S: Serializer>(roll: &Option<&Outcomes>, serializer: S) -> Result<S::Ok, S::Error> {
    let values = roll.iter().flat_map(|roll| &roll.values);
    serializer.collect_seq(values.map(|&(value, chance, _)| (value, chance)))
}

impl Rolls {
    /// The result without its distributions.
    pub(super) fn summary(&self) -> Value {
        report::to_json(&self.result(&[], false))
    }

    fn result<'a>(&'a self, warnings: &'a [String], is_whole: bool) -> DiceResult<'a> {
        let result_of = |roll: &'a Outcomes| RollResult {
            expression: &roll.name,
            words: Reading::of(&roll.name).words,
            method: "exact",
            mean: roll.mean,
            variance: roll.variance,
            distribution: is_whole.then_some(roll),
        };
        DiceResult {
            first: result_of(&self.0[0]),
            compare: self.0[1..].iter().map(result_of).collect(),
            warnings,
        }
    }
}

impl Listing for Rolls {
    fn write_json(&self, warnings: &[String], out: &mut dyn Write) -> io::Result<()> {
        report::write_json(out, &self.result(warnings, true))
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let rows = distribution::number_rows(&self.0);
        report::write_csv(out, &distribution::NUMBER_COLUMNS, rows)
    }

    fn to_json(&self, warnings: &[String]) -> Value {
        report::to_json(&self.result(warnings, true))
    }
}
