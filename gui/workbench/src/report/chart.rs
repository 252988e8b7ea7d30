//! What a plot shows, apart from how it is drawn.

use super::{Cell, Table, format};
use crate::base::CONFIDENCE_95;

/// What an axis measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// Shares from 0 to 1, shown as percentages.
    Share,
    /// Any numbers.
    Number,
    /// Whole numbers.
    Whole,
}

impl Scale {
    /// The label of a grid line.
    pub fn tick(self, value: f64) -> String {
        match self {
            Self::Share => format::short(100.0 * value) + "%",
            Self::Number | Self::Whole => format::short(value),
        }
    }

    /// A value in full, with its 95% interval if it has a standard error.
    pub fn detail(self, value: f64, error: f64) -> String {
        match self {
            Self::Share if error == 0.0 && (0.0005..0.9995).contains(&value) => {
                format!("{:.2}%", 100.0 * value)
            }
            Self::Share => format::estimate(value, error),
            Self::Number => format::fixed(value, 3),
            Self::Whole => format::count(value.round() as i64),
        }
    }
}

/// An axis.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// What it measures, in words.
    pub label: String,
    /// How its values read.
    pub scale: Scale,
}

impl Axis {
    /// A labelled axis.
    pub fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self {
            label: label.into(),
            scale,
        }
    }
}

/// One named set of points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Series {
    /// Its name in the legend.
    pub name: String,
    /// Its points, by rising x.
    pub points: Vec<[f64; 2]>,
    /// The standard error of each y, or none if they are exact.
    pub errors: Vec<f64>,
    /// The 10th and 90th percentile of single outcomes at each point, or none.
    pub spread: Vec<[f64; 2]>,
}

impl Series {
    /// Exact points.
    pub fn new(name: impl Into<String>, points: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self {
            name: name.into(),
            points: points.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Exact values at x = 0, 1, 2 and so on.
    pub fn indexed(name: impl Into<String>, values: &[f64]) -> Self {
        Self::new(name, values.iter().enumerate().map(|(x, &y)| [x as f64, y]))
    }

    /// The standard error of a point.
    pub fn error(&self, index: usize) -> f64 {
        self.errors.get(index).copied().unwrap_or(0.0)
    }

    /// The x, low and high of each band, with its opacity: the spread of outcomes, and the 95% interval of a sampled share.
    pub fn bands(&self) -> impl Iterator<Item = (Vec<[f64; 3]>, f32)> {
        let around = |([x, y], error): (&[f64; 2], &f64)| {
            [
                *x,
                (y - CONFIDENCE_95 * error).max(0.0),
                (y + CONFIDENCE_95 * error).min(1.0),
            ]
        };
        let spread: Vec<_> = self
            .points
            .iter()
            .zip(&self.spread)
            .map(|(&[x, _], &[low, high])| [x, low, high])
            .collect();
        let interval = self.points.iter().zip(&self.errors).map(around).collect();
        [(spread, 0.11), (interval, 0.25)]
            .into_iter()
            .filter(|(band, _)| !band.is_empty())
    }
}

/// One unit on a battlefield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// In the line, with this malus.
    Standing(i32),
    /// Gone berserk.
    Berserk,
    /// Gone.
    Routed,
    /// Fallen.
    Dead,
}

/// A squad's squares.
#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    /// The squad's name.
    pub name: String,
    /// The units in each square.
    pub squares: Vec<Vec<Token>>,
}

/// A grid of values, shown as colours.
#[derive(Clone, Debug, PartialEq)]
pub struct Heat {
    /// The name of each row, from the top.
    pub rows: Vec<String>,
    /// The name of each column.
    pub columns: Vec<String>,
    /// The values, row by row.
    pub cells: Vec<Vec<Cell>>,
    /// What the colour stands for.
    pub value: Axis,
}

/// The data of a chart, by the form that it takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Marks {
    /// A line through each series.
    Lines(Vec<Series>),
    /// Upright bars at whole numbers, the series side by side.
    Columns(Vec<Series>),
    /// Level bars, one for each name, with the y of every series' matching point stacked in it.
    Bars(Vec<String>, Vec<Series>),
    /// Named points.
    Points(Vec<(String, [f64; 2])>),
    /// A heat map.
    Heat(Heat),
    /// Squads, square by square.
    Field(Vec<Formation>),
}

/// A plot.
#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    /// What it shows.
    pub title: String,
    /// The level axis.
    pub x: Axis,
    /// The upright axis.
    pub y: Axis,
    /// The data.
    pub marks: Marks,
}

impl Chart {
    /// The series that the legend lists.
    pub fn series(&self) -> &[Series] {
        match &self.marks {
            Marks::Lines(series) | Marks::Columns(series) | Marks::Bars(_, series) => series,
            Marks::Points(_) | Marks::Heat(_) | Marks::Field(_) => &[],
        }
    }

    /// The ranges of x and y that show all lines, columns or points, with y from 0.
    pub fn bounds(&self) -> [[f64; 2]; 2] {
        let points: Vec<[f64; 2]> = match &self.marks {
            Marks::Points(points) => points
                .iter()
                .map(|(_, [x, y])| [x * 1.12, *y])
                .chain([[0.0; 2]])
                .collect(),
            _ => self
                .series()
                .iter()
                .flat_map(|series| series.points.iter().copied())
                .collect(),
        };
        let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
            points
                .iter()
                .map(|point| point[axis])
                .reduce(pick)
                .unwrap_or(0.0)
        };
        let (left, right, top) = (
            extreme(0, f64::min),
            extreme(0, f64::max),
            extreme(1, f64::max),
        );
        let margin = if matches!(self.marks, Marks::Columns(_)) || left == right {
            0.6
        } else {
            0.0
        };
        let top = if top <= 0.0 || self.y.scale == Scale::Share && top > 0.8 {
            1.02
        } else {
            top * 1.08
        };
        [
            [left - margin, right + margin],
            [extreme(1, f64::min).min(0.0), top],
        ]
    }

    /// The plotted numbers of series that share their x values, or of a heat map.
    pub fn numbers(&self) -> Table {
        if let Marks::Heat(heat) = &self.marks {
            let row = |(name, cells): (&String, &Vec<Cell>)| {
                [vec![Cell::text(name)], cells.clone()].concat()
            };
            return Table::new(
                "",
                [&self.y.label].into_iter().chain(&heat.columns),
                heat.rows.iter().zip(&heat.cells).map(row),
            );
        }
        let mut table = Table::new("", [&self.x.label], []);
        for series in self.series() {
            table.columns.push(series.name.clone());
            table.columns.extend(
                (!series.errors.is_empty()).then(|| format!("{} (standard error)", series.name)),
            );
            let percentiles =
                ["10th", "90th"].map(|which| format!("{} ({which} percentile)", series.name));
            table.columns.extend(
                percentiles
                    .into_iter()
                    .filter(|_| !series.spread.is_empty()),
            );
            for (index, &[x, y]) in series.points.iter().enumerate() {
                if index == table.rows.len() {
                    table.rows.push(vec![Cell::Count(x as i64)]);
                }
                table.rows[index].extend(
                    [y].iter()
                        .chain(series.errors.get(index))
                        .chain(series.spread.get(index).into_iter().flatten())
                        .map(|&value| Cell::Number(value, 4)),
                );
            }
        }
        table
    }
}
