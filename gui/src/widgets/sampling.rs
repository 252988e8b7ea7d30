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
        field(
            ui,
            "Trials",
            "How many battles to sample. Four times as many halve the error.",
            |ui| ui.add(number(trials, 2..=Effort::MAX_TRIALS).speed(500)),
        );
    } else {
        field(
            ui,
            "Precision",
            "Sampling goes on until every figure is this close, 19 times in 20.",
            |ui| {
                optional(precision, usual, |points| {
                    ui.add(
                        number(points, 0.01..=10.0)
                            .speed(0.005)
                            .prefix("± ")
                            .suffix(" points"),
                    )
                })
            },
        );
    }
    field(
        ui,
        "Seed",
        "The same seed always rolls the same dice.",
        |ui| {
            optional(seed, Effort::DEFAULT_SEED, |seed| {
                ui.add(
                    DragValue::new(seed)
                        .range(0..=u32::MAX)
                        .clamp_existing_to_range(false),
                )
            })
        },
    );
}
