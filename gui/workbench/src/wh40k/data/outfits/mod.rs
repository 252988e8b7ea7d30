//! The legal loadouts of a datasheet, whichever source it is from.

mod every;
mod search;
mod sentences;
mod swaps;

use super::bsdata::{Datasheet, Library, Loadout};
use crate::wh40k::units::{Choices, UnitCard};
use swaps::Swaps;

/// Builds one datasheet's unit at any size and with any choices.
pub(crate) struct Outfitter<'a> {
    /// As its catalogue first gives it.
    card: &'a UnitCard,
    options: Options<'a>,
}

enum Options<'a> {
    Tree(Datasheet<'a>),
    Sentences(Swaps<'a>),
    /// Only its size can change.
    None,
}

impl<'a> Outfitter<'a> {
    /// For a card of one of the library's catalogues, priced for the catalogue `army`.
    pub(crate) fn new(
        library: Option<&'a Library>,
        army: Option<usize>,
        card: &'a UnitCard,
    ) -> Self {
        let options = library.and_then(|library| options_in(library, army, card));
        Self {
            card,
            options: options.unwrap_or(Options::None),
        }
    }

    /// The numbers of models that it comes in, from the smallest.
    pub(crate) fn sizes(&self) -> Vec<u32> {
        if self.card.sizes.is_empty() {
            return vec![self.card.size()];
        }
        self.card.sizes.iter().map(|size| size.models).collect()
    }

    fn build(&self, size: u32, choices: &Choices) -> Loadout {
        let mut loadout = match &self.options {
            Options::Tree(datasheet) => datasheet.trial(size, choices),
            Options::Sentences(swaps) => swaps.loadout(self.resized(size), choices),
            Options::None => Swaps::NONE.loadout(self.resized(size), choices),
        };
        let unit = &mut loadout.unit;
        unit.id.clone_from(&self.card.id);
        unit.catalogue.clone_from(&self.card.catalogue);
        unit.sizes.clone_from(&self.card.sizes);
        loadout
    }

    fn resized(&self, size: u32) -> UnitCard {
        if size == self.card.size() {
            self.card.clone()
        } else {
            self.card.resized(size)
        }
    }
}

fn options_in<'a>(
    library: &'a Library,
    army: Option<usize>,
    card: &UnitCard,
) -> Option<Options<'a>> {
    let home = library.home_of(card, army)?;
    if let Some(armoury) = library.catalogues()[home].armouries.get(&card.id) {
        return Some(Options::Sentences(Swaps::read(armoury)));
    }
    let datasheet = library.datasheet(army.unwrap_or(home), home, &card.id)?;
    Some(Options::Tree(datasheet))
}
