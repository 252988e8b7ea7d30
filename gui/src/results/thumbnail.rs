//! A chart's marks alone, shrunk to a small picture.

use crate::theme::{self, colour};
use eframe::egui::emath::RectTransform;
use eframe::egui::{Pos2, Rect, Ui};
use wargauge_workbench::report::Chart;
use wargauge_workbench::report::figure::{self, Shape};

const LAID_OUT_WIDTH: f32 = 600.0;

pub(crate) fn thumbnail(ui: &Ui, chart: &Chart, area: Rect) {
    let size = [LAID_OUT_WIDTH, figure::least_height(chart, LAID_OUT_WIDTH)];
    let mut shapes = Vec::new();
    for shape in figure::shapes(chart, size, theme::palette(ui)) {
        match shape {
            Shape::Within {
                to,
                shapes: mut inner,
                ..
            } => {
                for shape in &mut inner {
                    if let Shape::Line { points, .. } = shape {
                        points.retain(|point| point[0] <= to[0]);
                    }
                }
                shapes.extend(inner);
            }
            other => shapes.push(other),
        }
    }
    let corners = |shape: &Shape| match shape {
        Shape::Box { from, to, .. } => vec![from.into(), to.into()],
        Shape::Line { points, .. } => points.iter().map(Pos2::from).collect(),
        Shape::Dot { at, .. } => vec![at.into()],
        Shape::Text { .. } | Shape::Band { .. } | Shape::Cell { .. } | Shape::Within { .. } => {
            Vec::new()
        }
    };
    let drawn = Rect::from_points(&shapes.iter().flat_map(corners).collect::<Vec<_>>());
    let shrink = RectTransform::from_to(drawn, area);
    for shape in &shapes {
        let points: Vec<Pos2> = corners(shape).into_iter().map(|at| shrink * at).collect();
        match *shape {
            Shape::Box { colour: fill, .. } => {
                ui.painter()
                    .rect_filled(Rect::from_points(&points), 0.0, colour(fill))
            }
            Shape::Line {
                colour: ink, width, ..
            } => ui.painter().line(points, (0.6 * width, colour(ink))),
            Shape::Dot { colour: fill, .. } => {
                ui.painter().circle_filled(points[0], 2.0, colour(fill))
            }
            Shape::Text { .. } | Shape::Band { .. } | Shape::Cell { .. } | Shape::Within { .. } => {
                continue;
            }
        };
    }
}
