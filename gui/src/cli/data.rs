//! `wargauge data`: the downloads of the games' public files.

use super::output::{print, warn};
use super::progress;
use clap::Subcommand;
use std::path::Path;
use wargauge_workbench::base::{Outcome, Problem};
use wargauge_workbench::report::{Cell, Table};
use wargauge_workbench::scenario::downloads::{self, DataSet, OnLoss, Record, Updated};
use wargauge_workbench::scenario::settings::{self, SettingsFile};

#[derive(Subcommand)]
pub(super) enum DataCommand {
    /// Download the newest files from GitHub
    Update {
        /// wh40k-11e, wh40k-10e, dom6 or dom5 [default: those downloaded before, or else wh40k-11e and dom6]
        games: Vec<String>,
        /// Take the new files even if they have lost much of what the old ones have
        #[arg(long)]
        force: bool,
    },
    /// Show the date and the folder of each download
    List,
}

impl DataCommand {
    pub(super) fn run(self) -> Outcome<()> {
        let home = settings::home()
            .ok_or_else(|| Problem::new("there is no folder for settings; set WARGAUGE_HOME"))?;
        match self {
            Self::List => list(&home),
            Self::Update { games, force } => {
                let on_loss = if force {
                    OnLoss::TakeNew
                } else {
                    OnLoss::KeepOld
                };
                let named = games.iter().map(|key| DataSet::named(key));
                update_all(named.collect::<Outcome<_>>()?, &home, on_loss)
            }
        }
    }
}

fn list(home: &Path) -> Outcome<()> {
    let row = |set: DataSet| {
        let (date, folder) = match Record::of(set, home) {
            Some(record) => (record.date, set.folder(home).display().to_string()),
            None => ("not downloaded".to_owned(), String::new()),
        };
        vec![Cell::text(set.key()), Cell::Text(date), Cell::Text(folder)]
    };
    let table = Table::new("", ["Game", "Date", "Folder"], DataSet::ALL.map(row));
    print(&(table.to_text() + "\n"))
}

/// One game's failure does not keep the others from being tried.
fn update_all(mut sets: Vec<DataSet>, home: &Path, on_loss: OnLoss) -> Outcome<()> {
    if sets.is_empty() {
        sets.extend(DataSet::ALL);
        sets.retain(|&set| Record::of(set, home).is_some());
    }
    if sets.is_empty() {
        sets = vec![DataSet::Eleventh, DataSet::Dominions6];
    }
    let mut last_problem = None;
    for set in sets {
        if let Err(problem) = update(set, home, on_loss)
            && let Some(earlier) = last_problem.replace(problem)
        {
            warn(&format!("error: {earlier}"));
        }
    }
    last_problem.map_or(Ok(()), Err)
}

fn update(set: DataSet, home: &Path, on_loss: OnLoss) -> Outcome<()> {
    let is_first = Record::of(set, home).is_none();
    let address = downloads::usual_address();
    let now_or_still = match progress::with_bar(|work| set.update(&address, home, on_loss, work))? {
        Updated::Replaced => "now",
        Updated::Unchanged => "still",
        Updated::HeldBack(why) => {
            return Err(Problem::new(format!(
                "{why} To take the new files anyway, run `wargauge data update {} --force`.",
                set.key()
            )));
        }
    };
    if is_first {
        offer_to_the_window(set, home)?;
    }
    print(&format!(
        "{}: {now_or_still} the files of {}, in {}\n",
        set.title(),
        Record::of(set, home).unwrap_or_default().date,
        set.folder(home).display()
    ))
}

/// Files that the player has opened in the window stay in use.
fn offer_to_the_window(set: DataSet, home: &Path) -> Outcome<()> {
    let (mut file, mut settings) = SettingsFile::open(home);
    if !set.is_40k() {
        settings.unit_files.insert(0, set.folder(home));
    } else if settings.data_paths().is_empty() {
        settings.catalogues = Some(set.folder(home));
    }
    let saved = file.save(&mut settings);
    if let Some(damage) = file.take_damage() {
        warn(&format!("warning: {damage}"));
    }
    saved
}
