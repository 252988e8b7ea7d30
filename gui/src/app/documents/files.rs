//! Opens, saves and exports to the files that the player chooses.

use crate::app::App;
use crate::app::data::sources::{Request, Source};
use crate::command::Purpose;
use crate::titles;
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use wargauge_workbench::base::Outcome;
use wargauge_workbench::dominions::data::holds_units;
use wargauge_workbench::files;
use wargauge_workbench::scenario::origin::Origin;
use wargauge_workbench::scenario::{Scenario, View, import};
use wargauge_workbench::wh40k::ledger::{LedgerScenario, LedgerView};

impl App {
    pub(crate) fn use_file(&mut self, purpose: Purpose, path: &Path, ctx: &Context) -> Outcome<()> {
        let path = &files::absolute(path);
        match purpose {
            Purpose::Open | Purpose::Catalogues => self.open(path),
            Purpose::Panel => self.give_ledger(path, LedgerView::Panel, |ledger| &mut ledger.panel),
            Purpose::Rules => self.give_ledger(path, LedgerView::Rules, |ledger| &mut ledger.rules),
            Purpose::SaveAs => {
                let origin = Origin::save_as(self.document(), path, self.session().origin())?;
                self.saved(origin, ctx);
                Ok(())
            }
            Purpose::ExportPng | Purpose::ExportSvg | Purpose::ExportCsv => {
                self.export(purpose, path, ctx)
            }
        }
    }

    fn open(&mut self, path: &Path) -> Outcome<()> {
        if !import::is_importable(path) {
            return self.open_scenario(path);
        }
        self.imports.push(if holds_units(path) {
            Request::NewUnits(self.settings.unit_files_with(path))
        } else {
            Request::New(Source::Path(path.to_owned()))
        });
        Ok(())
    }

    /// Puts a file into one of the ledger's keys, and shows the view that uses it.
    fn give_ledger(
        &mut self,
        path: &Path,
        view: LedgerView,
        key: fn(&mut LedgerScenario) -> &mut Option<PathBuf>,
    ) -> Outcome<()> {
        // A file that cannot be read is refused while its path can still be mended.
        files::read_bytes(path, files::SCENARIO_LIMIT_MB)?;
        let document = &mut self.session_mut().document;
        if let Scenario::Ledger(scenario) = &mut document.scenario {
            *key(scenario) = Some(path.to_owned());
            document.view = View::Ledger(view);
        }
        Ok(())
    }

    /// Where a file dialog starts: a folder to read from, or a file to write.
    pub(crate) fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let path = match self.session().origin() {
            Some(origin) => origin.path.clone(),
            None => {
                let name = titles::name(self.session().kind()).to_lowercase();
                std::env::current_dir().unwrap_or_default().join(name)
            }
        };
        match purpose.extensions().first() {
            Some(extension) => path.with_extension(extension),
            None => path.with_file_name(""),
        }
    }

    pub(crate) fn saved(&mut self, origin: Origin, ctx: &Context) {
        self.status = format!("Saved {}", origin.path.display());
        self.note_recent(&origin.path);
        self.session_mut().mark_saved(origin);
        self.go_on_leaving(ctx);
    }
}
