//! Army lists: `structured` ones, which carry their own stats, and `text`, which has names only
//! and needs a `fit` to each unit's datasheet.

mod attaching;
mod detachments;
mod finder;
mod fit;
mod listed;
mod roster;
mod structured;
mod text;

pub use roster::Roster;
pub(super) use structured::from_tree;

use super::bsdata::Library;
use crate::base::{Outcome, Problem};
use crate::wh40k::units::Army;
use finder::Finder;
use fit::{Effort, Fitter};
use itertools::Itertools;

pub(super) fn from_text(text: &str, library: Option<&Library>) -> Outcome<Roster> {
    let mut finder = Finder::new(library);
    let mut list = text::read(text, &|name| finder.prices(name))?;
    let header = list.header;
    if let Some(edition) = header.edition.filter(|edition| ![10, 11].contains(edition)) {
        return Err(Problem::new(format!(
            "is for edition {edition}; Wargauge reads the 10th and 11th"
        )));
    }
    roster::check_number_of_units(list.units.len())?;
    finder.choose_army(&header.clues, header.edition, &list.units);

    let mut army = Army {
        name: header.title,
        notes: header.details.into_iter().unique().collect(),
        ..Army::default()
    };
    if let Some(catalogue) = finder.army() {
        army.faction = catalogue.name.clone();
        army.notes.retain(|note| !catalogue.is_called(note));
        if let Some(stated) = header.edition.filter(|&stated| stated != catalogue.edition) {
            let article = if stated == 11 { "an" } else { "a" };
            list.warnings.push(format!("This is {article} {stated}th-edition list, but the stats at hand for {} are {}th edition's.", catalogue.name, catalogue.edition));
        }
    }

    let effort = Effort::for_one_list();
    let fitter = Fitter::new(&finder, list.counting, &effort);
    let notes: Vec<fit::Notes>;
    (army.units, notes) = list.units.iter().map(|listed| fitter.fit(listed)).unzip();
    army.renumber();
    list.warnings
        .extend(attaching::attach(&mut army, &list.units, &notes));
    if let Some(catalogue) = finder.army() {
        detachments::equip(&mut army, &header.clues, catalogue);
    }
    let roster = Roster {
        army,
        edition: finder.edition(),
        limit: header.limit,
        warnings: list.warnings,
    };
    Ok(roster.checked(&header.totals))
}
