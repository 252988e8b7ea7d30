//! One screen's document: its file and its history.

use super::forecast::Forecast;
use eframe::egui::Context;
use eframe::egui::util::undoer::{Settings, Undoer};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::origin::Origin;
use wargauge_workbench::scenario::{Kind, Scenario, examples};
use wargauge_workbench::wh40k::army::Side;

/// Edits closer together than this make one step of undo.
const SETTLE_SECONDS: f32 = 0.5;

pub(crate) struct Session {
    pub(crate) document: Document,
    pub(crate) forecast: Forecast,
    /// Every document that undo can reach has one of these, so undo brings its file back too.
    saved_states: Vec<SavedState>,
    /// Which of them is this document's.
    saved_index: usize,
    history: Undoer<Step>,
    serial: Serial,
}

/// Tells a document from every other that has been on a screen.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Serial(u64);

impl Serial {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// Where a document is saved, and what it was when last opened or saved.
#[derive(Clone)]
struct SavedState {
    origin: Option<Origin>,
    baseline: Arc<Document>,
}

impl SavedState {
    fn new(document: &Document, origin: Option<Origin>) -> Self {
        let baseline = Arc::new(document.clone());
        Self { origin, baseline }
    }
}

#[derive(Clone, PartialEq)]
struct Step {
    document: Document,
    saved_index: usize,
}

impl Session {
    pub(crate) fn on_first_example(kind: Kind) -> Self {
        let example = examples::of_kind(kind)
            .next()
            .expect("every kind has an example");
        Self::new(example.document.clone(), None)
    }

    pub(crate) fn new(document: Document, origin: Option<Origin>) -> Self {
        let settings = Settings {
            max_undos: 200,
            stable_time: SETTLE_SECONDS,
            auto_save_interval: f32::INFINITY,
        };
        let mut session = Self {
            saved_states: vec![SavedState::new(&document, origin)],
            saved_index: 0,
            serial: Serial::next(),
            document,
            forecast: Forecast::default(),
            history: Undoer::with_settings(settings),
        };
        session.end_step();
        session
    }

    pub(crate) fn kind(&self) -> Kind {
        self.document.scenario.kind()
    }

    pub(crate) fn serial(&self) -> Serial {
        self.serial
    }

    /// The file that Save writes to.
    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.saved_states[self.saved_index].origin.as_ref()
    }

    /// The document as it was last opened or saved.
    pub(crate) fn baseline(&self) -> &Arc<Document> {
        &self.saved_states[self.saved_index].baseline
    }

    /// The view is saved with a file, but looking at another one is no edit.
    pub(crate) fn is_unsaved(&self) -> bool {
        let Document {
            title,
            view: _,
            scenario,
            expect,
        } = &self.document;
        let saved = self.baseline();
        *title != saved.title || *scenario != saved.scenario || *expect != saved.expect
    }

    /// Whether a list imported to one side would take the place of work that is not saved.
    pub(crate) fn has_edited_list(&self, side: Side) -> bool {
        let (Scenario::Army(now), Scenario::Army(saved)) =
            (&self.document.scenario, &self.baseline().scenario)
        else {
            return false;
        };
        let army = now.side(side);
        let is_blank = army.units.is_empty() && army.name.is_empty();
        let has_new_size = side == Side::Own && now.battle_size != saved.battle_size;
        !is_blank && army != saved.side(side) || has_new_size
    }

    /// Puts another document on the screen. Work that had no file stays within reach of undo.
    pub(crate) fn replace(&mut self, document: Document, origin: Option<Origin>) {
        if self.origin().is_some() || origin.is_some() {
            *self = Self::new(document, origin);
        } else {
            self.move_on_to(document);
        }
    }

    /// Goes on to a document that has no file and no edits. Undo brings back the last, with its file.
    pub(crate) fn move_on_to(&mut self, document: Document) {
        self.end_step();
        self.move_to(SavedState::new(&document, None));
        self.document = document;
        self.forecast = Forecast::default();
        self.serial = Serial::next();
        self.end_step();
    }

