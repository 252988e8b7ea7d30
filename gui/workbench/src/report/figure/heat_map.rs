//! Heat maps: a coloured cell for each row and column.

use super::canvas::{Anchor, Canvas, Shape};
use super::fonts::TEXT_SIZE;
use super::palette::Dash;
use super::plane::tick_step;
use super::rows::{least_row_height, row_names, row_room};
use super::text::{fitted, text_width, wrapped, wrapped_in};
use crate::report::{Cell, Chart, Heat, Scale, format};

/// Room for the title beside the rows.
const ROWS_MARGIN: f32 = 26.0;
/// Room for the title under the columns, and for the colours' key.
const FOOT: f32 = 48.0;
const LINE_HEIGHT: f32 = 14.5;
const MOST_LINES: usize = 3;
/// A column of this width holds `100%`.
const ROOMY_COLUMN: f32 = 30.0;
/// The rows' names give way to the columns, down to this share of the width.
const LEAST_FOR_NAMES: f32 = 0.28;

/// How the names under the columns are written. They always lie flat.
#[derive(Clone, Copy, PartialEq)]
enum ColumnNames {
    Numbers,
    /// Each under its column, on a few lines.
    Stacked,
    /// Each below the one before, with a stroke up to its column.
    Stepped,
}

/// The part of the layout that depends only on the width.
struct ColumnLayout {
    row_room: f32,
    left: f32,
    right: f32,
    column_width: f32,
    names: ColumnNames,
    names_height: f32,
}

impl ColumnLayout {
    fn new(width: f32, heat: &Heat) -> Self {
        let right = width - 12.0;
        let count = heat.columns.len().max(1) as f32;
        let spare = right - count * ROOMY_COLUMN - ROWS_MARGIN - 8.0;
        let row_room = row_room(width, &heat.rows).min(spare.max(LEAST_FOR_NAMES * width));
        let left = ROWS_MARGIN + row_room + 8.0;
        let room = (right - left) / count - 4.0;
        let mut words = heat.columns.iter().flat_map(|name| name.split(' '));
        let lines = (heat.columns.iter()).map(|name| wrapped(name, room).len());
        let stacked_lines = words
            .all(|word| text_width(word) <= room)
            .then(|| lines.max());
        let (names, lines) = match stacked_lines.flatten() {
            _ if heat.columns.iter().all(|name| name.parse::<i64>().is_ok()) => {
                (ColumnNames::Numbers, 1)
            }
            Some(lines) if lines <= MOST_LINES => (ColumnNames::Stacked, lines),
            Some(_) | None => (ColumnNames::Stepped, 0),
        };
        let mut across = Self {
            row_room,
            left,
            right,
            column_width: (right - left) / count,
            names,
            names_height: lines as f32 * LINE_HEIGHT + 6.0,
        };
        if names == ColumnNames::Stepped {
            across.make_room_for_steps(heat, width);
        }
        across
    }

    /// A stepped name ends at its column, so the first need room to their left.
    fn make_room_for_steps(&mut self, heat: &Heat, width: f32) {
        self.left = self.left.max(LEAST_FOR_NAMES * width);
        self.column_width = (self.right - self.left) / heat.columns.len() as f32;
        let names = heat.columns.iter().enumerate();
        let lines = names.map(|(column, name)| self.step(column, name).len());
        self.names_height += lines.sum::<usize>() as f32 * LINE_HEIGHT;
    }

    fn middle_of(&self, column: usize) -> f32 {
        self.left + (column as f32 + 0.5) * self.column_width
    }

    /// The lines of a stepped name.
    fn step(&self, column: usize, name: &str) -> Vec<String> {
        wrapped_in(name, self.middle_of(column) - 8.0, MOST_LINES)
    }
}

/// The height at which the rows are as thin as their names allow, and that at which they are thickest.
pub(super) fn heights(heat: &Heat, width: f32) -> [f32; 2] {
    let across = ColumnLayout::new(width, heat);
    let thinnest = match across.names {
        ColumnNames::Numbers if heat.columns.len() > 30 => 8.0,
        ColumnNames::Numbers | ColumnNames::Stacked | ColumnNames::Stepped => {
            least_row_height(across.row_room, &heat.rows)
        }
    };
    [thinnest, 56.0].map(|row| row * heat.rows.len() as f32 + across.names_height + FOOT)
}

pub(super) fn draw(canvas: &mut Canvas<'_>, chart: &Chart, heat: &Heat) {
    let across = ColumnLayout::new(canvas.width, heat);
    let rows = heat.rows.len() as f32;
    let free = canvas.height - across.names_height - FOOT;
    let row_height = (free / rows.max(1.0)).clamp(1.0, 56.0);
    let bottom = row_height * rows;
    let values = heat.cells.iter().flatten().filter_map(Cell::value);
    let top_value = match heat.value.scale {
        Scale::Share => 1.0,
        Scale::Number | Scale::Whole => values.fold(f64::MIN_POSITIVE, f64::max),
    };
    row_names(canvas, &heat.rows, across.row_room, across.left, row_height);
    cells(canvas, chart, heat, &across, row_height, top_value);
    column_names(canvas, heat, &across, bottom);

    let y_label = fitted(&chart.y.label, bottom + 20.0);
    canvas.label([10.0, bottom / 2.0], &y_label, Anchor::Upright);
    let below_names = bottom + across.names_height;
    let middle = (across.left + across.right) / 2.0;
    canvas.label([middle, below_names + 10.0], &chart.x.label, Anchor::Middle);
    colour_key(canvas, heat, top_value, [across.right, below_names + 34.0]);
}

