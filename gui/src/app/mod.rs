//! The window.

mod actions;
mod data;
mod desktop;
mod documents;
mod frame;
mod launch;
mod saved_state;
mod spells;

pub(crate) use launch::launch;

use crate::command::{Command, Purpose};
use crate::{screens, theme, titles};
use data::{downloads, imports, sources};
use documents::exports;
use documents::leaving::Leaving;
use documents::session::Session;
use eframe::egui::{Context, Event, Popup, Ui, ViewportCommand};
use frame::dialog::Dialog;
use saved_state::{backup, bookmark, settings};
use std::path::PathBuf;
use wargauge_workbench::report::{Bounds, Report};
use wargauge_workbench::scenario::Kind;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::settings::{Settings, SettingsFile};

/// How the window starts.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A file to open.
    pub file: Option<PathBuf>,
    /// The folder for settings and unsaved work. With none, nothing is remembered.
    pub home: Option<PathBuf>,
    /// Whether to try the desktop's file dialogs before asking for a typed path.
    pub native_dialogs: bool,
    /// The address that the games' data is downloaded from.
    pub data_host: String,
}

/// The whole state of the window.
pub struct App {
    options: Options,
    settings: Settings,
    settings_file: Option<SettingsFile>,
    unwritten_settings: Option<settings::Unwritten>,
    /// One for each screen.
    sessions: Vec<Session>,
    shown: usize,
    shared: screens::Shared,
    imports: sources::Imports,
    downloads: downloads::Downloads,
    bookmarker: Option<bookmark::Bookmarker>,
    last_list: Option<imports::LastList>,
    /// The scenario that gave way to the example of a battle.
    before_battle: Option<Document>,
    exports: Vec<exports::Export>,
    /// The part of each plot in view that the player has zoomed to.
    zooms: Vec<Option<Bounds>>,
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
    /// Opens every screen where it was left or on a finished example, and then the given file.
    pub fn new(ctx: &Context, options: Options) -> Self {
        let (settings_file, settings) = options.home.as_deref().map(SettingsFile::open).unzip();
        let settings = settings.unwrap_or_default();
        theme::install(ctx);
        let open = |file| Command::Use(Purpose::Open, file);
        let mut app = Self {
            exports: Vec::new(),
            zooms: Vec::new(),
            backup: None,
            commands: Vec::from_iter(options.file.clone().map(open)),
            imports: sources::Imports::new(&settings),
            downloads: downloads::Downloads::default(),
            bookmarker: None,
            last_list: None,
            before_battle: None,
            shared: screens::Shared::default(),
            options,
            settings,
            settings_file,
            unwritten_settings: None,
            sessions: titles::screens().map(Session::on_first_example).collect(),
            shown: 0,
            dialog: None,
            leaving: None,
            may_close: false,
            prefers_form: false,
            status: String::new(),
            window_title: String::new(),
        };
        app.shared.corrections = app.settings.corrections.clone();
        app.shared.can_drop_files = desktop::can_drop_files();
        app.note_downloads();
        app.recover(ctx);
        app.reopen(ctx);
        app
    }

    /// The document on the screen in view.
    pub fn document(&self) -> &Document {
        &self.session().document
    }

    /// The file that Save would write that document to.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.session().origin().map(|origin| origin.path.as_path())
    }

    /// Whether any screen, in view or not, is working on a result.
    pub fn is_solving(&self) -> bool {
        self.sessions
            .iter()
            .any(|session| session.forecast.is_running())
    }

    /// The report on that document, which may still be rough.
    pub fn report(&self) -> Option<&Report> {
        self.session().forecast.current().map(AsRef::as_ref)
    }

    /// Whether any background work is yet to land, and free to.
    pub fn is_busy(&self) -> bool {
        self.session().forecast.is_running()
            || self.session().kind() == Kind::Army && self.shared.is_comparing()
            || self.shared.battle.is_busy()
            || self.dialog.is_none()
                && (self.imports.is_busy() || self.downloads.is_busy() || !self.exports.is_empty())
    }

    fn session(&self) -> &Session {
        &self.sessions[self.shown]
    }

    fn session_mut(&mut self) -> &mut Session {
        &mut self.sessions[self.shown]
    }

    fn session_of(&self, kind: Kind) -> &Session {
        &self.sessions[Self::screen_index(kind)]
    }

    fn session_of_mut(&mut self, kind: Kind) -> &mut Session {
        &mut self.sessions[Self::screen_index(kind)]
    }

    fn screen_index(kind: Kind) -> usize {
        titles::screens()
            .position(|screen| screen == titles::screen_of(kind))
            .expect("every kind has a screen")
    }

    /// Keeps the results of the screen in view up to date. The other screens do no work.
    fn follow_edits(&mut self, ctx: &Context) {
        for (index, session) in self.sessions.iter_mut().enumerate() {
            if index == self.shown {
                session.record(ctx);
                let shown = screens::as_shown(&session.document, &self.shared);
                session.forecast.follow(&shown, &self.shared.caches, ctx);
            } else {
                session.forecast.pause();
            }
        }
    }

    fn listen(&mut self, ctx: &Context) {
        if self.dialog.is_some() {
            return;
        }
        self.commands.extend(Command::pressed(ctx));
        let is_typing = ctx.text_edit_focused();
        ctx.input(|input| {
            for event in &input.events {
                if !is_typing && let Event::Paste(text) = event {
                    self.commands.push(Command::Paste(text.clone()));
                }
            }
            for file in &input.raw.dropped_files {
                self.commands
                    .push(Command::Use(Purpose::Open, file.path().into()));
            }
        });
    }

    fn retitle(&mut self, ctx: &Context) {
        let session = self.session();
        let screen = titles::name(session.kind()).to_owned();
        let name = session.origin().map_or(screen, |origin| origin.name());
        let is_unsaved = session.is_unsaved();
        let mark = if is_unsaved { " (unsaved)" } else { "" };
        let title = format!("{name}{mark} - Wargauge");
        if title != self.window_title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this runs in a minimised window too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.sessions.iter().any(Session::is_unsaved)
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            self.dialog = None;
            self.leaving = None;
            self.commands.insert(0, Command::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = &ui.ctx().clone();
        theme::choose(ctx, self.settings.theme);
        self.listen(ctx);
        self.shared.battle.collect();
        self.lay_out(ui);
        if let Some(dialog) = &mut self.dialog
            && let Some(answer) = dialog.show(ctx, &self.shared)
        {
            self.answer(answer, ctx);
        }
        self.commands.append(&mut self.shared.commands);
        // A dialog is about the screen in view, so whatever could change that waits for its answer.
        while self.dialog.is_none() && !self.commands.is_empty() {
            let command = self.commands.remove(0);
            self.carry_out(command, ctx);
            if self.dialog.is_some() {
                Popup::close_all(ctx);
                ctx.memory_mut(|memory| memory.stop_text_input());
            }
            ctx.request_repaint();
        }
        if self.dialog.is_none() {
            self.follow_imports(ctx);
        }
        if self.dialog.is_none() {
            self.follow_exports(ctx);
        }
        if self.dialog.is_none() {
            self.follow_downloads(ctx);
        }
        self.shared.downloading = self.downloads.progress();
        self.follow_lists();
        self.follow_edits(ctx);
        self.back_up();
        self.follow_settings(ctx);
        self.keep_bookmark(ctx);
        self.retitle(ctx);
    }
}
