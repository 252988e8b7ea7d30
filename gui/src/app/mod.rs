//! The window.

mod actions;
mod backup;
pub(crate) mod command;
mod dialog;
mod exports;
mod forecast;
mod gallery;
mod help;
mod imports;
mod launch;
mod layout;
mod menus;
mod session;

pub(crate) use launch::launch;

use crate::{screens, theme};
use actions::Leaving;
use command::{Command, Purpose};
use dialog::Dialog;
use eframe::egui::{Context, Event, Ui, ViewportCommand};
use session::Session;
use std::path::PathBuf;
use wargauge_workbench::document::Document;
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::Kind;
use wargauge_workbench::settings::Settings;

/// How the window starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A file to open.
    pub file: Option<PathBuf>,
    /// The folder for settings and unsaved work. With none, nothing is remembered.
    pub home: Option<PathBuf>,
    /// Whether to try the desktop's file dialogs before asking for a typed path.
    pub native_dialogs: bool,
}

/// The whole state of the window.
pub struct App {
    options: Options,
    settings: Settings,
    /// One for each of [`Kind::ALL`].
    sessions: Vec<Session>,
    shown: usize,
    desk: screens::Desk,
    imports: imports::Imports,
    exports: Vec<exports::Export>,
    backup: Option<backup::Backup>,
    dialog: Option<Dialog>,
    /// What is waiting for unsaved work to be dealt with.
    leaving: Option<Leaving>,
    may_close: bool,
    /// Which of the form and the results a narrow window shows.
    prefers_form: bool,
    /// What the last command did.
    status: String,
    window_title: String,
    commands: Vec<Command>,
}

impl App {
    /// Opens every screen on a finished example, or on the given file.
    pub fn new(ctx: &Context, options: Options) -> Self {
        let settings = options.home.as_deref().map(Settings::load).unwrap_or_default();
        theme::install(ctx);
        let mut app = Self {
            exports: Vec::new(),
            backup: None,
            commands: options.file.iter().map(|file| Command::Use(Purpose::Open, file.clone())).collect(),
            imports: imports::Imports::new(&settings),
            desk: screens::Desk::default(),
            options,
            settings,
            sessions: Kind::ALL.iter().copied().map(Session::on_first_example).collect(),
            shown: 0,
            dialog: None,
            leaving: None,
            may_close: false,
            prefers_form: false,
            status: String::new(),
            window_title: String::new(),
        };
        app.recover();
        app
    }

    /// The document on the screen in view.
    pub fn document(&self) -> &Document {
        &self.session().document
    }

    /// The report on that document, which may still be rough.
    pub fn report(&self) -> Option<&Report> {
        self.session().forecast.current().map(AsRef::as_ref)
    }

    /// Whether any background work is yet to land.
    pub fn is_busy(&self) -> bool {
        self.session().forecast.is_running() || self.imports.is_busy() || !self.exports.is_empty()
    }

    fn session(&self) -> &Session {
        &self.sessions[self.shown]
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.sessions[self.shown]
    }

    fn listen(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.commands.push(Command::Quit);
        }
        if self.dialog.is_none() {
            self.commands.extend(Command::pressed(ctx));
            if !ctx.text_edit_focused() {
                let pasted = |event: &Event| {
                    if let Event::Paste(text) = event { Some(Command::Paste(text.clone())) } else { None }
                };
                ctx.input(|input| self.commands.extend(input.events.iter().filter_map(pasted)));
            }
            let dropped = |file: &_| Command::Use(Purpose::Open, PathBuf::from(file));
            ctx.input(|input| self.commands.extend(input.raw.dropped_files.iter().map(|file| dropped(file.path()))));
        }
    }

    fn retitle(&mut self, ctx: &Context) {
        let session = self.session();
        let name = session.origin.as_ref().map_or(screens::about(session.kind()).0.to_owned(), |origin| origin.name());
        let title = format!("{name}{} - Wargauge", if session.is_unsaved() { " (unsaved)" } else { "" });
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        theme::choose(ctx, self.settings.theme);
        self.listen(ctx);
        self.lay_out(ui);
        if let Some(answer) = self.dialog.as_mut().and_then(|dialog| dialog.show(ctx)) {
            self.answer(answer, ctx);
        }
        self.commands.append(&mut self.desk.commands);
        for command in std::mem::take(&mut self.commands) {
            self.obey(command, ctx);
            ctx.request_repaint();
        }
        self.follow_imports(ctx);
        self.follow_exports(ctx);
        self.sessions.iter().for_each(|session| self.desk.follow(&session.document.scenario));
        let session = self.session_mut();
        session.record(ctx);
        session.forecast.follow(&session.document, ctx);
        self.back_up();
        self.retitle(ctx);
    }
}
