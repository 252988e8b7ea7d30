//! The small map of the field, on which squads and commanders are put in place.

use crate::background::Latest;
use crate::results::battlefield::{Camera, Scene, squares_of};
use crate::theme::TIGHT;
use crate::widgets::arrow_keys;
use eframe::egui::{
    CursorIcon, Pos2, Rect, Response, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};
use std::cmp::Reverse;
use std::sync::Arc;
use wargauge_kernel::morale::full::Orders;
use wargauge_workbench::dominions::armies::DominionsScenario;
use wargauge_workbench::report::{Battlefield, Side, format};
use wargauge_workbench::scenario::Caches;

/// The map's height, as a share of its width.
const SHAPE: f32 = 0.36;

#[derive(Default)]
pub(crate) struct Map {
    pub(super) deployment: Latest<DominionsScenario, Arc<Battlefield>>,
    /// The last deployment that could be made, which is drawn dimmed while the armies have a fault.
    field: Option<Arc<Battlefield>>,
    /// The army that the form shows.
    pub(crate) side: Side,
    /// The squad or commander that was last picked, by its index among that army's names.
    pub(crate) chosen: Option<usize>,
    drag: Option<Drag>,
}

/// How things were when a drag began. The map keeps its scale until it ends.
#[derive(Clone, Copy)]
struct Drag {
    pointer: Pos2,
    place: [u8; 2],
    part: Rect,
}

/// A squad, or all the like commanders of one entry.
struct Group {
    side: Side,
    index: usize,
    units: Vec<usize>,
}

impl Map {
    /// `solved` is the scenario with the tables that it is solved with.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        scenario: &mut DominionsScenario,
        solved: DominionsScenario,
        caches: &Arc<Caches>,
    ) {
        let caches = Arc::clone(caches);
        self.deployment.ask(ui.ctx(), solved.clone(), move || {
            solved.deployment(&caches.dominions).map(Arc::new)
        });
        let is_current = match self.deployment.answer() {
            Some(Ok(field)) => {
                self.field = Some(Arc::clone(field));
                true
            }
            Some(Err(_)) | None => false,
        };
        let size = vec2(1.0, SHAPE) * ui.available_width().min(500.0);
        let (frame, _) = ui.allocate_exact_size(size, Sense::hover());
        let Some(field) = self.field.clone() else {
            return;
        };
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
        }
        let part = self.drag.map_or_else(|| part_of(&field), |drag| drag.part);
        let camera = Camera::fitting(part, frame);
        let scene = Scene::new(&field, camera);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("map").max_rect(frame));
        if !is_current {
            ui.disable();
        }
        scene.paint_ground(ui, &Side::BOTH.map(|side| (side, zone(&field, side))));
        scene.paint_armies(ui);
        for (area, group) in handle_areas(ui, &scene, &field) {
            let handle = handle(ui, area, &field, &group);
            if handle.clicked() || handle.drag_started() || handle.gained_focus() {
                handle.request_focus();
                (self.side, self.chosen) = (group.side, Some(group.index));
            }
            if handle.hovered() || (self.side, self.chosen) == (group.side, Some(group.index)) {
                scene.outline(ui, area);
            }
            self.carry(ui, &handle, &field, &group, camera, scenario);
        }
    }

    /// Moves a group with the pointer, or by a square for each arrow key.
    fn carry(
        &mut self,
        ui: &Ui,
        handle: &Response,
        field: &Battlefield,
        group: &Group,
        camera: Camera,
        scenario: &mut DominionsScenario,
    ) {
        let army = scenario.army_of_mut(group.side);
        let own = army.orders(group.index).and_then(|orders| orders.place);
        // One that has no place may have been crowded out of the usual one.
        let place = own.unwrap_or_else(|| drawn_place(field, group));
        if handle.drag_started()
            && let Some(pointer) = ui.input(|input| input.pointer.press_origin())
        {
            let part = camera.part();
            self.drag = Some(Drag {
                pointer,
                place,
                part,
            });
        }
        let keys = arrow_keys(ui, handle);
        let pointer = handle.interact_pointer_pos().filter(|_| handle.dragged());
        let moved = match self.drag.zip(pointer) {
            Some((drag, pointer)) => {
                let step = (pointer - drag.pointer) / camera.square;
                shifted(drag.place, step, group.side)
            }
            None if keys != [0, 0] => {
                shifted(place, keys.map(|step| step as f32).into(), group.side)
            }
            None => place,
        };
        if moved != place {
            army.set_place(group.index, moved);
        }
    }
}

