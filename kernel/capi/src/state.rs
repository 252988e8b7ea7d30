//! The state that a caller carries from one step to the next: a count of calls, and then a snapshot.

use crate::failure::Outcome;
use crate::memory::Memory;
use crate::reading::numbers;
use wargauge_kernel::dice::Generator;
use wargauge_kernel::{Error, Snapshot};

pub(crate) struct State<'m> {
    calls: u32,
    /// `None` before the first step.
    pub(crate) snapshot: Option<Snapshot<&'m [u32]>>,
}

impl<'m> State<'m> {
    pub(crate) unsafe fn read(
        memory: &mut Memory<'m>,
        words: *const u32,
        count: u32,
    ) -> Outcome<Self> {
        let parts = unsafe { numbers(memory, "the state", words, count) }?.split_first();
        Ok(Self {
            calls: parts.map_or(0, |(&calls, _)| calls),
            snapshot: parts.map(|(_, words)| Snapshot::from_words(words)),
        })
    }

    /// Each call has dice of its own, so one seed serves a whole battle.
    pub(crate) fn generator(&self, seed: u64) -> Generator {
        Generator::for_trial(seed, self.calls.into())
    }

    /// The words for the next call, around a snapshot of this length that `save` writes.
    pub(crate) fn next(
        &self,
        memory: &mut Memory<'m>,
        length: usize,
        save: impl FnOnce(&mut [u32]) -> Result<(), Error>,
    ) -> Outcome<&'m [u32]> {
        let words = memory.filled(length.saturating_add(1), self.calls.wrapping_add(1))?;
        save(words.get_mut(1..).unwrap_or_default())?;
        Ok(words)
    }
}
