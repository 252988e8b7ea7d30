//! Keeps the settings on disk, and tries again while they cannot be written.

use crate::app::App;
use crate::app::frame::dialog::Dialog;
use eframe::egui::Context;
use std::path::Path;
use std::time::Instant;
use wargauge_workbench::base::Problem;
use wargauge_workbench::scenario::recovery::RETRY;

/// A write that failed.
pub(crate) struct Unwritten {
    pub(crate) problem: Problem,
    tried: Instant,
}

impl App {
    pub(crate) fn note_recent(&mut self, path: &Path) {
        self.settings.note_recent(path);
        self.remember();
    }

    pub(crate) fn remember(&mut self) {
        if let Some(file) = &mut self.settings_file {
            let problem = file.save(&mut self.settings).err();
            self.unwritten_settings = problem.map(|problem| Unwritten {
                problem,
                tried: Instant::now(),
            });
        }
        self.shared.corrections = self.settings.corrections.clone();
    }

    pub(crate) fn follow_settings(&mut self, ctx: &Context) {
        if let Some(unwritten) = &self.unwritten_settings {
            if unwritten.tried.elapsed() >= RETRY || self.may_close {
                self.remember();
            }
            ctx.request_repaint_after(RETRY);
        }
        if self.dialog.is_none()
            && let Some(file) = &mut self.settings_file
            && let Some(message) = file.take_damage()
        {
            self.dialog = Some(Dialog::Notice(message));
            ctx.request_repaint();
        }
    }
}
