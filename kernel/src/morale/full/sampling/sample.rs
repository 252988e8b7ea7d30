//! Many battles, summed up.

use super::balanced::Balanced;
use super::spread::Outcome;
use crate::dice::Generator;
use crate::error::require_range;
use crate::memory::claim;
use crate::morale::ROUNDS;
use crate::morale::full::playing::rolls::{Quick, Rolls};
use crate::morale::full::{Battle, Company, Counter, Member, Play, Spread};
use crate::{Cause, Error, Snapshot};
use core::ops::Range;

impl Battle<'_> {
    /// The most trials in one block.
    pub const MAX_BLOCK: u64 = 4096;

    /// Plays the trials with these numbers and adds them to `spreads`. However the numbers are split
    /// between calls, the merged spreads are the same.
    ///
    /// Each round takes one spread for each squad and then one for the whole army. Give spreads for
    /// as many rounds as you want, up to [`ROUNDS`].
    ///
    /// # Errors
    /// If memory is short, as for [`Play::new`], or a spread would reach 2^32 trials.
    pub fn sample(
        &self,
        seed: u64,
        trials: Range<u64>,
        members: &mut [Member],
        companies: &mut [Company],
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let mut play = Play::new(self, members, companies)?;
        self.count_trials(&trials, spreads)?;
        for trial in trials {
            let mut rolls = Quick(Generator::for_trial(seed, trial));
            play.restart();
            self.play_trial(&mut play, &mut rolls, spreads);
            spreads.iter_mut().for_each(|spread| spread.end_block(1));
        }
        Ok(())
    }

    /// Like [`sample`](Self::sample), from a saved state on. The first spreads are those of the coming round.
    ///
    /// # Errors
    /// As [`sample`](Self::sample), or as [`Play::restore`].
    pub fn sample_from(
        &self,
        snapshot: &Snapshot<impl AsRef<[u32]>>,
        seed: u64,
        trials: Range<u64>,
        members: &mut [Member],
        companies: &mut [Company],
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let mut play = Play::new(self, members, companies)?;
        play.restore(snapshot)?;
        self.count_trials(&trials, spreads)?;
        for trial in trials {
            play.restore(snapshot)?;
            self.play_trial(
                &mut play,
                &mut Quick(Generator::for_trial(seed, trial)),
                spreads,
            );
            spreads.iter_mut().for_each(|spread| spread.end_block(1));
        }
        Ok(())
    }

    /// Like [`sample`](Self::sample), but these trials form one block, over which the luck of checks
    /// and casualties is evened out. Blocks of a few hundred need several times fewer trials for the
    /// same error.
    ///
    /// That error is taken from the differences between blocks, so play twenty or more. The result
    /// depends on where the blocks begin and end, but not on their order.
    ///
    /// # Errors
    /// As [`sample`](Self::sample), or if there are fewer counters than
    /// [`counters_needed`](Self::counters_needed) or more trials than [`MAX_BLOCK`](Self::MAX_BLOCK).
    pub fn sample_block(
        &self,
        seed: u64,
        trials: Range<u64>,
        members: &mut [Member],
        companies: &mut [Company],
        counters: &mut [Counter],
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let size = trials.end.saturating_sub(trials.start);
        let at_most_too_many = size.min(Self::MAX_BLOCK + 1);
        require_range!(
            "the trials of a block",
            at_most_too_many,
            1,
            Self::MAX_BLOCK
        );
        let counters = claim(counters, self.counters_needed())?;
        let mut play = Play::new(self, members, companies)?;
        self.count_trials(&trials, spreads)?;
        // The counters start from a stream that no trial uses.
        let mut rolls = Balanced::new(counters, Generator::for_trial(seed, !trials.start));
        for trial in trials {
            rolls.start_trial(Generator::for_trial(seed, trial));
            play.restart();
            self.play_trial(&mut play, &mut rolls, spreads);
        }
        spreads.iter_mut().for_each(|spread| spread.end_block(size));
        Ok(())
    }

    /// How many [`Counter`] slots [`sample_block`](Self::sample_block) needs, which is 32,768 at most.
    pub fn counters_needed(&self) -> usize {
        (1024 * self.companies_needed() + 64 * self.members_needed()).min(1 << 15)
    }

    pub(crate) fn count_trials(
        &self,
        trials: &Range<u64>,
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let per_round = self.squads.len().saturating_add(1);
        if spreads.is_empty()
            || !spreads.len().is_multiple_of(per_round)
            || spreads.len() / per_round > ROUNDS
        {
            return Err(Cause::WrongNumberOfSpreads.error());
        }
        for round in spreads.chunks_mut(per_round) {
            let sizes = self.squads.iter().map(|squad| squad.size());
            for (spread, size) in round.iter_mut().zip(sizes.chain([self.units as u32])) {
                spread.expect(trials.end.saturating_sub(trials.start), size)?;
            }
        }
        Ok(())
    }

    fn play_trial(&self, play: &mut Play<'_>, rolls: &mut impl Rolls, spreads: &mut [Spread]) {
        for spreads in spreads.chunks_mut(self.squads.len().saturating_add(1)) {
            play.play_round(rolls);
            Outcome::record_all(play.companies(), spreads);
        }
    }
}
