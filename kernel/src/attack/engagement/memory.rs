//! The caller's memory for an engagement, and where things are kept in it.

use crate::Error;
use crate::attack::rules::Arm;
use crate::attack::{Carried, Model};
use crate::memory::claim;

/// The four lists in which an engagement is prepared: arrays, vectors or mutable slices.
/// [`Engagement::memory_needed`](super::Engagement::memory_needed) gives their lengths in this shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory<Arms, Effects, Models, Keywords> {
    /// A list of [`ArmSlot`]s.
    pub arms: Arms,
    /// A list of [`Effect`](crate::attack::Effect)s.
    pub effects: Effects,
    /// A list of [`Model`]s.
    pub models: Models,
    /// A list of `&str`.
    pub keywords: Keywords,
}

/// Room for one row of weapons, or for one rule's mortal wounds.
#[derive(Clone, Copy, Debug)]
pub struct ArmSlot<'a> {
    pub(super) arm: Arm<'a>,
    /// The models of the member that carries it.
    pub(super) bearers: &'a [Model],
    /// Its own effects, and those that rules give it.
    pub(super) effects: Span,
    /// The same, followed by any effects on a single die that it shares with the other weapons.
    pub(super) with_single_die: Span,
    pub(super) attacks_again: bool,
}

impl ArmSlot<'_> {
    /// A slot with nothing in it.
    pub const EMPTY: Self = Self {
        arm: Arm::new(0, "", Carried::EMPTY.weapon()),
        bearers: &[],
        effects: Span::EMPTY,
        with_single_die: Span::EMPTY,
        attacks_again: false,
    };
}

/// A part of one of the lists. Unlike a slice, it stays valid when the memory moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Span {
    const EMPTY: Self = Self { start: 0, end: 0 };

    pub(super) fn of<T>(self, list: &[T]) -> &[T] {
        list.get(self.start..self.end).unwrap_or_default()
    }
}

/// Fills one of the lists from its start.
pub(super) struct Writer<'w, T> {
    slots: &'w mut [T],
    length: usize,
}

impl<'w, T> Writer<'w, T> {
    pub(super) fn new(list: &'w mut [T], needed: usize) -> Result<Self, Error> {
        let slots = claim(list, needed)?;
        Ok(Self { slots, length: 0 })
    }

    /// Adds some items, and says where they are.
    pub(super) fn add(&mut self, items: impl IntoIterator<Item = T>) -> Result<Span, Error> {
        let (start, given) = (self.length, self.slots.len());
        for item in items {
            let needed = self.length + 1;
            let slot = self.slots.get_mut(self.length);
            *slot.ok_or(Error::Memory { needed, given })? = item;
            self.length = needed;
        }
        let end = self.length;
        Ok(Span { start, end })
    }

    /// Where all the items are.
    pub(super) fn written(&self) -> Span {
        let end = self.length;
        Span { start: 0, end }
    }
}
