//! A battlefield laid out on the screen: where each unit is drawn, and which is under the pointer.

use super::camera::{Camera, middle_of};
use super::marks::Pen;
use crate::theme::{self, TIGHT, colour};
use eframe::egui::{Painter, Pos2, Rect, StrokeKind, Ui, Vec2, pos2, vec2};
use std::collections::HashMap;
use std::f32::consts::TAU;
use wargauge_workbench::report::{Battlefield, PieceState, Side};

/// Squares smaller than this on the screen get neither a grid nor bars of health.
const DETAILED: f32 = 12.0;

pub(crate) struct Scene<'a> {
    field: &'a Battlefield,
    camera: Camera,
    /// Where each unit is on the field.
    places: Vec<Pos2>,
    /// The share of their way that the attacks have come.
    flight: f32,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(field: &'a Battlefield, camera: Camera) -> Self {
        Self {
            field,
            camera,
            places: places(field),
            flight: 1.0,
        }
    }

    /// The scene when it has come only a share of the way from the frame before.
    pub(crate) fn coming_from(mut self, before: &Battlefield, share: f32) -> Self {
        for (place, start) in self.places.iter_mut().zip(places(before)) {
            *place = start.lerp(*place, share);
        }
        self.flight = share;
        self
    }

    /// The ground, with a tint on the parts of it that are a side's.
    pub(crate) fn paint_ground(&self, ui: &Ui, zones: &[(Side, Rect)]) {
        let (painter, palette) = (self.painter(ui), theme::palette(ui));
        let [columns, rows] = self.field.size.map(f32::from);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(columns, rows));
        let ground = self.camera.area_on_screen(whole);
        painter.rect_filled(self.camera.frame, 0.0, colour(palette.control));
        painter.rect_filled(ground, 0.0, colour(palette.paper));
        if self.camera.square >= DETAILED {
            let line = (1.0, colour(palette.grid).gamma_multiply(0.4));
            for column in 1..self.field.size[0] {
                let x = ground.left() + f32::from(column) * self.camera.square;
                painter.vline(x, ground.y_range(), line);
            }
            for row in 1..self.field.size[1] {
                let y = ground.top() + f32::from(row) * self.camera.square;
                painter.hline(ground.x_range(), y, line);
            }
        }
        for &(side, zone) in zones {
            let tint = theme::side_colour(ui, side).gamma_multiply(0.13);
            painter.rect_filled(self.camera.area_on_screen(zone), 0.0, tint);
        }
        let border = (1.0, colour(palette.grid));
        painter.rect_stroke(self.camera.frame, 0.0, border, StrokeKind::Inside);
    }

    /// The dead, the living over them, and the attacks over all.
    pub(crate) fn paint_armies(&self, ui: &Ui) {
        let mut pen = Pen::new(ui);
        let (living, dead): (Vec<usize>, Vec<usize>) = self
            .in_view()
            .partition(|&unit| self.field.pieces[unit].state.is_present());
        for unit in dead.into_iter().chain(living) {
            let (piece, banner) = (self.field.pieces[unit], self.field.banner(unit));
            let (at, radius) = (self.point_of(unit), self.radius_of(unit));
            pen.unit(at, radius, banner.side, piece.state);
            if !piece.state.is_present() {
                continue;
            }
            if banner.is_commander {
                pen.commander(at, radius, banner.side);
            }
            if piece.health() < 1.0 && self.camera.square >= DETAILED {
                pen.health(at, radius, piece.health());
            }
        }
        for shot in &self.field.shots {
            let path = [shot.from, shot.to].map(|square| self.camera.on_screen(middle_of(square)));
            let square = self.camera.square;
            pen.attack(path, self.flight, square, shot.side, shot.delivery);
        }
        self.painter(ui).extend(pen.shapes);
    }

    /// Draws a line round what is chosen or pointed at.
    pub(crate) fn outline(&self, ui: &Ui, area: Rect) {
        let stroke = ui.visuals().selection.stroke;
        self.painter(ui)
            .rect_stroke(area, TIGHT, stroke, StrokeKind::Outside);
    }

    /// The part of the screen that a unit covers.
    pub(crate) fn area_of(&self, unit: usize) -> Rect {
        let side = 2.0 * self.radius_of(unit) + TIGHT;
        Rect::from_center_size(self.point_of(unit), Vec2::splat(side))
    }

    /// The nearest unit under a point. The living come before the dead.
    pub(crate) fn unit_at(&self, point: Pos2) -> Option<usize> {
        let rank = |unit: usize| {
            let is_dead = !self.field.pieces[unit].state.is_present();
            (is_dead, self.point_of(unit).distance_sq(point) as u32)
        };
        self.in_view()
            .filter(|&unit| self.area_of(unit).contains(point))
            .min_by_key(|&unit| rank(unit))
    }

    fn in_view(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).filter(|&unit| {
            self.field.pieces[unit].state.is_seen()
                && self.camera.frame.intersects(self.area_of(unit))
        })
    }

    fn point_of(&self, unit: usize) -> Pos2 {
        self.camera.on_screen(self.places[unit])
    }

    /// Its area goes by its size, so that a full square looks full.
    fn radius_of(&self, unit: usize) -> f32 {
        let share = f32::from(self.field.roster.units[unit].size) / 10.0;
        let least = if self.field.banner(unit).is_commander {
            2.2
        } else {
            1.2
        };
        (0.38 * share.sqrt() * self.camera.square).max(least)
    }

    fn painter(&self, ui: &Ui) -> Painter {
        ui.painter_at(self.camera.frame)
    }
}

/// Those who share a square stand in a ring in it, and the dead lie in a ring of their own.
fn places(field: &Battlefield) -> Vec<Pos2> {
    let mut crowds: HashMap<([u16; 2], PieceKind), Vec<usize>> = HashMap::new();
    for (unit, piece) in field.pieces.iter().enumerate() {
        let key = (piece.square, PieceKind::of(piece.state));
        crowds.entry(key).or_default().push(unit);
    }
    let mut places = vec![Pos2::ZERO; field.pieces.len()];
    for ((square, _), crowd) in crowds {
        // The ring's radius, and the share of a turn from the top at which the first stands.
        let (reach, start) = match crowd.len() {
            1 => (0.0, 0.0),
            3 => (0.27, 0.0),
            2 | 4 => (0.32, 0.125),
            _ => (0.33, 0.0),
        };
        for (index, &unit) in crowd.iter().enumerate() {
            let (sin, cos) = (TAU * (start + index as f32 / crowd.len() as f32)).sin_cos();
            places[unit] = middle_of(square) + reach * vec2(sin, -cos);
        }
    }
    places
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PieceKind {
    Standing,
    Lying,
    Gone,
}

impl PieceKind {
    fn of(state: PieceState) -> Self {
        match state {
            PieceState::Fighting | PieceState::Helpless | PieceState::Routing => Self::Standing,
            PieceState::Dead => Self::Lying,
            PieceState::Fled | PieceState::Unsummoned => Self::Gone,
        }
    }
}
