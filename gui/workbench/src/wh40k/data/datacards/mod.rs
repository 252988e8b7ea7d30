//! Game Datacards files: one army each, with the stratagems that BSData lacks.

mod armoury;
mod composition;
mod datasheet;
mod detachments;
mod format;
mod items;
mod merging;
mod models;
mod nodes;
mod options;
mod sentences;
mod stats;

pub(super) use format::{ArmyFile, is_datacards, parse};
pub(super) use merging::merge;

use super::tree::{Key, List, Node};
use crate::wh40k::units::Catalogue;
use crate::wh40k::wording::Readings;

/// One army's datasheets, as a BSData catalogue that needs no other file. `id` tells it from the others.
pub(super) fn tree(file: &ArmyFile, id: usize, readings: &Readings) -> Node {
    let system = format!("Warhammer 40,000 {}th Edition", file.edition());
    let values = [
        (Key::Id, &*id.to_string()),
        (Key::Name, usual_name(&file.name)),
        (Key::SystemName, &system),
    ];
    let sheets = file.datasheets.iter();
    Node::of(List::Catalogue, values)
        .with(sheets.map(|sheet| datasheet::entry(sheet, file, readings)))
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
    /// `catalogue` and `notes` are what its [`tree`] gave.
    pub(super) fn new(
        file: &ArmyFile,
        catalogue: Catalogue,
        notes: &[String],
        readings: &Readings,
    ) -> Self {
        let name = usual_name(&file.name);
        let detachments = detachments::read(file, name, readings);
        Self {
            catalogue: Catalogue {
                detachments,
                ..catalogue
            },
            parent: (file.parent_name.as_deref()).map(|parent| usual_name(parent).to_owned()),
            notes: notes.iter().map(|note| format!("{name}: {note}")).collect(),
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
