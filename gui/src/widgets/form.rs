//! The layout of forms: sections, labelled rows and messages.

use crate::theme::{GAP, PAD, ROW, TIGHT, WIDE};
use eframe::egui::{
    self, Align, Color32, EventFilter, FontId, Frame, Key, Label, Layout, Margin, Response,
    RichText, ScrollArea, Stroke, Ui, vec2,
};

const LABEL_WIDTH: f32 = 108.0;

/// The heading of a group of fields.
pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(PAD);
    heading(ui, title);
}

/// A group of fields that starts folded away.
pub(crate) fn unfolding(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.add_space(TIGHT);
    // Whatever follows a colon is a summary that changes, and must not fold the group.
    egui::CollapsingHeader::new(title)
        .id_salt(title.split(':').next())
        .show_unindented(ui, contents);
}

/// A labelled row. Both the label and the input explain themselves on hover.
pub(crate) fn field(
    ui: &mut Ui,
    label: &str,
    help: &str,
    input: impl FnOnce(&mut Ui) -> Response,
) -> Response {
    let row = ui.push_id(label, |ui| {
        ui.horizontal_top(|ui| {
            let name = ui.allocate_ui_with_layout(
                vec2(LABEL_WIDTH, ROW),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.add(Label::new(label).truncate().selectable(false))
                        .on_hover_text(help)
                },
            );
            input(ui).labelled_by(name.inner.id).on_hover_text(help)
        })
    });
    row.inner.inner
}

/// A label and its input, which wrap to the next line together.
pub(crate) fn labelled(
    ui: &mut Ui,
    label: &str,
    width: f32,
    input: impl FnOnce(&mut Ui) -> Response,
) {
    ui.allocate_ui(vec2(width, WIDE), |ui| {
        ui.horizontal(|ui| {
            let label = ui.label(label);
            input(ui).labelled_by(label.id);
        })
    });
}

/// A line of a list, with a button of this name that takes it out. Says whether that was clicked.
pub(crate) fn removable(ui: &mut Ui, text: &str, button: &str) -> bool {
    let row = ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - ROW - GAP, ROW);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_width(size.x);
            ui.add(Label::new(text).truncate());
        });
        named(ui.button("×"), button)
    });
    row.inner.clicked()
}

/// A tick box that explains itself on hover.
pub(crate) fn tick(ui: &mut Ui, value: &mut bool, label: &str, help: &str) -> Response {
    ui.checkbox(value, label).on_hover_text(help)
}

/// A line of small print.
pub(crate) fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// A line of text in the colour of warnings.
pub(crate) fn warning(ui: &mut Ui, text: impl Into<RichText>) {
    ui.colored_label(ui.visuals().warn_fg_color, text);
}

/// A line of text in the colour of errors.
pub(crate) fn error(ui: &mut Ui, text: &str) {
    ui.colored_label(ui.visuals().error_fg_color, text);
}

/// The width of a text on one line.
pub(crate) fn text_width(ui: &Ui, text: &str, font: FontId) -> f32 {
    let painter = ui.painter();
    let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    galley.size().x
}

/// A message in a coloured frame.
pub(crate) fn alert(ui: &mut Ui, colour: Color32, text: &str) {
    Frame::new()
        .stroke(Stroke::new(1.0, colour))
        .corner_radius(TIGHT)
        .inner_margin(GAP)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(Label::new(RichText::new(text).color(colour)).wrap());
        });
}

/// The heading of a group of fields, with buttons at its right.
pub(crate) fn section_with(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(GAP);
    ui.horizontal(|ui| {
        heading(ui, title);
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

fn heading(ui: &mut Ui, title: &str) {
    ui.label(
        RichText::new(title.to_uppercase())
            .small()
            .extra_letter_spacing(0.8)
            .color(ui.visuals().hyperlink_color),
    );
}

/// Gives a widget with no visible label a name, for screen readers and on hover.
pub(crate) fn named(response: Response, name: &str) -> Response {
    response
        .ctx
        .accesskit_node_builder(response.id, |node| node.set_label(name));
    response.on_hover_text(name)
}

/// Draws one narrow input.
pub(crate) type Stat<'a> = (&'a str, &'a str, &'a mut dyn FnMut(&mut Ui) -> Response);

/// A row of narrow inputs under their headings, as on a datasheet. Each has a heading and a full name.
pub(crate) fn stats(ui: &mut Ui, inputs: &mut [Stat<'_>]) {
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.item_spacing = vec2(TIGHT, 0.0);
        spacing.button_padding.x = 0.0;
        spacing.interact_size.x = ROW;
        ui.columns(inputs.len(), |columns| {
            for (ui, (heading, name, input)) in columns.iter_mut().zip(inputs) {
                ui.vertical_centered_justified(|ui| {
                    ui.add(
                        Label::new(RichText::new(*heading).small().weak())
                            .truncate()
                            .selectable(false),
                    );
                    named(input(ui), name);
                });
            }
        });
    });
}

/// A scrolling column that leaves room for its bar, and follows the keyboard's focus.
pub(crate) fn page<T>(ui: &mut Ui, area: ScrollArea, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let shown = area.show(ui, |ui| {
        let inner = Frame::new()
            .inner_margin(Margin {
                right: PAD as i8,
                ..Margin::ZERO
            })
            .show(ui, contents)
            .inner;
        let focused = ui
            .memory(|memory| memory.focused())
            .and_then(|id| ui.ctx().read_response(id));
        if let Some(focused) = focused.filter(|focused| {
            focused.gained_focus() && ui.min_rect().contains(focused.rect.center())
        }) {
            ui.scroll_to_rect(focused.rect, None);
        }
        inner
    });
    shown.inner
}

/// Scrolls the page that it is called in with PageDown and PageUp.
pub(crate) fn turn_pages(ui: &Ui) {
    let presses = |key: Key| ui.input(|input| input.num_presses(key)) as f32;
    let pages = presses(Key::PageUp) - presses(Key::PageDown);
    if pages != 0.0 {
        ui.scroll_with_delta(vec2(0.0, 0.8 * pages * ui.clip_rect().height()));
    }
}

/// Gives a widget the keyboard while nothing else has it.
pub(crate) fn focus_by_default(ui: &Ui, widget: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        widget.request_focus();
    }
}

/// The steps right and down that the arrow keys have asked of a widget. They do not move the focus off it.
pub(crate) fn arrow_keys(ui: &Ui, widget: &Response) -> [i32; 2] {
    if !widget.has_focus() {
        return [0, 0];
    }
    let arrows = EventFilter {
        horizontal_arrows: true,
        vertical_arrows: true,
        ..EventFilter::default()
    };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(widget.id, arrows));
    let presses = |key: Key| ui.input(|input| input.num_presses(key)) as i32;
    [
        presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        presses(Key::ArrowDown) - presses(Key::ArrowUp),
    ]
}
