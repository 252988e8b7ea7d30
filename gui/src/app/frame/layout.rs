//! The window's frame: the side bar, the form and the results.

use super::tabs;
use crate::app::App;
use crate::app::documents::session::Session;
use crate::command::Command;
use crate::theme::{self, GAP, PAD, ROW, TIGHT, WIDE, colour};
use crate::widgets::{alert, hint, page, turn_pages};
use crate::{results, screens, titles};
use eframe::egui::{
    Align, Button, CentralPanel, Frame, Label, Layout, Margin, Panel, ProgressBar, RichText,
    ScrollArea, Ui, UiBuilder, Vec2, vec2,
};
use std::time::Duration;
use wargauge_workbench::scenario::{Kind, Scenario};

const SIDE_BAR_WIDTH: f32 = 96.0;
/// Below this width the form and the results take turns.
const SIDE_BY_SIDE: f32 = 820.0;

impl App {
    pub(crate) fn lay_out(&mut self, ui: &mut Ui) {
        let panel = Frame::new().fill(colour(theme::palette(ui).panel));
        Panel::top("menus")
            .frame(panel.inner_margin(Margin::symmetric(GAP as i8, 2)))
            .show(ui, |ui| self.menu_bar(ui));
        if let Some(warning) = self.disk_warning() {
            Panel::bottom("disk")
                .frame(panel.inner_margin(GAP))
                .show(ui, |ui| alert(ui, ui.visuals().warn_fg_color, &warning));
        }
        // With an id of its own, a field in it keeps the focus when the warning comes or goes.
        let body = UiBuilder::new().scope_id(ui.scope_id().with("body"));
        ui.scope_builder(body, |ui| self.body(ui, panel));
    }

    fn body(&mut self, ui: &mut Ui, panel: Frame) {
        let palette = theme::palette(ui);
        let is_narrow = ui.available_width() < SIDE_BY_SIDE;
        let form_width = (ui.available_width() * 0.27).clamp(330.0, 400.0);
        Panel::left("screens")
            .frame(panel.inner_margin(GAP))
            .resizable(false)
            .exact_size(SIDE_BAR_WIDTH)
            .show(ui, |ui| self.side_bar(ui, is_narrow));
        let form_frame = panel.inner_margin(Margin {
            right: 0,
            ..Margin::same(PAD as i8)
        });
        if is_narrow && self.prefers_form {
            CentralPanel::default()
                .frame(form_frame)
                .show(ui, |ui| self.form(ui));
            return;
        }
        if !is_narrow {
            Panel::left("form")
                .frame(form_frame)
                .resizable(false)
                .exact_size(form_width)
                .show(ui, |ui| self.form(ui));
        }
        let paper = Frame::new()
            .fill(colour(palette.paper))
            .inner_margin(Margin {
                right: 0,
                bottom: 0,
                ..Margin::same(PAD as i8)
            });
        CentralPanel::default()
            .frame(paper)
            .show(ui, |ui| self.results(ui));
    }

    fn side_bar(&mut self, ui: &mut Ui, is_narrow: bool) {
        ScrollArea::vertical().show(ui, |ui| {
            let size = vec2(
                ui.available_width(),
                if is_narrow { ROW } else { ROW + GAP },
            );
            if is_narrow {
                let other = if self.prefers_form {
                    "Results"
                } else {
                    "Inputs"
                };
                if ui.add(Button::new(other).min_size(size)).clicked() {
                    self.prefers_form = !self.prefers_form;
                }
                ui.separator();
            }
            for (index, (game, kinds)) in titles::by_game().enumerate() {
                if !is_narrow {
                    ui.add_space(if index == 0 { TIGHT } else { GAP });
                    hint(ui, game);
                }
                for kind in titles::screens().filter(|screen| kinds.contains(screen)) {
                    self.screen_button(ui, kind, size);
                }
            }
        });
    }

    fn screen_button(&mut self, ui: &mut Ui, kind: Kind, size: Vec2) {
        let is_shown = kind == titles::screen_of(self.session().kind());
        let button = ui.add(Button::selectable(is_shown, titles::name(kind)).min_size(size));
        if self.session_of(kind).is_unsaved() {
            let corner = button.rect.right_top() + vec2(-TIGHT, TIGHT);
            ui.painter()
                .circle_filled(corner, 3.0, ui.visuals().warn_fg_color);
        }
        if button.on_hover_text(titles::purpose(kind)).clicked() {
            self.commands.push(Command::Show(kind));
        }
    }

