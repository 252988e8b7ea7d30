//! What a plot shows, apart from how it is drawn.

use super::battlefield::Battlefield;
use super::format;
use super::table::{Cell, Table};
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
    /// A level end is not left out before this value.
    pub shown_to: f64,
}

impl Axis {
    /// A labelled axis.
    pub fn new(label: impl Into<String>, scale: Scale) -> Self {
        Self {
            label: label.into(),
            scale,
            shown_to: f64::NEG_INFINITY,
        }
    }

    /// The same axis, shown to the end of its data.
    pub fn whole(self) -> Self {
        Self {
            shown_to: f64::INFINITY,
            ..self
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

    /// The spread of outcomes, and the 95% interval of a sampled share, as far as it has them.
    pub fn bands(&self) -> Vec<Band> {
        let spread = self.points.iter().zip(&self.spread);
        let spread = spread.map(|(&[x, _], &[low, high])| (x, low, high));
        let interval = self
            .points
            .iter()
            .zip(&self.errors)
            .map(|(&[x, y], error)| {
                let reach = CONFIDENCE_95 * error;
                (x, (y - reach).max(0.0), (y + reach).min(1.0))
            });
        let mut bands = vec![Band::new(spread, 0.11), Band::new(interval, 0.25)];
        bands.retain(|band| !band.xs.is_empty());
        bands
    }
}

/// A shaded area around a line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Band {
    /// Where its edges are known.
    pub xs: Vec<f64>,
    /// Its lower edge at each x.
    pub lows: Vec<f64>,
    /// Its upper edge at each x.
    pub highs: Vec<f64>,
    /// From 0 for unseen to 1.
    pub opacity: f32,
}

impl Band {
    fn new(edges: impl Iterator<Item = (f64, f64, f64)>, opacity: f32) -> Self {
        let (xs, lows, highs) = edges.collect();
        Self {
            xs,
            lows,
            highs,
            opacity,
        }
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
    /// Horizontal bars, one for each name, with the y of every series' matching point stacked in it.
    Bars(Vec<String>, Vec<Series>),
    /// Named points.
    Points(Vec<(String, [f64; 2])>),
    /// A heat map.
    Heat(Heat),
    /// Squads, square by square.
    Field(Vec<Formation>),
    /// Two armies on their grid.
    Battlefield(Battlefield),
}

/// The ranges of x and of y that a plot shows.
pub type Bounds = [[f64; 2]; 2];

/// A line that stays within this share of the plot's height has levelled out.
const LEVEL: f64 = 0.05;
/// However soon the lines level out, this much of x is shown.
const SHORTEST_SPAN: f64 = 10.0;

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
            Marks::Points(_) | Marks::Heat(_) | Marks::Field(_) | Marks::Battlefield(_) => &[],
        }
    }

    /// Whether its series are named above it.
    pub fn has_legend(&self) -> bool {
        self.series().len() > 1 || matches!(self.marks, Marks::Lines(_))
    }

    /// The ranges that a plot opens on: all its data, with y from 0, but for a long level end.
    pub fn bounds(&self) -> Bounds {
        let [[left, right], ys] = self.whole_bounds();
        [[left, self.level_from().unwrap_or(right)], ys]
    }

    /// The label of the x axis, which says so if the plot is cut short where its lines level out.
    pub fn x_label(&self) -> String {
        let [[_, right], _] = self.whole_bounds();
        match self.level_from() {
            Some(from) => format!(
                "{} (little changes from {} to {})",
                self.x.label,
                self.x.scale.tick(from),
                self.x.scale.tick(right)
            ),
            None => self.x.label.clone(),
        }
    }

    /// A round x after which every line stays level, if a good part of the plot comes after it.
    fn level_from(&self) -> Option<f64> {
        let Marks::Lines(lines) = &self.marks else {
            return None;
        };
        let [[left, right], [bottom, top]] = self.whole_bounds();
        let last_change = |line: &Series| {
            let [_, end] = line.points.last()?;
            let is_off = |point: &&[f64; 2]| (point[1] - end).abs() > LEVEL * (top - bottom);
            line.points.iter().rfind(is_off).map(|&[x, _]| x)
        };
        let last = lines.iter().filter_map(last_change).reduce(f64::max)?;
        let span = ((last + 1.0).max(self.x.shown_to) - left).max(SHORTEST_SPAN);
        let step = if span <= 30.0 { 5.0 } else { 10.0 };
        let from = ((left + span) / step).ceil() * step;
        (self.x.scale == Scale::Whole && from - left <= 0.8 * (right - left)).then_some(from)
    }

    fn whole_bounds(&self) -> Bounds {
        let mut points: Vec<[f64; 2]> = Vec::new();
        for series in self.series() {
            points.extend(&series.points);
            let spread = series.points.iter().zip(&series.spread);
            points.extend(spread.map(|(&[x, _], &[_, high])| [x, high]));
        }
        if let Marks::Points(named) = &self.marks {
            // The origin is in view, and there is room for a name after the last point.
            points.push([0.0, 0.0]);
            points.extend(named.iter().map(|&(_, [x, y])| [x * 1.12, y]));
        }
        let [left, right] = extent(points.iter().map(|&[x, _]| x));
        let [lowest, highest] = extent(points.iter().map(|&[_, y]| y));
        let needs_margin = matches!(self.marks, Marks::Columns(_)) || left == right;
        let margin = if needs_margin { 0.6 } else { 0.0 };
        let nears_certainty = self.y.scale == Scale::Share && highest > 0.8;
        let top = if highest <= 0.0 || nears_certainty {
            // Summons can make an army larger than it began.
            1.02 * highest.max(1.0)
        } else {
            highest * 1.08
        };
        [[left - margin, right + margin], [lowest.min(0.0), top]]
    }

    /// The plotted numbers of series that share their x values, or of a heat map.
    pub fn numbers(&self) -> Table {
        if let Marks::Heat(heat) = &self.marks {
            return heat_numbers(heat, &self.y.label);
        }
        let mut table = Table::new("", [&self.x.label], []);
        for series in self.series() {
            add_columns(&mut table, series);
        }
        table
    }
}

/// The lowest and the highest value, or zeros if there is none.
fn extent(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let lowest = values.clone().reduce(f64::min);
    let highest = values.reduce(f64::max);
    [lowest.unwrap_or(0.0), highest.unwrap_or(0.0)]
}

fn heat_numbers(heat: &Heat, row_heading: &str) -> Table {
    let mut table = Table::new("", [row_heading], []);
    table.columns.extend(heat.columns.iter().cloned());
    for (name, cells) in heat.rows.iter().zip(&heat.cells) {
        let mut row = vec![Cell::text(name)];
        row.extend(cells.iter().cloned());
        table.rows.push(row);
    }
    table
}

/// Adds a series' values, with their errors and percentiles if it has them.
fn add_columns(table: &mut Table, series: &Series) {
    let name = &series.name;
    table.columns.push(name.clone());
    if !series.errors.is_empty() {
        table.columns.push(format!("{name} (standard error)"));
    }
    if !series.spread.is_empty() {
        table.columns.push(format!("{name} (10th percentile)"));
        table.columns.push(format!("{name} (90th percentile)"));
    }
    for (index, &[x, y]) in series.points.iter().enumerate() {
        if index == table.rows.len() {
            table.rows.push(vec![Cell::Count(x as i64)]);
        }
        let mut values = vec![y];
        values.extend(series.errors.get(index));
        if let Some(percentiles) = series.spread.get(index) {
            values.extend(percentiles);
        }
        table.rows[index].extend(values.into_iter().map(|value| Cell::Number(value, 4)));
    }
}
