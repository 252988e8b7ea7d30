//! Many battles, summed up.

use super::rolls::Quick;
use super::{Battle, Company, Member, Play, Spread};
use crate::dice::Generator;
use crate::morale::ROUNDS;
use crate::{Cause, Error};
use core::ops::Range;

impl Battle<'_> {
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
        let per_round = self.squads.len().saturating_add(1);
        if spreads.is_empty()
            || !spreads.len().is_multiple_of(per_round)
            || spreads.len() / per_round > ROUNDS
        {
            return Err(Cause::WrongNumberOfSpreads.error());
        }
        let mut play = Play::new(self, members, companies)?;
        for spread in spreads.iter_mut() {
            spread.count_trials(trials.end.saturating_sub(trials.start))?;
        }
        for trial in trials {
            let mut rolls = Quick(Generator::for_trial(seed, trial));
            play.restart();
            for spreads in spreads.chunks_mut(per_round) {
                play.play_round(&mut rolls);
                self.record_round(play.companies(), spreads);
            }
        }
        Ok(())
    }

    #[inline]
    fn record_round(&self, companies: &[Company], spreads: &mut [Spread]) {
        let Some((army, spreads)) = spreads.split_last_mut() else {
            return;
        };
        let mut routed = 0;
        let mut dead = 0;
        for ((squad, company), spread) in self.squads.iter().zip(companies).zip(spreads) {
            spread.record(company.routed, company.dead, squad.size());
            routed += company.routed;
            dead += company.dead;
        }
        army.record(routed, dead, self.members_needed() as u32);
    }
}
