//! Shows how a list differs from the data in use, and offers to update it.

use crate::screens::shared::Shared;
use crate::theme::TIGHT;
use crate::widgets::{hint, unfolding, warning};
use eframe::egui::{Label, Ui};
use wargauge_workbench::base::names;
use wargauge_workbench::report::format;
use wargauge_workbench::wh40k::units::Army;

pub(super) fn offer(ui: &mut Ui, army: &mut Army, shared: &mut Shared) {
    let Some(library) = &shared.library else {
        return;
    };
    let is_current = (shared.comparison).follow(army, library, &shared.corrections, ui.ctx());
    let refreshed = match &shared.comparison.answer {
        Some(Ok(refreshed)) => refreshed,
        Some(Err(problem)) => return hint(ui, &format!("Not compared with your data: {problem}.")),
        None => return,
    };
    if !refreshed.missing.is_empty() {
        let missing = names::listed(&refreshed.missing);
        warning(
            ui,
            format!("Not in your data, so kept as saved: {missing}."),
        );
    }
    if !refreshed.disputed.is_empty() {
        let title = format!("Prices in doubt: {}", refreshed.disputed.len());
        unfolding(ui, &title, |ui| {
            hint(
                ui,
                "Your data has more than one price for each of these. The list's is one of them, so it stays.",
            );
            for (name, price) in &refreshed.disputed {
                hint(ui, &format!("{name}: the other is {price} points"));
            }
        });
    }
    if refreshed.changes.is_empty() {
        return;
    }
    let title = format!("Differs from your data: {}", refreshed.changes.len());
    unfolding(ui, &title, |ui| {
        let [before, after] =
            [&*army, &refreshed.army].map(|own| format::count(own.points() as i64));
        hint(
            ui,
            &format!(
                "The list keeps its own stats until you update it. That makes these changes, and takes it from {before} to {after} points."
            ),
        );
        let button = ui.button("Update the list").on_hover_text(
            "Its sizes, wargear, leaders and your own effects stay. Undo brings the old list back.",
        );
        if button.clicked() && is_current {
            *army = refreshed.army.clone();
        }
        for (name, lines) in &refreshed.changes {
            ui.add_space(TIGHT);
            ui.add(Label::new(name).wrap());
            for line in lines {
                hint(ui, line);
            }
        }
    });
}
