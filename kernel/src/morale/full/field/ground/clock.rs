//! Whose turn it is. Time passes in moments, and each moment has a list of the units that are due in it.

use super::{NOBODY, take};

pub(crate) const ROUND: u32 = 7500;
/// Lasting effects strike at this interval, and harassment fades.
pub(crate) const PULSE: u32 = 320;
/// Units keep their own exact ticks, but those who are due within one moment act in no set order.
const MOMENT: u32 = 125;
/// The lists are used again after so many moments.
const LISTS: usize = 256;
const LONGEST_WAIT: u32 = (LISTS as u32 - 2) * MOMENT;

pub(crate) const fn words(units: usize) -> usize {
    units
}

#[derive(Debug)]
pub(crate) struct Clock<'m> {
    moment: u32,
    first: [u16; LISTS],
    /// For each unit, the next in its list.
    next: &'m mut [u16],
}

impl<'m> Clock<'m> {
    pub(crate) fn new(words: &mut &'m mut [u16], units: usize) -> Self {
        Self {
            moment: 0,
            first: [NOBODY; LISTS],
            next: take(words, units),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.moment = 0;
        self.first.fill(NOBODY);
    }

    /// The tick at which this moment began.
    pub(crate) const fn now(&self) -> u32 {
        self.moment * MOMENT
    }

    pub(crate) const fn round(&self) -> u32 {
        self.now() / ROUND
    }

    /// How many pulses there have been.
    pub(crate) const fn pulses(&self) -> u16 {
        (self.now() / PULSE) as u16
    }

    /// The tick of a unit's next action, when its last was `due` and took so long.
    #[inline]
    pub(crate) fn after(due: u32, cooldown: u32) -> u32 {
        due + cooldown.clamp(MOMENT, LONGEST_WAIT)
    }

    #[inline]
    pub(crate) fn book(&mut self, unit: u16, due: u32) {
        if let Some(next) = self.next.get_mut(usize::from(unit)) {
            *next = core::mem::replace(&mut self.first[(due / MOMENT) as usize % LISTS], unit);
        }
    }

    /// Empties this moment's list, and gives its first unit.
    #[inline]
    pub(crate) fn take_first(&mut self) -> u16 {
        core::mem::replace(&mut self.first[self.moment as usize % LISTS], NOBODY)
    }

    /// The unit after this one in its list, which is [`NOBODY`] at the end. After nobody there is nothing.
    #[inline]
    pub(crate) fn next_after(&self, unit: u16) -> Option<u16> {
        self.next.get(usize::from(unit)).copied()
    }

    pub(crate) fn tick(&mut self) {
        self.moment += 1;
    }
}