fn cells(
    canvas: &mut Canvas<'_>,
    chart: &Chart,
    heat: &Heat,
    across: &ColumnLayout,
    row_height: f32,
    top_value: f64,
) {
    let column_width = across.column_width;
    let gap = if column_width > 24.0 { 1.0 } else { 0.0 };
    for (row, (name, cells)) in heat.rows.iter().zip(&heat.cells).enumerate() {
        for (column, (heading, cell)) in heat.columns.iter().zip(cells).enumerate() {
            let x = across.left + column as f32 * column_width;
            let y = row as f32 * row_height;
            let (fill, ink) = canvas.palette.heat(cell.value().unwrap_or(0.0) / top_value);
            let hover = format!(
                "{}: {name}\n{}: {heading}\n{}: {}",
                chart.y.label,
                chart.x.label,
                heat.value.label,
                cell.shown()
            );
            let corner = [x + column_width - gap, y + row_height - gap];
            canvas.fill([x, y], corner, fill, hover);
            canvas.shapes.push(Shape::Cell {
                from: [x, y],
                to: [x + column_width, y + row_height],
                cell: [row, column],
            });
            if row_height > 15.0
                && let Some((text, size)) = figure_in(cell, column_width - 2.0)
            {
                let centre = [x + column_width / 2.0, y + row_height / 2.0];
                canvas.text(centre, &text, Anchor::Middle, size, ink);
            }
        }
    }
}

/// A cell's figure and its size: whole if there is room, or else rounded, or else smaller too.
fn figure_in(cell: &Cell, room: f32) -> Option<(String, f32)> {
    const SMALLEST: f32 = 10.0;
    let whole = cell.shown();
    let text = if text_width(&whole) < room {
        whole
    } else {
        rounded(cell).unwrap_or(whole)
    };
    let size = TEXT_SIZE * (room / text_width(&text)).min(1.0);
    (size >= SMALLEST).then_some((text, size))
}

/// A figure without its decimals, for a narrow cell.
fn rounded(cell: &Cell) -> Option<String> {
    match *cell {
        Cell::Share(share) | Cell::Estimate(share, _) => Some(format::whole_percent(share)),
        Cell::Number(number, _) if number >= 10.0 => Some(format::fixed(number, 0)),
        Cell::Number(..) | Cell::Text(_) | Cell::Change(..) | Cell::Count(_) => None,
    }
}

fn column_names(canvas: &mut Canvas<'_>, heat: &Heat, across: &ColumnLayout, bottom: f32) {
    let y_of = |line: usize| bottom + 11.0 + LINE_HEIGHT * line as f32;
    let room_for = (across.right - across.left) / 36.0;
    let stride = tick_step(heat.columns.len() as f64, room_for, Scale::Whole) as usize;
    let mut next_line = 0;
    for (column, name) in heat.columns.iter().enumerate() {
        let x = across.middle_of(column);
        match across.names {
            ColumnNames::Numbers if column.is_multiple_of(stride) => {
                canvas.label([x, y_of(0)], name, Anchor::Middle);
            }
            ColumnNames::Numbers => {}
            ColumnNames::Stacked => {
                for (line, text) in wrapped(name, across.column_width - 4.0).iter().enumerate() {
                    canvas.label([x, y_of(line)], text, Anchor::Middle);
                }
            }
            ColumnNames::Stepped => {
                let lines = across.step(column, name);
                let y = y_of(next_line + lines.len().saturating_sub(1));
                let stroke = vec![[x, bottom + 1.0], [x, y], [x - 5.0, y]];
                canvas.line(stroke, canvas.palette.faint, 1.0, Dash::Solid);
                for text in lines {
                    canvas.label([x - 8.0, y_of(next_line)], &text, Anchor::End);
                    next_line += 1;
                }
            }
        }
    }
}

fn colour_key(canvas: &mut Canvas<'_>, heat: &Heat, top_value: f64, [right, y]: [f32; 2]) {
    const STEPS: u8 = 40;
    let highest = if heat.value.scale == Scale::Share {
        format::percent(1.0)
    } else {
        format::fixed(top_value, 1)
    };
    let start = right - text_width(&highest) - 14.0 - 3.0 * f32::from(STEPS);
    for step in 0..STEPS {
        let x = start + 3.0 * f32::from(step);
        let (fill, _) = canvas.palette.heat(f64::from(step) / f64::from(STEPS - 1));
        canvas.fill([x, y - 5.0], [x + 3.0, y + 5.0], fill, String::new());
    }
    let lowest = format!("{}:  {}", heat.value.label, heat.value.scale.tick(0.0));
    canvas.label([start - 6.0, y], &lowest, Anchor::End);
    canvas.label([right, y], &highest, Anchor::End);
}
