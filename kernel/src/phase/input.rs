//! What a game does to a battle between its phases, and the odds from there on.

use super::{Army, Fight, Force, Morale, Regiment, Rules, Side, Tally};
use crate::dice::Generator;
use crate::{Cause, Error};
use core::ops::Range;

/// Something that happens to one side outside the battle's own rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// It loses so many of one unit, or all that it has.
    Casualties(Regiment),
    /// So many of one unit join it.
    Reinforcements(Regiment),
    /// Its morale becomes this.
    Morale(Morale),
    /// The special event at this index in the rules' list befalls it.
    Event(usize),
}

impl Fight<'_> {
    /// Applies something that happened to a side. If that leaves it beaten, the next phase ends the battle.
    ///
    /// # Errors
    /// If the battle is over, the side or the rules lack what is named, or the side would no longer
    /// pass [`Army::check`]. Nothing is changed then.
    pub fn apply(&mut self, side: Side, input: Input) -> Result<(), Error> {
        if self.winner.is_some() {
            return Err(Cause::BattleIsOver.error());
        }
        let mut force = self.forces[side as usize].clone();
        match input {
            Input::Casualties(lost) => {
                let own = force
                    .regiment_of(lost)
                    .ok_or(Cause::NotOnTheField.error())?;
                own.amount = own.amount.saturating_sub(lost.amount);
            }
            Input::Reinforcements(more) => force.reinforce(more)?,
            Input::Morale(morale) => force.morale = morale,
            Input::Event(event) if event < self.rules.events.len() => {
                force.undergo(event, &self.rules)
            }
            Input::Event(_) => {
                return Err(Error::OutOfRange {
                    what: "the special event",
                    min: 0,
                    max: self.rules.events.len() as i64 - 1,
                });
            }
        }
        force.check(&self.rules)?;
        self.forces[side as usize] = force;
        Ok(())
    }

    /// As [`Battle::sample`](super::Battle::sample), from the battle as it stands. Lengths count the
    /// phases that have been played, and shares of survivors are of the troops that there are now.
    ///
    /// # Errors
    /// If the tally would reach 2^32 battles.
    pub fn sample(&self, trials: Range<u64>, tally: &mut Tally) -> Result<(), Error> {
        tally.count_trials(trials.end.saturating_sub(trials.start))?;
        let troops = |fight: &Self| Side::BOTH.map(|side| fight.force(side).troops());
        let sizes = troops(self).map(u64::from);
        for trial in trials {
            let mut generator = Generator::for_trial(tally.seed, trial);
            let mut fight = self.clone();
            let winner = loop {
                match fight.winner {
                    Some(winner) => break winner,
                    None => fight.step(&mut generator, |_| {}),
                }
            };
            tally.record(winner, fight.phases, troops(&fight), sizes);
        }
        Ok(())
    }
}

impl Force {
    fn regiment_of(&mut self, like: Regiment) -> Option<&mut Regiment> {
        let mut own = self.regiments.iter_mut().take(self.count);
        own.find(|own| own.unit() == like.unit())
    }

    fn reinforce(&mut self, more: Regiment) -> Result<(), Error> {
        if let Some(own) = self.regiment_of(more) {
            own.amount = own.amount.saturating_add(more.amount);
        } else if self.count < self.regiments.len() {
            self.enlist(more);
        } else {
            return Err(Cause::RepeatedUnitType.error());
        }
        Ok(())
    }

    /// As for an army, but all of it may have fallen.
    pub(super) fn check(&self, rules: &Rules<'_>) -> Result<(), Error> {
        let mut regiments = self.regiments;
        if let [first, ..] = &mut regiments
            && self.regiments().iter().all(|own| own.amount == 0)
        {
            first.amount = 1;
        }
        let own = regiments.get(..self.count).unwrap_or_default();
        Army::of(own).with_morale(self.morale).check(rules)
    }
}
