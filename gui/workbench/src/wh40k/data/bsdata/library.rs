//! A set of catalogues, and the datasheets in each.

use super::detachments;
use super::index::{self, File};
use super::loadout::Loadout;
use super::scope::Scope;
use super::sheet::Datasheet;
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::report::format;
use crate::wh40k::data::datacards::{self, ArmyFile, Cards, Wordings};
use crate::wh40k::data::totals::Totals;
use crate::wh40k::data::tree::{Key, List, Node, edition_of};
use crate::wh40k::units::{Army, Catalogue, Choices, Entry};
use crate::wh40k::wording::Readings;
use itertools::{Either, Itertools};
use std::sync::Arc;

const SKIPPED: &str = "Skipped";

/// One file of either source.
pub(crate) enum DataFile {
    BsData(Node),
    Datacards(Box<ArmyFile>),
}

/// A set of catalogues, and the datasheets in each.
pub struct Library {
    files: Vec<File>,
    /// The files of Game Datacards, in the same form.
    cards: Vec<File>,
    readings: Readings,
    /// One for each BSData file, and then the armies that only Game Datacards has.
    catalogues: Vec<Catalogue>,
    /// The one file that was asked for, if the others are only there for its links.
    focus: Option<usize>,
    warnings: Vec<String>,
    unread_files: Vec<String>,
}

impl Library {
    pub(crate) fn new(
        parsed: Vec<Outcome<DataFile>>,
        focus: Option<usize>,
        totals: &Totals,
        work: &Work,
    ) -> Outcome<Self> {
        let (parsed, problems): (Vec<DataFile>, Vec<Problem>) =
            parsed.into_iter().partition_result();
        let (mut roots, mut armies): (Vec<Node>, Vec<_>) =
            parsed.into_iter().partition_map(|file| match file {
                DataFile::BsData(root) => Either::Left(root),
                DataFile::Datacards(army) => Either::Right(army),
            });
        roots.retain(|root| root.list != List::Roster);
        armies.retain(|army| army.is_an_army());
        totals.add_links(&roots)?;
        let mut files = index::link(roots, focus);
        give_wordings(&mut files, &armies);
        if files.is_empty() && armies.is_empty() {
            return Err(problems.into_iter().next().unwrap_or_else(|| {
                Problem::new("holds no BSData catalogue and no Game Datacards army")
            }));
        }
        let readings = Readings::default();
        let indices: Vec<usize> = (0..files.len()).collect();
        let read = work.map(&indices, |&index| {
            read_catalogue(&files, &readings, index, totals, work)
        })?;
        let indices: Vec<usize> = (0..armies.len()).collect();
        let mut card_files = work.map(&indices, |&index| {
            datacards::tree(&armies[index], index, &readings, totals).map(File::alone)
        })?;
        give_wordings(&mut card_files, &armies);
        let cards = work.map(&indices, |&index| {
            let (catalogue, notes) = read_catalogue(&card_files, &readings, index, totals, work)?;
            Ok(Cards::new(&armies[index], catalogue, &notes, &readings))
        })?;

        let skipped = problems
            .iter()
            .map(|problem| format!("{SKIPPED} {problem}"));
        let mut warnings: Vec<String> = skipped.collect();
        let mut catalogues = Vec::new();
        for (index, (catalogue, notes)) in read.into_iter().enumerate() {
            if focus.is_none_or(|focus| focus == index) {
                let name = &catalogue.name;
                warnings.extend(notes.iter().map(|note| format!("{name}: {note}")));
            }
            catalogues.push(catalogue);
        }
        if !cards.is_empty() {
            let notes = datacards::merge(cards, &mut catalogues);
            warnings.extend(notes.into_iter().filter(|_| focus.is_none()));
        }
        Ok(Self {
            files,
            cards: card_files,
            readings,
            catalogues,
            focus,
            warnings,
            unread_files: problems.into_iter().filter_map(|own| own.file).collect(),
        })
    }

    /// Whether any of it is from BSData.
    pub fn has_bsdata(&self) -> bool {
        !self.files.is_empty()
    }

    /// Whether any of it is from Game Datacards, which has the stratagems.
    pub fn has_datacards(&self) -> bool {
        !self.cards.is_empty()
    }

