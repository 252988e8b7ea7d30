//! The signs for units and attacks. Each differs in shape, so that colour alone need not tell them apart.

use crate::theme::{self, GAP, PAD, TIGHT};
use eframe::egui::{Color32, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};
use wargauge_workbench::report::{Delivery, PieceState, Side};

/// A sign on the field.
#[derive(Clone, Copy)]
pub(crate) enum Mark {
    Unit(PieceState),
    /// The ring round a commander.
    Commander,
    Attack(Delivery),
}

impl Mark {
    /// The sign and what it stands for, as in a legend.
    pub(crate) fn key(self, ui: &mut Ui, side: Side, text: &str) {
        ui.spacing_mut().item_spacing.x = TIGHT;
        let (area, _) = ui.allocate_exact_size(Vec2::splat(PAD + TIGHT), Sense::hover());
        let mut pen = Pen::new(ui);
        match self {
            Self::Unit(state) => pen.unit(area.center(), 5.0, side, state),
            Self::Commander => {
                pen.unit(area.center(), 3.5, side, PieceState::Fighting);
                pen.commander(area.center(), 3.5, side);
            }
            Self::Attack(delivery) => {
                let path = [
                    area.left_center(),
                    area.right_center() - vec2(TIGHT + 1.0, 0.0),
                ];
                pen.attack(path, 1.0, GAP, side, delivery);
            }
        }
        ui.painter().extend(pen.shapes);
        ui.small(text);
        ui.add_space(TIGHT);
    }
}

/// Collects shapes in the colours of the theme.
pub(super) struct Pen {
    pub(super) shapes: Vec<Shape>,
    sides: [Color32; 2],
    ink: Color32,
    blood: Color32,
}

impl Pen {
    pub(super) fn new(ui: &Ui) -> Self {
        Self {
            shapes: Vec::new(),
            sides: Side::BOTH.map(|side| theme::side_colour(ui, side)),
            ink: ui.visuals().text_color(),
            blood: ui.visuals().error_fg_color,
        }
    }

    /// The player's units are round and the enemy's square. A router points at its own edge.
    pub(super) fn unit(&mut self, at: Pos2, radius: f32, side: Side, state: PieceState) {
        let colour = self.sides[side.index()];
        let stroke = Stroke::new((radius / 3.0).clamp(1.0, 2.0), colour);
        match state {
            PieceState::Fighting => self.body(at, radius, side, colour, Stroke::NONE),
            PieceState::Helpless => {
                let inside = radius - stroke.width;
                self.body(at, inside, side, Color32::TRANSPARENT, stroke);
            }
            PieceState::Routing | PieceState::Fled => {
                let homeward = match side {
                    Side::Own => -radius,
                    Side::Enemy => radius,
                };
                let corners = [(-homeward, -radius), (homeward, 0.0), (-homeward, radius)];
                let points = corners.map(|(x, y)| at + vec2(x, y));
                self.shapes.push(Shape::line(points.into(), stroke));
            }
            PieceState::Unsummoned => {}
            PieceState::Dead => {
                let faded = Stroke::new(stroke.width, colour.gamma_multiply(0.6));
                for slant in [vec2(0.8, 0.8), vec2(0.8, -0.8)] {
                    let ends = [at - slant * radius, at + slant * radius];
                    self.shapes.push(Shape::line_segment(ends, faded));
                }
            }
        }
    }

    pub(super) fn commander(&mut self, at: Pos2, radius: f32, side: Side) {
        let ring = Stroke::new(1.2, self.ink);
        self.body(at, radius + 1.5, side, Color32::TRANSPARENT, ring);
    }

    fn body(&mut self, at: Pos2, radius: f32, side: Side, fill: Color32, stroke: Stroke) {
        match side {
            Side::Own if stroke.is_empty() => {
                self.shapes.push(Shape::circle_filled(at, radius, fill));
            }
            Side::Own => self.shapes.push(Shape::circle_stroke(at, radius, stroke)),
            Side::Enemy => {
                let area = Rect::from_center_size(at, Vec2::splat(1.6 * radius));
                self.shapes.push(if stroke.is_empty() {
                    Shape::rect_filled(area, 0.0, fill)
                } else {
                    Shape::rect_stroke(area, 0.0, stroke, StrokeKind::Outside)
                });
            }
        }
    }

    /// A bar under a wounded unit, as long as the share of hit points that it has left.
    pub(super) fn health(&mut self, at: Pos2, radius: f32, share: f32) {
        let start = at + vec2(-radius, radius + 1.5);
        for (length, colour) in [(1.0, self.blood.gamma_multiply(0.3)), (share, self.blood)] {
            let ends = [start, start + vec2(2.0 * radius * length, 0.0)];
            self.shapes.push(Shape::line_segment(ends, (1.5, colour)));
        }
    }

    /// An attack that has come a share of its way, on a field whose squares have this side.
    pub(super) fn attack(
        &mut self,
        [from, to]: [Pos2; 2],
        share: f32,
        square: f32,
        side: Side,
        delivery: Delivery,
    ) {
        let colour = self.sides[side.index()];
        let tip = from.lerp(to, share);
        match delivery {
            Delivery::Blow => {
                let ends = [from.lerp(tip, 0.3), from.lerp(tip, 0.75)];
                self.shapes.push(Shape::line_segment(ends, (1.5, self.ink)));
            }
            Delivery::Missile => {
                let trail = Stroke::new(1.0, colour.gamma_multiply(0.22));
                let shaft = tip - (to - from).normalized() * (0.7 * square).max(GAP);
                self.shapes.extend([
                    Shape::line_segment([from, tip], trail),
                    Shape::line_segment([shaft, tip], (1.3, colour)),
                    Shape::circle_filled(tip, 1.5, self.ink),
                ]);
            }
            Delivery::Spell => {
                let stroke = Stroke::new(1.5, colour);
                Shape::dashed_line_many(&[from, tip], stroke, TIGHT, TIGHT, &mut self.shapes);
                let burst = 0.6 * square * share;
                self.shapes.extend([
                    Shape::circle_filled(tip, burst, colour.gamma_multiply(0.3)),
                    Shape::circle_stroke(tip, burst, stroke),
                ]);
            }
        }
    }
}
