//! Where a run of the ledger gets its units and its rules.

use super::cache::LedgerCache;
use super::scenario::LedgerScenario;
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::built_in::army_rules::{self, ArmyRules, BUILT_IN};
use crate::wh40k::data::Library;
use crate::wh40k::units::{Catalogue, starter_armies};
use itertools::Itertools;
use std::sync::{Arc, Weak};

pub(super) struct Sources<'a> {
    pub(super) scenario: &'a LedgerScenario,
    pub(super) cache: &'a LedgerCache,
    pub(super) work: &'a Work,
    /// The user's catalogues. Without them the starter armies are used.
    library: Option<Arc<Library>>,
    /// The built-in rules, with the user's added.
    pub(super) rules: Vec<ArmyRules>,
    /// The armies that the user's rules are for.
    pub(super) armies_in_file: Vec<String>,
}

impl<'a> Sources<'a> {
    pub(super) fn open(
        scenario: &'a LedgerScenario,
        cache: &'a LedgerCache,
        work: &'a Work,
    ) -> Outcome<Self> {
        let mut sources = Self {
            scenario,
            cache,
            work,
            library: None,
            rules: BUILT_IN.clone(),
            armies_in_file: Vec::new(),
        };
        if let Some(path) = &scenario.rules {
            for own in army_rules::read(path)? {
                sources.add_rules(own);
            }
        }
        sources.library = cache.library.get(&scenario.catalogues, work)?;
        Ok(sources)
    }

    fn add_rules(&mut self, own: ArmyRules) {
        self.armies_in_file.push(own.army.clone());
        match self
            .rules
            .iter_mut()
            .find(|known| Catalogue::names_agree(&known.army, &own.army))
        {
            Some(known) => {
                known.boons.extend(own.boons);
                known.rules.extend(own.rules);
            }
            None => self.rules.push(own),
        }
    }

    pub(super) fn rules_of(&self, army: &str) -> ArmyRules {
        let known = self
            .rules
            .iter()
            .find(|rules| Catalogue::names_agree(&rules.army, army));
        known.cloned().unwrap_or_default()
    }

    pub(super) fn library(&self) -> Option<&Library> {
        self.library.as_deref()
    }

    /// What tells these catalogues from any others, without keeping them in memory.
    pub(super) fn library_mark(&self) -> Weak<Library> {
        self.library.as_ref().map_or_else(Weak::new, Arc::downgrade)
    }

    pub(super) fn has_library(&self) -> bool {
        self.library.is_some()
    }

    pub(super) fn catalogues(&self) -> &[Catalogue] {
        match &self.library {
            Some(library) => library.catalogues(),
            None => starter_armies(),
        }
    }

    /// The catalogues that an army may take units from, besides its own.
    pub(super) fn imported_by(&self, place: usize) -> Vec<&Catalogue> {
        let all = self.catalogues();
        if self.has_library() {
            return all[place]
                .imports
                .iter()
                .map(|&other| &all[other])
                .collect();
        }
        all[..place].iter().chain(&all[place + 1..]).collect()
    }

    /// The place of an army's catalogue.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        match &self.library {
            Some(library) => library.find_army(name, None),
            None => find_starter(name),
        }
    }

    pub(super) fn unknown_army(&self, name: &str) -> Problem {
        let armies = self
            .catalogues()
            .iter()
            .filter(|catalogue| !catalogue.is_library)
            .map(Catalogue::army);
        let unknown = names::unknown("army", name, armies.unique());
        Problem::at(
            "army",
            [unknown].into_iter().chain(self.skipped()).join(" · "),
        )
    }

    /// Why some of the catalogues could not be read.
    pub(super) fn skipped(&self) -> impl Iterator<Item = String> {
        const MOST_NAMED: usize = 5;
        self.library()
            .into_iter()
            .flat_map(Library::skipped)
            .take(MOST_NAMED)
            .cloned()
    }
}

/// The starter army with this name, or else the only one whose name has it.
fn find_starter(name: &str) -> Option<usize> {
    const SHORTEST_PART: usize = 4;
    let armies = starter_armies();
    if let Some(place) = armies.iter().position(|army| army.is_called(name)) {
        return Some(place);
    }
    let part = names::fold(name);
    if part.len() < SHORTEST_PART {
        return None;
    }
    armies
        .iter()
        .positions(|army| names::fold(army.army()).contains(&part))
        .exactly_one()
        .ok()
}
