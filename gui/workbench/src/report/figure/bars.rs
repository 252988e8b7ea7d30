//! Horizontal bars, one for each name, with the series stacked in it.

use super::canvas::{Anchor, Canvas};
use super::plane::ticks;
use super::rows::{row_names, row_room};
use crate::report::{Chart, Scale, Series, format};

/// A tiny chance must not get a long bar.
const LEAST_SPAN_OF_SHARES: f64 = 0.1;

pub(super) fn draw(canvas: &mut Canvas<'_>, chart: &Chart, names: &[String], series: &[Series]) {
    let row_height = ((canvas.height - 44.0) / names.len().max(1) as f32).clamp(1.0, 44.0);
    let bottom = row_height * names.len() as f32;
    let room = row_room(canvas.width, names);
    let left = room + 12.0;
    row_names(canvas, names, room, left, row_height);
    let right = canvas.width - 64.0;
    let scale = chart.x.scale;
    let [low, mut high] = range(series, names.len());
    if scale == Scale::Share {
        high = high.max(low + LEAST_SPAN_OF_SHARES);
    }
    let x_of = |value: f64| left + ((value - low) / (high - low)) as f32 * (right - left);

    for tick in ticks([low, high], (right - left) / 64.0, scale) {
        let x = x_of(tick);
        canvas.grid_line([x, 0.0], [x, bottom]);
        canvas.label([x, bottom + 12.0], &scale.tick(tick), Anchor::Middle);
    }
    let centre = (left + right) / 2.0;
    canvas.label([centre, bottom + 32.0], &chart.x.label, Anchor::Middle);

    let half = row_height * 0.35;
    for (row, name) in names.iter().enumerate() {
        let middle = (row as f32 + 0.5) * row_height;
        // Gains stack to the right of zero, and losses to the left.
        let mut gains = 0.0;
        let mut losses = 0.0;
        for (index, part) in parts(series, row)
            .enumerate()
            .filter(|&(_, part)| part != 0.0)
        {
            let end = if part > 0.0 { &mut gains } else { &mut losses };
            let detail = scale.detail(part, series[index].error(row));
            let hover = format!("{name}\n{}: {detail}", series[index].name);
            let from = [x_of(*end), middle - half];
            let to = [x_of(*end + part), middle + half];
            canvas.fill(from, to, canvas.palette.series(index), hover);
            *end += part;
        }
        let total = total_label(gains + losses, scale, high - low);
        canvas.label([x_of(gains) + 6.0, middle], &total, Anchor::Start);
    }
}

/// What each series adds to a row's bar.
fn parts(series: &[Series], row: usize) -> impl Iterator<Item = f64> {
    series
        .iter()
        .map(move |series| series.points.get(row).map_or(0.0, |&[_, y]| y))
}

/// How far the bars reach on each side of zero.
fn range(series: &[Series], rows: usize) -> [f64; 2] {
    let mut low: f64 = 0.0;
    let mut high: f64 = 0.0;
    for row in 0..rows {
        low = low.min(parts(series, row).map(|part| part.min(0.0)).sum());
        high = high.max(parts(series, row).map(|part| part.max(0.0)).sum());
    }
    if high - low < 1e-9 {
        [low, 1.0]
    } else {
        [low, high]
    }
}

fn total_label(total: f64, scale: Scale, span: f64) -> String {
    if scale == Scale::Share && total >= 0.0 {
        return format::percent(total);
    }
    let decimals = match span {
        ..20.0 => 2,
        ..200.0 => 1,
        _ => 0,
    };
    format::fixed(total, decimals)
}
