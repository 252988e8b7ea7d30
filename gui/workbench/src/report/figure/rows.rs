//! The names beside the rows of a heat map or a bar chart.

use super::canvas::{Anchor, Canvas};
use super::text::{text_width, wrapped_in};

const LINE_HEIGHT: f32 = 13.5;
const MOST_LINES: usize = 3;

pub(super) fn row_room(width: f32, names: &[String]) -> f32 {
    let widths = names.iter().map(|name| text_width(name));
    widths.fold(0.0, f32::max).min(width * 0.4)
}

/// The height of a row that has room for its whole name, on as many lines as any needs.
pub(super) fn least_row_height(room: f32, names: &[String]) -> f32 {
    let lines = names
        .iter()
        .map(|name| wrapped_in(name, room, MOST_LINES).len());
    (lines.max().unwrap_or(1) as f32 * LINE_HEIGHT + 2.0).max(21.0)
}

/// Labels the rows, as many as fit, in the `room` that ends just left of `left`.
pub(super) fn row_names(
    canvas: &mut Canvas<'_>,
    names: &[String],
    room: f32,
    left: f32,
    row_height: f32,
) {
    let most_lines = (row_height / LINE_HEIGHT).max(1.0) as usize;
    let stride = (15.0 / row_height).ceil().max(1.0) as usize;
    for (row, name) in names.iter().enumerate().step_by(stride) {
        let lines = wrapped_in(name, room, most_lines);
        let top = (row as f32 + 0.5) * row_height - LINE_HEIGHT * lines.len() as f32 / 2.0;
        for (line, text) in lines.iter().enumerate() {
            let y = top + (line as f32 + 0.5) * LINE_HEIGHT;
            canvas.label([left - 8.0, y], text, Anchor::End);
        }
    }
}
