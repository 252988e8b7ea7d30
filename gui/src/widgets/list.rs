//! A list of framed cards that can be copied, reordered and removed.

use super::form::named;
use crate::theme::{GAP, PAD, ROW, TIGHT};
use eframe::egui::collapsing_header::paint_default_icon;
use eframe::egui::{Align, Atom, Button, Frame, Layout, Rect, Ui, Vec2, vec2};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Up,
    Down,
    Duplicate,
    Remove,
}

/// A card's index in its list, and what the player asked of it.
pub(crate) struct Handle {
    pub(crate) index: usize,
    count: usize,
    action: Option<Action>,
}

/// Whether a card that folds is open, and whether its name was clicked in this frame.
pub(crate) struct Fold {
    pub(crate) is_open: bool,
    pub(crate) was_clicked: bool,
}

impl Handle {
    /// The first row of a card that starts folded: `contents`, and then its name, which opens it.
    pub(crate) fn folding_header(
        &mut self,
        ui: &mut Ui,
        name: &str,
        is_selected: bool,
        contents: impl FnOnce(&mut Ui),
    ) -> Fold {
        let id = ui.scope_id().with("is open");
        let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let mut was_clicked = false;
        self.header(ui, name, |ui| {
            contents(ui);
            ui.spacing_mut().button_padding.x = TIGHT;
            let room_for_arrow = Atom::paint(Vec2::splat(PAD), |_, _| {});
            let button = Button::selectable(is_selected, (room_for_arrow, name, Atom::grow()));
            let button = ui.add(button.truncate().min_size(vec2(ui.available_width(), ROW)));
            let middle = button.rect.left_center() + vec2(TIGHT + PAD / 2.0, 0.0);
            let arrow = Rect::from_center_size(middle, Vec2::splat(GAP));
            paint_default_icon(
                ui,
                f32::from(was_open),
                &button.clone().with_new_rect(arrow),
            );
            was_clicked = named(button, name).clicked();
        });
        let is_open = was_open != was_clicked;
        ui.data_mut(|data| data.insert_temp(id, is_open));
        Fold {
            is_open,
            was_clicked,
        }
    }

    /// The card's first row: `contents`, then its menu and a button that removes it.
    pub(crate) fn header(&mut self, ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = TIGHT;
            let size = vec2(ui.available_width() - 2.0 * (ROW + GAP), ROW);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(size.x);
                contents(ui);
            });
            let menu = ui.menu_button("…", |ui| {
                let entries = [
                    ("Move up", Action::Up, self.index > 0),
                    ("Move down", Action::Down, self.index + 1 < self.count),
                    ("Duplicate", Action::Duplicate, true),
                ];
                for (title, action, possible) in entries {
                    let button = ui.add_enabled(possible, Button::new(title));
                    if button
                        .on_disabled_hover_text("It is at the end of the list.")
                        .clicked()
                    {
                        self.action = Some(action);
                    }
                }
            });
            named(menu.response, &format!("Move or duplicate {name}"));
            if named(ui.button("×"), &format!("Remove {name}")).clicked() {
                self.action = Some(Action::Remove);
            }
        });
    }
}

/// Shows each item in a frame, and carries out what its [`Handle`] was asked.
pub(crate) fn cards<T: Clone>(
    ui: &mut Ui,
    id: &str,
    items: &mut Vec<T>,
    card: impl FnMut(&mut Ui, &mut T, &mut Handle),
) {
    some_cards(ui, id, items, |_| true, card);
}

/// Like [`cards`], for only some of the items.
pub(crate) fn some_cards<T: Clone>(
    ui: &mut Ui,
    id: &str,
    items: &mut Vec<T>,
    is_shown: impl Fn(&T) -> bool,
    mut card: impl FnMut(&mut Ui, &mut T, &mut Handle),
) {
    let count = items.len();
    let mut asked = None;
    for (index, item) in items
        .iter_mut()
        .enumerate()
        .filter(|(_, item)| is_shown(item))
    {
        let mut handle = Handle {
            index,
            count,
            action: None,
        };
        let frame = Frame::new()
            .stroke(ui.visuals().widgets.noninteractive.bg_stroke)
            .corner_radius(TIGHT)
            .inner_margin(TIGHT + 2.0);
        ui.push_id((id, index), |ui| {
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                card(ui, item, &mut handle);
            })
        });
        if let Some(action) = handle.action {
            asked = Some((index, action));
        }
    }
    match asked {
        Some((index, Action::Up)) => {
            let above = items[..index].iter().rposition(is_shown).unwrap_or(index);
            items.swap(index, above);
        }
        Some((index, Action::Down)) => {
            let below = (index + 1..count)
                .find(|&other| is_shown(&items[other]))
                .unwrap_or(index);
            items.swap(index, below);
        }
        Some((index, Action::Duplicate)) => items.insert(index + 1, items[index].clone()),
        Some((index, Action::Remove)) => {
            items.remove(index);
        }
        None => {}
    }
}
