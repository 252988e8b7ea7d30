//! The control of a replay's seed.

use eframe::egui::{DragValue, Ui};
use wargauge_workbench::base::Effort;

pub(super) fn roll_again(ui: &mut Ui, seed: &mut Option<u64>) {
    let current = seed.unwrap_or(Effort::DEFAULT_SEED);
    ui.horizontal(|ui| {
        if ui
            .button("Roll again")
            .on_hover_text("Fight the battle anew, with the next seed.")
            .clicked()
        {
            *seed = Some(current.wrapping_add(1));
        }
        let label = ui.label("Replay seed");
        let mut shown = current;
        if ui
            .add(DragValue::new(&mut shown))
            .labelled_by(label.id)
            .changed()
        {
            *seed = Some(shown);
        }
    });
}
