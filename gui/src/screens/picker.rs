//! The one way to pick a unit in any game: a button that opens a search above a list.

use crate::screens::shared::Shared;
use crate::theme::{GAP, ROW, WIDE};
use crate::widgets::{focus_by_default, hint, line, named};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, Id, Key, PopupCloseBehavior, Response, ScrollArea, Ui, vec2};

const WIDTH: f32 = 360.0;
/// For rows with a whole line of figures.
const WIDEST: f32 = 720.0;

/// A line of the list.
pub(super) enum Row<'a, T> {
    Heading(&'a str),
    Unit(&'a T),
}

/// Where the search leaves a key that is meant for the rows.
fn key_in_search() -> Id {
    Id::unique("key in search")
}

/// A button that opens the search above `contents`, and closes once they give a unit.
pub(super) fn search<T>(
    ui: &mut Ui,
    title: &str,
    by: &str,
    shared: &mut Shared,
    contents: impl FnOnce(&mut Ui, &mut Shared) -> Option<T>,
) -> Option<T> {
    search_for(ui, title, "units", by, shared, contents)
}

/// The same for things other than units.
pub(super) fn search_for<T>(
    ui: &mut Ui,
    title: &str,
    things: &str,
    by: &str,
    shared: &mut Shared,
    contents: impl FnOnce(&mut Ui, &mut Shared) -> Option<T>,
) -> Option<T> {
    search_within(WIDTH, ui, title, things, by, shared, contents)
}

/// The same, with room for a line of figures beside each name.
pub(super) fn wide_search<T>(
    ui: &mut Ui,
    title: &str,
    things: &str,
    by: &str,
    shared: &mut Shared,
    contents: impl FnOnce(&mut Ui, &mut Shared) -> Option<T>,
) -> Option<T> {
    search_within(WIDEST, ui, title, things, by, shared, contents)
}

fn search_within<T>(
    width: f32,
    ui: &mut Ui,
    title: &str,
    things: &str,
    by: &str,
    shared: &mut Shared,
    contents: impl FnOnce(&mut Ui, &mut Shared) -> Option<T>,
) -> Option<T> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let (button, picked) = MenuButton::new(title).config(config).ui(ui, |ui| {
        ui.set_width(width.min(ui.ctx().content_rect().width() - WIDE));
        let search = named(
            ui.add(line(&mut shared.search, &format!("Search by {by}"))),
            &format!("Search {things}"),
        );
        let pressed = |key: &Key| {
            (search.has_focus() || search.lost_focus()) && ui.input(|input| input.key_pressed(*key))
        };
        let key = [Key::Enter, Key::ArrowDown].into_iter().find(pressed);
        ui.data_mut(|data| data.insert_temp(key_in_search(), key));
        focus_by_default(ui, &search);
        contents(ui, shared).inspect(|_| ui.close())
    });
    if button.clicked() {
        shared.search.clear();
        shared.role = "";
    }
    picked?.inner
}

/// The rows, each unit with its name and a detail. From the search, Enter picks the first and Down goes to it.
pub(super) fn rows<T: Clone>(
    ui: &mut Ui,
    rows: &[Row<'_, T>],
    describe: impl Fn(&T) -> [String; 2],
) -> Option<T> {
    ui.separator();
    let key: Option<Key> = ui.data(|data| data.get_temp(key_in_search())).flatten();
    let first = rows.iter().find_map(|row| match *row {
        Row::Unit(unit) => Some(unit),
        Row::Heading(_) => None,
    });
    let mut picked = first.filter(|_| key == Some(Key::Enter)).cloned();
    if first.is_none() {
        hint(
            ui,
            "Nothing matches. Is it in the data that you have opened?",
        );
    }
    let height = (ui.ctx().content_rect().height() * 0.45).min(15.0 * ROW);
    let area = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, false]);
    area.show_rows(ui, ROW, rows.len(), |ui, visible| {
        for row in &rows[visible] {
            match *row {
                Row::Heading(title) => {
                    ui.horizontal(|ui| ui.colored_label(ui.visuals().hyperlink_color, title));
                }
                Row::Unit(unit) => {
                    let is_first = first.is_some_and(|first| std::ptr::eq(first, unit));
                    let button = unit_button(ui, describe(unit), is_first);
                    if is_first && key == Some(Key::ArrowDown) {
                        button.request_focus();
                    }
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

fn unit_button(ui: &mut Ui, [name, detail]: [String; 2], is_first: bool) -> Response {
    let button = Button::new(name)
        .selected(is_first)
        .shortcut_text(detail)
        .truncate();
    ui.add(button.min_size(vec2(ui.available_width() - GAP, ROW)))
}
