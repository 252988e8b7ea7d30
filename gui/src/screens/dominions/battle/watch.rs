//! "Watch it": one battle on the field, with its controls and its rolls.

use crate::background::Latest;
use crate::command::with_own_keys;
use crate::results::battlefield::{Camera, Mark, Scene, squares_of};
use crate::results::table;
use crate::theme::{GAP, PAD, ROW, WIDE};
use crate::widgets::{arrow_keys, hint, named, segments, warning};
use eframe::egui::{
    Button, CursorIcon, Id, Label, Pos2, Rect, Response, Role, Sense, Slider, Ui, Vec2, WidgetInfo,
    vec2,
};
use std::sync::Arc;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::report::{
    Battlefield, Delivery, FRAMES_IN_A_ROUND, Film, PieceState, Rolls, Side, Table, format,
};

/// The fewest columns and rows in view, so that a duel is not drawn huge.
const CLOSEST: Vec2 = vec2(18.0, 9.0);
/// The seconds in which the camera goes most of the way to where the fighting is.
const CAMERA_LAG: f32 = 0.25;
/// The height of the controls, the legend and the hint.
const BESIDE_THE_FIELD: f32 = 6.0 * ROW;

/// Where a film has got to, and how it is looked at.
pub(crate) struct Projector {
    /// The id of the place on the screen, which differs for each document.
    document: Option<Id>,
    film: Option<Arc<dyn Film>>,
    /// In frames, with the share of the way to the next.
    position: f32,
    is_playing: bool,
    /// In rounds a second.
    speed: f32,
    /// The part of the field in view.
    part: Option<Rect>,
    /// Whether the player has moved the camera, which otherwise follows the fighting.
    is_held: bool,
    wanted: Wanted,
    pub(super) rolls: Latest<Rolls, Table>,
}

/// The rolls that the player has asked for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Nothing,
    Moment,
    Unit(usize),
}

impl Default for Projector {
    fn default() -> Self {
        Self {
            document: None,
            film: None,
            position: 0.0,
            is_playing: false,
            speed: 1.0,
            part: None,
            is_held: false,
            wanted: Wanted::Nothing,
            rolls: Latest::default(),
        }
    }
}

impl Projector {
    /// The frame in view.
    pub(crate) fn frame(&self) -> usize {
        self.position.ceil() as usize
    }

