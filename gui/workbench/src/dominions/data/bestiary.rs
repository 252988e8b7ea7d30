//! The units of one game, and the search among them.

use crate::base::names;
use crate::dominions::game::game_title;
use crate::dominions::troop::Troop;
use crate::report::{self, Cell, Report, Table, format};
use serde::Serialize;
use wargauge_kernel::morale::Game;

/// The units of one game.
pub struct Bestiary {
    /// The game.
    pub game: Game,
    /// The units, by rising id.
    pub units: Vec<Troop>,
    /// What was not understood.
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
struct ImportResult<'a> {
    rules: Game,
    units: &'a [ListedUnit<'a>],
    warnings: &'a [String],
}

#[derive(Serialize)]
struct ListedUnit<'a> {
    #[serde(flatten)]
    troop: &'a Troop,
    per_square: u32,
}

impl ListedUnit<'_> {
    fn row(&self) -> Vec<Cell> {
        vec![
            Cell::Text(self.troop.id.unwrap_or(0).to_string()),
            Cell::text(&self.troop.name),
            Cell::Count(self.troop.morale.into()),
            Cell::Count(self.per_square.into()),
            Cell::Count(self.troop.fear.into()),
        ]
    }
}

/// The units whose id is the search, or whose name has it.
pub fn search<'a>(units: &'a [Troop], wanted: &str) -> impl Iterator<Item = &'a Troop> + use<'a> {
    let id = wanted.trim().trim_start_matches('#').parse::<u32>().ok();
    let letters = names::fold(wanted);
    units.iter().filter(move |troop| match id {
        Some(id) => troop.id == Some(id),
        None => letters.is_empty() || names::fold(&troop.name).contains(&letters),
    })
}

impl Bestiary {
    /// The units that a search finds, and every warning.
    pub fn report(&self, wanted: &str) -> Report {
        let found: Vec<ListedUnit<'_>> = search(&self.units, wanted)
            .map(|troop| ListedUnit {
                troop,
                per_square: troop.unit(self.game).per_square(self.game),
            })
            .collect();
        let columns = ["Id", "Unit", "Morale", "Per square", "Fear"];
        Report {
            verdict: format!(
                "Read {} of {}, with {}.",
                format::plural(self.units.len(), "unit"),
                game_title(self.game),
                format::plural(self.warnings.len(), "warning")
            ),
            method: format!("{} listed.", format::plural(found.len(), "unit")),
            tables: vec![Table::new("", columns, found.iter().map(ListedUnit::row))],
            json: report::to_json(&ImportResult {
                rules: self.game,
                units: &found,
                warnings: &self.warnings,
            }),
            warnings: self.warnings.clone(),
            ..Report::default()
        }
    }
}
