//! Brings unsaved work back as the window starts, and keeps it safe from then on.

use crate::app::App;
use crate::app::documents::session::Session;
use crate::app::frame::dialog::Dialog;
use crate::titles;
use eframe::egui::Context;
use wargauge_workbench::base::names;
use wargauge_workbench::scenario::recovery::{Draft, Keeper};

pub(crate) struct Backup {
    keeper: Keeper,
    /// What the keeper was last given.
    kept: Vec<Draft>,
}

impl App {
    pub(crate) fn recover(&mut self, ctx: &Context) {
        let Some(home) = &self.options.home else {
            return;
        };
        let ctx = ctx.clone();
        let (keeper, found) = Keeper::start(home, move || ctx.request_repaint());
        self.backup = Some(Backup {
            keeper,
            kept: if found.problems.is_empty() {
                found.drafts.clone()
            } else {
                Vec::new()
            },
        });
        let mut titles: Vec<&str> = found
            .drafts
            .iter()
            .map(|draft| titles::name(draft.document.scenario.kind()))
            .collect();
        titles.dedup();
        let has_repeat = titles.len() < found.drafts.len();
        if !titles.is_empty() {
            self.status = format!(
                "Brought back your unsaved work on {}.",
                names::listed(&titles)
            );
            if has_repeat {
                self.status += " Undo on Spells shows the rest.";
            }
        }
        for Draft { document, origin } in found.drafts.into_iter().rev() {
            self.show(document.scenario.kind());
            self.session_mut().resume(document, origin);
        }
        if let Some(problem) = found.problems.first() {
            let message = format!(
                "Some unsaved work could not be brought back, and is kept in this file. {problem}"
            );
            self.dialog = Some(Dialog::Notice(message));
        }
    }

    pub(crate) fn back_up(&mut self) {
        let Some(backup) = &mut self.backup else {
            return;
        };
        // Whatever is unsaved once the window may close was discarded on purpose.
        let unsaved: Vec<&Session> = self
            .sessions
            .iter()
            .filter(|session| !self.may_close && session.is_unsaved())
            .collect();
        let is_kept = |(session, draft): (&&Session, &Draft)| {
            session.document == draft.document && session.origin() == draft.origin.as_ref()
        };
        let is_up_to_date =
            unsaved.len() == backup.kept.len() && unsaved.iter().zip(&backup.kept).all(is_kept);
        if !is_up_to_date {
            backup.kept = unsaved
                .iter()
                .map(|session| Draft {
                    document: session.document.clone(),
                    origin: session.origin().cloned(),
                })
                .collect();
            backup.keeper.keep(backup.kept.clone());
        }
    }

    /// What the player must know for as long as work or settings cannot be written.
    pub(crate) fn disk_warning(&mut self) -> Option<String> {
        let (danger, problem) = match self.backup.as_mut()?.keeper.problem() {
            Some(problem) => ("Unsaved work would not survive a crash", problem),
            None => (
                "Your settings and corrections are not saved",
                &self.unwritten_settings.as_ref()?.problem,
            ),
        };
        Some(format!("{danger}. Wargauge keeps trying. {problem}"))
    }
}
