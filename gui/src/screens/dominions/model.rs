//! The one control that picks the morale rules.

use crate::widgets::{field, segments};
use eframe::egui::Ui;
use wargauge_workbench::dominions::Model;

/// It shows none as chosen for a player's own switches, and gives the one that was just picked.
pub(super) fn control(ui: &mut Ui, mut model: Option<Model>) -> Option<Model> {
    let help = "Study: the community's simulation of fear spells. Manual: what the game's manual says. Full: all that players have found out. None has been checked against the running game.";
    let options = Model::ALL.map(|model| (Some(model), model.title()));
    let response = field(ui, "Rules", help, |ui| segments(ui, &mut model, &options));
    model.filter(|_| response.changed())
}
