//! BSData catalogues: their links, and the datasheets that they add up to.

mod build;
mod conditions;
mod fill;
mod fit;
mod index;
mod picks;
mod selection;

pub(crate) use fit::{Fit, Kit};

pub(crate) use build::Item;
pub use build::{Loadout, Wargear};

use super::tree::{Key, List, Node, edition_of};
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::report::format;
use crate::wh40k::units::{Catalogue, Choices};
use index::{File, Scope};
use itertools::Itertools;

/// A set of catalogues, and the datasheets in each.
pub struct Library {
    files: Vec<File>,
    /// One for each file.
    catalogues: Vec<Catalogue>,
    /// The one file that was asked for, if the others are only there for its links.
    focus: Option<usize>,
    warnings: Vec<String>,
}

impl Library {
    pub(crate) fn new(
        trees: Vec<Outcome<Node>>,
        focus: Option<usize>,
        work: &Work,
    ) -> Outcome<Self> {
        let (roots, problems): (Vec<Node>, Vec<Problem>) = trees.into_iter().partition_result();
        let mut warnings: Vec<String> = problems
            .iter()
            .map(|problem| format!("Skipped {problem}"))
            .collect();
        let files = index::link(
            roots
                .into_iter()
                .filter(|root| root.list != List::Roster)
                .collect(),
            focus,
        );
        if files.is_empty() {
            return Err(problems
                .into_iter()
                .next()
                .unwrap_or_else(|| Problem::new("holds no BSData catalogue")));
        }
        let mut library = Self {
            files,
            catalogues: Vec::new(),
            focus,
            warnings: Vec::new(),
        };
        let places: Vec<usize> = (0..library.files.len()).collect();
        for (place, (catalogue, notes)) in work
            .map(&places, |&place| library.catalogue(place, work))?
            .into_iter()
            .enumerate()
        {
            warnings.extend(
                notes
                    .into_iter()
                    .filter(|_| focus.is_none_or(|focus| focus == place))
                    .map(|note| format!("{}: {note}", catalogue.name)),
            );
            library.catalogues.push(catalogue);
        }
        Ok(Self {
            warnings,
            ..library
        })
    }

    fn catalogue(&self, place: usize, work: &Work) -> Outcome<(Catalogue, Vec<String>)> {
        let (file, scope) = (&self.files[place], Scope::new(&self.files, place, place));
        let mut notes: Vec<String> = file
            .missing
            .iter()
            .map(|name| {
                format!("it links \"{name}\", which is missing; whatever needs that is left out.")
            })
            .collect();
        let (mut units, mut unresolved) = (Vec::new(), 0);
        for root in file.roots() {
            work.go_on()?;
            match scope
                .resolve(root)
                .filter(|entry| scope.is_datasheet(entry))
                .map(|entry| build::datasheet(&scope, entry))
            {
                Some((unit, warnings)) => {
                    notes.extend(
                        warnings
                            .into_iter()
                            .unique()
                            .map(|warning| format!("{}: {warning}.", unit.name)),
                    );
                    units.push(unit);
                }
                None => unresolved += usize::from(scope.resolve(root).is_none()),
            }
        }
        notes.extend((unresolved > 0).then(|| {
            format!(
                "{} to entries that are not here could not be followed.",
                format::plural(unresolved, "link")
            )
        }));
        let is_library = file.root.is(Key::Library) || file.root.list == List::GameSystem;
        let catalogue = Catalogue {
            name: file.root.name().to_owned(),
            edition: edition_of(file.system()),
            units,
            is_library,
            imports: file.imports.clone(),
            missing: file.missing.clone(),
        };
        Ok((catalogue, notes))
    }

    /// Every catalogue's datasheets.
    pub fn catalogues(&self) -> &[Catalogue] {
        &self.catalogues
    }

    /// The catalogues that were asked for, without those that they merely link.
    pub fn opened(&self) -> impl Iterator<Item = &Catalogue> {
        self.catalogues
            .iter()
            .enumerate()
            .filter(|(place, _)| self.focus.is_none_or(|focus| focus == *place))
            .map(|(_, catalogue)| catalogue)
    }

    /// Everything that could not be read, or had to be guessed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The place of the catalogue that a typed name means. Where both editions have it, that is the
    /// one wanted, or else the newer unless it lacks most of its datasheets.
    pub fn find_army(&self, name: &str, edition: Option<u8>) -> Option<usize> {
        let reach = |catalogue: &Catalogue| {
            catalogue.units.len()
                + catalogue
                    .imports
                    .iter()
                    .map(|&other| self.catalogues[other].units.len())
                    .sum::<usize>()
        };
        let mut found: Vec<usize> = self
            .catalogues
            .iter()
            .positions(|catalogue| catalogue.is_called(name))
            .collect();
        if found.is_empty() && names::fold(name).len() >= 4 {
            found = self
                .catalogues
                .iter()
                .positions(|catalogue| {
                    !catalogue.is_library
                        && names::fold(catalogue.army()).contains(&names::fold(name))
                })
                .collect();
            found.first().filter(|&&first| {
                found
                    .iter()
                    .all(|&other| self.catalogues[other].is_called(&self.catalogues[first].name))
            })?;
        }
        let fullest = found
            .iter()
            .map(|&place| reach(&self.catalogues[place]))
            .max()?;
        let rank = |place: &usize| {
            let catalogue = &self.catalogues[*place];
            (
                !catalogue.is_library,
                !catalogue.units.is_empty(),
                Some(catalogue.edition) == edition,
                catalogue.missing.is_empty() || 4 * reach(catalogue) > 3 * fullest,
                catalogue.edition,
            )
        };
        found.into_iter().max_by_key(rank)
    }

    /// The catalogue with this datasheet, looking first in the army's own and those that it imports.
    pub fn home_of(&self, id: &str, edition: u8, army: Option<usize>) -> Option<usize> {
        let near = army.into_iter().flat_map(|army| {
            [army]
                .into_iter()
                .chain(self.catalogues[army].imports.iter().copied())
        });
        near.chain(0..self.catalogues.len()).find(|&place| {
            self.catalogues[place].edition == edition
                && self.catalogues[place]
                    .units
                    .iter()
                    .any(|unit| unit.id == id)
        })
    }

    /// A datasheet of the catalogue `home`, priced for the catalogue `army`, at a size and with chosen wargear.
    pub fn loadout(
        &self,
        army: usize,
        home: usize,
        id: &str,
        size: Option<u32>,
        choices: &Choices,
    ) -> Option<Loadout> {
        let scope = Scope::new(&self.files, home, army);
        Some(build::loadout(&scope, scope.datasheet(id)?, size, choices))
    }

    /// The choices that bring a datasheet nearest to some wargear.
    pub(crate) fn fit(
        &self,
        army: usize,
        home: usize,
        id: &str,
        size: Option<u32>,
        wanted: &Kit,
    ) -> Fit {
        let scope = Scope::new(&self.files, home, army);
        scope
            .datasheet(id)
            .map(|entry| fit::nearest(&scope, entry, size, wanted))
            .unwrap_or_default()
    }

    /// Every model and piece of wargear that a datasheet can have.
    pub(crate) fn armoury(&self, army: usize, home: usize, id: &str) -> Vec<Item> {
        let scope = Scope::new(&self.files, home, army);
        scope
            .datasheet(id)
            .map(|entry| build::armoury(&scope, entry))
            .unwrap_or_default()
    }
}
