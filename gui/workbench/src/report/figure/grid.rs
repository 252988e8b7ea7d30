//! Charts with a named row for each item: heat maps and level bars.

use super::Anchor;
use super::canvas::{Canvas, TEXT_SIZE, fitted, text_width, wrapped};
use super::plane::ticks;
use crate::report::{Cell, Chart, Heat, Scale, Series, format};

/// Room for the title beside a heat map's rows.
const ROWS_MARGIN: f32 = 26.0;
const SMALL_PRINT: f32 = 10.5;

fn widest(names: &[String]) -> f32 {
    names
        .iter()
        .map(|name| text_width(name))
        .fold(0.0, f32::max)
}

fn row_room(canvas: &Canvas<'_>, names: &[String]) -> f32 {
    widest(names).min(canvas.width * 0.36)
}

/// Labels the rows, as many as fit, and returns where the plot can start.
fn row_names(canvas: &mut Canvas<'_>, names: &[String], margin: f32, row_height: f32) -> f32 {
    let room = row_room(canvas, names);
    for (row, name) in names
        .iter()
        .enumerate()
        .step_by((15.0 / row_height).ceil().max(1.0) as usize)
    {
        canvas.label(
            [margin + room, (row as f32 + 0.5) * row_height],
            &fitted(name, room),
            Anchor::End,
        );
    }
    margin + room + 8.0
}

pub(super) fn heat_map(canvas: &mut Canvas<'_>, chart: &Chart, heat: &Heat) {
    let is_numbered = heat.columns.iter().all(|name| name.parse::<i64>().is_ok());
    let left = ROWS_MARGIN + row_room(canvas, &heat.rows) + 8.0;
    let right = canvas.width - 12.0;
    let column_width = (right - left) / heat.columns.len().max(1) as f32;
    let longest_word = heat
        .columns
        .iter()
        .flat_map(|name| name.split(' '))
        .map(text_width)
        .fold(0.0, f32::max);
    let is_upright = !is_numbered
        && column_width - 4.0 < (longest_word * SMALL_PRINT / TEXT_SIZE).clamp(52.0, 90.0);
    let names_height = match (is_numbered, is_upright) {
        (true, _) => 20.0,
        (_, true) => widest(&heat.columns).min(canvas.height * 0.36) + 8.0,
        _ => 48.0,
    };
    let row_height =
        ((canvas.height - names_height - 48.0) / heat.rows.len().max(1) as f32).clamp(1.0, 56.0);
    let bottom = row_height * heat.rows.len() as f32;
    row_names(canvas, &heat.rows, ROWS_MARGIN, row_height);
    let values = heat.cells.iter().flatten().filter_map(Cell::value);
    let top_value = if heat.value.scale == Scale::Share {
        1.0
    } else {
        values.fold(f64::MIN_POSITIVE, f64::max)
    };

    let gap = if column_width > 24.0 { 1.0 } else { 0.0 };
    for (row, (name, cells)) in heat.rows.iter().zip(&heat.cells).enumerate() {
        for (column, (heading, cell)) in heat.columns.iter().zip(cells).enumerate() {
            let (x, y) = (left + column as f32 * column_width, row as f32 * row_height);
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
                canvas.text(
                    [x + column_width / 2.0, y + row_height / 2.0],
                    &shown,
                    Anchor::Middle,
                    TEXT_SIZE,
                    ink,
                );
            }
        }
    }
    let stride = if is_numbered {
        super::tick_step(
            heat.columns.len() as f64,
            (right - left) / 36.0,
            Scale::Whole,
        ) as usize
    } else {
        (12.0 / column_width).ceil().max(1.0) as usize
    };
    for (column, name) in heat.columns.iter().enumerate().step_by(stride) {
        if is_upright {
            let name = fitted(name, names_height - 8.0);
            let at = [
                left + (column as f32 + 0.5) * column_width,
                bottom + 4.0 + text_width(&name) / 2.0,
            ];
            canvas.label(at, &name, Anchor::Upright);
            continue;
        }
        // Narrow columns get smaller print, which keeps most names whole.
        let size = if is_numbered || column_width - 4.0 > longest_word {
            TEXT_SIZE
        } else {
            SMALL_PRINT
        };
        for (line, text) in wrapped(
            name,
            (column_width * stride as f32 - 4.0) * TEXT_SIZE / size,
        )
        .iter()
        .take(3)
        .enumerate()
        {
            let at = [
                left + (column as f32 + 0.5) * column_width,
                bottom + 11.0 + 1.1 * size * line as f32,
            ];
            canvas.text(at, text, Anchor::Middle, size, canvas.palette.ink);
        }
    }
    canvas.label(
        [10.0, bottom / 2.0],
        &fitted(&chart.y.label, bottom + 20.0),
        Anchor::Upright,
    );
    canvas.label(
        [(left + right) / 2.0, bottom + names_height + 10.0],
        &chart.x.label,
        Anchor::Middle,
    );
    colour_key(
        canvas,
        heat,
        top_value,
        [right, bottom + names_height + 34.0],
    );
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
        let (x, (fill, _)) = (
            start + 3.0 * f32::from(step),
            canvas.palette.heat(f64::from(step) / f64::from(STEPS - 1)),
        );
        canvas.fill([x, y - 5.0], [x + 3.0, y + 5.0], fill, String::new());
    }
    canvas.label(
        [start - 6.0, y],
        &format!("{}:  {}", heat.value.label, heat.value.scale.tick(0.0)),
        Anchor::End,
    );
    canvas.label([right, y], &highest, Anchor::End);
}