    /// Shows a film in about this height, some of which goes to the first of any rolls.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        film: &Arc<dyn Film>,
        scenario: &mut DominionsScenario,
        height: f32,
    ) {
        let document = Some(ui.scope_id());
        if self.document != document {
            *self = Self {
                document,
                speed: self.speed,
                ..Self::default()
            };
        }
        self.load(film);
        let last = film.frames().saturating_sub(1) as f32;
        self.advance(ui, last);
        let field = film.frame(self.frame());
        self.controls(ui, &field.moment, last, scenario);
        let width = ui.available_width();
        let share = if self.wanted == Wanted::Nothing {
            1.0
        } else {
            0.6
        };
        let height = (share * (height - BESIDE_THE_FIELD))
            .min(0.6 * width)
            .max(5.0 * ROW);
        self.field(ui, film.as_ref(), &field, vec2(width, height));
        legend(ui, &field);
        self.rolls(ui, film, &field);
    }

    /// An edit gives a new film, which goes on from the same moment. Its units may be others.
    fn load(&mut self, film: &Arc<dyn Film>) {
        if self.film.as_ref().is_some_and(|own| Arc::ptr_eq(own, film)) {
            return;
        }
        self.film = Some(Arc::clone(film));
        self.rolls = Latest::default();
        if let Wanted::Unit(_) = self.wanted {
            self.wanted = Wanted::Nothing;
        }
    }

    fn advance(&mut self, ui: &Ui, last: f32) {
        if self.is_playing {
            self.position += seconds(ui) * self.speed * FRAMES_IN_A_ROUND as f32;
            self.is_playing = self.position < last;
            ui.ctx().request_repaint();
        } else {
            self.position = self.position.ceil();
        }
        self.position = self.position.min(last);
    }

    fn controls(&mut self, ui: &mut Ui, moment: &str, last: f32, scenario: &mut DominionsScenario) {
        ui.horizontal(|ui| {
            let title = if self.is_playing { "Pause" } else { "Play" };
            let button = Button::new(title).min_size(vec2(2.5 * WIDE, ROW));
            if ui.add(button).clicked() {
                self.is_playing = !self.is_playing;
                if self.is_playing && self.position >= last {
                    self.position = 0.0;
                }
            }
            let words = vec2(6.0 * WIDE, ROW);
            ui.spacing_mut().slider_width = (ui.available_width() - words.x - GAP).max(WIDE);
            let mut frame = self.frame();
            let slider = Slider::new(&mut frame, 0..=last as usize).show_value(false);
            if named(ui.add(slider), "Moment").changed() {
                self.position = frame as f32;
                self.is_playing = false;
            }
            ui.add(Label::new(moment).truncate());
        });
        ui.horizontal_wrapped(|ui| {
            let speeds = [(0.25, "¼×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];
            ui.label("Speed").on_hover_text("1× is a round a second.");
            segments(ui, &mut self.speed, &speeds);
            ui.add_space(GAP);
            let help = "The same armies fight again, with other dice.";
            if ui.button("Another battle").on_hover_text(help).clicked() {
                scenario.battle = scenario.battle.wrapping_add(1);
                (self.position, self.is_playing) = (0.0, true);
            }
            let is_shown = self.wanted == Wanted::Moment;
            let button = Button::new("Rolls of this moment").selected(is_shown);
            if ui.add(button).clicked() {
                self.wanted = if is_shown {
                    Wanted::Nothing
                } else {
                    Wanted::Moment
                };
            }
        });
    }

    fn field(&mut self, ui: &mut Ui, film: &dyn Film, field: &Battlefield, size: Vec2) {
        let (frame, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The battlefield"));
        let camera = self.aim(ui, field, &response);
        let mut scene = Scene::new(field, camera);
        if self.position.fract() > 0.0 {
            let before = film.frame(self.position as usize);
            scene = scene.coming_from(&before, self.position.fract());
        }
        scene.paint_ground(ui, &[]);
        scene.paint_armies(ui);
        if response.has_focus() {
            scene.outline(ui, frame.shrink(2.0));
        }

        let pointed = response.hover_pos().and_then(|point| scene.unit_at(point));
        self.choose_unit(ui, &response, pointed, field.pieces.len());
        if let Wanted::Unit(unit) = self.wanted {
            scene.outline(ui, scene.area_of(unit));
        }
        if let Some(unit) = pointed {
            scene.outline(ui, scene.area_of(unit));
            response
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text_at_pointer(field.describe(unit));
        }
    }

    /// A click chooses a unit, or none. The arrow keys go through them all.
    fn choose_unit(&mut self, ui: &Ui, field: &Response, pointed: Option<usize>, units: usize) {
        let [across, down] = arrow_keys(ui, field);
        let chosen = match self.wanted {
            Wanted::Unit(unit) => Some(unit),
            Wanted::Nothing | Wanted::Moment => None,
        };
        if across + down != 0 && units > 0 {
            let next = chosen.map_or(0, |unit| unit as i32 + across + down);
            self.wanted = Wanted::Unit(next.rem_euclid(units as i32) as usize);
        } else if field.clicked() && (pointed.is_some() || chosen.is_some()) {
            self.wanted = pointed.map_or(Wanted::Nothing, Wanted::Unit);
        }
    }

    /// Follows the fighting, unless the player pans or zooms as he would a plot.
    fn aim(&mut self, ui: &Ui, field: &Battlefield, response: &Response) -> Camera {
        let goal = fighting_part(field);
        let camera = Camera::fitting(self.part.unwrap_or(goal), response.rect);
        let mut part = self.part.unwrap_or(goal);
        if response.dragged() {
            part = camera
                .part()
                .translate(-response.drag_delta() / camera.square);
            self.is_held = true;
        }
        let zoom = ui.input(|input| input.zoom_delta());
        if let Some(pointer) = response.hover_pos().filter(|_| zoom != 1.0) {
            part = zoomed(camera.part(), camera.on_field(pointer), zoom, field);
            self.is_held = true;
        }
        self.is_held &= !response.double_clicked();
        let gap = (goal.min - part.min).length() + (goal.max - part.max).length();
        if !self.is_held && gap > 0.02 {
            let share = (seconds(ui) / CAMERA_LAG).min(1.0);
            part = part.lerp_towards(&goal, share);
            ui.ctx().request_repaint();
        }
        self.part = Some(part);
        Camera::fitting(part, response.rect)
    }

    fn rolls(&mut self, ui: &mut Ui, film: &Arc<dyn Film>, field: &Battlefield) {
        let wanted = match self.wanted {
            Wanted::Nothing => {
                self.rolls = Latest::default();
                let help = "Click a unit for its rolls. Drag to pan, Ctrl+scroll to zoom, and double-click to follow the fighting again.";
                return hint(ui, &with_own_keys(ui.ctx(), help));
            }
            Wanted::Moment => Rolls::Frame(self.frame()),
            Wanted::Unit(unit) => {
                ui.label(field.describe(unit).replace('\n', ". "));
                Rolls::Unit(unit)
            }
        };
        let film = Arc::clone(film);
        self.rolls.ask(ui.ctx(), wanted, move || film.rolls(wanted));
        match self.rolls.answer() {
            Some(Ok(rolls)) if rolls.rows.is_empty() => hint(ui, "There are no rolls."),
            Some(Ok(rolls)) => table::show(ui, rolls, None),
            Some(Err(problem)) => warning(ui, problem.in_plain_words()),
            None => hint(ui, "Finding the rolls…"),
        }
    }
}

/// The time since the last frame. A window that was idle or hidden must not jump ahead.
fn seconds(ui: &Ui) -> f32 {
    ui.input(|input| input.stable_dt).min(0.25)
}

/// Where the fighting is, with a margin. Routers are left to run out of view while anybody fights.
fn fighting_part(field: &Battlefield) -> Rect {
    let part_of = |is_wanted: fn(PieceState) -> bool| {
        let pieces = field.pieces.iter().filter(|piece| is_wanted(piece.state));
        squares_of(pieces.map(|piece| piece.square))
    };
    let part = part_of(|state| matches!(state, PieceState::Fighting | PieceState::Helpless))
        .or_else(|| part_of(|_| true))
        .unwrap_or(Rect::ZERO)
        .expand(2.0);
    Rect::from_center_size(part.center(), part.size().max(CLOSEST))
}

/// A part of the field made smaller about a place, but never tiny nor much wider than the field.
fn zoomed(part: Rect, about: Pos2, zoom: f32, field: &Battlefield) -> Rect {
    let widest = (1.5 * f32::from(field.size[0])).max(CLOSEST.x);
    let factor = (part.width() / zoom).clamp(CLOSEST.x / 2.0, widest) / part.width();
    Rect::from_min_size(about + (part.min - about) * factor, part.size() * factor)
}

/// Each side's signs, with how many of its units they stand for now.
fn legend(ui: &mut Ui, field: &Battlefield) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = PAD;
        for side in Side::BOTH {
            ui.horizontal_wrapped(|ui| {
                let count = |state| format::count(field.count(side, state) as i64);
                let fighting = count(PieceState::Fighting);
                let title = format!("{}: {fighting} fighting", side.title());
                Mark::Unit(PieceState::Fighting).key(ui, side, &title);
                for state in [PieceState::Helpless, PieceState::Routing, PieceState::Dead] {
                    let text = format!("{} {}", count(state), state.word());
                    Mark::Unit(state).key(ui, side, &text);
                }
                ui.small(format!("{} fled", count(PieceState::Fled)));
            });
        }
        ui.horizontal_wrapped(|ui| {
            for (mark, text) in [
                (Mark::Commander, "commander"),
                (Mark::Attack(Delivery::Blow), "blow"),
                (Mark::Attack(Delivery::Missile), "missile"),
                (Mark::Attack(Delivery::Spell), "spell"),
            ] {
                mark.key(ui, Side::Own, text);
            }
        });
    });
}
