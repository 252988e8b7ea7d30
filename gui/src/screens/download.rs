//! The buttons that fetch a game's data, and the date of what is in use.

use super::shared::Shared;
use crate::command::Command;
use eframe::egui::{Button, ProgressBar, Ui};
use std::path::PathBuf;
use wargauge_workbench::scenario::downloads::DataSet;

/// `, as of 2026-07-22` if one of the paths is a download of one of these sets, or else nothing.
pub(super) fn as_of(sets: &[DataSet], paths: &[PathBuf], shared: &Shared) -> String {
    let mut in_use = paths.iter().filter_map(|path| shared.downloads.get(path));
    in_use
        .find(|(set, _)| sets.contains(set))
        .map(|(_, date)| format!(", as of {date}"))
        .unwrap_or_default()
}

/// A button for each set, with its short name, or the progress of the one being fetched.
pub(super) fn buttons(ui: &mut Ui, sets: &[(DataSet, &str)], shared: &mut Shared) {
    let is_ours = |&(busy, _): &(DataSet, f32)| sets.iter().any(|&(set, _)| set == busy);
    if let Some((set, share)) = shared.downloading.filter(is_ours) {
        ui.horizontal(|ui| {
            if ui.button("Cancel the download").clicked() {
                shared.commands.push(Command::StopDownloads);
            }
            ui.add(ProgressBar::new(share).show_percentage())
                .on_hover_text(set.title());
        });
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for &(set, name) in sets {
            let is_downloaded = shared.downloads.values().any(|&(own, _)| own == set);
            let verb = if is_downloaded { "Update" } else { "Download" };
            let help = format!("{}, from GitHub.", set.credit());
            let button = ui.add(Button::new(format!("{verb} {name}")));
            if button.on_hover_text(help).clicked() {
                shared.commands.push(Command::Download(set));
            }
        }
    });
}
