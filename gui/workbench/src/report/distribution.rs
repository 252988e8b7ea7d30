//! Exact distributions as charts and tables.

use super::chart::{Axis, Chart, Marks, Scale, Series};
use super::table::{Cell, Table};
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
        let shown = if length <= SHORT {
            [
                distribution.lowest(),
                distribution.lowest() + length as i64 - 1,
            ]
        } else {
            [
                distribution.quantile(UNSEEN),
                distribution.quantile(1.0 - UNSEEN),
            ]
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
    let fits_columns = values.len() * all.len() <= MOST_COLUMNS;
    let (title, exactly) = if step == 1 {
        (
            "Exactly".to_owned(),
            series(all, &values, Outcomes::exactly),
        )
    } else {
        let within_step =
            |outcomes: &Outcomes, value| outcomes.at_least(value) - outcomes.at_least(value + step);
        (
            format!("In steps of {step}"),
            series(all, &values, within_step),
        )
    };
    let at_least = series(all, &values, Outcomes::at_least);
    vec![
        Chart {
            title,
            // A wide roll is low everywhere, and would look level beside a narrow one.
            x: Axis::new(what, Scale::Whole).whole(),
            y: Axis::new("Chance", Scale::Share),
            marks: if fits_columns {
                Marks::Columns(exactly)
            } else {
                Marks::Lines(exactly)
            },
        },
        Chart {
            title: "At least".to_owned(),
            x: Axis::new(what, Scale::Whole).whole(),
            y: Axis::new("Chance of this or more", Scale::Share),
            marks: if fits_columns && all.len() == 1 {
                Marks::Columns(at_least)
            } else {
                Marks::Lines(at_least)
            },
        },
    ]
}

fn series(all: &[Outcomes], values: &[i64], chance: impl Fn(&Outcomes, i64) -> f64) -> Vec<Series> {
    all.iter()
        .map(|outcomes| {
            let points = values
                .iter()
                .map(|&value| [value as f64, chance(outcomes, value)]);
            Series::new(&outcomes.name, points)
        })
        .collect()
}

/// The chance of each shown value or more, with a column for each distribution.
pub(crate) fn at_least_table(all: &[Outcomes]) -> Table {
    let mut table = Table::new("The chance of so many or more", ["At least"], []);
    table
        .columns
        .extend(all.iter().map(|outcomes| outcomes.name.clone()));
    let (values, _) = shown(all);
    for value in values {
        let mut row = vec![Cell::Count(value)];
        row.extend(
            all.iter()
                .map(|outcomes| Cell::Share(outcomes.at_least(value))),
        );
        table.rows.push(row);
    }
    table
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
