//! Finds a list's army and its datasheets by their names.

use super::listed::Listed;
use super::text::tokens;
use crate::base::names::{self, Likeness};
use crate::wh40k::data::bsdata::{Datasheet, Library};
use crate::wh40k::units::{Catalogue, UnitCard, starter_armies};
use itertools::Itertools;
use std::collections::{HashMap, HashSet};

/// A datasheet, and the index of its catalogue.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) home: usize,
    pub(super) card: &'a UnitCard,
}

impl<'a> Found<'a> {
    fn all(home: usize, cards: &'a [UnitCard]) -> impl Iterator<Item = Self> {
        cards.iter().map(move |card| Self { home, card })
    }
}

pub(super) struct Finder<'a> {
    library: Option<&'a Library>,
    catalogues: &'a [Catalogue],
    /// Every datasheet, by the singular of its name.
    by_name: HashMap<String, Vec<Found<'a>>>,
    /// The words of the armies' names, which a list may put before a unit's.
    army_words: HashSet<String>,
    army: Option<usize>,
    /// Which of a datasheet's second opinions to take, wherever it has that many.
    pub(super) opinion: Option<usize>,
}

/// How well a catalogue suits a list. The earlier fields outweigh the later.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Suitability {
    is_named: bool,
    units_in_reach: usize,
    /// A chapter is named after its parent, so the later name is the more exact.
    last_mention: Option<usize>,
    own_units: usize,
    is_stated_edition: bool,
    units_priced_alike: usize,
    edition: u8,
}

impl<'a> Finder<'a> {
    /// Looks in a library, or else among the starter armies.
    pub(super) fn new(library: Option<&'a Library>) -> Self {
        let catalogues = library.map_or(starter_armies(), Library::catalogues);
        let mut by_name: HashMap<String, Vec<Found<'a>>> = HashMap::new();
        let mut army_words = HashSet::new();
        for (home, catalogue) in catalogues.iter().enumerate() {
            army_words.extend(names::stems(&catalogue.name));
            for found in Found::all(home, &catalogue.units) {
                if !found.card.models.is_empty() {
                    let name = names::singular(&found.card.name);
                    by_name.entry(name).or_default().push(found);
                }
            }
        }
        Self {
            library,
            catalogues,
            by_name,
            army_words,
            army: None,
            opinion: None,
        }
    }

    /// The prices of the datasheets with a name, in any army.
    pub(super) fn prices(&self, name: &str) -> Option<Vec<u32>> {
        let all = self.namesakes(name)?.iter();
        Some(all.flat_map(|found| prices_of(found.card)).collect())
    }

    /// The datasheets of any army that have the first known spelling of a name.
    fn namesakes(&self, name: &str) -> Option<&[Found<'a>]> {
        let keys = self.spellings(name);
        keys.iter()
            .find_map(|key| Some(&self.by_name.get(key)?[..]))
    }

