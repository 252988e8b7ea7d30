//! The row of tabs above the results.

use crate::theme::{GAP, TIGHT, WIDE};
use crate::widgets::{named, text_width};
use eframe::egui::containers::menu::MenuButton;
use eframe::egui::{Button, TextStyle, TextWrapMode, Ui};
use wargauge_workbench::scenario::View;

/// With "More", these make five.
const MOST_BESIDE_MORE: usize = 4;
const ROOM_FOR_MORE: f32 = 2.5 * WIDE;

/// A tab for every view, on as many rows as that takes.
pub(super) fn all(ui: &mut Ui, views: &[View], chosen: &mut View) {
    for &view in views {
        ui.selectable_value(chosen, view, view.title());
    }
}

/// One row, with tabs for as many of the first views as fit, and the rest under "More".
pub(super) fn first_and_more(ui: &mut Ui, views: &[View], chosen: &mut View) {
    let font = TextStyle::Button.resolve(ui.style());
    let mut room = ui.available_width() - ROOM_FOR_MORE;
    let fitting = views.iter().take(MOST_BESIDE_MORE).take_while(|view| {
        room -= text_width(ui, view.title(), font.clone()) + 2.0 * GAP + TIGHT;
        room >= 0.0
    });
    let (first, rest) = views.split_at(fitting.count());
    ui.horizontal(|ui| {
        all(ui, first, chosen);
        if !rest.is_empty() {
            more(ui, rest, chosen);
        }
    });
}

fn more(ui: &mut Ui, views: &[View], chosen: &mut View) {
    let is_chosen = views.contains(chosen);
    let title = if is_chosen {
        format!("More: {}", chosen.title())
    } else {
        "More".to_owned()
    };
    let button = Button::selectable(is_chosen, title).truncate();
    let (button, _) = MenuButton::from_button(button).ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        for &view in views {
            if ui.selectable_value(chosen, view, view.title()).clicked() {
                ui.close();
            }
        }
    });
    named(button, "More views");
}
