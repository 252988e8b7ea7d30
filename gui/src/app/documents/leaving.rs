//! Steps that would lose unsaved work, and the question that comes before them.

use crate::app::App;
use crate::app::data::sources::Source;
use crate::app::frame::dialog::Dialog;
use eframe::egui::{Context, ViewportCommand};
use std::path::{Path, PathBuf};
use wargauge_workbench::base::Outcome;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::hand_over::HandOver;
use wargauge_workbench::scenario::origin::Origin;
use wargauge_workbench::wh40k::data::Roster;

pub(crate) enum Leaving {
    /// The file is read after the answer, since saving may change it.
    Open(PathBuf),
    /// An example or a pasted scenario takes the screen.
    Replace(Box<Document>),
    /// An imported list takes the place of the one being edited.
    Import(Source, Box<Roster>),
    /// Another screen's work takes the place of this one's, or of a part of it.
    HandOver(HandOver),
    /// The work on screens before this one has been saved or given up.
    Quit { from: usize },
}

impl App {
    pub(crate) fn open_scenario(&mut self, path: &Path) -> Outcome<()> {
        let (document, origin) = Origin::open(path)?;
        self.note_recent(path);
        self.show(document.scenario.kind());
        if self.session().is_unsaved() {
            self.ask_before(Leaving::Open(path.to_owned()));
        } else {
            self.session_mut().replace(document, Some(origin));
        }
        Ok(())
    }

    /// Puts a document that has no file on its screen.
    pub(crate) fn load(&mut self, document: Document) {
        self.show(document.scenario.kind());
        if self.session().is_unsaved() {
            self.ask_before(Leaving::Replace(Box::new(document)));
        } else {
            self.session_mut().replace(document, None);
        }
    }

    pub(crate) fn quit(&mut self, from: usize, ctx: &Context) {
        let unsaved = (from..self.sessions.len()).find(|&index| self.sessions[index].is_unsaved());
        if let Some(index) = unsaved {
            self.shown = index;
            self.ask_before(Leaving::Quit { from: index + 1 });
        } else {
            self.may_close = true;
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    pub(crate) fn ask_before(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
        self.dialog = Some(Dialog::Unsaved(self.session().kind()));
    }

    /// Takes the step that was waiting, now that the work in its way is saved or given up.
    pub(crate) fn go_on_leaving(&mut self, ctx: &Context) {
        match self.leaving.take() {
            Some(Leaving::Open(path)) => {
                if let Err(problem) = self.open_after_answer(&path) {
                    self.fail(&problem);
                }
            }
            Some(Leaving::Replace(document)) => self.session_mut().replace(*document, None),
            Some(Leaving::Import(source, roster)) => self.take_roster(source, *roster),
            Some(Leaving::HandOver(work)) => self.receive(work),
            Some(Leaving::Quit { from }) => self.quit(from, ctx),
            None => {}
        }
    }

    fn open_after_answer(&mut self, path: &Path) -> Outcome<()> {
        let (document, origin) = Origin::open(path)?;
        if document.scenario.kind() != self.session().kind() {
            // The file now holds a scenario for another screen, whose unsaved work needs its own question.
            return self.open_scenario(path);
        }
        self.session_mut().replace(document, Some(origin));
        Ok(())
    }
}
