//! Game Datacards files: one army each, with the stratagems that BSData lacks.

mod armoury;
mod composition;
mod datasheet;
mod detachments;
mod format;
mod items;
mod layout;
mod lengths;
mod merging;
mod models;
mod nodes;
mod options;
mod sentences;
mod stats;
mod wordings;

pub(super) use format::{ArmyFile, is_datacards};
pub(super) use layout::keep_only_armies;
pub(super) use merging::merge;
pub(super) use wordings::Wordings;

use super::totals::Totals;
use super::tree::{Key, List, Node};
use crate::base::{Outcome, Problem};
use crate::wh40k::units::{Catalogue, UnitCard};
use crate::wh40k::wording::Readings;
use itertools::Itertools;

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

/// One army's datasheets, as a BSData catalogue that needs no other file. `id` tells it from the others.
pub(super) fn tree(
    file: &ArmyFile,
    id: usize,
    readings: &Readings,
    totals: &Totals,
) -> Outcome<Node> {
    let system = format!("Warhammer 40,000 {}th Edition", file.edition());
    let values = [
        (Key::Id, &*id.to_string()),
        (Key::Name, Catalogue::usual_name(&file.name)),
        (Key::SystemName, &system),
    ];
    let mut entries = Vec::new();
    for sheet in &file.datasheets {
        entries.extend(datasheet::entries(sheet, file, readings, totals)?);
    }
    Ok(Node::of(List::Catalogue, values).with(entries))
}

/// One army's file, read.
pub(super) struct Cards {
    catalogue: Catalogue,
    /// The name of the army whose datasheets and detachments it can take too.
    parent: Option<String>,
    /// What some detachments cost in other armies: the detachment, the army and the points.
    special_prices: Vec<(String, String, u32)>,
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
        let name = Catalogue::usual_name(&file.name);
        let detachments = detachments::read(file, name, readings);
        let is_usual = |unit: &UnitCard| !unit.id.ends_with(datasheet::AT_OTHER_PRICES);
        let (units, second_opinions) = catalogue.units.into_iter().partition(is_usual);
        Self {
            special_prices: detachments::special_prices(file),
            catalogue: Catalogue {
                detachments,
                units,
                second_opinions,
                ..catalogue
            },
            parent: (file.parent_name.as_deref()).map(|own| Catalogue::usual_name(own).to_owned()),
            notes: notes
                .iter()
                .unique()
                .map(|note| format!("{name}: {note}"))
                .collect(),
        }
    }
}
