//! The menu bar.

use crate::app::App;
use crate::command::{Command, Purpose};
use crate::theme::GAP;
use crate::titles;
use eframe::egui::{Align, Button, Layout, MenuBar, Ui};
use wargauge_workbench::report::Report;
use wargauge_workbench::scenario::downloads::DataSet;
use wargauge_workbench::scenario::examples;
use wargauge_workbench::scenario::settings::Theme;

const EXPORTS: [Command; 3] = [
    Command::Choose(Purpose::ExportPng),
    Command::Choose(Purpose::ExportSvg),
    Command::Choose(Purpose::ExportCsv),
];

const COPIES: [Command; 4] = [
    Command::CopyPlot,
    Command::CopySummary,
    Command::CopyScenario,
    Command::CopyLine,
];
const INPUTS: [Command; 5] = [
    Command::Choose(Purpose::Open),
    Command::TypePath(Purpose::Open),
    Command::Choose(Purpose::Catalogues),
    Command::AskForList,
    Command::ReadRule,
];
const THEMES: [Theme; 3] = [Theme::System, Theme::Light, Theme::Dark];

impl App {
    /// Whatever the menus offer now, and every view of every screen.
    pub(crate) fn all_commands(&self) -> Vec<Command> {
        let mut all: Vec<Command> = titles::screens().map(Command::Show).collect();
        for session in &self.sessions {
            let (kind, views) = (session.kind(), session.document.scenario.views());
            if views.len() > 1 {
                all.extend(views.into_iter().map(|view| Command::Go(kind, view)));
            }
        }
        all.extend(INPUTS);
        all.extend(DataSet::ALL.map(Command::Download));
        all.extend([Command::Save, Command::Choose(Purpose::SaveAs)]);
        all.extend(COPIES.into_iter().chain(EXPORTS));
        all.extend([
            Command::StartFight,
            Command::PlanTurn,
            Command::RankList,
            Command::Undo,
            Command::Redo,
        ]);
        all.extend(THEMES.map(Command::Theme));
        all.extend([Command::Help, Command::Gallery, Command::Quit]);
        let recent = self.settings.recent.iter();
        all.extend(recent.map(|path| Command::Use(Purpose::Open, path.clone())));
        all.retain(|command| self.obstacle(command).is_none());
        all
    }

    pub(crate) fn menu_bar(&mut self, ui: &mut Ui) {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = GAP;
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.menu_button("File", |ui| self.file_items(ui));
            ui.menu_button("Edit", |ui| {
                self.items(ui, [Command::Undo, Command::Redo]);
                ui.separator();
                self.items(ui, COPIES);
            });
            ui.menu_button("View", |ui| self.view_items(ui));
            ui.menu_button("Help", |ui| {
                self.items(ui, [Command::Help, Command::Gallery])
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.items(ui, [Command::Search])
            });
        });
    }

    fn file_items(&mut self, ui: &mut Ui) {
        self.items(ui, INPUTS);
        ui.menu_button("Download game data", |ui| {
            self.items(ui, DataSet::ALL.map(Command::Download))
        });
        let recent = self.settings.recent.clone();
        ui.add_enabled_ui(!recent.is_empty(), |ui| {
            let commands = recent
                .into_iter()
                .map(|path| Command::Use(Purpose::Open, path));
            let menu = ui.menu_button("Open recent", |ui| self.items(ui, commands));
            menu.response
                .on_disabled_hover_text("No file has been opened or saved yet.");
        });
        ui.separator();
        self.items(ui, [Command::Save, Command::Choose(Purpose::SaveAs)]);
        ui.separator();
        self.items(ui, EXPORTS);
        ui.separator();
        self.items(ui, [Command::Quit]);
    }

    fn view_items(&mut self, ui: &mut Ui) {
        self.items(ui, titles::screens().map(Command::Show));
        ui.separator();
        self.items(ui, [Command::NextView, Command::PreviousView]);
        ui.separator();
        self.items(ui, THEMES.map(Command::Theme));
        ui.separator();
        eframe::egui::gui_zoom::zoom_menu_buttons(ui);
    }

    pub(crate) fn export_items(&mut self, ui: &mut Ui) {
        self.items(ui, COPIES);
        ui.separator();
        self.items(ui, EXPORTS);
    }

    pub(crate) fn example_items(&mut self, ui: &mut Ui) {
        let screen = titles::screen_of(self.session().kind());
        let own = examples::all()
            .iter()
            .filter(|example| titles::screen_of(example.document.scenario.kind()) == screen);
        self.items(ui, own.map(Command::Example));
        ui.separator();
        self.items(ui, [Command::Gallery]);
    }

    fn items(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item = Command>) {
        ui.style_mut().wrap_mode = Some(eframe::egui::TextWrapMode::Extend);
        for command in commands {
            let is_chosen =
                matches!(command, Command::Theme(theme) if theme == self.settings.theme);
            let mut button = Button::new(command.title()).selected(is_chosen);
            if let Some(shortcut) = command.shortcut() {
                button = button.shortcut_text(ui.ctx().format_shortcut(&shortcut));
            }
            let obstacle = self.obstacle(&command);
            if ui
                .add_enabled(obstacle.is_none(), button)
                .on_disabled_hover_text(obstacle.unwrap_or_default())
                .clicked()
            {
                self.commands.push(command);
            }
        }
    }

    /// Why a command cannot be given now.
    pub(crate) fn obstacle(&self, command: &Command) -> Option<&'static str> {
        let has_plot = self.report().is_some_and(Report::has_picture);
        match command {
            Command::Undo if !self.session().can_undo() => Some("There is nothing to undo."),
            Command::Redo if !self.session().can_redo() => Some("There is nothing to redo."),
            Command::CopyPlot | Command::Choose(Purpose::ExportPng | Purpose::ExportSvg)
                if !has_plot =>
            {
                Some("There is no plot in this view.")
            }
            Command::CopySummary | Command::Choose(Purpose::ExportCsv)
                if self.report().is_none() =>
            {
                Some("There is no result yet.")
            }
            Command::Download(_) if self.options.home.is_none() => {
                Some("There is no folder to keep it in. Set WARGAUGE_HOME.")
            }
            _ => None,
        }
    }
}
