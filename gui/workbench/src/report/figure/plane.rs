//! Charts on two number axes: lines, columns and points.

use super::canvas::{Canvas, text_width};
use super::{Anchor, Dash, Shape};
use crate::report::{Chart, Marks, Scale};

/// A round step that divides a span into `most` parts or fewer.
pub fn tick_step(span: f64, most: f32, scale: Scale) -> f64 {
    let rough =
        (span / f64::from(most.max(1.0))).max(if scale == Scale::Whole { 1.0 } else { 1e-6 });
    let power = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&step| step >= rough)
        .unwrap_or(10.0 * power)
}

pub(super) fn ticks([low, high]: [f64; 2], most: f32, scale: Scale) -> impl Iterator<Item = f64> {
    let step = tick_step(high - low, most, scale);
    ((low / step).ceil() as i64..=(high / step).floor() as i64)
        .map(move |number| number as f64 * step)
}

/// The offset from its whole number, and the width, of a column of one series among `count`.
pub fn column_layout(index: usize, count: usize) -> (f64, f64) {
    let width = 0.8 / count as f64;
    ((index as f64 + 0.5) * width - 0.4, width)
}

pub(super) fn draw(canvas: &mut Canvas<'_>, chart: &Chart) {
    let [xs, ys] = chart.bounds();
    let (left, right, top, bottom) = (76.0, canvas.width - 16.0, 6.0, canvas.height - 44.0);
    let place = |[x, y]: [f64; 2]| {
        let share = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)) as f32;
        [
            left + share(x, xs) * (right - left),
            bottom - share(y, ys) * (bottom - top),
        ]
    };
    for x in ticks(xs, (right - left) / 64.0, chart.x.scale) {
        let [across, _] = place([x, 0.0]);
        canvas.grid_line([across, top], [across, bottom]);
        canvas.label(
            [across, bottom + 13.0],
            &chart.x.scale.tick(x),
            Anchor::Middle,
        );
    }
    for y in ticks(ys, (bottom - top) / 44.0, chart.y.scale) {
        let [_, down] = place([0.0, y]);
        canvas.grid_line([left, down], [right, down]);
        canvas.label([left - 8.0, down], &chart.y.scale.tick(y), Anchor::End);
    }
    canvas.label(
        [(left + right) / 2.0, bottom + 33.0],
        &chart.x.label,
        Anchor::Middle,
    );
    canvas.label(
        [12.0, (top + bottom) / 2.0],
        &chart.y.label,
        Anchor::Upright,
    );

    for (index, series) in chart.series().iter().enumerate() {
        let colour = canvas.palette.series(index);
        if let Marks::Columns(all) = &chart.marks {
            let (offset, width) = column_layout(index, all.len());
            for &[x, y] in &series.points {
                canvas.fill(
                    place([x + offset - width / 2.0, y]),
                    place([x + offset + width / 2.0, 0.0]),
                    colour,
                    String::new(),
                );
            }
            continue;
        }
        for (band, opacity) in series.bands() {
            let edges = band
                .iter()
                .map(|&[x, low, _]| [x, low])
                .chain(band.iter().rev().map(|&[x, _, high]| [x, high]));
            canvas.shapes.push(Shape::Band {
                outline: edges.map(place).collect(),
                colour,
                opacity,
            });
        }
        let points = series.points.iter().copied().map(place).collect();
        canvas.shapes.push(Shape::Line {
            points,
            colour,
            width: 2.2,
            dash: Dash::of_series(index),
        });
    }
    if let Marks::Points(points) = &chart.marks {
        named_points(
            canvas,
            points
                .iter()
                .map(|(name, point)| (name.as_str(), place(*point))),
        );
    }
}

/// Every point gets a dot, and a name on whichever side covers no other dot or name.
fn named_points<'a>(
    canvas: &mut Canvas<'_>,
    points: impl Iterator<Item = (&'a str, [f32; 2])> + Clone,
) {
    let (colour, right) = (canvas.palette.series(0), canvas.width);
    // What is covered: from, to, the level, and how near to that level another may come.
    let mut taken: Vec<[f32; 4]> = points
        .clone()
        .map(|(_, [x, y])| [x - 4.0, x + 4.0, y, 10.0])
        .collect();
    for (name, [x, y]) in points {
        canvas.fill(
            [x - 3.0, y - 3.0],
            [x + 3.0, y + 3.0],
            colour,
            name.to_owned(),
        );
        canvas.shapes.push(Shape::Dot { at: [x, y], colour });
        let width = text_width(name);
        let is_free = |&start: &f32| {
            start > 0.0
                && start + width < right
                && taken.iter().all(|&[from, to, level, near]| {
                    (level - y).abs() > near || to < start || from > start + width
                })
        };
        if let Some(start) = [x + 8.0, x - 8.0 - width].into_iter().find(is_free) {
            taken.push([start, start + width, y, 14.0]);
            let (at, anchor) = if start > x {
                (start, Anchor::Start)
            } else {
                (x - 8.0, Anchor::End)
            };
            canvas.label([at, y], name, anchor);
        }
    }
}
