//! Many battles, added up.

use super::{Battle, Tally};
use crate::Error;
use core::ops::Range;

impl Battle<'_> {
    /// Plays the battles with these numbers and adds them to the tally, whose seed they use.
    /// However the numbers are split between calls, the merged tally is the same.
    ///
    /// # Errors
    /// If the tally would reach 2^32 battles.
    pub fn sample(&self, trials: Range<u64>, tally: &mut Tally) -> Result<(), Error> {
        #[cfg(feature = "simd")]
        return super::lanes::sample(self, trials, tally);
        #[cfg(not(feature = "simd"))]
        self.sample_one_by_one(trials, tally)
    }

    #[cfg(not(feature = "simd"))]
    fn sample_one_by_one(&self, trials: Range<u64>, tally: &mut Tally) -> Result<(), Error> {
        tally.count_trials(trials.end.saturating_sub(trials.start))?;
        let sizes = self.armies.map(|army| army.size());
        for trial in trials {
            let mut generator = crate::dice::Generator::for_trial(tally.seed, trial);
            let mut fight = super::Fight::new(self, &mut generator);
            let winner = loop {
                fight.step(&mut generator, |_| {});
                if let Some(winner) = fight.winner() {
                    break winner;
                }
            };
            let troops = super::Side::BOTH.map(|side| fight.force(side).troops());
            tally.record(winner, fight.phases(), troops, sizes);
        }
        Ok(())
    }
}
