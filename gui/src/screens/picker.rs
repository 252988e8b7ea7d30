//! The one way to pick a unit in any game: a button that opens a search above a list.

use super::Desk;
use crate::theme::{GAP, ROW, WIDE};
use crate::widgets::{hint, line, named};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, Key, PopupCloseBehavior, ScrollArea, Ui, vec2};

const WIDTH: f32 = 360.0;

/// A line of the list.
pub(super) enum Row<'a, T> {
    Heading(&'a str),
    Unit(&'a T),
}

/// A button that opens the search above `contents`, and closes once they give a unit.
pub(super) fn search<T>(
    ui: &mut Ui,
    title: &str,
    by: &str,
    desk: &mut Desk,
    contents: impl FnOnce(&mut Ui, &mut Desk) -> Option<T>,
) -> Option<T> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, picked) = MenuButton::new(title).config(config).ui(ui, |ui| {
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() - WIDE));
        let search = named(ui.add(line(&mut desk.search, &format!("Search by {by}"))), "Search units");
        if ui.memory(|memory| memory.focused().is_none()) {
            search.request_focus();
        }
        contents(ui, desk).inspect(|_| ui.close())
    });
    if button.clicked() {
        (desk.search, desk.role) = Default::default();
    }
    picked?.inner
}

/// The rows, each unit with its name and a detail. Enter picks a unit that is the only one.
pub(super) fn rows<T: Clone>(ui: &mut Ui, rows: &[Row<'_, T>], describe: impl Fn(&T) -> [String; 2]) -> Option<T> {
    ui.separator();
    let mut units = rows.iter().filter_map(|row| if let Row::Unit(unit) = row { Some(*unit) } else { None });
    let mut picked = match (units.next(), units.next()) {
        (Some(only), None) if ui.input(|input| input.key_pressed(Key::Enter)) => Some(only.clone()),
        (None, _) => {
            hint(ui, "No unit matches.");
            None
        }
        _ => None,
    };
    let height = (ui.ctx().content_rect().height() * 0.45).min(15.0 * ROW);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, false]);
    area.show_rows(ui, ROW, rows.len(), |ui, visible| {
        for row in &rows[visible] {
            match *row {
                Row::Heading(title) => drop(ui.horizontal(|ui| ui.colored_label(ui.visuals().hyperlink_color, title))),
                Row::Unit(unit) => {
                    let [name, detail] = describe(unit);
                    let button = ui.add(
                        Button::new(name)
                            .shortcut_text(detail)
                            .truncate()
                            .min_size(vec2(ui.available_width() - GAP, ROW)),
                    );
                    if button.gained_focus() {
                        ui.scroll_to_rect(button.rect.expand(ROW), None);
                    }
                    if button.clicked() {
                        picked = Some(unit.clone());
                    }
                }
            }
        }
    });
    picked
}
