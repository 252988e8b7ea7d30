//! Exact distributions as charts and tables.

use super::{Axis, Cell, Chart, Marks, Scale, Series, Table};
use wargauge_kernel::dice::Distribution;

/// Plots and tables leave out this much of each end of a long distribution.
const UNSEEN: f64 = 1e-3;
const MOST_COLUMNS: i64 = 90;
const MOST_POINTS: i64 = 400;

/// A named distribution that owns its figures.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcomes {
    pub(crate) name: String,
    pub(crate) mean: f64,
    pub(crate) variance: f64,
    pub(crate) median: i64,
    /// Each value that can occur, its chance, and the chance of it or more.
    pub(crate) values: Vec<(i64, f64, f64)>,
    /// The values worth showing.
    shown: [i64; 2],
}

impl Outcomes {
    pub(crate) fn new(name: &str, distribution: &Distribution<'_>) -> Self {
        let mut values: Vec<(i64, f64, f64)> = distribution
            .iter()
            .map(|(value, chance)| (value, chance, 1.0))
            .collect();
        let mut sum = 0.0;
        for (_, chance, at_least) in values.iter_mut().skip(1).rev() {
            sum += *chance;
            *at_least = sum.min(1.0 - f64::EPSILON);
        }
        let cut = if distribution.odds().len() > 25 {
            UNSEEN
        } else {
            0.0
        };
        let shown = if cut == 0.0 {
            [
                distribution.lowest(),
                distribution.lowest() + distribution.odds().len() as i64 - 1,
            ]
        } else {
            [cut, 1.0 - cut].map(|chance| distribution.quantile(chance))
        };
        Self {
            name: name.to_owned(),
            mean: distribution.mean(),
            variance: distribution.variance(),
            median: distribution.quantile(0.5),
            values,
            shown,
        }
    }

    fn first_from(&self, value: i64) -> Option<&(i64, f64, f64)> {
        self.values
            .get(self.values.partition_point(|entry| entry.0 < value))
    }

    pub(crate) fn exactly(&self, value: i64) -> f64 {
        self.first_from(value)
            .filter(|entry| entry.0 == value)
            .map_or(0.0, |entry| entry.1)
    }

    pub(crate) fn at_least(&self, value: i64) -> f64 {
        self.first_from(value).map_or(0.0, |entry| entry.2)
    }
}

/// The values to show, and how many each stands for.
fn shown(all: &[Outcomes]) -> (Vec<i64>, i64) {
    let low = all
        .iter()
        .map(|outcomes| outcomes.shown[0])
        .min()
        .unwrap_or(0);
    let high = all
        .iter()
        .map(|outcomes| outcomes.shown[1])
        .max()
        .unwrap_or(0);
    let step = (high - low) / MOST_POINTS + 1;
    ((low..=high).step_by(step as usize).collect(), step)
}

/// The "exactly" and the "at least" chart.
pub(crate) fn charts(all: &[Outcomes], what: &str) -> Vec<Chart> {
    let (values, step) = shown(all);
    let chart =
        |title: String, axis: &str, has_columns: bool, chance: &dyn Fn(&Outcomes, i64) -> f64| {
            let series = all
                .iter()
                .map(|outcomes| {
                    Series::new(
                        &outcomes.name,
                        values
                            .iter()
                            .map(|&value| [value as f64, chance(outcomes, value)]),
                    )
                })
                .collect();
            let marks = if has_columns && (values.len() * all.len()) as i64 <= MOST_COLUMNS {
                Marks::Columns(series)
            } else {
                Marks::Lines(series)
            };
            Chart {
                title,
                x: Axis::new(what, Scale::Whole),
                y: Axis::new(axis, Scale::Share),
                marks,
            }
        };
    let exactly = if step == 1 {
        chart("Exactly".to_owned(), "Chance", true, &Outcomes::exactly)
    } else {
        chart(
            format!("In steps of {step}"),
            "Chance",
            true,
            &|outcomes, value| outcomes.at_least(value) - outcomes.at_least(value + step),
        )
    };
    vec![
        exactly,
        chart(
            "At least".to_owned(),
            "Chance of this or more",
            all.len() == 1,
            &Outcomes::at_least,
        ),
    ]
}

/// The chance of each shown value or more, with a column for each distribution.
pub(crate) fn at_least_table(all: &[Outcomes]) -> Table {
    let row = |value: i64| {
        [Cell::Count(value)]
            .into_iter()
            .chain(
                all.iter()
                    .map(|outcomes| Cell::Share(outcomes.at_least(value))),
            )
            .collect()
    };
    Table::new(
        "",
        ["At least"]
            .into_iter()
            .chain(all.iter().map(|outcomes| outcomes.name.as_str())),
        shown(all).0.into_iter().map(row),
    )
}

/// Every value of every distribution.
pub(crate) fn numbers(all: &[Outcomes]) -> Table {
    let rows = all.iter().flat_map(|outcomes| {
        outcomes.values.iter().map(|&(value, chance, at_least)| {
            vec![
                Cell::text(&outcomes.name),
                Cell::Count(value),
                Cell::Share(chance),
                Cell::Share(at_least),
            ]
        })
    });
    Table::new("", ["Of", "Value", "Exactly", "At least"], rows)
}
