//! Exact distributions as charts and tables.

use super::chart::{Axis, Chart, Marks, Scale, Series};
use super::table::{Cell, Table};
use std::iter::once;
use wargauge_kernel::dice::Distribution;

/// Plots and tables leave out this much of each end of a long distribution.
const UNSEEN: f64 = 1e-3;
/// A distribution with no more values than this is shown whole.
const SHORT: usize = 25;
const MOST_COLUMNS: usize = 90;
const MOST_POINTS: i64 = 400;

/// A named distribution that owns its numbers.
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
        let length = distribution.odds().len();
        let lowest = distribution.lowest();
        let shown = if length <= SHORT {
            [lowest, lowest + length as i64 - 1]
        } else {
            [UNSEEN, 1.0 - UNSEEN].map(|share| distribution.quantile(share))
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

    /// The same under another name.
    pub(crate) fn called(&self, name: &str) -> Self {
        Self {
            name: name.to_owned(),
            ..self.clone()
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
    let low = all.iter().map(|it| it.shown[0]).min().unwrap_or(0);
    let high = all.iter().map(|it| it.shown[1]).max().unwrap_or(0);
    let step = (high - low) / MOST_POINTS + 1;
    ((low..=high).step_by(step as usize).collect(), step)
}

/// The "exactly" and the "at least" chart.
pub(crate) fn charts(all: &[Outcomes], what: &str) -> Vec<Chart> {
    let (values, step) = shown(all);
    let fits_columns = values.len() * all.len() <= MOST_COLUMNS;
    let chart = |title: &str, y: &str, as_columns: bool, chance: &dyn Fn(&Outcomes, i64) -> f64| {
        let series = all.iter().map(|outcomes| {
            let point = |&value: &i64| [value as f64, chance(outcomes, value)];
            Series::new(&outcomes.name, values.iter().map(point))
        });
        Chart {
            title: title.to_owned(),
            // A wide roll is low everywhere, and would look level beside a narrow one.
            x: Axis::new(what, Scale::Whole).whole(),
            y: Axis::new(y, Scale::Share),
            marks: if as_columns {
                Marks::Columns(series.collect())
            } else {
                Marks::Lines(series.collect())
            },
        }
    };
    let exactly = if step == 1 {
        chart("Exactly", "Chance", fits_columns, &Outcomes::exactly)
    } else {
        let in_step = |it: &Outcomes, value: i64| it.at_least(value) - it.at_least(value + step);
        let title = format!("In steps of {step}");
        chart(&title, "Chance", fits_columns, &in_step)
    };
    let or_more = "Chance of this or more";
    let as_columns = fits_columns && all.len() == 1;
    let at_least = chart("At least", or_more, as_columns, &Outcomes::at_least);
    vec![exactly, at_least]
}

/// The chance of each shown value or more, with a column for each distribution.
pub(crate) fn at_least_table(all: &[Outcomes]) -> Table {
    let columns = once("At least").chain(all.iter().map(|it| it.name.as_str()));
    let (values, _) = shown(all);
    let rows = values.into_iter().map(|value| {
        let chances = all.iter().map(|it| Cell::Share(it.at_least(value)));
        once(Cell::Count(value)).chain(chances).collect()
    });
    Table::new("The chance of so many or more", columns, rows)
}

pub(crate) const NUMBER_COLUMNS: [&str; 4] = ["Of", "Value", "Exactly", "At least"];

/// A row for every value of every distribution.
pub(crate) fn number_rows(all: &[Outcomes]) -> impl Iterator<Item = Vec<Cell>> {
    all.iter().flat_map(|outcomes| {
        outcomes.values.iter().map(|&(value, chance, at_least)| {
            vec![
                Cell::text(&outcomes.name),
                Cell::Count(value),
                Cell::Share(chance),
                Cell::Share(at_least),
            ]
        })
    })
}

/// Those rows as a table.
pub(crate) fn numbers(all: &[Outcomes]) -> Table {
    Table::new("", NUMBER_COLUMNS, number_rows(all))
}
