//! Charts of named items, painted from the same shapes as their exported files.

use crate::theme::{self, colour};
use eframe::egui::emath::GuiRounding;
use eframe::egui::epaint::TextShape;
use eframe::egui::{self, Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use wargauge_workbench::report::Chart;
use wargauge_workbench::report::figure::{self, Anchor, Shape};

/// With `cell_help`, which says what a click does, it gives the cell of a heat map that was clicked.
pub(super) fn show(
    ui: &mut Ui,
    chart: &Chart,
    height: f32,
    cell_help: Option<&str>,
) -> Option<[usize; 2]> {
    let height = height.min(figure::most_height(chart, ui.available_width()));
    let (response, painter) = ui.allocate_painter(
        vec2(ui.available_width(), height),
        cell_help.map_or(Sense::hover(), |_| Sense::CLICK),
    );
    response
        .widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Plot of {}", chart.title)));
    let on_screen = |[x, y]: [f32; 2]| response.rect.min + vec2(x, y);
    let pointer = response.hover_pos();
    let mut hovered = None;
    let mut pointed_cell = None;
    // Boxes go into one mesh, whose edges are not feathered, so a heat map has no seams.
    let mut boxes = egui::Mesh::default();
    let mut words = Vec::new();
    for shape in figure::shapes(chart, response.rect.size().into(), theme::palette(ui)) {
        match shape {
            Shape::Box {
                from,
                to,
                colour: fill,
                hover,
            } => {
                let area = Rect::from_min_max(on_screen(from), on_screen(to))
                    .round_to_pixels(ui.pixels_per_point());
                boxes.add_colored_rect(area, colour(fill));
                if !hover.is_empty() && pointer.is_some_and(|pointer| area.contains(pointer)) {
                    hovered = Some(hover);
                }
            }
            Shape::Line {
                points,
                colour: ink,
                width,
                ..
            } => {
                painter.line(
                    points.into_iter().map(on_screen).collect(),
                    (width, colour(ink)),
                );
            }
            Shape::Dot { at, colour: fill } => {
                painter.circle_filled(on_screen(at), 4.5, colour(fill));
            }
            Shape::Text {
                at,
                text,
                size,
                colour: ink,
                anchor,
            } => {
                words.push(label(
                    painter.layout_no_wrap(text, FontId::proportional(size), colour(ink)),
                    on_screen(at),
                    anchor,
                ));
            }
            Shape::Cell { from, to, cell } => {
                let area = Rect::from_min_max(on_screen(from), on_screen(to));
                if pointer.is_some_and(|pointer| area.contains(pointer)) {
                    pointed_cell = Some((cell, area));
                }
            }
            // Only lines and columns have these, and those are plotted instead.
            Shape::Band { .. } | Shape::Within { .. } => {}
        }
    }
    painter.add(boxes);
    painter.extend(words);
    let mut clicked = None;
    if let (Some(help), Some((cell, area))) = (cell_help, pointed_cell) {
        let outline = (2.0, ui.visuals().text_color());
        painter.rect_stroke(area, 0.0, outline, egui::StrokeKind::Inside);
        ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        hovered = hovered.map(|text| format!("{text}\n{help}"));
        clicked = response.clicked().then_some(cell);
    }
    if let Some(text) = hovered {
        response.on_hover_text_at_pointer(text);
    }
    clicked
}

fn label(galley: std::sync::Arc<egui::Galley>, at: egui::Pos2, anchor: Anchor) -> egui::Shape {
    let size = galley.size();
    let (corner, angle) = match anchor {
        Anchor::Start => (Align2::LEFT_CENTER.anchor_size(at, size).min, 0.0),
        Anchor::Middle => (at - size / 2.0, 0.0),
        Anchor::End => (Align2::RIGHT_CENTER.anchor_size(at, size).min, 0.0),
        Anchor::Upright => (
            at + vec2(-size.y, size.x) / 2.0,
            -std::f32::consts::FRAC_PI_2,
        ),
    };
    TextShape::new(corner, galley, egui::Color32::PLACEHOLDER)
        .with_angle(angle)
        .into()
}
