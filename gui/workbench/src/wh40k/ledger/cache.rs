//! What the ledger keeps from one run to the next.

use crate::wh40k::data::LibraryCache;

/// Work that a moving slider cannot afford to repeat.
#[derive(Default)]
pub struct LedgerCache {
    /// The catalogues that the scenario names.
    pub library: LibraryCache,
}
