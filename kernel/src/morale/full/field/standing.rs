//! Armies that stand on a field: what is added to their round, and their losses round by round.

use super::fighting::roller::Roller;
use super::ground::Team;
use super::{Field, Memory, Play};
use crate::Error;
use crate::dice::Generator;
use crate::index_set::IndexSet;
use crate::morale::full::sampling::spread::Outcome;
use crate::morale::full::{Fate, HitEffect, Source, Spread};
use core::ops::Range;

/// Whether a source touches nothing but morale, so that it needs no squares but those of a squad.
pub(super) fn is_of_morale(source: &Source) -> bool {
    let is_of_morale = |effect: &HitEffect| {
        matches!(
            effect,
            HitEffect::Shake(_) | HitEffect::Hearten | HitEffect::Wound
        )
    };
    source.effects().iter().all(is_of_morale)
}

impl Play<'_> {
    /// Plays a round's sources of fear and its casualties, just as with no field.
    pub(super) fn suffer_standing(&mut self, team: Team, rolls: &mut impl Roller) {
        let side = &mut self.sides[team.index()];
        let of_the_field = IndexSet::of(side.battle.sources, |source| !is_of_morale(source));
        side.begin_round(self.clock.round(), of_the_field);
        side.suffer(rolls);
        for unit in self.units_of(team) {
            let is_dead = self
                .member(unit)
                .is_some_and(|member| member.fate == Fate::Dead);
            if is_dead {
                self.vanish(unit, rolls);
            }
        }
        self.follow_army(team, rolls);
    }
}

impl Field<'_> {
    /// Like [`Battle::sample`](crate::morale::full::Battle::sample), for the second of two armies that [stand](Self::standing):
    /// each round takes a spread for each of its squads, and one for all of it.
    ///
    /// # Errors
    /// If memory is short, the spreads do not make up 1 to 101 rounds, or one would reach 2^32 trials.
    pub fn sample_spreads(
        &self,
        seed: u64,
        trials: Range<u64>,
        memory: Memory<'_>,
        spreads: &mut [Spread],
    ) -> Result<(), Error> {
        let mut play = Play::new(self, memory)?;
        let army = &self.armies()[1];
        army.count_trials(&trials, spreads)?;
        for trial in trials {
            let mut rng = Generator::for_trial(seed, trial);
            play.restart();
            for round in spreads.chunks_mut(army.squads.len().saturating_add(1)) {
                play.advance(Self::TICKS_PER_ROUND, &mut rng, |_| {});
                Outcome::record_all(play.sides[1].companies, round);
            }
            spreads.iter_mut().for_each(|spread| spread.end_block(1));
        }
        Ok(())
    }
}
