//! One screen's document: its file and its history.

use super::forecast::Forecast;
use eframe::egui::Context;
use eframe::egui::util::undoer::{Settings, Undoer};
use std::time::Duration;
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::origin::Origin;
use wargauge_workbench::scenario::{Kind, Scenario, examples};
use wargauge_workbench::wh40k::army::Side;

/// Edits closer together than this make one step of undo.
const SETTLE_SECONDS: f32 = 0.5;

pub(super) struct Session {
    pub(super) document: Document,
    pub(super) origin: Option<Origin>,
    pub(super) forecast: Forecast,
    /// The document as last opened or saved.
    baseline: Document,
    history: Undoer<Document>,
}

impl Session {
    pub(super) fn on_first_example(kind: Kind) -> Self {
        Self::new(
            examples::of_kind(kind)
                .next()
                .expect("every kind has an example")
                .document
                .clone(),
            None,
        )
    }

    pub(super) fn new(document: Document, origin: Option<Origin>) -> Self {
        let settings = Settings {
            max_undos: 200,
            stable_time: SETTLE_SECONDS,
            auto_save_interval: f32::INFINITY,
        };
        let mut history = Undoer::with_settings(settings);
        history.add_undo(&undoable(&document));
        Self {
            baseline: undoable(&document),
            document,
            origin,
            forecast: Forecast::default(),
            history,
        }
    }

    pub(super) fn kind(&self) -> Kind {
        self.document.scenario.kind()
    }

    pub(super) fn is_unsaved(&self) -> bool {
        let Document {
            title,
            view: _,
            scenario,
            expect,
        } = &self.document;
        (title, scenario, expect)
            != (
                &self.baseline.title,
                &self.baseline.scenario,
                &self.baseline.expect,
            )
    }

    /// Whether the player's army, or the enemy, holds work that is not saved.
    pub(super) fn has_edited_list(&self, side: Side) -> bool {
        let (Scenario::Army(now), Scenario::Army(saved)) =
            (&self.document.scenario, &self.baseline.scenario)
        else {
            return false;
        };
        !now.side(side).units.is_empty() && now.side(side) != saved.side(side)
    }

    /// Puts another document on the screen. Work that had no file stays within reach of undo.
    pub(super) fn replace(&mut self, document: Document, origin: Option<Origin>) {
        let old = std::mem::replace(self, Self::new(document, origin));
        if old.origin.is_none() && self.origin.is_none() {
            self.history = old.history;
            self.history.add_undo(&undoable(&old.document));
            self.history.add_undo(&undoable(&self.document));
        }
    }

    /// Takes up unsaved work from an earlier run. Undo leads back to its file, or to the example.
    pub(super) fn resume(&mut self, document: Document, origin: Option<Origin>) {
        if let Some(Ok(saved)) = origin.as_ref().map(Origin::document) {
            *self = Self::new(saved, origin);
        }
        self.document = document;
    }

    pub(super) fn mark_saved(&mut self, origin: Origin) {
        (self.baseline, self.origin) = (undoable(&self.document), Some(origin));
    }

    /// Takes note of this frame's edits.
    pub(super) fn record(&mut self, ctx: &Context) {
        let is_titled_as =
            |example: &&examples::Example| example.document.title == self.document.title;
        let example = examples::of_kind(self.kind())
            .find(is_titled_as)
            .filter(|_| self.origin.is_none());
        if example.is_some_and(|example| example.document.scenario != self.document.scenario) {
            // An example's title states a finding, which an edit may have made untrue.
            self.document.title.clear();
        }
        // A drag is one step, however long it pauses.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.history
                .feed_state(ctx.input(|input| input.time), &undoable(&self.document));
        }
        if self.history.is_in_flux() {
            ctx.request_repaint_after(Duration::from_secs_f32(SETTLE_SECONDS));
        }
    }

    /// Goes some views on, or back, and round at the ends.
    pub(super) fn turn_view(&mut self, steps: isize) {
        let views = self.kind().views();
        let place = views
            .iter()
            .position(|&view| view == self.document.view)
            .unwrap_or(0);
        let next = (place as isize + steps).rem_euclid(views.len() as isize);
        self.document.view = views[next as usize];
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.has_undo(&undoable(&self.document))
    }

    pub(super) fn can_redo(&self) -> bool {
        self.history.has_redo(&undoable(&self.document))
    }

    pub(super) fn travel(
        &mut self,
        step: for<'a> fn(&'a mut Undoer<Document>, &Document) -> Option<&'a Document>,
    ) {
        if let Some(document) = step(&mut self.history, &undoable(&self.document)) {
            self.document = Document {
                view: self.document.view,
                ..document.clone()
            };
        }
    }
}

/// The view is saved with a file, but looking at another one is no edit.
fn undoable(document: &Document) -> Document {
    Document {
        view: document.scenario.kind().default_view(),
        ..document.clone()
    }
}
