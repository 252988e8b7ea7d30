//! Work that must not hold up a frame.

use eframe::egui::Context;
use wargauge_workbench::base::Outcome;
use wargauge_workbench::question::{Job, Work};

/// Starts a task, and repaints the window whenever it has news.
pub(crate) fn start<T: Send + 'static>(
    ctx: &Context,
    task: impl FnOnce(&Work) -> Outcome<T> + Send + 'static,
) -> Job<T> {
    let ctx = ctx.clone();
    Job::start(task, move || ctx.request_repaint())
}
