//! The shapes that figures are made of.

use super::fonts::TEXT_SIZE;
use super::palette::{Dash, Palette, Rgb};
use crate::report::printable;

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
