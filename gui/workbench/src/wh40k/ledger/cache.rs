//! What the ledger keeps from one run to the next.

use super::lines::appraisal::Basis;
use super::lines::measure::{Solved, locked};
use super::lines::version::Version;
use super::whole::WholeUnit;
use crate::base::Outcome;
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::data::{Library, LibraryCache};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use wargauge_kernel::army_rules::{BlessingOdds, Policy};

const MOST_ARMIES: usize = 40;
/// Of all the armies together, though the latest army is always kept.
const MOST_APPRAISALS: usize = 200_000;
const MOST_ROLLS: usize = 64;

/// Work that a moving slider cannot afford to repeat.
#[derive(Default)]
pub struct LedgerCache {
    /// The catalogues that the scenario names.
    pub library: LibraryCache,
    /// The latest first.
    armies: Mutex<VecDeque<Arc<Appraisals>>>,
    /// The latest first.
    rolls: Mutex<VecDeque<(BlessingsScenario, BlessingOdds)>>,
}

/// What has been worked out for one army.
pub(crate) struct Appraisals {
    pub(crate) basis: Basis,
    /// The catalogues that have its units' options.
    library: Weak<Library>,
    pub(crate) solved: Solved,
    /// Each unit as its catalogue or its list gives it.
    pub(crate) listed: Vec<Version>,
    /// Measured when a dial first needs it.
    pub(crate) whole: OnceLock<Vec<WholeUnit>>,
}

impl Appraisals {
    pub(crate) fn new(basis: Basis, library: Weak<Library>, listed: Vec<Version>) -> Self {
        Self {
            basis,
            library,
            solved: Solved::default(),
            listed,
            whole: OnceLock::new(),
        }
    }

    fn count(&self) -> usize {
        let whole = self.whole.get().into_iter().flatten();
        let sensible = whole.map(|unit| &unit.sensible.version);
        self.listed.iter().chain(sensible).map(Version::count).sum()
    }
}

impl LedgerCache {
    /// The appraisals that were kept on this basis.
    pub(crate) fn appraisals(
        &self,
        basis: &Basis,
        library: &Weak<Library>,
    ) -> Option<Arc<Appraisals>> {
        let mut armies = locked(&self.armies);
        let index = armies
            .iter()
            .position(|army| army.library.ptr_eq(library) && army.basis == *basis)?;
        let found = armies.remove(index)?;
        armies.push_front(Arc::clone(&found));
        Some(found)
    }

    /// Keeps an army's appraisals, and drops the least recently used to make room.
    pub(crate) fn keep(&self, appraisals: &Arc<Appraisals>) {
        let mut armies = locked(&self.armies);
        armies.push_front(Arc::clone(appraisals));
        armies.truncate(MOST_ARMIES);
        while armies.len() > 1
            && armies.iter().map(|army| army.count()).sum::<usize>() > MOST_APPRAISALS
        {
            armies.pop_back();
        }
    }

    /// The odds of a roll with best play, which take milliseconds to find.
    pub(crate) fn blessing_odds(&self, roll: &BlessingsScenario) -> Outcome<BlessingOdds> {
        let mut rolls = locked(&self.rolls);
        if let Some(&(_, odds)) = rolls.iter().find(|(solved, _)| solved == roll) {
            return Ok(odds);
        }
        let odds = roll.odds(Policy::Best)?;
        rolls.push_front((roll.clone(), odds));
        rolls.truncate(MOST_ROLLS);
        Ok(odds)
    }
}
