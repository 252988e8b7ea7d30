//! Heat maps: a coloured cell for each row and column.

use super::canvas::{Anchor, Canvas, TEXT_SIZE, fitted, text_width, wrapped};
use super::plane::tick_step;
use super::rows::{row_names, row_room, widest};
use crate::report::{Cell, Chart, Heat, Scale, format};

/// Room for the title beside the rows.
const ROWS_MARGIN: f32 = 26.0;
const SMALL_PRINT: f32 = 10.5;

/// How the names under the columns are written.
#[derive(Clone, Copy, PartialEq)]
enum ColumnNames {
    Numbers,
    Level,
    Upright,
}

struct Layout {
    left: f32,
    right: f32,
    bottom: f32,
    column_width: f32,
    row_height: f32,
    names: ColumnNames,
    names_height: f32,
    longest_word: f32,
}

impl Layout {
    fn new(canvas: &Canvas<'_>, heat: &Heat) -> Self {
        let left = ROWS_MARGIN + row_room(canvas, &heat.rows) + 8.0;
        let right = canvas.width - 12.0;
        let column_width = (right - left) / heat.columns.len().max(1) as f32;
        let words = heat.columns.iter().flat_map(|name| name.split(' '));
        let longest_word = words.map(text_width).fold(0.0, f32::max);
        let narrowest_level = (longest_word * SMALL_PRINT / TEXT_SIZE).clamp(52.0, 90.0);
        let names = if heat.columns.iter().all(|name| name.parse::<i64>().is_ok()) {
            ColumnNames::Numbers
        } else if column_width - 4.0 < narrowest_level {
            ColumnNames::Upright
        } else {
            ColumnNames::Level
        };
        let names_height = match names {
            ColumnNames::Numbers => 20.0,
            ColumnNames::Level => 48.0,
            ColumnNames::Upright => widest(&heat.columns).min(canvas.height * 0.36) + 8.0,
        };
        let rows = heat.rows.len() as f32;
        let row_height = ((canvas.height - names_height - 48.0) / rows.max(1.0)).clamp(1.0, 56.0);
        Self {
            left,
            right,
            bottom: row_height * rows,
            column_width,
            row_height,
            names,
            names_height,
            longest_word,
        }
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, chart: &Chart, heat: &Heat) {
    let layout = Layout::new(canvas, heat);
    let values = heat.cells.iter().flatten().filter_map(Cell::value);
    let top_value = match heat.value.scale {
        Scale::Share => 1.0,
        Scale::Number | Scale::Whole => values.fold(f64::MIN_POSITIVE, f64::max),
    };
    row_names(canvas, &heat.rows, ROWS_MARGIN, layout.row_height);
    cells(canvas, chart, heat, &layout, top_value);
    column_names(canvas, heat, &layout);

    let y_label = fitted(&chart.y.label, layout.bottom + 20.0);
    canvas.label([10.0, layout.bottom / 2.0], &y_label, Anchor::Upright);
    let below_names = layout.bottom + layout.names_height;
    let middle = (layout.left + layout.right) / 2.0;
    canvas.label([middle, below_names + 10.0], &chart.x.label, Anchor::Middle);
    colour_key(canvas, heat, top_value, [layout.right, below_names + 34.0]);
}

fn cells(canvas: &mut Canvas<'_>, chart: &Chart, heat: &Heat, layout: &Layout, top_value: f64) {
    let Layout {
        column_width,
        row_height,
        ..
    } = *layout;
    let gap = if column_width > 24.0 { 1.0 } else { 0.0 };
    for (row, (name, cells)) in heat.rows.iter().zip(&heat.cells).enumerate() {
        for (column, (heading, cell)) in heat.columns.iter().zip(cells).enumerate() {
            let x = layout.left + column as f32 * column_width;
            let y = row as f32 * row_height;
            let (fill, ink) = canvas.palette.heat(cell.value().unwrap_or(0.0) / top_value);
            let shown = cell.shown();
            let hover = format!(
                "{}: {name}\n{}: {heading}\n{}: {shown}",
                chart.y.label, chart.x.label, heat.value.label
            );
            canvas.fill(
                [x, y],
                [x + column_width - gap, y + row_height - gap],
                fill,
                hover,
            );
            if text_width(&shown) + 2.0 < column_width && row_height > 15.0 {
                let centre = [x + column_width / 2.0, y + row_height / 2.0];
                canvas.text(centre, &shown, Anchor::Middle, TEXT_SIZE, ink);
            }
        }
    }
}

fn column_names(canvas: &mut Canvas<'_>, heat: &Heat, layout: &Layout) {
    let is_numbered = layout.names == ColumnNames::Numbers;
    let stride = if is_numbered {
        let room_for = (layout.right - layout.left) / 36.0;
        tick_step(heat.columns.len() as f64, room_for, Scale::Whole) as usize
    } else {
        (12.0 / layout.column_width).ceil().max(1.0) as usize
    };
    // Narrow columns get smaller print, which keeps most names whole.
    let words_fit = layout.column_width - 4.0 > layout.longest_word;
    let size = if is_numbered || words_fit {
        TEXT_SIZE
    } else {
        SMALL_PRINT
    };
    let room = (layout.column_width * stride as f32 - 4.0) * TEXT_SIZE / size;

    for (column, name) in heat.columns.iter().enumerate().step_by(stride) {
        let x = layout.left + (column as f32 + 0.5) * layout.column_width;
        if layout.names == ColumnNames::Upright {
            let name = fitted(name, layout.names_height - 8.0);
            let y = layout.bottom + 4.0 + text_width(&name) / 2.0;
            canvas.label([x, y], &name, Anchor::Upright);
        } else {
            for (line, text) in wrapped(name, room).iter().take(3).enumerate() {
                let y = layout.bottom + 11.0 + 1.1 * size * line as f32;
                canvas.text([x, y], text, Anchor::Middle, size, canvas.palette.ink);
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
    canvas.label(
        [start - 6.0, y],
        &format!("{}:  {}", heat.value.label, heat.value.scale.tick(0.0)),
        Anchor::End,
    );
    canvas.label([right, y], &highest, Anchor::End);
}