/// Each group with the part of the screen that it covers, the topmost last. Those parts may
/// overlap, so the smaller lie on the larger, and on all the one whose unit is under the pointer.
fn handle_areas(ui: &Ui, scene: &Scene<'_>, field: &Battlefield) -> Vec<(Rect, Group)> {
    let pointer = ui.input(|input| input.pointer.hover_pos());
    let pointed = pointer.and_then(|point| scene.unit_at(point));
    let with_area = |group: Group| {
        let areas = group.units.iter().map(|&unit| scene.area_of(unit));
        (areas.fold(Rect::NOTHING, Rect::union), group)
    };
    let mut areas: Vec<(Rect, Group)> = groups(field).into_iter().map(with_area).collect();
    areas.sort_by_key(|(area, group)| {
        let is_pointed = pointed.is_some_and(|unit| group.units.contains(&unit));
        (is_pointed, Reverse(area.area() as u32))
    });
    areas
}

fn handle(ui: &Ui, area: Rect, field: &Battlefield, group: &Group) -> Response {
    let name = &field.banner(group.units[0]).name;
    let id = ui.scope_id().with((group.side, group.index));
    let handle = ui.interact(area.expand(TIGHT / 4.0), id, Sense::click_and_drag());
    let label = format!("Place of {} {name}", group.side.whose());
    handle.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), &label));
    let units = format::plural(group.units.len(), "unit");
    handle
        .on_hover_and_drag_cursor(CursorIcon::Grab)
        .on_hover_text(format!(
            "{name}, {units}\nDrag it, or click it and use the arrow keys."
        ))
}

/// Those that can be moved. A set's mages stand at the back.
fn groups(field: &Battlefield) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for unit in 0..field.pieces.len() {
        let banner = field.banner(unit);
        let Some(index) = banner.in_army else {
            continue;
        };
        match groups.last_mut() {
            Some(last) if (last.side, last.index) == (banner.side, index) => last.units.push(unit),
            Some(_) | None => groups.push(Group {
                side: banner.side,
                index,
                units: vec![unit],
            }),
        }
    }
    groups
}

/// Both zones, and whatever spills out of them.
fn part_of(field: &Battlefield) -> Rect {
    let [own, enemy] = Side::BOTH.map(|side| zone(field, side));
    let zones = own.union(enemy).expand(2.0);
    let present = field.pieces.iter().filter(|piece| piece.state.is_present());
    let units = squares_of(present.map(|piece| piece.square));
    units.map_or(zones, |units| zones.union(units))
}

/// The rows that a field has gained above the usual ones, for armies that need more room.
fn extra_rows(field: &Battlefield) -> u16 {
    let usual = u16::from(Orders::ROWS.start() + Orders::ROWS.end() + 1);
    field.size[1].saturating_sub(usual) / 2
}

/// A column counted from a side's own edge, as it is counted from the left, or the other way round.
fn mirrored(field: &Battlefield, side: Side, column: u16) -> u16 {
    match side {
        Side::Own => column,
        Side::Enemy => field.size[0].saturating_sub(column + 1),
    }
}

fn zone(field: &Battlefield, side: Side) -> Rect {
    let (columns, rows) = (Orders::COLUMNS, Orders::ROWS);
    let corners = [(columns.start(), rows.start()), (columns.end(), rows.end())];
    let squares = corners.map(|(&column, &row)| {
        [
            mirrored(field, side, column.into()),
            u16::from(row) + extra_rows(field),
        ]
    });
    squares_of(squares).unwrap_or(Rect::ZERO)
}

/// The place that would put a group where it is drawn.
fn drawn_place(field: &Battlefield, group: &Group) -> [u8; 2] {
    let squares = group.units.iter().map(|&unit| {
        let [column, row] = field.pieces[unit].square;
        [
            mirrored(field, group.side, column),
            row.saturating_sub(extra_rows(field)),
        ]
    });
    let middle = squares_of(squares).unwrap_or(Rect::ZERO).center();
    // A formation with an even number of ranks has the extra one in front.
    within_zone((middle.x - 0.5).floor(), middle.y.floor())
}

/// A place after a step on the screen, in squares.
fn shifted([column, row]: [u8; 2], step: Vec2, side: Side) -> [u8; 2] {
    let forward = match side {
        Side::Own => step.x,
        Side::Enemy => -step.x,
    };
    within_zone(f32::from(column) + forward, f32::from(row) + step.y)
}

fn within_zone(column: f32, row: f32) -> [u8; 2] {
    [(column, Orders::COLUMNS), (row, Orders::ROWS)]
        .map(|(value, range)| (value.round() as u8).clamp(*range.start(), *range.end()))
}
