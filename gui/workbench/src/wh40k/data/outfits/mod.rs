//! The legal loadouts of a datasheet, whichever source it is from.

mod every;
mod search;

use super::bsdata::{Datasheet, Library, Loadout};
use crate::wh40k::units::{Choices, UnitCard};

/// Builds one datasheet's unit at any size and with any choices.
pub(crate) struct Outfitter<'a> {
    /// As its catalogue first gives it.
    card: &'a UnitCard,
    /// Without one, only its size can change.
    datasheet: Option<Datasheet<'a>>,
}

impl<'a> Outfitter<'a> {
    /// For a card of one of the library's catalogues, priced for the catalogue `army`.
    pub(crate) fn new(
        library: Option<&'a Library>,
        army: Option<usize>,
        card: &'a UnitCard,
    ) -> Self {
        let datasheet = library.and_then(|library| {
            let home = library.home_of(&card.id, army)?;
            library.datasheet(army.unwrap_or(home), home, &card.id)
        });
        Self { card, datasheet }
    }

    /// The numbers of models that it comes in, from the smallest.
    pub(crate) fn sizes(&self) -> Vec<u32> {
        if self.card.sizes.is_empty() {
            return vec![self.card.size()];
        }
        self.card.sizes.iter().map(|size| size.models).collect()
    }

    fn build(&self, size: u32, choices: &Choices) -> Loadout {
        let mut loadout = match self.datasheet {
            Some(datasheet) => datasheet.trial(size, choices),
            None => Loadout {
                unit: self.card.at_size(size),
                wargear: Vec::new(),
                parts: Vec::new(),
                faults: Vec::new(),
            },
        };
        let unit = &mut loadout.unit;
        unit.id.clone_from(&self.card.id);
        unit.catalogue.clone_from(&self.card.catalogue);
        unit.sizes.clone_from(&self.card.sizes);
        loadout
    }
}

impl UnitCard {
    /// The same unit at a size, which changes nothing if it has that size already.
    pub(super) fn at_size(&self, size: u32) -> Self {
        if size == self.size() {
            self.clone()
        } else {
            self.resized(size)
        }
    }
}