    fn form(&mut self, ui: &mut Ui) {
        let kind = self.session().kind();
        page(ui, column(("form", kind)), |ui| {
            ui.horizontal(|ui| {
                ui.heading(titles::heading(&self.document().scenario));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.menu_button("Examples", |ui| self.example_items(ui))
                });
            });
            let title = &self.document().title;
            let about = if title.is_empty() {
                titles::purpose(kind)
            } else {
                title
            };
            ui.add(Label::new(RichText::new(about).small().weak()).truncate());
            // Else the keyboard's focus would pass to whatever is in the same place on the next screen.
            ui.push_id(kind, |ui| {
                let Session {
                    document, forecast, ..
                } = &mut self.sessions[self.shown];
                self.shared.last_report.clone_from(&forecast.report);
                screens::form(ui, &mut document.scenario, &mut self.shared);
                document.keep_view_valid();
            });
        });
    }

    fn results(&mut self, ui: &mut Ui) {
        Panel::bottom("status")
            .frame(Frame::NONE)
            .show_separator_line(false)
            .exact_size(ROW + TIGHT)
            .show(ui, |ui| self.status_line(ui));
        self.view_tabs(ui);
        ui.separator();
        let bottom = ui.max_rect().bottom() - ROW - ui.cursor().top();
        let document_id = (self.session().serial(), self.document().view);
        let mut plot_input = results::PlotInput::default();
        let Session {
            document, forecast, ..
        } = &mut self.sessions[self.shown];
        let shared = &mut self.shared;
        let (scenario, view) = (&mut document.scenario, document.view);
        page(ui, column((scenario.kind(), view.key())), |ui| {
            if self.dialog.is_none() {
                turn_pages(ui);
            }
            let top = ui.cursor().top();
            screens::view_controls(ui, scenario, view, shared);
            if let Some(problem) = &forecast.problem {
                let text = screens::in_plain_words(problem, scenario);
                alert(ui, ui.visuals().error_fg_color, &text);
            }
            if let Some(report) = &forecast.report {
                // Opening another document resets the zoom.
                ui.push_id(document_id, |ui| {
                    ui.multiply_opacity(if forecast.is_stale() { 0.35 } else { 1.0 });
                    let is_current = forecast.current().is_some();
                    results::answer(ui, report, |ui| {
                        screens::advice(ui, scenario, report, is_current, shared)
                    });
                    let height = bottom - (ui.cursor().top() - top);
                    plot_input =
                        screens::figures(ui, scenario, view, report, is_current, height, shared);
                });
            }
            screens::view_details(ui, scenario, view, shared);
        });
        self.zooms = plot_input.zooms;
        self.commands
            .extend(plot_input.clicked_cell.map(Command::OpenCell));
    }

    fn view_tabs(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            // Only Attack has a second button, and its tabs keep their places in every view.
            let is_attack = self.document().scenario.kind() == Kind::Attack;
            let buttons = if is_attack { 5.5 } else { 3.5 } * WIDE;
            let size = vec2(ui.available_width() - buttons, ROW);
            let wrapping = Layout::left_to_right(Align::Min).with_main_wrap(true);
            ui.allocate_ui_with_layout(size, wrapping, |ui| {
                ui.spacing_mut().item_spacing.x = TIGHT;
                let views = screens::views(self.document(), &self.shared);
                let document = &mut self.session_mut().document;
                if matches!(document.scenario, Scenario::Dominions(_)) {
                    tabs::first_and_more(ui, &views, &mut document.view);
                } else {
                    tabs::all(ui, &views, &mut document.view);
                }
            });
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                ui.add_space(PAD);
                ui.menu_button("Export", |ui| self.export_items(ui));
                screens::view_buttons(ui, &mut self.session_mut().document);
            });
        });
    }

    /// Goes some views on, or back, and round at the ends.
    pub(crate) fn turn_view(&mut self, steps: isize) {
        let views = screens::views(self.document(), &self.shared);
        let chosen = &mut self.session_mut().document.view;
        let index = views.iter().position(|view| view == chosen).unwrap_or(0);
        let next = (index as isize + steps).rem_euclid(views.len() as isize);
        *chosen = views[next as usize];
    }

    fn status_line(&mut self, ui: &mut Ui) {
        if self.is_busy() {
            ui.ctx().request_repaint_after(Duration::from_millis(100));
        }
        ui.horizontal_centered(|ui| {
            if let Some(share) = self.imports.progress() {
                if progress(ui, "Importing", share) {
                    self.imports.stop();
                }
            } else if let Some((set, share)) = self.downloads.progress() {
                if progress(ui, &format!("Downloading {}", set.title()), share) {
                    self.commands.push(Command::StopDownloads);
                }
            } else if let Some(share) = self.session().forecast.progress() {
                let has_draft = self.report().is_some();
                if progress(ui, if has_draft { "Sharpening" } else { "Working" }, share) {
                    self.session_mut().forecast.stop();
                }
            }
            let status = RichText::new(&self.status).color(ui.visuals().hyperlink_color);
            ui.add(Label::new(status).truncate());
        });
    }
}

/// Says whether the player has asked to stop.
fn progress(ui: &mut Ui, doing: &str, share: f32) -> bool {
    let label = ui.small(doing);
    let bar = ProgressBar::new(share)
        .desired_width(180.0)
        .desired_height(GAP)
        .fill(ui.visuals().hyperlink_color);
    ui.add(bar).labelled_by(label.id);
    ui.small_button("Stop")
        .on_hover_text("Keep things as they are now.")
        .clicked()
}

fn column(id: impl std::hash::Hash + std::fmt::Debug) -> ScrollArea {
    ScrollArea::vertical().id_salt(id).auto_shrink(false)
}
