//! The shapes of any chart, and the room that it needs.

use super::canvas::{Canvas, Shape};
use super::palette::Palette;
use super::{bars, battle_map, field, heat_map, plane, rows};
use crate::report::{Bounds, Chart, Marks};

/// The shapes of a chart, without its title and legend, in an area of this size.
pub fn shapes(chart: &Chart, size: [f32; 2], palette: &Palette) -> Vec<Shape> {
    zoomed_shapes(chart, size, palette, None)
}

/// The same, of the part that the player has zoomed to.
pub(super) fn zoomed_shapes(
    chart: &Chart,
    size: [f32; 2],
    palette: &Palette,
    zoom: Option<Bounds>,
) -> Vec<Shape> {
    let mut canvas = Canvas::new(size, palette);
    match &chart.marks {
        Marks::Heat(heat) => heat_map::draw(&mut canvas, chart, heat),
        Marks::Bars(names, series) => bars::draw(&mut canvas, chart, names, series),
        Marks::Field(formations) => field::draw(&mut canvas, formations),
        Marks::Battlefield(field) => battle_map::draw(&mut canvas, field),
        Marks::Lines(_) | Marks::Columns(_) | Marks::Points(_) => {
            plane::draw(&mut canvas, chart, zoom)
        }
    }
    canvas.shapes
}

/// The height below which a chart's rows would be too thin to label.
pub fn least_height(chart: &Chart, width: f32) -> f32 {
    match &chart.marks {
        Marks::Heat(heat) => heat_map::heights(heat, width)[0],
        Marks::Bars(names, _) => {
            let row = rows::least_row_height(rows::row_room(width, names), names);
            48.0 + names.len() as f32 * row
        }
        Marks::Field(formations) => field::height(formations, width),
        Marks::Battlefield(field) => battle_map::height(field, width),
        Marks::Lines(_) | Marks::Columns(_) | Marks::Points(_) => 200.0,
    }
}

/// The height beyond which a chart would only leave a gap.
pub fn most_height(chart: &Chart, width: f32) -> f32 {
    match &chart.marks {
        Marks::Heat(heat) => heat_map::heights(heat, width)[1],
        Marks::Bars(names, _) => 48.0 + names.len() as f32 * 44.0,
        Marks::Field(formations) => field::height(formations, width),
        Marks::Battlefield(field) => battle_map::height(field, width),
        Marks::Lines(_) | Marks::Columns(_) | Marks::Points(_) => f32::INFINITY,
    }
}
