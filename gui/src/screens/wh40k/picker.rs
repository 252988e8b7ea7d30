//! The one way to pick a unit.

use eframe::egui::{Button, Ui};
use wargauge_workbench::wh40k::UnitCard;

/// A button that opens a list of units, and gives the one clicked.
pub(crate) fn pick(ui: &mut Ui, title: &str, usual: &[UnitCard]) -> Option<UnitCard> {
    let mut picked = None;
    ui.menu_button(title, |ui| {
        for unit in usual {
            if ui.add(Button::new(unit.title("Unnamed")).shortcut_text(format!("{} pts", unit.points))).clicked() {
                picked = Some(unit.clone());
            }
        }
    });
    picked
}
