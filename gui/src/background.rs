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

/// The answer to the newest of a series of questions, for quick work that cannot be stopped. A new
/// question waits for the last to be answered, so that a drag gets answers while it lasts.
pub(crate) struct Latest<Question, Answer> {
    asked: Option<Question>,
    running: Option<Job<Answer>>,
    /// The last answer, which stays until the next one comes.
    answer: Option<Outcome<Answer>>,
}

impl<Question, Answer> Default for Latest<Question, Answer> {
    fn default() -> Self {
        Self {
            asked: None,
            running: None,
            answer: None,
        }
    }
}

impl<Question: PartialEq, Answer: Send + 'static> Latest<Question, Answer> {
    /// Starts the task, unless its question is the last one or that is still being answered.
    pub(crate) fn ask(
        &mut self,
        ctx: &Context,
        question: Question,
        task: impl FnOnce() -> Outcome<Answer> + Send + 'static,
    ) {
        if !self.is_running() && self.asked.as_ref() != Some(&question) {
            self.asked = Some(question);
            self.running = Some(start(ctx, |_| task()));
        }
    }

    /// Takes in the answer if it has come.
    pub(crate) fn collect(&mut self) {
        if let Some(answer) = self.running.as_ref().and_then(Job::finished) {
            self.running = None;
            self.answer = Some(answer);
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn answer(&self) -> Option<&Outcome<Answer>> {
        self.answer.as_ref()
    }
}