    /// The datasheets of the army and of those that it imports.
    fn in_reach(&self) -> impl Iterator<Item = Found<'a>> {
        let catalogues = self.catalogues;
        let homes = (0..catalogues.len()).filter(|&home| self.is_in_reach(home));
        homes.flat_map(move |home| Found::all(home, &catalogues[home].units))
    }

    /// The keys that a listed name may stand for: itself, itself without a nickname or a remark,
    /// and itself without an army's name before it.
    fn spellings(&self, name: &str) -> Vec<String> {
        let mut keys = vec![names::singular(name)];
        let pieces = name
            .split(['(', ')', '"', '“', '”', '|', ','])
            .flat_map(|piece| piece.split(" - "));
        // A title such as `Angron - World Eaters - Berzerker Warband` has more pieces.
        let pieces: Vec<&str> = pieces.filter(|piece| !piece.trim().is_empty()).collect();
        if pieces.len() == 2 {
            keys.extend(pieces.iter().map(|piece| names::singular(piece)));
        }
        let words = names::stems(name);
        let prefix = words
            .iter()
            .take_while(|word| self.army_words.contains(*word))
            .count();
        keys.extend((1..=prefix).map(|dropped| words[dropped..].concat()));
        keys.retain(|key| !key.is_empty());
        keys
    }

    /// Chooses the army: one that the list names, and among several the one with most of its units.
    pub(super) fn choose_army(&mut self, clues: &[String], edition: Option<u8>, units: &[Listed]) {
        let namesakes = |unit: &Listed| self.namesakes(&unit.name).unwrap_or_default();
        let namesakes: Vec<&[Found<'a>]> = units.iter().map(namesakes).collect();
        let clues: Vec<String> = clues.iter().map(|clue| Catalogue::key_of(clue)).collect();
        let armies = (0..self.catalogues.len()).filter(|&index| !self.catalogues[index].is_library);
        let suitabilities = armies.map(|index| {
            let catalogue = &self.catalogues[index];
            let key = Catalogue::key_of(&catalogue.name);
            let last_mention = clues.iter().rposition(|clue| *clue == key);
            let is_in_reach =
                |found: &Found<'_>| found.home == index || catalogue.imports.contains(&found.home);
            let count = |test: &dyn Fn(&Found<'_>, &Listed) -> bool| {
                namesakes
                    .iter()
                    .zip(units)
                    .filter(|(all, unit)| all.iter().any(|found| test(found, unit)))
                    .count()
            };
            let suitability = Suitability {
                is_named: last_mention.is_some(),
                units_in_reach: count(&|found, _| is_in_reach(found)),
                last_mention,
                own_units: count(&|found, _| found.home == index),
                is_stated_edition: edition == Some(catalogue.edition),
                units_priced_alike: count(&|found, unit| {
                    is_in_reach(found)
                        && prices_of(found.card).any(|price| Some(price) == unit.points)
                }),
                edition: catalogue.edition,
            };
            (suitability, index)
        });
        let best = suitabilities
            .filter(|(suitability, _)| suitability.is_named || suitability.own_units > 0)
            .max();
        self.army = best.map(|(_, index)| index);
    }

    pub(super) fn army(&self) -> Option<&'a Catalogue> {
        self.army.map(|army| &self.catalogues[army])
    }

    pub(super) fn edition(&self) -> u8 {
        self.army().map_or(11, |army| army.edition)
    }

    pub(super) fn edition_of(&self, found: Found<'_>) -> u8 {
        self.catalogues[found.home].edition
    }

    pub(super) fn has_library(&self) -> bool {
        self.library.is_some()
    }

    /// The datasheet that a listed name means. The army's own come first, then its allies'.
    pub(super) fn find(&self, name: &str) -> Option<Found<'a>> {
        let keys = self.spellings(name);
        let namesakes = keys
            .iter()
            .filter_map(|key| self.by_name.get(key))
            .flatten()
            .copied();
        let nearest =
            namesakes.min_by_key(|found| (self.distance(found.home), found.card.is_legends()));
        let in_reach = nearest.filter(|found| self.is_in_reach(found.home));
        let only_in_second_source = || {
            let mut others = self
                .second_opinions()
                .filter(|own| self.is_in_reach(own.home));
            others.find(|own| keys.contains(&names::singular(&own.card.name)))
        };
        let found = in_reach
            .or_else(|| self.find_alike(name, Likeness::Misspelt))
            .or_else(only_in_second_source)
            // `Rhino` in a Chaos army is its own `Chaos Rhino`, and not another army's.
            .or_else(|| nearest.and_then(|_| self.find_alike(name, Likeness::Shorter)))
            .or(nearest)?;
        let second = self.opinion.map(|index| self.second_opinion(found, index));
        second.flatten().or(Some(found))
    }

    /// The datasheet that a name starts with, as `Boss with big choppa` does.
    pub(super) fn find_opening(&self, name: &str) -> Option<Found<'a>> {
        let mut openings = tokens::openings(name).into_iter();
        openings.find_map(|(opening, _)| self.find(opening))
    }

    /// The name of a datasheet's army, if the list's cannot take it and other armies have one of that name too.
    pub(super) fn guessed_army(&self, found: Found<'_>) -> Option<&'a str> {
        let own = &self.catalogues[found.home];
        let namesakes = self.by_name.get(&names::singular(&found.card.name))?;
        let has_rival = namesakes.iter().any(|other| {
            let other = &self.catalogues[other.home];
            other.edition == own.edition && !other.is_library && !other.is_called(&own.name)
        });
        (self.army.is_some()
            && !self.is_in_reach(found.home)
            && !self.is_an_ally(found.home)
            && has_rival)
            .then(|| own.army())
    }

    /// The one datasheet in the army's reach whose name is at least so like this, but for words that say nothing.
    fn find_alike(&self, name: &str, least: Likeness) -> Option<Found<'a>> {
        let army_words = self
            .army()
            .map(|army| names::stems(army.army()))
            .unwrap_or_default();
        let telling = |name: &str| {
            let mut words = names::stems(name);
            words.retain(|word| {
                !army_words.contains(word)
                    && !["squad", "unit", "with", "w", "of"].contains(&word.as_str())
            });
            words.join(" ")
        };
        let wanted = telling(name);
        let alike: Vec<Found<'a>> = self
            .in_reach()
            .filter(|found| {
                !found.card.models.is_empty()
                    && names::likeness(&wanted, &telling(&found.card.name)) >= least
            })
            // An ally's or a Legend's does not put the army's own in doubt.
            .min_set_by_key(|found| (self.distance(found.home), found.card.is_legends()));
        let first = *alike.first()?;
        alike
            .iter()
            .all(|other| names::singular(&other.card.name) == names::singular(&first.card.name))
            .then_some(first)
    }

    fn is_in_reach(&self, home: usize) -> bool {
        self.army == Some(home) || self.army().is_some_and(|army| army.imports.contains(&home))
    }

    /// How far a catalogue is from the army, for choosing among namesakes.
    fn distance(&self, home: usize) -> u8 {
        if self.army == Some(home) {
            0
        } else if self.is_in_reach(home) {
            1
        } else if self.catalogues[home].edition != self.edition() {
            4
        } else if self.is_an_ally(home) {
            2
        } else {
            3
        }
    }

    /// Whether other armies take a catalogue's units. Game Datacards does not say which can.
    fn is_an_ally(&self, home: usize) -> bool {
        self.catalogues
            .iter()
            .any(|own| own.imports.contains(&home))
    }

    /// Whether any datasheet near the army carries a weapon of this name, which is then no misspelling.
    pub(super) fn knows_weapon(&self, name: &str) -> bool {
        let mut weapons = self.in_reach().flat_map(|found| &found.card.weapons);
        let wanted = names::singular(name);
        weapons.any(|weapon| names::singular(weapon.weapon_name()) == wanted)
    }

    /// The same datasheet as Game Datacards has it, if BSData's is the one in use, or at its other prices.
    pub(super) fn second_opinion(&self, found: Found<'_>, index: usize) -> Option<Found<'a>> {
        let name = names::singular(&found.card.name);
        let mut others = self.second_opinions().filter(|other| {
            // A chapter may have taken its parent's datasheet.
            let is_its_parents =
                self.is_in_reach(other.home) && other.card.id.starts_with(&found.card.id);
            (other.home == found.home || is_its_parents)
                && (other.home, &other.card.id) != (found.home, &found.card.id)
                && names::singular(&other.card.name) == name
        });
        others.nth(index)
    }

    fn second_opinions(&self) -> impl Iterator<Item = Found<'a>> + use<'a> {
        let catalogues = self.catalogues.iter().enumerate();
        catalogues.flat_map(|(home, own)| Found::all(home, &own.second_opinions))
    }

    /// The catalogue's entry for a datasheet. A starter unit has none.
    pub(super) fn datasheet(&self, found: Found<'_>) -> Option<Datasheet<'a>> {
        self.library?
            .datasheet(self.army.unwrap_or(found.home), found.home, &found.card.id)
    }
}

fn prices_of(card: &UnitCard) -> impl Iterator<Item = u32> {
    card.sizes
        .iter()
        .map(|size| size.points)
        .chain([card.points])
}
