//! Compares a list with the data in use, in the background, and offers to update it.

use crate::screens::shared::Shared;
use crate::theme::TIGHT;
use crate::widgets::{hint, unfolding, warning};
use eframe::egui::{Context, Label, Ui};
use std::sync::{Arc, Weak};
use wargauge_workbench::base::{Outcome, Update, names};
use wargauge_workbench::question::Job;
use wargauge_workbench::report::format;
use wargauge_workbench::wh40k::data::{Library, Refreshed};
use wargauge_workbench::wh40k::units::{Army, Corrections};

#[derive(Default)]
pub(crate) struct Comparison {
    asked: Option<(Army, Weak<Library>)>,
    running: Option<Job<Refreshed>>,
    /// The last answer, which stays in view until the next one comes.
    answer: Option<Outcome<Refreshed>>,
}

impl Comparison {
    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Says whether the answer is about this army and this data.
    fn follow(
        &mut self,
        army: &Army,
        library: &Arc<Library>,
        corrections: &Corrections,
        ctx: &Context,
    ) -> bool {
        if let Some(Update::Done(answer)) = self.running.as_ref().and_then(Job::poll) {
            self.running = None;
            self.answer = Some(answer);
        }
        // A comparison cannot be stopped, so edits wait for it to end.
        if self.is_running() {
            return false;
        }
        let data = Arc::downgrade(library);
        if (self.asked.as_ref()).is_some_and(|(own, its)| own == army && its.ptr_eq(&data)) {
            return true;
        }
        self.asked = Some((army.clone(), data));
        let army = army.clone();
        let library = Arc::clone(library);
        let corrections = corrections.clone();
        let ctx = ctx.clone();
        self.running = Some(Job::start(
            move |_| Refreshed::new(&army, &library, &corrections),
            move || ctx.request_repaint(),
        ));
        false
    }
}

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
