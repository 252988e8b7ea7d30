//! Where a run of the ledger gets its units and its rules.

use super::cache::LedgerCache;
use super::settings::scenario::LedgerScenario;
use crate::base::{Outcome, Problem, names};
use crate::question::Work;
use crate::wh40k::built_in::army_rules::{self, ArmyRules, BUILT_IN};
use crate::wh40k::data::Library;
use crate::wh40k::units::{Catalogue, starter_armies};
use itertools::Itertools;
use std::sync::{Arc, Weak};

pub(crate) struct Sources<'a> {
    pub(crate) scenario: &'a LedgerScenario,
    pub(crate) cache: &'a LedgerCache,
    pub(crate) work: &'a Work,
    /// The user's catalogues. Without them the starter armies are used.
    library: Option<Arc<Library>>,
    /// The built-in rules, with the user's added.
    pub(crate) rules: Vec<ArmyRules>,
    /// The armies that the user's rules are for.
    pub(crate) armies_in_file: Vec<String>,
}

impl<'a> Sources<'a> {
    pub(crate) fn open(
        scenario: &'a LedgerScenario,
        cache: &'a LedgerCache,
        work: &'a Work,
    ) -> Outcome<Self> {
        let mut rules = BUILT_IN.clone();
        let mut armies_in_file = Vec::new();
        if let Some(path) = &scenario.rules {
            for own in army_rules::read(path)? {
                armies_in_file.push(own.army.clone());
                match (rules.iter_mut())
                    .find(|known| Catalogue::names_agree(&known.army, &own.army))
                {
                    Some(known) => {
                        known.boons.extend(own.boons);
                        known.rules.extend(own.rules);
                    }
                    None => rules.push(own),
                }
            }
        }
        Ok(Self {
            scenario,
            cache,
            work,
            library: cache.library.get(&scenario.catalogues, work)?,
            rules,
            armies_in_file,
        })
    }

    pub(crate) fn rules_of(&self, army: &str) -> ArmyRules {
        let known = self
            .rules
            .iter()
            .find(|rules| Catalogue::names_agree(&rules.army, army));
        known.cloned().unwrap_or_default()
    }

    pub(crate) fn library(&self) -> Option<&Library> {
        self.library.as_deref()
    }

    /// What tells these catalogues from any others, without keeping them in memory.
    pub(crate) fn library_mark(&self) -> Weak<Library> {
        self.library.as_ref().map_or_else(Weak::new, Arc::downgrade)
    }

    pub(crate) fn catalogues(&self) -> &[Catalogue] {
        self.library().map_or(starter_armies(), Library::catalogues)
    }

    /// The catalogues that an army may take units from, besides its own.
    pub(crate) fn imported_by(&self, index: usize) -> Vec<&Catalogue> {
        let all = self.catalogues();
        if self.library.is_some() {
            let imports = all[index].imports.iter();
            return imports.map(|&other| &all[other]).collect();
        }
        all[..index].iter().chain(&all[index + 1..]).collect()
    }

    /// The index of an army's catalogue.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        match &self.library {
            Some(library) => library.find_army(name, None),
            None => find_starter(name),
        }
    }

    pub(crate) fn unknown_army(&self, name: &str) -> Problem {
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
    pub(crate) fn skipped(&self) -> impl Iterator<Item = String> {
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
    if let Some(index) = armies.iter().position(|army| army.is_called(name)) {
        return Some(index);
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
