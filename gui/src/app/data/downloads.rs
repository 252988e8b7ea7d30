//! Downloads the games' data in the background, one set at a time, and puts it to use.

use super::sources::Request;
use crate::app::App;
use crate::app::frame::dialog::Dialog;
use crate::background;
use eframe::egui::Context;
use std::collections::VecDeque;
use wargauge_workbench::question::{Job, Work};
use wargauge_workbench::scenario::downloads::{DataSet, OnLoss, Record, Updated};

#[derive(Default)]
pub(crate) struct Downloads {
    /// The set that is being fetched, and then those that wait.
    asked: VecDeque<(DataSet, OnLoss)>,
    job: Option<Job<Updated>>,
}

impl Downloads {
    pub(crate) fn ask_for(&mut self, set: DataSet, on_loss: OnLoss) {
        if !self.asked.contains(&(set, on_loss)) {
            self.asked.push_back((set, on_loss));
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        !self.asked.is_empty()
    }

    pub(crate) fn progress(&self) -> Option<(DataSet, f32)> {
        let share = self.job.as_ref().map_or(0.0, Job::progress);
        let &(set, _) = self.asked.front()?;
        Some((set, share))
    }
}

impl App {
    pub(crate) fn stop_downloads(&mut self) {
        self.downloads = Downloads::default();
        self.status = "Stopped the download. Your data is as it was.".to_owned();
    }

    /// Lets the forms say what has been downloaded.
    pub(crate) fn note_downloads(&mut self) {
        let Some(home) = &self.options.home else {
            return;
        };
        self.shared.downloads = DataSet::ALL
            .into_iter()
            .filter_map(|set| Some((set.folder(home), (set, Record::of(set, home)?.date))))
            .collect();
    }

    pub(crate) fn follow_downloads(&mut self, ctx: &Context) {
        let (Some(&(set, on_loss)), Some(home)) =
            (self.downloads.asked.front(), &self.options.home)
        else {
            return;
        };
        let Some(job) = &self.downloads.job else {
            let address = self.options.data_host.clone();
            let home = home.clone();
            let download = move |work: &Work| set.update(&address, &home, on_loss, work);
            self.downloads.job = Some(background::start(ctx, download));
            return;
        };
        let Some(outcome) = job.finished() else {
            return;
        };
        self.downloads.job = None;
        self.downloads.asked.pop_front();
        match outcome {
            Ok(Updated::HeldBack(why)) => self.dialog = Some(Dialog::HeldBack { set, why }),
            Ok(updated @ (Updated::Replaced | Updated::Unchanged)) => {
                let folder = set.folder(home);
                self.imports.push(if set.is_40k() {
                    Request::DownloadedCatalogues(folder)
                } else {
                    Request::DownloadedUnits(self.settings.unit_files_with(&folder))
                });
                self.note_downloads();
                let news = if updated == Updated::Replaced {
                    "Downloaded"
                } else {
                    "Nothing is newer than your"
                };
                self.status = format!("{news} {} data.", set.title());
            }
            Err(problem) => self.fail(&problem),
        }
        ctx.request_repaint();
    }
}
