//! Which squares of a field are in view, and where they are on the screen.
//!
//! Places on the field are measured in squares, so the middle of the first square is at (0.5, 0.5).

use eframe::egui::{Pos2, Rect, Vec2, pos2};

/// Looks at a part of the field, with every square as wide as it is high.
#[derive(Clone, Copy)]
pub(crate) struct Camera {
    /// The picture on the screen.
    pub(crate) frame: Rect,
    /// The place on the field at its middle.
    centre: Pos2,
    /// The side of a square on the screen.
    pub(crate) square: f32,
}

impl Camera {
    /// The closest view that has all of a part of the field.
    pub(crate) fn fitting(part: Rect, frame: Rect) -> Self {
        Self {
            frame,
            centre: part.center(),
            square: (frame.size() / part.size()).min_elem().max(f32::EPSILON),
        }
    }

    pub(crate) fn on_screen(self, place: Pos2) -> Pos2 {
        self.frame.center() + (place - self.centre) * self.square
    }

    pub(crate) fn on_field(self, point: Pos2) -> Pos2 {
        self.centre + (point - self.frame.center()) / self.square
    }

    pub(crate) fn area_on_screen(self, part: Rect) -> Rect {
        Rect::from_min_max(self.on_screen(part.min), self.on_screen(part.max))
    }

    /// The part of the field that is in view.
    pub(crate) fn part(self) -> Rect {
        Rect::from_center_size(self.centre, self.frame.size() / self.square)
    }
}

pub(super) fn middle_of([column, row]: [u16; 2]) -> Pos2 {
    pos2(f32::from(column) + 0.5, f32::from(row) + 0.5)
}

/// The least part of the field that has all these squares, if there are any.
pub(crate) fn squares_of(squares: impl IntoIterator<Item = [u16; 2]>) -> Option<Rect> {
    let areas = squares
        .into_iter()
        .map(|square| Rect::from_center_size(middle_of(square), Vec2::splat(1.0)));
    areas.reduce(Rect::union)
}
