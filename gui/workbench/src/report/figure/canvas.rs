//! The shapes that figures are made of.

use super::palette::{Dash, Palette, Rgb};
use crate::report::{format, printable};
use unicode_width::UnicodeWidthStr;

pub(super) const TEXT_SIZE: f32 = 12.5;

/// Which part of a text sits at its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    /// The left end.
    Start,
    /// The middle.
    Middle,
    /// The right end.
    End,
    /// The middle, with the text running upwards.
    Upright,
}

/// Something to draw. Positions are in points from the top left.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are plain geometry")]
pub enum Shape {
    /// A filled box, and what to say when the pointer is on it.
    Box {
        from: [f32; 2],
        to: [f32; 2],
        colour: Rgb,
        hover: String,
    },
    /// The row and column of a heat map that an area stands for. It is not drawn.
    Cell {
        from: [f32; 2],
        to: [f32; 2],
        cell: [usize; 2],
    },
    /// Shapes that are cut off at the edges of a box.
    Within {
        from: [f32; 2],
        to: [f32; 2],
        shapes: Vec<Shape>,
    },
    /// A line through points.
    Line {
        points: Vec<[f32; 2]>,
        colour: Rgb,
        width: f32,
        dash: Dash,
    },
    /// A see-through area.
    Band {
        outline: Vec<[f32; 2]>,
        colour: Rgb,
        opacity: f32,
    },
    /// A small disc.
    Dot { at: [f32; 2], colour: Rgb },
    /// One line of text, centred on its y.
    Text {
        at: [f32; 2],
        text: String,
        size: f32,
        colour: Rgb,
        anchor: Anchor,
    },
}

pub(super) struct Canvas<'a> {
    pub(super) width: f32,
    pub(super) height: f32,
    pub(super) palette: &'a Palette,
    pub(super) shapes: Vec<Shape>,
}

impl Canvas<'_> {
    pub(super) fn label(&mut self, at: [f32; 2], text: &str, anchor: Anchor) {
        self.text(at, text, anchor, TEXT_SIZE, self.palette.ink);
    }

    pub(super) fn text(
        &mut self,
        at: [f32; 2],
        text: &str,
        anchor: Anchor,
        size: f32,
        colour: Rgb,
    ) {
        self.shapes.push(Shape::Text {
            at,
            text: printable(text),
            size,
            colour,
            anchor,
        });
    }

    pub(super) fn grid_line(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.shapes.push(Shape::Line {
            points: vec![from, to],
            colour: self.palette.grid,
            width: 1.0,
            dash: Dash::Solid,
        });
    }

    pub(super) fn fill(&mut self, from: [f32; 2], to: [f32; 2], colour: Rgb, hover: String) {
        let corner = |pick: fn(f32, f32) -> f32| [pick(from[0], to[0]), pick(from[1], to[1])];
        self.shapes.push(Shape::Box {
            from: corner(f32::min),
            to: corner(f32::max),
            colour,
            hover,
        });
    }
}

/// A cautious guess at the width of a label.
pub(super) fn text_width(text: &str) -> f32 {
    text.width() as f32 * TEXT_SIZE * 0.52
}

/// The text, shortened if it is wider than `room`.
pub(super) fn fitted(text: &str, room: f32) -> String {
    if text_width(text) <= room + 0.5 {
        return text.to_owned();
    }
    // Chinese and Japanese letters are twice as wide.
    let letter_width = text_width(text) / text.chars().count().max(1) as f32;
    format::shortened(text, (room / letter_width) as usize)
}

/// The text broken into lines that fit: at spaces, or within a word that is too long for any.
pub(super) fn wrapped(text: &str, room: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(line) + text_width(word) + text_width(" ") <= room + 0.5 => {
                *line += &format!(" {word}")
            }
            _ => lines.extend(pieces(word, room)),
        }
    }
    lines
}

fn pieces(word: &str, room: f32) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    for letter in word.chars() {
        if !piece.is_empty() && text_width(&format!("{piece}{letter}")) > room + 0.5 {
            pieces.push(std::mem::take(&mut piece));
        }
        piece.push(letter);
    }
    pieces.push(piece);
    pieces
}

/// The same in `most` lines at most, of which the last is shortened if it must be.
pub(super) fn wrapped_in(text: &str, room: f32, most: usize) -> Vec<String> {
    let mut lines = wrapped(&fitted(text, 2.0 * room * most as f32), room);
    if lines.len() > most {
        let rest = lines.split_off(most.saturating_sub(1)).join(" ");
        lines.push(fitted(&rest, room));
    }
    lines
}