    /// Makes the document one that has no file, so that Save cannot write it over the old one's.
    pub(crate) fn leave_file(&mut self) {
        self.end_step();
        self.move_to(SavedState {
            origin: None,
            baseline: self.baseline().clone(),
        });
    }

    /// Makes a change that is no edit of the player's, and so leaves nothing more to save.
    pub(crate) fn change_unasked(&mut self, change: impl Fn(&mut Document)) {
        change(&mut self.document);
        change(Arc::make_mut(
            &mut self.saved_states[self.saved_index].baseline,
        ));
    }

    fn move_to(&mut self, saved_state: SavedState) {
        self.saved_index = self.saved_states.len();
        self.saved_states.push(saved_state);
    }

    /// Takes up unsaved work from an earlier run. Undo leads back to its file, or to the example.
    pub(crate) fn resume(&mut self, document: Document, origin: Option<Origin>) {
        let saved = origin.as_ref().and_then(|origin| origin.document().ok());
        if self.is_unsaved() {
            // Two drafts have come to one screen, as both spellings of a Dominions scenario do.
            // Undo leads back to the first.
            self.end_step();
            self.move_to(SavedState {
                origin: origin.filter(|_| saved.is_some()),
                baseline: saved.map_or_else(|| self.baseline().clone(), Arc::new),
            });
        } else if let Some(saved) = saved {
            *self = Self::new(saved, origin);
        }
        self.document = document;
    }

    pub(crate) fn mark_saved(&mut self, origin: Origin) {
        let saved = SavedState::new(&self.document, Some(origin.clone()));
        for (index, saved_state) in self.saved_states.iter_mut().enumerate() {
            // Another document that undo can reach may have had this file, which no longer holds it.
            let own = saved_state.origin.as_ref();
            let had_this_file = own.is_some_and(|own| own.path == origin.path);
            if index == self.saved_index || had_this_file {
                *saved_state = saved.clone();
            }
        }
    }

    /// Takes note of this frame's edits.
    pub(crate) fn record(&mut self, ctx: &Context) {
        let example = examples::of_kind(self.kind())
            .find(|example| example.document.title == self.document.title);
        if self.origin().is_none()
            && example.is_some_and(|example| example.document.scenario != self.document.scenario)
        {
            // An example's title states a finding, which an edit may have made untrue.
            self.document.title.clear();
        }
        // A drag is one step, however long it pauses.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.history
                .feed_state(ctx.input(|input| input.time), &self.step());
        }
        if self.history.is_in_flux() {
            ctx.request_repaint_after(Duration::from_secs_f32(SETTLE_SECONDS));
        }
    }

    /// Lets undo come back to the document as it is now, however soon it is changed again.
    pub(crate) fn end_step(&mut self) {
        self.history.add_undo(&self.step());
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.history.has_undo(&self.step())
    }

    pub(crate) fn can_redo(&self) -> bool {
        self.history.has_redo(&self.step())
    }

    pub(crate) fn undo(&mut self) {
        let step = self.history.undo(&self.step()).cloned();
        self.go_to(step);
    }

    pub(crate) fn redo(&mut self) {
        let step = self.history.redo(&self.step()).cloned();
        self.go_to(step);
    }

    fn go_to(&mut self, step: Option<Step>) {
        if let Some(step) = step {
            let (kind, view) = (self.kind(), self.document.view);
            self.document = step.document;
            self.saved_index = step.saved_index;
            // Undo may lead back to a form that has other views.
            if self.kind() == kind {
                self.document.view = view;
                self.document.keep_view_valid();
            }
        }
    }

    fn step(&self) -> Step {
        Step {
            document: Document {
                view: self.document.scenario.default_view(),
                ..self.document.clone()
            },
            saved_index: self.saved_index,
        }
    }
}
