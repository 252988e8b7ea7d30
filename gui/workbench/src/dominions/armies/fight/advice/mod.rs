//! What the mages of a fight should cast: four questions, each answered by racing versions of the battle.

mod applying;
mod board;
mod counter;
mod explaining;
mod no_answer;
mod openings;
mod research;
mod script;
mod spell;
mod tryouts;

pub(super) use counter::what_beats_me;
pub(super) use research::best_research;
pub(super) use script::best_script;
pub(super) use spell::best_spell;
