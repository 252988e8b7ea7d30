//! Game Datacards files: one army each, with the stratagems that BSData lacks.

mod composition;
mod datasheet;
mod detachments;
mod format;
mod layout;
mod lengths;
mod merging;

pub(super) use format::{ArmyFile, is_datacards};
pub(super) use layout::keep_only_armies;
pub(super) use merging::merge;

use super::totals::Totals;
use crate::base::{Outcome, Problem};
use crate::wh40k::units::Catalogue;
use crate::wh40k::wording::Readings;

/// An empty datasheet takes two bytes in a file, and hundreds in memory.
const MOST_OBJECTS: usize = 200_000;

/// Parses one army's file, within the limits.
pub(super) fn parse(text: &str, totals: &Totals) -> Outcome<ArmyFile> {
    if text.matches(['{', '[']).count() > MOST_OBJECTS {
        return Err(Problem::new(format!(
            "has more than the limit of {MOST_OBJECTS} opening brackets"
        )));
    }
    let file = format::parse(text).map_err(|problem| {
        if text.contains("\"40k-10e\"") && problem.cause.contains("invalid type") {
            Problem::new("is in Game Datacards' format of the 10th edition, which is not read; use BSData's wh40k-10e")
        } else {
            problem
        }
    })?;
    totals.datasheets.add(file.datasheets.len())?;
    Ok(file)
}

/// One army's file, read.
pub(super) struct Cards {
    catalogue: Catalogue,
    /// The name of the army whose datasheets and detachments it can take too.
    parent: Option<String>,
    /// A line for everything that was guessed or not read.
    notes: Vec<String>,
}

impl Cards {
    pub(super) fn read(file: &ArmyFile, readings: &Readings) -> Self {
        let name = usual_name(&file.name);
        let mut catalogue = Catalogue {
            name: name.to_owned(),
            edition: file.edition(),
            detachments: detachments::read(file, name, readings),
            ..Catalogue::default()
        };
        let mut notes = Vec::new();
        for sheet in &file.datasheets {
            let read = datasheet::read(sheet, file, name, readings);
            notes.extend(
                read.notes
                    .iter()
                    .map(|note| format!("{name}: {}: {note}.", read.unit.name)),
            );
            catalogue
                .armouries
                .insert(read.unit.id.clone(), read.armoury);
            catalogue.units.push(read.unit);
        }
        Self {
            catalogue,
            parent: file
                .parent_name
                .as_deref()
                .map(|parent| usual_name(parent).to_owned()),
            notes,
        }
    }
}

/// Some files are named for their faction keyword.
fn usual_name(name: &str) -> &str {
    match name {
        "Adeptus Astartes" => "Space Marines",
        "Heretic Astartes" => "Chaos Space Marines",
        "Legiones Daemonica" => "Chaos Daemons",
        "Asuryani" => "Craftworlds",
        other => other,
    }
}
