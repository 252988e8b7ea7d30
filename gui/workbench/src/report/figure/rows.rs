//! The names beside the rows of a heat map or a bar chart.

use super::canvas::{Anchor, Canvas, text_width, wrapped_in};

const LINE_HEIGHT: f32 = 13.5;

pub(super) fn widest(names: &[String]) -> f32 {
    names
        .iter()
        .map(|name| text_width(name))
        .fold(0.0, f32::max)
}

pub(super) fn row_room(width: f32, names: &[String]) -> f32 {
    widest(names).min(width * 0.4)
}

/// The height of a row that has room for its whole name, on two lines if any needs them.
pub(super) fn least_row_height(width: f32, names: &[String]) -> f32 {
    if widest(names) > row_room(width, names) {
        2.0 * LINE_HEIGHT + 2.0
    } else {
        21.0
    }
}

/// Labels the rows, as many as fit, so that they end just left of `left`.
pub(super) fn row_names(canvas: &mut Canvas<'_>, names: &[String], left: f32, row_height: f32) {
    let room = row_room(canvas.width, names);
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
