//! The fields that say how long to sample.

use super::form::field;
use super::inputs::{number, optional, segments};
use eframe::egui::{DragValue, Ui};
use wargauge_workbench::base::Effort;

/// The fields that every sampled scenario has.
pub(crate) fn sampling(
    ui: &mut Ui,
    trials: &mut Option<u64>,
    precision: &mut Option<f64>,
    usual: f64,
    seed: &mut Option<u64>,
) {
    let mut by_trials = trials.is_some();
    let options = [(false, "Precision"), (true, "Trials")];
    let help = "Stop when the answer is precise enough, or after a set number of battles.";
    let choice = field(ui, "Sample to", help, |ui| {
        segments(ui, &mut by_trials, &options)
    });
    if choice.changed() {
        *trials = by_trials.then_some(100_000);
        *precision = None;
    }
    if let Some(trials) = trials {
        let help = "How many battles to sample. Four times as many halve the error.";
        let input = number(trials, 2..=Effort::MAX_TRIALS).speed(500);
        field(ui, "Trials", help, |ui| ui.add(input));
    } else {
        let help = "Sampling goes on until every figure is this close, 19 times in 20.";
        optional(precision, usual, |points| {
            let input = number(points, 0.01..=10.0).speed(0.005).prefix("± ");
            field(ui, "Precision", help, |ui| ui.add(input.suffix(" points")))
        });
    }
    let help = "The same seed always rolls the same dice.";
    optional(seed, Effort::DEFAULT_SEED, |seed| {
        let input = DragValue::new(seed)
            .range(0..=u32::MAX)
            .clamp_existing_to_range(false);
        field(ui, "Seed", help, |ui| ui.add(input))
    });
}
