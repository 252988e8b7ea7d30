//! Writes and copies results in the background, since drawing a plot takes longer than a frame.

use crate::app::App;
use crate::app::frame::dialog::Dialog;
use crate::command::Purpose;
use crate::{background, theme};
use eframe::egui::{ColorImage, Context};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::files;
use wargauge_workbench::question::Job;
use wargauge_workbench::report::Report;
use wargauge_workbench::report::figure::{self, Look};

pub(crate) struct Export {
    /// It ends with what to tell the player.
    job: Job<String>,
    file: Option<(Purpose, PathBuf)>,
}

impl App {
    pub(crate) fn export(&mut self, purpose: Purpose, path: &Path, ctx: &Context) -> Outcome<()> {
        let target = path.to_owned();
        let file = Some((purpose, path.to_owned()));
        self.start_export(file, ctx, move |report, look| {
            if purpose == Purpose::ExportCsv {
                files::write_atomically(&target, report.to_csv().as_bytes())?;
            } else {
                figure::export(report, look, &target)?;
            }
            Ok(format!("Exported {}", target.display()))
        })
    }

    pub(crate) fn copy_plot(&mut self, ctx: &Context) -> Outcome<()> {
        let clipboard = ctx.clone();
        self.start_export(None, ctx, move |report, look| {
            let picture = figure::picture(report, look)?;
            clipboard.copy_image(ColorImage::from_rgba_premultiplied(
                picture.size().map(|side| side as usize),
                picture.rgba(),
            ));
            Ok("Copied the picture. Paste it into a post or a chat.".to_owned())
        })
    }

    fn start_export(
        &mut self,
        file: Option<(Purpose, PathBuf)>,
        ctx: &Context,
        task: impl FnOnce(&Report, &Look) -> Outcome<String> + Send + 'static,
    ) -> Outcome<()> {
        let report = self
            .session()
            .forecast
            .current()
            .ok_or_else(|| Problem::new("There is no result to export yet."))?;
        let is_a_picture = !matches!(file, Some((Purpose::ExportCsv, _)));
        let report = match report.film.as_ref().filter(|_| is_a_picture) {
            // The picture is of the moment in view.
            Some(film) => Arc::new(Report {
                caption: report.caption.clone(),
                ..film.still(self.shared.battle.projector.frame())
            }),
            None => Arc::clone(report),
        };
        let look = Look {
            palette: theme::palette_of(ctx.global_style().visuals.dark_mode),
            zooms: self.zooms.clone(),
        };
        let job = background::start(ctx, move |_| task(&report, &look));
        self.exports.push(Export { job, file });
        Ok(())
    }

    pub(crate) fn follow_exports(&mut self, ctx: &Context) {
        let Some(outcome) = self
            .exports
            .first()
            .and_then(|export| export.job.finished())
        else {
            return;
        };
        match (outcome, self.exports.remove(0).file) {
            (Ok(status), _) => self.status = status,
            // The path comes back in a field, to be mended.
            (Err(problem), Some((purpose, path))) => {
                let path = path.display().to_string();
                self.dialog = Some(Dialog::mistyped(purpose, path, &problem));
            }
            (Err(problem), None) => self.fail(&problem),
        }
        ctx.request_repaint();
    }
}