    /// Every catalogue's datasheets.
    pub fn catalogues(&self) -> &[Catalogue] {
        &self.catalogues
    }

    /// The catalogues that were asked for, without those that they merely link.
    pub fn opened(&self) -> impl Iterator<Item = &Catalogue> {
        let opened = (self.focus).map_or(0..self.catalogues.len(), |focus| focus..focus + 1);
        opened.filter_map(|index| self.catalogues.get(index))
    }

    /// The names of the files that were skipped.
    pub fn unread_files(&self) -> &[String] {
        &self.unread_files
    }

    /// Why those files were skipped.
    pub fn skipped(&self) -> impl Iterator<Item = &String> {
        self.warnings
            .iter()
            .filter(|warning| warning.starts_with(SKIPPED))
    }

    /// Everything that could not be read, or had to be guessed.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The index of the catalogue that a typed name means. Where both editions have it, that is the
    /// one wanted, or else the newer unless it lacks most of its datasheets.
    pub fn find_army(&self, name: &str, edition: Option<u8>) -> Option<usize> {
        let found = self.armies_called(name);
        let fullest = found
            .iter()
            .map(|&index| self.datasheets_in_reach(index))
            .max()?;
        found.into_iter().max_by_key(|&index| {
            let catalogue = &self.catalogues[index];
            let is_mostly_there =
                catalogue.missing.is_empty() || 4 * self.datasheets_in_reach(index) > 3 * fullest;
            // The earlier tests outweigh the later.
            (
                !catalogue.is_library,
                !catalogue.units.is_empty(),
                Some(catalogue.edition) == edition,
                is_mostly_there,
                catalogue.edition,
            )
        })
    }

    /// The catalogues of this name, or else those of the one army that has it in its name.
    fn armies_called(&self, name: &str) -> Vec<usize> {
        let called: Vec<usize> = self
            .catalogues
            .iter()
            .positions(|catalogue| catalogue.is_called(name))
            .collect();
        let wanted = names::fold(name);
        if !called.is_empty() || wanted.len() < 4 {
            return called;
        }
        let has_it = |catalogue: &Catalogue| {
            !catalogue.is_library && names::fold(catalogue.army()).contains(&wanted)
        };
        let found: Vec<usize> = self.catalogues.iter().positions(has_it).collect();
        let is_one_army = found
            .iter()
            .all(|&other| self.catalogues[other].is_called(&self.catalogues[found[0]].name));
        if is_one_army { found } else { Vec::new() }
    }

    fn datasheets_in_reach(&self, army: usize) -> usize {
        self.in_reach(army)
            .map(|index| self.catalogues[index].units.len())
            .sum()
    }

    /// An army's own catalogue, and those that it imports.
    fn in_reach(&self, army: usize) -> impl Iterator<Item = usize> {
        [army]
            .into_iter()
            .chain(self.catalogues[army].imports.iter().copied())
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
        Some(self.datasheet(army, home, id)?.loadout(size, choices))
    }

    /// A listed unit rebuilt from its catalogue and priced for its army, if that catalogue is here.
    pub fn rebuild(&self, army: &Army, entry: &Entry, size: Option<u32>) -> Option<Loadout> {
        let faction = self.find_army(&army.faction, army.edition);
        let mut id = &entry.unit.id;
        if id.is_empty() {
            // A starter unit has no id, so it goes by its name.
            id = &self.catalogues[faction?]
                .units
                .iter()
                .find(|unit| unit.name == entry.unit.name)?
                .id;
        }
        let home = self.home_of(id, faction)?;
        self.loadout(faction.unwrap_or(home), home, id, size, &entry.choices)
    }

    /// The index of the catalogue that has the datasheet with an id. Those in an army's reach come first.
    pub(crate) fn home_of(&self, id: &str, army: Option<usize>) -> Option<usize> {
        let edition = army.map_or(11, |army| self.catalogues[army].edition);
        let near = army.into_iter().flat_map(|army| self.in_reach(army));
        near.chain(0..self.catalogues.len()).find(|&index| {
            let catalogue = &self.catalogues[index];
            let mut units = catalogue.units.iter().chain(&catalogue.second_opinions);
            catalogue.edition == edition && units.any(|unit| unit.id == id)
        })
    }

