//! Charts on two number axes: lines, columns and points.

use super::canvas::{Anchor, Canvas, Shape};
use super::text::text_width;
use crate::report::{Bounds, Chart, Marks, Scale, Series};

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

pub(super) fn draw(canvas: &mut Canvas<'_>, chart: &Chart, zoom: Option<Bounds>) {
    let [xs, ys] = zoom.unwrap_or_else(|| chart.bounds());
    let left = 76.0;
    let right = canvas.width - 16.0;
    let top = 6.0;
    let bottom = canvas.height - 44.0;
    let on_canvas = |[x, y]: [f64; 2]| {
        let share = |value: f64, [low, high]: [f64; 2]| ((value - low) / (high - low)) as f32;
        [
            left + share(x, xs) * (right - left),
            bottom - share(y, ys) * (bottom - top),
        ]
    };
    // The axis of a column chart ends between two whole numbers, where no tick is.
    let is_whole = chart.x.scale == Scale::Whole;
    let ends = xs.map(|end| if is_whole { end.trunc() } else { end });
    let widest = ends.map(|end| text_width(&chart.x.scale.tick(end)));
    let spacing = (widest[0].max(widest[1]) + 28.0).min(80.0);
    for x in ticks(xs, (right - left) / spacing, chart.x.scale) {
        let [across, _] = on_canvas([x, 0.0]);
        canvas.grid_line([across, top], [across, bottom]);
        let text = chart.x.scale.tick(x);
        canvas.label([across, bottom + 13.0], &text, Anchor::Middle);
    }
    for y in ticks(ys, (bottom - top) / 44.0, chart.y.scale) {
        let [_, down] = on_canvas([0.0, y]);
        canvas.grid_line([left, down], [right, down]);
        canvas.label([left - 8.0, down], &chart.y.scale.tick(y), Anchor::End);
    }
    let x_label = zoom.map_or_else(|| chart.x_label(), |_| chart.x.label.clone());
    let [centre, middle] = [(left + right) / 2.0, (top + bottom) / 2.0];
    canvas.label([centre, bottom + 33.0], &x_label, Anchor::Middle);
    canvas.label([12.0, middle], &chart.y.label, Anchor::Upright);

    let first_mark = canvas.shapes.len();
    for (index, series) in chart.series().iter().enumerate() {
        if let Marks::Columns(all) = &chart.marks {
            let (offset, width) = column_layout(index, all.len());
            let colour = canvas.palette.series(index);
            for &[x, y] in &series.points {
                let top_left = on_canvas([x + offset - width / 2.0, y]);
                let bottom_right = on_canvas([x + offset + width / 2.0, 0.0]);
                canvas.fill(top_left, bottom_right, colour, String::new());
            }
        } else {
            line(canvas, series, index, on_canvas);
        }
    }
    let marks = canvas.shapes.split_off(first_mark);
    // A line along the edge keeps its width.
    canvas.shapes.push(Shape::Within {
        from: [left - 1.0, top - 2.0],
        to: [right + 1.0, bottom + 2.0],
        shapes: marks,
    });
    if let Marks::Points(points) = &chart.marks {
        let placed: Vec<_> = points
            .iter()
            .map(|(name, point)| (name.as_str(), on_canvas(*point)))
            .collect();
        named_points(canvas, &placed);
    }
}

fn line(
    canvas: &mut Canvas<'_>,
    series: &Series,
    index: usize,
    on_canvas: impl Fn([f64; 2]) -> [f32; 2],
) {
    let colour = canvas.palette.series(index);
    for band in series.bands() {
        let lower = band.xs.iter().zip(&band.lows);
        let upper = band.xs.iter().zip(&band.highs);
        let outline = lower
            .chain(upper.rev())
            .map(|(&x, &y)| on_canvas([x, y]))
            .collect();
        canvas.shapes.push(Shape::Band {
            outline,
            colour,
            opacity: band.opacity,
        });
    }
    let points = series.points.iter().copied().map(on_canvas).collect();
    canvas.series_line(points, index);
}

/// A horizontal stretch of the canvas that a dot or a name covers.
struct Covered {
    from: f32,
    to: f32,
    y: f32,
    /// How near a name may come, from above or below.
    clearance: f32,
}

impl Covered {
    fn is_clear_of(&self, from: f32, to: f32, y: f32) -> bool {
        (self.y - y).abs() > self.clearance || self.to < from || self.from > to
    }
}

/// Every point gets a dot, and a name on whichever side covers no other dot or name.
fn named_points(canvas: &mut Canvas<'_>, points: &[(&str, [f32; 2])]) {
    let colour = canvas.palette.series(0);
    let right = canvas.width;
    let mut covered: Vec<Covered> = points
        .iter()
        .map(|&(_, [x, y])| Covered {
            from: x - 4.0,
            to: x + 4.0,
            y,
            clearance: 10.0,
        })
        .collect();
    for &(name, [x, y]) in points {
        // The box is there to be hovered over.
        let (from, to) = ([x - 3.0, y - 3.0], [x + 3.0, y + 3.0]);
        canvas.fill(from, to, colour, name.to_owned());
        canvas.shapes.push(Shape::Dot { at: [x, y], colour });
        let width = text_width(name);
        // Where the name is anchored, how, and where it then starts.
        let candidates = [
            ([x + 8.0, y], Anchor::Start, x + 8.0),
            ([x - 8.0, y], Anchor::End, x - 8.0 - width),
            ([x, y - 15.0], Anchor::Middle, x - width / 2.0),
            ([x, y + 15.0], Anchor::Middle, x - width / 2.0),
        ];
        let free = candidates.into_iter().find(|&([_, y], _, from)| {
            let to = from + width;
            from > 0.0 && to < right && covered.iter().all(|other| other.is_clear_of(from, to, y))
        });
        let Some(([x, y], anchor, from)) = free else {
            continue;
        };
        canvas.label([x, y], name, anchor);
        covered.push(Covered {
            from,
            to: from + width,
            y,
            clearance: 14.0,
        });
    }
}
