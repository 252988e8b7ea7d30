//! The working memory of a field. Its size follows from the armies alone, and what it held before never affects a result.

use super::{Band, Body, Kind};
use crate::accessors::getters;
use crate::morale::full::{Company, Member};

/// How many slots of each sort a field needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub(super) units: usize,
    pub(super) squads: usize,
    pub(super) kinds: usize,
    pub(super) words: usize,
}

impl Needs {
    getters! {
        /// The [`Member`] slots, and as many [`Body`] slots. They include the room for summons.
        units: usize,
        /// The [`Company`] slots, and as many [`Band`] slots.
        squads: usize,
        /// The [`Kind`] slots.
        kinds: usize,
        /// The words.
        words: usize,
    }
}

/// The caller's slots, of which there must be at least as many as the field [needs](super::Field::needs).
#[derive(Debug)]
pub struct Memory<'m> {
    /// Each unit's morale.
    pub members: &'m mut [Member],
    /// Each unit's place and health.
    pub bodies: &'m mut [Body],
    /// Each squad's morale.
    pub companies: &'m mut [Company],
    /// Each squad's target and deeds.
    pub bands: &'m mut [Band],
    /// Each kind of unit's figures.
    pub kinds: &'m mut [Kind],
    /// The squares, and the order in which units act.
    pub words: &'m mut [u16],
}
