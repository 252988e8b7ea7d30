//! A battle in the form that the study's fast solvers take.

use crate::base::{Effort, Outcome};
use wargauge_kernel::morale::{Battle, Game, Spell, Troops};

/// Enchantments on one commander or squad, under the study's rules.
#[derive(Clone)]
pub(crate) struct StudyBattle {
    pub(crate) game: Game,
    pub(crate) spells: Vec<Spell>,
    pub(crate) troops: Troops,
    pub(crate) seed: u64,
    pub(crate) effort: Effort,
}

impl StudyBattle {
    pub(crate) fn kernel(&self) -> Outcome<Battle<'_>> {
        Ok(Battle::new(self.game, &self.spells, self.troops)?)
    }
}