    pub(crate) fn datasheet(&self, army: usize, home: usize, id: &str) -> Option<Datasheet<'_>> {
        let catalogue = self.catalogues.get(home)?;
        let host = self.catalogues.get(army).filter(|_| army != home);
        let army = if army < self.files.len() { army } else { home };
        let in_bsdata =
            (home < self.files.len()).then(|| Scope::new(&self.files, &self.readings, home, army));
        // Armies share the id of a datasheet that they have at other prices. A chapter may have its parent's.
        let distance = |file: &File| {
            let mut near = self.in_reach(home);
            near.position(|own| self.catalogues[own].is_called(file.root.name()))
                .unwrap_or(usize::MAX)
        };
        let in_datacards = (0..self.cards.len())
            .filter(|&index| edition_of(&self.cards[index].root) == catalogue.edition)
            .sorted_by_cached_key(|&index| distance(&self.cards[index]))
            .map(|index| Scope::new(&self.cards, &self.readings, index, index));
        in_bsdata.into_iter().chain(in_datacards).find_map(|scope| {
            Some(Datasheet {
                scope,
                entry: scope.datasheet(id)?,
                catalogue: &catalogue.name,
                host,
            })
        })
    }
}

/// Lets each file look up the wordings that Game Datacards has for its edition.
fn give_wordings(files: &mut [File], armies: &[Box<ArmyFile>]) {
    let by_edition = (files.iter_mut()).into_group_map_by(|file| edition_of(&file.root));
    for (edition, files) in by_edition {
        let wordings = Arc::new(Wordings::of(armies.iter().map(AsRef::as_ref), edition));
        for file in files {
            file.wordings = Arc::clone(&wordings);
        }
    }
}

/// The catalogue that lists a chapter's detachments, as that chapter sees it. Its name has the same start.
fn parent<'a>(files: &'a [File], readings: &'a Readings, index: usize) -> Option<Scope<'a>> {
    let family = |index: usize| Some(files[index].root.name().rsplit_once(" - ")?.0);
    let own = family(index).filter(|start| start.contains(" - "))?;
    let mut imports = files[index].links.imports.iter();
    let &parent = imports.find(|&&other| family(other) == Some(own))?;
    Some(Scope::new(files, readings, parent, index))
}

/// A file's datasheets, and a line for everything that was guessed or not read.
fn read_catalogue(
    files: &[File],
    readings: &Readings,
    index: usize,
    totals: &Totals,
    work: &Work,
) -> Outcome<(Catalogue, Vec<String>)> {
    let file = &files[index];
    let scope = Scope::new(files, readings, index, index);
    let mut notes = Vec::new();
    for name in &file.links.missing {
        notes.push(format!(
            "it links \"{name}\", which is missing; whatever needs that is left out."
        ));
    }
    let mut units = Vec::new();
    let mut incomplete = Vec::new();
    let mut unresolved = 0;
    for root in scope.roots() {
        work.go_on()?;
        let Some(entry) = scope.resolve(root) else {
            unresolved += 1;
            continue;
        };
        if scope.is_datasheet(entry) {
            let datasheet = Datasheet {
                scope,
                entry,
                catalogue: file.root.name(),
                host: None,
            };
            let (unit, warnings) = datasheet.default_card();
            let has_lost_links = !file.links.missing.is_empty() && datasheet.is_incomplete();
            if has_lost_links || !unit.doubts.is_empty() {
                incomplete.push(unit.id.clone());
            }
            for warning in warnings.iter().unique() {
                notes.push(format!("{}: {warning}.", unit.name));
            }
            totals.add_datasheet(&unit)?;
            units.push(unit);
        }
    }
    if unresolved > 0 {
        notes.push(format!(
            "{} to entries that are not here could not be followed.",
            format::plural(unresolved, "link")
        ));
    }
    let is_library = file.root.is(Key::Library) || file.root.list == List::GameSystem;
    let catalogue = Catalogue {
        name: file.root.name().to_owned(),
        edition: edition_of(&file.root),
        units,
        detachments: if is_library {
            Vec::new()
        } else {
            detachments::read(scope, parent(files, readings, index))
        },
        incomplete,
        is_library,
        imports: file.links.imports.clone(),
        missing: file.links.missing.clone(),
        ..Catalogue::default()
    };
    Ok((catalogue, notes))
}
