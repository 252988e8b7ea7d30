//! Numbers the states that a target can be in between the volleys of a turn.
//!
//! A state is the harm that it has taken, the marks that are on it, and what is [`Spent`] of its
//! once-only defences. None of these ever goes back, so a volley only leads to later states.

use crate::attack::lineup::Harm;
use crate::attack::unit_effects::{Uses, Wear, Wears};
use crate::dice::series::add;
use crate::{Cause, Error};

const MOST_MARKS: u8 = 4;

/// What a target has used of its once-only defences.
#[derive(Clone, Copy)]
pub(super) struct Spent {
    pub(super) wear: Wear,
    /// Its changes to a single save.
    pub(super) dice: Uses,
}

/// The states that a target can be in. The first is as it stands, and in the last it is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// All the wounds that it has to lose.
    pub(super) total: Harm,
    /// Whether characters can be hurt while bodyguards live.
    pub(super) is_precise: bool,
    pub(super) wears: Wears,
    /// The changes to a single save that it may make once.
    pub(super) dice: Uses,
    marks: u8,
}

impl Track {
    pub(super) const fn new(total: Harm, is_precise: bool, wears: Wears, dice: Uses) -> Self {
        Self {
            total,
            is_precise,
            wears,
            dice,
            marks: 0,
        }
    }

    /// The track that serves the volleys of both.
    ///
    /// # Errors
    /// If they are not of one target.
    pub const fn and(self, other: Self) -> Result<Self, Error> {
        if self.total.guards != other.total.guards
            || self.total.characters != other.total.characters
        {
            return Err(Cause::DifferentTargets.error());
        }
        Ok(Self {
            total: self.total,
            is_precise: self.is_precise || other.is_precise,
            wears: self.wears.and(other.wears),
            dice: self.dice.with(other.dice),
            marks: if self.marks > other.marks {
                self.marks
            } else {
                other.marks
            },
        })
    }

    /// Makes room for up to four marks that volleys may [leave](crate::attack::Volley::leave_marks) on the target.
    /// Each doubles the states.
    pub const fn with_marks(self, marks: u8) -> Self {
        Self {
            marks: if marks > MOST_MARKS {
                MOST_MARKS
            } else {
                marks
            },
            ..self
        }
    }

    /// Whether characters can be hurt while bodyguards live.
    pub const fn is_precise(&self) -> bool {
        self.is_precise
    }

    /// The number of states.
    pub const fn states(&self) -> usize {
        let Harm { guards, characters } = self.total;
        let while_alive = if self.is_precise {
            (guards + 1) * (characters + 1) - 1
        } else {
            guards + characters
        };
        while_alive * self.states_of_a_harm() + 1
    }

    /// The wounds that have been lost in a state.
    pub const fn wounds_lost(&self, state: usize) -> usize {
        let harm = self.harm(state);
        harm.guards + harm.characters
    }

    /// How many of those its characters have lost.
    pub const fn character_wounds_lost(&self, state: usize) -> usize {
        self.harm(state).characters
    }

    /// The marks that are on it in a state, as bits.
    pub const fn marks_in(&self, state: usize) -> u8 {
        (state % self.states_of_a_harm() / self.wear_count()) as u8
    }

    /// The length of a table: for each state, the odds of going to it and to each later one.
    pub const fn table_length(&self) -> usize {
        self.states().saturating_mul(self.states() + 1) / 2
    }

    /// Moves each outcome of a state's row on to the state that has these marks too, unless it destroys the target.
    pub(super) fn mark_row(&self, state: usize, marks: u8, row: &mut [f64]) {
        let marks = marks & ((1 << (self.marks % 8)) - 1);
        for step in 0..row.len().saturating_sub(1) {
            let new = marks & !self.marks_in(state + step);
            let chance = row.get_mut(step).map_or(0.0, core::mem::take);
            add(row, step + usize::from(new) * self.wear_count(), chance);
        }
    }

    /// Where a state's row starts in a table.
    pub(super) const fn row_start(&self, state: usize) -> usize {
        state * self.states() - state * state.saturating_sub(1) / 2
    }

    /// How many states share each harm but the last.
    pub(super) const fn states_of_a_harm(&self) -> usize {
        let states = self.wear_count() << (self.marks % 8);
        if states == 0 { 1 } else { states }
    }

    const fn wear_count(&self) -> usize {
        let count = self.wears.count() << self.dice.count();
        if count == 0 { 1 } else { count }
    }

    pub(super) const fn harm(&self, state: usize) -> Harm {
        let number = state / self.states_of_a_harm();
        let all = self.total.guards;
        if self.is_precise {
            let width = all.saturating_add(1);
            return Harm {
                guards: number % width,
                characters: number / width,
            };
        }
        let characters = number.saturating_sub(all);
        Harm {
            guards: number - characters,
            characters,
        }
    }

    pub(super) fn spent(&self, state: usize) -> Spent {
        let number = state % self.wear_count();
        let wears = self.wears.count().max(1);
        Spent {
            wear: self.wears.wear(number % wears),
            dice: self.dice.subsets().nth(number / wears).unwrap_or_default(),
        }
    }

    /// A destroyed target has only one state, whatever its marks and its wear were.
    pub(super) fn state(&self, harm: Harm, marks: u8, spent: Spent) -> usize {
        let stride = if self.is_precise {
            self.total.guards + 1
        } else {
            1
        };
        let first = (harm.guards + harm.characters * stride) * self.states_of_a_harm();
        let spent =
            spent.dice.number_in(self.dice) * self.wears.count() + self.wears.number(spent.wear);
        let state = first + usize::from(marks) * self.wear_count() + spent;
        state.min(self.states() - 1)
    }
}
