//! Two armies on their grid, with a box for each unit.

use super::canvas::{Anchor, Canvas};
use super::fonts::TEXT_SIZE;
use super::palette::{Dash, Palette, Rgb};
use super::text::text_width;
use crate::report::{Battlefield, Delivery, PieceState, Side};
use itertools::Itertools;

const KEY_HEIGHT: f32 = 26.0;
/// Empty squares that are kept around the units.
const MARGIN: u16 = 2;
/// However close the units stand, this many columns are shown.
const FEWEST_COLUMNS: u16 = 30;
const LARGEST_SQUARE: f32 = 28.0;
const TALLEST: f32 = 900.0;

/// The part of the field that has anything in it, and the size at which that is drawn.
struct Frame {
    first: [u16; 2],
    squares: [u16; 2],
    pitch: f32,
}

impl Frame {
    fn new(field: &Battlefield, width: f32) -> Self {
        let pieces = field.pieces.iter();
        let shown = pieces.filter(|piece| piece.state.is_seen());
        let used = (shown.map(|piece| piece.square))
            .chain(field.shots.iter().flat_map(|shot| [shot.from, shot.to]));
        let span = |axis: usize, fewest: u16| {
            let along = used.clone().map(|square| square[axis]);
            let (low, high) = along.minmax().into_option().unwrap_or((0, 0));
            let whole = field.size[axis].max(high + 1);
            let squares = (high - low + 1 + 2 * MARGIN).max(fewest).min(whole);
            let first = (low + high + 1).saturating_sub(squares) / 2;
            (first.min(whole - squares), squares)
        };
        let ((left, columns), (top, rows)) = (span(0, FEWEST_COLUMNS), span(1, 1));
        let pitch = (width / f32::from(columns)).min(TALLEST / f32::from(rows));
        Self {
            first: [left, top],
            squares: [columns, rows],
            pitch: pitch.min(LARGEST_SQUARE),
        }
    }

    /// The point at a share of a square's width and height.
    fn point(&self, square: [u16; 2], within: [f32; 2]) -> [f32; 2] {
        let along = |axis: usize| {
            (f32::from(square[axis]) - f32::from(self.first[axis]) + within[axis]) * self.pitch
        };
        [along(0), KEY_HEIGHT + along(1)]
    }
}

pub(super) fn height(field: &Battlefield, width: f32) -> f32 {
    let frame = Frame::new(field, width);
    KEY_HEIGHT + f32::from(frame.squares[1]) * frame.pitch
}

pub(super) fn draw(canvas: &mut Canvas<'_>, field: &Battlefield) {
    let frame = Frame::new(field, canvas.width);
    key(canvas);
    let corner = frame.point(frame.first, [0.0; 2]);
    let far_corner = frame.point(frame.first, frame.squares.map(f32::from));
    canvas.fill(corner, far_corner, canvas.palette.panel, String::new());

    let units = 0..field.pieces.len();
    let dead = (units.clone()).filter(|&unit| field.pieces[unit].state == PieceState::Dead);
    for square in dead.map(|unit| field.pieces[unit].square).unique() {
        let [from, to] = [[0.1, 0.85], [0.9, 0.95]].map(|within| frame.point(square, within));
        canvas.fill(from, to, canvas.palette.faint, String::new());
    }
    let present = units.filter(|&unit| field.pieces[unit].state.is_present());
    let by_square = present.sorted_by_key(|&unit| field.pieces[unit].square);
    for (_, sharing) in &by_square.chunk_by(|&unit| field.pieces[unit].square) {
        square(canvas, &frame, field, &sharing.collect_vec());
    }
    for shot in &field.shots {
        let (width, dash) = match shot.delivery {
            Delivery::Blow => continue,
            Delivery::Missile => (0.7, Dash::Dotted(3.0)),
            Delivery::Spell => (1.6, Dash::Dashed(5.0)),
        };
        let path = [shot.from, shot.to].map(|square| frame.point(square, [0.5; 2]));
        let colour = canvas.palette.series(shot.side.index());
        canvas.line(path.into(), colour, width, dash);
    }
}

/// The units of one square stand side by side, each as tall as it is healthy.
fn square(canvas: &mut Canvas<'_>, frame: &Frame, field: &Battlefield, units: &[usize]) {
    let size = |unit: usize| f32::from(field.roster.units[unit].size.max(1));
    let taken: f32 = units.iter().map(|&unit| size(unit)).sum();
    let room = taken.max(10.0) / 0.9;
    let mut left = 0.5 - taken / room / 2.0;
    for &unit in units {
        let piece = field.pieces[unit];
        let width = size(unit) / room;
        let top = 0.55 - 0.45 * piece.health();
        let from = frame.point(piece.square, [left, top]);
        let to = frame.point(piece.square, [left + 0.85 * width, 0.8]);
        let banner = field.banner(unit);
        let colour = colour(canvas.palette, banner.side, piece.state);
        canvas.fill(from, to, colour, field.describe(unit));
        if banner.is_commander {
            outline(canvas, from, to);
        }
        left += width;
    }
}

fn outline(canvas: &mut Canvas<'_>, from: [f32; 2], to: [f32; 2]) {
    let corners = vec![from, [to[0], from[1]], to, [from[0], to[1]], from];
    canvas.line(corners, canvas.palette.ink, 1.2, Dash::Solid);
}

/// Those who cannot fight are paler.
fn colour(palette: &Palette, side: Side, state: PieceState) -> Rgb {
    let full = palette.series(side.index());
    if state == PieceState::Fighting {
        return full;
    }
    std::array::from_fn(|channel| full[channel].midpoint(palette.panel[channel]))
}

fn key(canvas: &mut Canvas<'_>) {
    let palette = canvas.palette;
    let fighting = |side| colour(palette, side, PieceState::Fighting);
    let pale = colour(palette, Side::Own, PieceState::Routing);
    // Each has a colour, a height, and whether it is outlined.
    let entries = [
        ("Yours", fighting(Side::Own), 14.0, false),
        ("Enemy", fighting(Side::Enemy), 14.0, false),
        ("Commander", fighting(Side::Own), 14.0, true),
        ("Wounded", fighting(Side::Own), 8.0, false),
        ("Routing or helpless", pale, 14.0, false),
        ("Dead", palette.faint, 3.0, false),
    ];
    let mut left = 1.0;
    for (text, colour, height, is_outlined) in entries {
        let (from, to) = ([left, 18.0 - height], [left + 8.0, 18.0]);
        canvas.fill(from, to, colour, String::new());
        if is_outlined {
            outline(canvas, from, to);
        }
        let at = [left + 13.0, 11.0];
        canvas.text(at, text, Anchor::Start, TEXT_SIZE, palette.faint);
        left += 28.0 + text_width(text);
    }
}
