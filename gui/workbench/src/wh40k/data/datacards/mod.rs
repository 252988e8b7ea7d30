//! Game Datacards files: one army each, with the stratagems that BSData lacks.

mod composition;
mod datasheet;
mod detachments;
mod format;
mod merging;

pub(super) use format::{ArmyFile, is_datacards, parse};
pub(super) use merging::merge;

use crate::wh40k::units::Catalogue;
use crate::wh40k::wording::Readings;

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
