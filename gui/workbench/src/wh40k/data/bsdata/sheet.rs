//! One datasheet of a catalogue, from which units are built.

use super::hosting;
use super::loadout::{self, Loadout, Part};
use super::options::UnitOption;
use super::scope::{Entry, Scope};
use super::selection::{ROOT, Selection};
use crate::wh40k::data::datasheet::{self, Pick};
use crate::wh40k::data::tree::Key;
use crate::wh40k::units::{Catalogue, Choices, UnitCard};

/// Ruling out one default can bring in the next, but not for ever.
const MOST_CORRECTIONS: usize = 12;

#[derive(Clone, Copy)]
pub(crate) struct Datasheet<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) entry: Entry<'a>,
    /// The name of the catalogue that offers it.
    pub(super) catalogue: &'a str,
    /// The army that takes it, if that is another.
    pub(super) host: Option<&'a Catalogue>,
}

impl<'a> Datasheet<'a> {
    /// The card at its smallest, and a line for everything that was guessed or not read.
    pub(super) fn default_card(self) -> (UnitCard, Vec<String>) {
        let selection = self.selection(&Choices::new());
        let (unit, unread) = self.card(&self.pick(&selection));
        let warnings = [selection.warnings.clone(), unread].concat();
        (self.completed(unit, selection.clone(), selection), warnings)
    }

    /// The unit with some choices, grown to a size if they leave it smaller.
    pub(crate) fn loadout(self, size: Option<u32>, choices: &Choices) -> Loadout {
        let selection = self.grown(size, choices);
        let loadout = self.read_off(&selection);
        Loadout {
            unit: self.completed(loadout.unit, selection, self.selection(&Choices::new())),
            ..loadout
        }
    }

    /// The same without the unit's id, other sizes and surcharges, which take most of the time.
    pub(crate) fn trial(self, size: u32, choices: &Choices) -> Loadout {
        self.read_off(&self.grown(Some(size), choices))
    }

    fn grown(self, size: Option<u32>, choices: &Choices) -> Selection<'a> {
        let mut selection = self.selection(choices);
        while size.is_some_and(|size| selection.models() < size) && selection.grow(choices) {}
        selection
    }

    fn pick(self, selection: &Selection<'a>) -> Pick<'a> {
        let mut pick = selection.pick(ROOT, &selection.affecting());
        self.scope.home.wordings.fill_in(&mut pick);
        pick
    }

    fn card(self, pick: &Pick<'_>) -> (UnitCard, Vec<String>) {
        let (mut unit, mut unread) = datasheet::card(pick, self.scope.readings);
        if let Some(army) = self.host {
            hosting::adapt(&mut unit, army);
        }
        let doubt = self.entry.node.given(Key::Doubt).map(str::to_owned);
        unit.doubts.extend(doubt.clone());
        unread.extend(doubt);
        (unit, unread)
    }

    /// Whether some of its wargear or abilities are in a catalogue that is missing.
    pub(super) fn is_incomplete(self) -> bool {
        Selection::new(self.scope, self.entry, &Choices::new()).has_lost_links()
    }

    fn read_off(self, selection: &Selection<'a>) -> Loadout {
        let pick = self.pick(selection);
        let (unit, _) = self.card(&pick);
        Loadout {
            wargear: loadout::options(selection, ROOT, 0),
            parts: Part::of(&pick).parts,
            faults: selection.faults(),
            unit,
        }
    }

    /// All its options, with the limits that they have at a size.
    pub(crate) fn options(self, size: Option<u32>) -> Vec<UnitOption> {
        // Slots are made in the order in which they are needed, which must not depend on the size.
        let mut selection = Selection::new(self.scope, self.entry, &Choices::new());
        selection.assumed_models = size;
        selection.options()
    }

    /// The fewest choices that give exactly these options, and no others.
    pub(crate) fn choices_for(self, wanted: &Choices) -> Choices {
        let mut choices = wanted.clone();
        let mut outcome = self.taken(&choices);
        for _ in 0..MOST_CORRECTIONS {
            let unwanted: Vec<&String> = outcome
                .keys()
                .filter(|path| !choices.contains_key(*path))
                .collect();
            if unwanted.is_empty() {
                break;
            }
            choices.extend(unwanted.into_iter().map(|path| (path.clone(), 0)));
            outcome = self.taken(&choices);
        }
        // A choice that the defaults make anyway would only stand in the way of later edits.
        for (path, count) in choices.clone() {
            choices.remove(&path);
            if self.taken(&choices) != outcome {
                choices.insert(path, count);
            }
        }
        choices
    }

    /// The count of every option that some choices lead to.
    fn taken(self, choices: &Choices) -> Choices {
        let selection = self.selection(choices);
        let options = selection.selected().filter(|&slot| slot != ROOT);
        options
            .map(|slot| (selection.path(slot), selection.slots[slot].count))
            .collect()
    }

    fn selection(self, choices: &Choices) -> Selection<'a> {
        Selection::settled(self.scope, self.entry, choices)
    }

    fn completed(
        self,
        unit: UnitCard,
        selection: Selection<'a>,
        smallest: Selection<'a>,
    ) -> UnitCard {
        UnitCard {
            id: self.entry.node.get(Key::Id).to_owned(),
            catalogue: self.catalogue.to_owned(),
            surcharges: selection.surcharges(),
            sizes: smallest.sizes(),
            ..unit
        }
    }
}
