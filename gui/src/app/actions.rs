//! Carries commands out.

use super::App;
use super::data::sources::{Request, Source};
use super::frame::dialog::{Answer, Dialog};
use crate::command::{Command, Purpose, with_own_keys};
use crate::screens::{Finder, RuleBox};
use eframe::egui::Context;
use std::path::Path;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::files::{self, Syntax};
use wargauge_workbench::report::{Report, format};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::downloads::OnLoss;
use wargauge_workbench::scenario::{Kind, import};

impl App {
    pub(super) fn carry_out(&mut self, command: Command, ctx: &Context) {
        self.status.clear();
        if let Some(obstacle) = self.obstacle(&command) {
            self.status = obstacle.to_owned();
            return;
        }
        if let Err(problem) = self.try_to_obey(command, ctx) {
            self.leaving = None;
            self.fail(&problem);
        }
    }

    pub(super) fn fail(&mut self, problem: &Problem) {
        self.dialog = Some(Dialog::Failed(problem.to_string()));
    }

    fn try_to_obey(&mut self, command: Command, ctx: &Context) -> Outcome<()> {
        match command {
            Command::Choose(purpose) if self.options.native_dialogs => {
                self.dialog = Some(Dialog::native(purpose, self.suggestion(purpose), ctx))
            }
            Command::Choose(purpose) | Command::TypePath(purpose) => {
                self.dialog = Some(Dialog::typed(purpose, &self.suggestion(purpose)))
            }
            Command::Use(purpose, path) => self.use_file(purpose, &path, ctx)?,
            Command::Save => {
                let origin = self.session().origin();
                match origin.filter(|origin| Syntax::of_path(&origin.path) != Syntax::Yaml) {
                    Some(origin) => self.saved(origin.save(self.document())?, ctx),
                    None => self.try_to_obey(Command::Choose(Purpose::SaveAs), ctx)?,
                }
            }
            Command::AskForList => self.dialog = Some(Dialog::List(String::new())),
            Command::Paste(text) if import::is_scenario(&text) => {
                let document = files::decode(text.into_bytes())
                    .and_then(|text| Document::parse(&text))
                    .map_err(|problem| problem.in_file(Path::new("The pasted scenario")))?;
                let own = [self.settings.unit_files.clone(), self.settings.data_paths()];
                self.load(document.with_files_among(&own.concat()));
                if self.dialog.is_none() {
                    self.status = "Opened the pasted scenario.".to_owned();
                }
            }
            Command::Paste(text) => self.imports.push(Request::New(Source::Pasted(text))),
            Command::CopyPlot => self.copy_plot(ctx)?,
            Command::CopySummary => {
                ctx.copy_text(self.report().map(Report::summary).unwrap_or_default());
                self.status = "Copied a summary. Paste it into a post or a chat.".to_owned();
            }
            Command::CopyScenario => {
                let document = self.document().to_share();
                let text = document.to_text(Syntax::Toml);
                self.copy_scenario(text.or_else(|_| document.to_text(Syntax::Json))?, ctx);
            }
            Command::CopyLine => self.copy_scenario(self.document().to_line()?, ctx),
            Command::OpenCell(cell) => self.open_cell(cell)?,
            Command::HandOver(work) => self.hand_over(work),
            Command::Download(set) => self.downloads.ask_for(set, OnLoss::KeepOld),
            Command::DownloadAnyway(set) => self.downloads.ask_for(set, OnLoss::TakeNew),
            Command::StopDownloads => self.stop_downloads(),
            Command::Search => {
                let game = self.dominions_game();
                let finder = Finder::new(self.all_commands(), game, &self.shared, ctx);
                self.dialog = Some(Dialog::Search(Box::new(finder)));
            }
            Command::Go(kind, view) => {
                self.show(kind);
                self.session_mut().document.view = view;
            }
            Command::Gallery => self.dialog = Some(Dialog::Gallery(Default::default())),
            Command::Help => self.dialog = Some(Dialog::Help(self.session().kind())),
            Command::NextView => self.turn_view(1),
            Command::PreviousView => self.turn_view(-1),
            Command::ReadRule => self.dialog = Some(Dialog::Rule(Box::default())),
            Command::CorrectRule(rule) => {
                let is_corrected = self.shared.corrections.has(&rule);
                let reader = RuleBox::correcting(*rule, is_corrected);
                self.dialog = Some(Dialog::Rule(Box::new(reader)));
            }
            Command::RankList => self.rank_list(),
            Command::PlanTurn => self.plan_turn(),
            Command::ForgetUnits => self.forget_units(),
            Command::GrowSpells => self.grow_spells(),
            Command::StartFight => self.start_fight(),
            Command::StopFight => self.stop_fight(),
            Command::Undo => self.session_mut().undo(),
            Command::Redo => self.session_mut().redo(),
            Command::Show(kind) => self.show(kind),
            Command::View(view) => self.session_mut().document.view = view,
            Command::Example(example) => self.load(example.document.clone()),
            Command::Theme(choice) => {
                self.settings.theme = choice;
                self.remember();
            }
            Command::Quit => self.quit(0, ctx),
        }
        Ok(())
    }

    fn copy_scenario(&mut self, text: String, ctx: &Context) {
        let length = format::plural(text.chars().count(), "character");
        let news =
            format!("Copied the scenario ({length}). Ctrl+V in any Wargauge window opens it.");
        self.status = with_own_keys(ctx, &news);
        ctx.copy_text(text);
    }

    pub(super) fn answer(&mut self, answer: Answer, ctx: &Context) {
        let dialog = self.dialog.take();
        match (answer, dialog) {
            // A mistyped path stays in its field, to be mended.
            (Answer::Path(purpose, chosen), Some(Dialog::Typed { path, .. })) => {
                if let Err(problem) = self.use_file(purpose, &chosen, ctx) {
                    self.dialog = Some(Dialog::mistyped(purpose, path, &problem));
                }
            }
            (Answer::Path(purpose, path), _) => self.carry_out(Command::Use(purpose, path), ctx),
            (Answer::Rule(verdict), _) => self.take_verdict(verdict),
            (Answer::Command(command), _) => self.carry_out(command, ctx),
            (Answer::Discard, _) => self.go_on_leaving(ctx),
            (Answer::Cancel, _) => self.leaving = None,
        }
        ctx.request_repaint();
    }

    pub(super) fn show(&mut self, kind: Kind) {
        self.shown = Self::screen_index(kind);
    }
}
