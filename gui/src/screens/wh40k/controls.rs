//! The small controls that several of the 40k screens have.

use crate::widgets::tick;
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Button, PopupCloseBehavior, ScrollArea, Ui};

const MENU_HEIGHT: f32 = 360.0;

pub(super) const EDITIONS: [(u8, &str); 2] = [(11, "11th"), (10, "10th")];

/// Shows a button, and says whether it was pressed.
pub(super) fn pressed(ui: &mut Ui, title: &str, help: &str) -> bool {
    ui.button(title).on_hover_text(help).clicked()
}

pub(super) fn legends(ui: &mut Ui, are_listed: &mut bool) {
    let help = "Also list Legends and Crucible datasheets.";
    tick(ui, are_listed, "Legends", help);
}

/// A menu that stays open until the player clicks outside it.
pub(super) fn staying_open(button: Button<'_>) -> MenuButton<'_> {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::from_button(button).config(config)
}

/// The part of a menu that may be too long to show whole.
pub(super) fn scrolling(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().max_height(MENU_HEIGHT);
    area.show(ui, contents);
}
