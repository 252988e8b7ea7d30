//! The names beside the rows of a heat map or a bar chart.

use super::canvas::{Anchor, Canvas, fitted, text_width};

pub(super) fn widest(names: &[String]) -> f32 {
    names
        .iter()
        .map(|name| text_width(name))
        .fold(0.0, f32::max)
}

pub(super) fn row_room(canvas: &Canvas<'_>, names: &[String]) -> f32 {
    widest(names).min(canvas.width * 0.36)
}

/// Labels the rows, as many as fit, and returns where the plot can start.
pub(super) fn row_names(
    canvas: &mut Canvas<'_>,
    names: &[String],
    margin: f32,
    row_height: f32,
) -> f32 {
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
