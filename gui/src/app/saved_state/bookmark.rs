//! Opens the window where it was left, and keeps a bookmark for the next time.

use crate::app::App;
use crate::app::documents::session::Session;
use eframe::egui::Context;
use std::path::PathBuf;
use std::sync::Arc;
use wargauge_workbench::base::Worker;
use wargauge_workbench::files::Syntax;
use wargauge_workbench::scenario::View;
use wargauge_workbench::scenario::bookmark::{Bookmark, Contents, Page};
use wargauge_workbench::scenario::document::Document;

/// What a bookmark is made from. Unlike a bookmark, it is cheap enough to take in every frame.
#[derive(Clone, PartialEq)]
struct Snapshot {
    screens: Vec<Screen>,
    shown: usize,
    size: Option<[f32; 2]>,
    zoom: f32,
}

#[derive(Clone)]
struct Screen {
    file: Option<PathBuf>,
    baseline: Arc<Document>,
    view: View,
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.baseline, &other.baseline)
            && self.file == other.file
            && self.view == other.view
    }
}

impl Screen {
    fn of(session: &Session) -> Self {
        Self {
            file: session.origin().map(|origin| origin.path.clone()),
            baseline: Arc::clone(session.baseline()),
            view: session.document.view,
        }
    }

    fn page(&self, is_shown: bool) -> Option<Page> {
        let contents = match &self.file {
            Some(path) => Contents::File(path.clone()),
            None => Contents::Text(self.baseline.to_text(Syntax::Json).ok()?),
        };
        Some(Page {
            contents,
            view: self.view.key().to_owned(),
            is_shown,
        })
    }
}

impl Snapshot {
    fn bookmark(&self) -> Bookmark {
        let screens = self.screens.iter().enumerate();
        Bookmark {
            pages: screens
                .filter_map(|(index, screen)| screen.page(index == self.shown))
                .collect(),
            size: self.size,
            zoom: Some(self.zoom),
        }
    }
}

/// Writes each new snapshot on a thread of its own. Dropping it waits for the last.
pub(crate) struct Bookmarker {
    last: Option<Snapshot>,
    writer: Worker<Snapshot>,
}

impl Bookmarker {
    fn start(home: PathBuf) -> Self {
        let writer = Worker::<Snapshot>::start(move |snapshots| {
            while let Ok(snapshot) = snapshots.recv() {
                let newest = snapshots.try_iter().last().unwrap_or(snapshot);
                // A failure loses no work, and the backup already warns of a folder that cannot be written.
                let _ = newest.bookmark().save(&home);
            }
        });
        Self { last: None, writer }
    }

    fn keep(&mut self, snapshot: Snapshot) {
        if self.last.as_ref() != Some(&snapshot) {
            self.writer.send(snapshot.clone());
            self.last = Some(snapshot);
        }
    }
}

impl App {
    /// Unsaved work that has been brought back keeps its screen, and stays in view.
    pub(crate) fn reopen(&mut self, ctx: &Context) {
        let Some(home) = self.options.home.clone() else {
            return;
        };
        let bookmark = Bookmark::load(&home);
        self.bookmarker = Some(Bookmarker::start(home));
        if let Some(zoom) = bookmark.zoom.filter(|zoom| (0.2..=5.0).contains(zoom)) {
            ctx.set_zoom_factor(zoom);
        }
        let has_drafts = self.sessions.iter().any(Session::is_unsaved);
        for page in bookmark.pages {
            let (document, origin) = match page.open() {
                Ok(opened) => opened,
                Err(problem) => {
                    self.status += &format!(" A file was not opened again. {problem}");
                    continue;
                }
            };
            let kind = document.scenario.kind();
            let is_draft = self.session_of(kind).is_unsaved();
            if !is_draft {
                *self.session_of_mut(kind) = Session::new(document, origin);
            }
            if page.is_shown && is_draft == has_drafts {
                self.show(kind);
            }
        }
    }

    pub(crate) fn keep_bookmark(&mut self, ctx: &Context) {
        let Some(bookmarker) = &mut self.bookmarker else {
            return;
        };
        let fills_screen = ctx.input(|input| {
            let viewport = input.viewport();
            viewport.maximized == Some(true) || viewport.fullscreen == Some(true)
        });
        let size = ctx.content_rect().size() * ctx.zoom_factor();
        bookmarker.keep(Snapshot {
            screens: self.sessions.iter().map(Screen::of).collect(),
            shown: self.shown,
            size: (!fills_screen).then_some(size.round().into()),
            zoom: ctx.zoom_factor(),
        });
    }
}
