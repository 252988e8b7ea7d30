//! A battle in the form that the study's fast solvers take.

use crate::base::{Effort, Outcome};
use wargauge_kernel::morale::{Battle, Game, Spell, Troops};

/// Enchantments on one commander or squad, under the study's rules.
#[derive(Clone)]
pub(super) struct StudyBattle {
    pub(super) game: Game,
    pub(super) spells: Vec<Spell>,
    pub(super) troops: Troops,
    pub(super) seed: u64,
    pub(super) effort: Effort,
}

impl StudyBattle {
    pub(super) fn kernel(&self) -> Outcome<Battle<'_>> {
        Ok(Battle::new(self.game, &self.spells, self.troops)?)
    }
}
