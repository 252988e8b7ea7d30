//! Compares a list with the data in use, in the background.

use eframe::egui::Context;
use std::sync::{Arc, Weak};
use wargauge_workbench::base::{Outcome, Update};
use wargauge_workbench::question::Job;
use wargauge_workbench::wh40k::data::{Library, Refreshed};
use wargauge_workbench::wh40k::units::{Army, Corrections};

#[derive(Default)]
pub(crate) struct Comparison {
    asked: Option<(Army, Weak<Library>)>,
    running: Option<Job<Refreshed>>,
    /// The last answer, which stays in view until the next one comes.
    pub(super) answer: Option<Outcome<Refreshed>>,
}

impl Comparison {
    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Says whether the answer is about this army and this data.
    pub(super) fn follow(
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