pub(super) fn bars(canvas: &mut Canvas<'_>, chart: &Chart, names: &[String], series: &[Series]) {
    let row_height = ((canvas.height - 44.0) / names.len().max(1) as f32).clamp(1.0, 44.0);
    let bottom = row_height * names.len() as f32;
    let (left, right) = (
        row_names(canvas, names, 4.0, row_height),
        canvas.width - 64.0,
    );
    let parts = |row: usize| {
        series
            .iter()
            .map(move |series| series.points.get(row).map_or(0.0, |point| point[1]))
    };
    let reach = |pick: fn(f64, f64) -> f64| {
        (0..names.len())
            .map(|row| parts(row).map(|part| pick(part, 0.0)).sum())
            .fold(0.0, pick)
    };
    let low = reach(f64::min);
    let high = if reach(f64::max) - low < 1e-9 {
        1.0
    } else {
        reach(f64::max)
    };
    let place = |value: f64| left + ((value - low) / (high - low)) as f32 * (right - left);

    for tick in ticks([low, high], (right - left) / 64.0, chart.x.scale) {
        canvas.grid_line([place(tick), 0.0], [place(tick), bottom]);
        canvas.label(
            [place(tick), bottom + 12.0],
            &chart.x.scale.tick(tick),
            Anchor::Middle,
        );
    }
    canvas.label(
        [(left + right) / 2.0, bottom + 32.0],
        &chart.x.label,
        Anchor::Middle,
    );
    for (row, name) in names.iter().enumerate() {
        let (middle, half) = ((row as f32 + 0.5) * row_height, row_height * 0.35);
        let (mut gains, mut losses) = (0.0, 0.0);
        for (index, part) in parts(row).enumerate().filter(|&(_, part)| part != 0.0) {
            let end = if part > 0.0 { &mut gains } else { &mut losses };
            let hover = format!(
                "{name}\n{}: {}",
                series[index].name,
                chart.x.scale.detail(part, series[index].error(row))
            );
            canvas.fill(
                [place(*end), middle - half],
                [place(*end + part), middle + half],
                canvas.palette.series(index),
                hover,
            );
            *end += part;
        }
        let total = gains + losses;
        let decimals = if high - low < 20.0 {
            2
        } else {
            usize::from(high - low < 200.0)
        };
        let shown = if chart.x.scale == Scale::Share && total > 0.0 {
            format::percent(total)
        } else {
            format::fixed(total, decimals)
        };
        canvas.label([place(gains) + 6.0, middle], &shown, Anchor::Start);
    }
}
