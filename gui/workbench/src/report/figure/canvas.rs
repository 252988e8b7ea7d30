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

impl<'a> Canvas<'a> {
    pub(super) fn new([width, height]: [f32; 2], palette: &'a Palette) -> Self {
        Self {
            width,
            height,
            palette,
            shapes: Vec::new(),
        }
    }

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

    pub(super) fn line(&mut self, points: Vec<[f32; 2]>, colour: Rgb, width: f32, dash: Dash) {
        self.shapes.push(Shape::Line {
            points,
            colour,
            width,
            dash,
        });
    }

    pub(super) fn grid_line(&mut self, from: [f32; 2], to: [f32; 2]) {
        self.line(vec![from, to], self.palette.grid, 1.0, Dash::Solid);
    }

    /// A line in the colour and pattern of the series at this index in the legend.
    pub(super) fn series_line(&mut self, points: Vec<[f32; 2]>, index: usize) {
        let colour = self.palette.series(index);
        self.line(points, colour, 2.2, Dash::of_series(index));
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
