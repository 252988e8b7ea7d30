//! What the ledger keeps from one run to the next.

use super::appraisal::{Basis, Memo};
use crate::base::Outcome;
use crate::wh40k::blessings::BlessingsScenario;
use crate::wh40k::data::LibraryCache;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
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
    rolls: Mutex<VecDeque<SolvedRoll>>,
}

/// What has been worked out for one army.
pub(super) struct Appraisals {
    pub(super) basis: Basis,
    /// One for each unit.
    memos: Vec<Mutex<Memo>>,
}

struct SolvedRoll {
    roll: BlessingsScenario,
    odds: BlessingOdds,
}

impl Appraisals {
    pub(super) fn new(basis: Basis) -> Self {
        let memos = basis.cards.iter().map(|_| Mutex::default()).collect();
        Self { basis, memos }
    }

    pub(super) fn memo(&self, unit: usize) -> MutexGuard<'_, Memo> {
        locked(&self.memos[unit])
    }

    fn count(&self) -> usize {
        self.memos.iter().map(|memo| locked(memo).count()).sum()
    }
}

impl LedgerCache {
    /// The appraisals that were kept on this basis.
    pub(super) fn appraisals(&self, basis: &Basis) -> Option<Arc<Appraisals>> {
        let mut armies = locked(&self.armies);
        let place = armies.iter().position(|army| army.basis == *basis)?;
        let found = armies.remove(place)?;
        armies.push_front(Arc::clone(&found));
        Some(found)
    }

    /// Keeps an army's appraisals, and drops the least recently used to make room.
    pub(super) fn keep(&self, appraisals: &Arc<Appraisals>) {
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
    pub(super) fn blessing_odds(&self, roll: &BlessingsScenario) -> Outcome<BlessingOdds> {
        let mut rolls = locked(&self.rolls);
        if let Some(solved) = rolls.iter().find(|solved| solved.roll == *roll) {
            return Ok(solved.odds);
        }
        let odds = roll.odds(Policy::Best)?;
        rolls.push_front(SolvedRoll {
            roll: roll.clone(),
            odds,
        });
        rolls.truncate(MOST_ROLLS);
        Ok(odds)
    }
}

/// Only finished results are stored, so what a failed run left behind is still sound.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
