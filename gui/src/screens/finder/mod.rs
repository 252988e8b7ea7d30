//! The one search box, for any unit, spell, example or command.

mod index;
mod ranking;

use super::shared::Shared;
use crate::command::Command;
use crate::theme::{GAP, ROW};
use crate::widgets::{focus_by_default, hint, line, named};
use eframe::egui::{Align, Button, Context, Key, Layout, Modifiers, ScrollArea, Ui, vec2};
use index::Index;
use wargauge_kernel::morale::Game;

pub(crate) struct Finder {
    index: Index,
    text: String,
    /// Which entries the text finds.
    found: Vec<usize>,
    /// The row that Enter takes.
    selected: usize,
}

impl Finder {
    pub(crate) fn new(commands: Vec<Command>, game: Game, shared: &Shared, ctx: &Context) -> Self {
        let index = Index::new(commands, game, shared, ctx);
        Self {
            found: index.find(""),
            index,
            text: String::new(),
            selected: 0,
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shared: &Shared) -> Option<Command> {
        // The keys are taken before the field can use them.
        let take =
            |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
        let steps = take(Modifiers::NONE, Key::ArrowDown) as isize
            - take(Modifiers::NONE, Key::ArrowUp) as isize;
        let entered = [Modifiers::SHIFT, Modifiers::NONE].map(|held| take(held, Key::Enter) > 0);
        let field = line(&mut self.text, "A unit, a spell, an example or a command");
        let field = named(ui.add(field), "Search everything");
        focus_by_default(ui, &field);
        if field.changed() {
            self.found = self.index.find(&self.text);
            self.selected = 0;
        }
        let last = self.found.len().saturating_sub(1);
        self.selected = self.selected.saturating_add_signed(steps).min(last);

        let clicked = self.rows(ui, shared, steps != 0 || field.changed());
        let help = match self.found.len() {
            0 => "Nothing matches. File, Download game data gets every unit and spell.",
            _ => "Up and Down choose. Enter takes the first action, and Shift+Enter the second.",
        };
        hint(ui, help);
        let mut actions = match (entered, self.found.get(self.selected)) {
            ([true, _] | [_, true], Some(&found)) => self.index.actions(found, shared).into_iter(),
            _ => return clicked,
        };
        let action = if entered[0] {
            actions.next_back()
        } else {
            actions.next()
        };
        action.map(|(_, command)| command)
    }

    fn rows(&self, ui: &mut Ui, shared: &Shared, follows_selection: bool) -> Option<Command> {
        let height = (ui.ctx().content_rect().height() * 0.6).min(14.0 * (ROW + GAP));
        let mut area = ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink(false);
        if follows_selection {
            let offset = self.selected as f32 * (ROW + 2.0) - height / 2.0;
            area = area.vertical_scroll_offset(offset.max(0.0));
        }
        let mut chosen = None;
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            area.show_rows(ui, ROW, self.found.len(), |ui, visible| {
                for row in visible {
                    chosen = chosen.take().or(self.row(ui, shared, row));
                }
            });
        });
        chosen
    }

    fn row(&self, ui: &mut Ui, shared: &Shared, row: usize) -> Option<Command> {
        let found = self.found[row];
        let entry = &self.index.entries[found];
        let actions = self.index.actions(found, shared);
        let size = vec2(ui.available_width() - GAP, ROW);
        let mut chosen = None;
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            for (title, command) in actions.iter().rev().filter(|(title, _)| !title.is_empty()) {
                if ui.button(*title).clicked() {
                    chosen = Some(command.clone());
                }
            }
            let button = Button::selectable(row == self.selected, &entry.name)
                .shortcut_text(&entry.detail)
                .truncate()
                .min_size(vec2(ui.available_width(), ROW));
            let shown = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(button));
            if shown.inner.clicked() {
                chosen = actions.first().map(|(_, command)| command.clone());
            }
        });
        chosen
    }
}
