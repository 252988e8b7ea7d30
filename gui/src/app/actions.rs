//! Carries commands out.

use super::dialog::{Answer, Dialog};
use super::imports::Request;
use super::{App, Session};
use crate::command::{Command, Purpose};
use crate::titles;
use eframe::egui::util::undoer::Undoer;
use eframe::egui::{Context, ViewportCommand};
use std::path::{Path, PathBuf};
use wargauge_workbench::base::Outcome;
use wargauge_workbench::dominions::data;
use wargauge_workbench::files::{self, Syntax};
use wargauge_workbench::scenario::document::Document;
use wargauge_workbench::scenario::origin::Origin;
use wargauge_workbench::scenario::{Kind, Scenario, View, import};
use wargauge_workbench::wh40k::attack::AttackScenario;
use wargauge_workbench::wh40k::data::Roster;
use wargauge_workbench::wh40k::ledger::LedgerView;

/// A step that would lose unsaved work.
pub(super) enum Leaving {
    Replace(Box<(Document, Option<Origin>)>),
    /// An imported list takes the place of the one being edited.
    Import(Box<(Request, Roster)>),
    /// The work on screens before this one has been saved or given up.
    Quit {
        from: usize,
    },
}

impl App {
    pub(super) fn obey(&mut self, command: Command, ctx: &Context) {
        self.status.clear();
        if let Some(obstacle) = self.obstacle(&command) {
            self.status = obstacle.to_owned();
            return;
        }
        if let Err(problem) = self.try_to_obey(command, ctx) {
            self.leaving = None;
            self.dialog = Some(Dialog::Failed {
                message: problem.to_string(),
            });
        }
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
                match self
                    .session()
                    .origin
                    .as_ref()
                    .filter(|origin| Syntax::of_path(&origin.path) != Syntax::Yaml)
                {
                    Some(origin) => self.saved(origin.save(self.document())?, ctx),
                    None => self.try_to_obey(Command::Choose(Purpose::SaveAs), ctx)?,
                }
            }
            Command::AskForList => {
                self.dialog = Some(Dialog::List {
                    text: String::new(),
                })
            }
            Command::Paste(text) if import::is_scenario(&text) => {
                let document =
                    files::decode(text.into_bytes()).and_then(|text| Document::parse(&text));
                self.load(
                    document
                        .map_err(|problem| problem.in_file(Path::new("The pasted scenario")))?,
                    None,
                );
                if self.dialog.is_none() {
                    self.status = "Opened the pasted scenario.".to_owned();
                }
            }
            Command::Paste(text) => self.imports.push(Request::Pasted(text)),
            Command::CopyPlot => self.copy_plot(ctx)?,
            Command::CopyScenario => {
                ctx.copy_text(
                    self.document()
                        .to_text(Syntax::Toml)
                        .or_else(|_| self.document().to_text(Syntax::Json))?,
                );
                self.status =
                    "Copied the scenario. Ctrl+V in any Wargauge window opens it.".to_owned();
            }
            Command::Gallery => self.dialog = Some(Dialog::Gallery(Default::default())),
            Command::Help => self.dialog = Some(Dialog::Help(self.session().kind())),
            Command::NextView => self.session_mut().turn_view(1),
            Command::PreviousView => self.session_mut().turn_view(-1),
            Command::AttackWith(unit) => self.edit_attack(|scenario| scenario.set_attacker(*unit)),
            Command::AttackIt(unit) => self.edit_attack(|scenario| scenario.target = *unit),
            Command::RankList => self.rank_list(),
            Command::ForgetUnits => {
                self.settings.unit_files.clear();
                self.shared.bestiaries.clear();
                self.remember();
            }
            Command::Undo => self.session_mut().travel(Undoer::undo),
            Command::Redo => self.session_mut().travel(Undoer::redo),
            Command::Show(kind) => self.show(kind),
            Command::View(view) => self.session_mut().document.view = view,
            Command::Example(example) => self.load(example.document.clone(), None),
            Command::Theme(choice) => {
                self.settings.theme = choice;
                self.remember();
            }
            Command::Quit => self.quit(0, ctx),
        }
        Ok(())
    }

    fn edit_attack(&mut self, edit: impl FnOnce(&mut AttackScenario)) {
        self.show(Kind::Attack);
        if let Scenario::Attack(scenario) = &mut self.session_mut().document.scenario {
            edit(scenario);
        }
    }

    fn rank_list(&mut self) {
        self.show(Kind::Ledger);
        let list = self.shared.own_list().clone();
        let document = &mut self.session_mut().document;
        if let Scenario::Ledger(scenario) = &mut document.scenario {
            scenario.take_list(list);
            document.view = View::Ledger(LedgerView::Ranking);
        }
    }

    pub(super) fn answer(&mut self, answer: Answer, ctx: &Context) {
        let dialog = self.dialog.take();
        match (answer, dialog) {
            // A mistyped path stays in its field, to be mended.
            (Answer::Path(purpose, chosen), Some(Dialog::Typed { path, .. })) => {
                if let Err(problem) = self.use_file(purpose, &chosen, ctx) {
                    self.dialog = Some(Dialog::Typed {
                        purpose,
                        path,
                        error: Some(problem.to_string()),
                    });
                }
            }
            (Answer::Path(purpose, path), _) => self.obey(Command::Use(purpose, path), ctx),
            (Answer::List(text), _) => self.obey(Command::Paste(text), ctx),
            (Answer::Example(example), _) => self.obey(Command::Example(example), ctx),
            (Answer::Save, _) => self.obey(Command::Save, ctx),
            (Answer::Discard, _) => self.go_on_leaving(ctx),
            (Answer::Cancel, _) => self.leaving = None,
        }
        ctx.request_repaint();
    }

    fn use_file(&mut self, purpose: Purpose, path: &Path, ctx: &Context) -> Outcome<()> {
        let path = &files::absolute(path);
        match purpose {
            Purpose::Open | Purpose::Catalogues => self.open(path),
            Purpose::Panel | Purpose::Rules => {
                files::read_bytes(path, 8)?;
                let document = &mut self.session_mut().document;
                let Scenario::Ledger(scenario) = &mut document.scenario else {
                    return Ok(());
                };
                let (slot, view) = if purpose == Purpose::Panel {
                    (&mut scenario.panel, "panel")
                } else {
                    (&mut scenario.rules, "rules")
                };
                *slot = Some(path.clone());
                document.choose_view(view)
            }
            Purpose::SaveAs => {
                Origin::save_as(self.document(), path).map(|origin| self.saved(origin, ctx))
            }
            Purpose::ExportPng | Purpose::ExportSvg | Purpose::ExportCsv => {
                self.export(purpose, path, ctx)
            }
        }
    }

    fn open(&mut self, path: &PathBuf) -> Outcome<()> {
        if !import::is_importable(path) {
            let (document, origin) = Origin::open(path)?;
            self.note_recent(path);
            self.load(document, Some(origin));
        } else if data::holds_units(path) {
            let earlier = self
                .settings
                .unit_files
                .iter()
                .filter(|earlier| *earlier != path && earlier.exists());
            self.imports.push(Request::Units {
                paths: earlier.chain([path]).cloned().collect(),
                is_new: true,
            });
        } else {
            self.imports.push(Request::Path(path.clone()));
        }
        Ok(())
    }

    /// Where a file dialog starts: a folder to read from, or a file to write.
    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let origin = self
            .session()
            .origin
            .as_ref()
            .map(|origin| origin.path.clone());
        let unnamed = || {
            std::env::current_dir()
                .unwrap_or_default()
                .join(titles::name(self.session().kind()).to_lowercase())
        };
        let path = origin.unwrap_or_else(unnamed);
        purpose.extensions().first().map_or_else(
            || path.with_file_name(""),
            |extension| path.with_extension(extension),
        )
    }

    pub(super) fn show(&mut self, kind: Kind) {
        self.shown = self
            .sessions
            .iter()
            .position(|session| session.kind() == kind)
            .unwrap_or(self.shown);
    }

    fn load(&mut self, document: Document, origin: Option<Origin>) {
        self.show(document.scenario.kind());
        if self.session().is_unsaved() {
            return self.ask_before(Leaving::Replace(Box::new((document, origin))));
        }
        self.session_mut().replace(document, origin);
    }

    fn quit(&mut self, from: usize, ctx: &Context) {
        match self
            .sessions
            .iter()
            .skip(from)
            .position(Session::is_unsaved)
        {
            Some(offset) => {
                self.shown = from + offset;
                self.ask_before(Leaving::Quit {
                    from: self.shown + 1,
                });
            }
            None => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn ask_before(&mut self, leaving: Leaving) {
        self.leaving = Some(leaving);
        self.dialog = Some(Dialog::Unsaved {
            screen: titles::name(self.session().kind()),
        });
    }

    fn saved(&mut self, origin: Origin, ctx: &Context) {
        self.status = format!("Saved {}", origin.path.display());
        self.note_recent(&origin.path);
        self.session_mut().mark_saved(origin);
        self.go_on_leaving(ctx);
    }

    fn go_on_leaving(&mut self, ctx: &Context) {
        match self.leaving.take() {
            Some(Leaving::Replace(next)) => self.session_mut().replace(next.0, next.1),
            Some(Leaving::Import(list)) => self.take_roster(list.0, list.1),
            Some(Leaving::Quit { from }) => self.quit(from, ctx),
            None => {}
        }
    }

    pub(super) fn note_recent(&mut self, path: &Path) {
        self.settings.note_recent(path);
        self.remember();
    }

    pub(super) fn remember(&mut self) {
        if let Some(Err(problem)) = self
            .options
            .home
            .as_deref()
            .map(|home| self.settings.save(home))
        {
            self.status = format!("Settings will not be remembered. {problem}");
        }
    }
}
