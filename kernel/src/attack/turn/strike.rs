//! The ways to attack, and what harm to each target is worth.

use crate::accessors::builders;
use crate::attack::Track;
use crate::dice::series::{add_scaled, part, part_mut};

/// One way in which a unit could attack a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strike<'a> {
    pub(super) attacker: u8,
    pub(super) target: u8,
    pub(super) table: &'a [f64],
    pub(super) parts: u8,
    pub(super) stratagem: Option<u8>,
    pub(super) is_marked: bool,
    pub(super) is_late: bool,
}

impl<'a> Strike<'a> {
    /// An attack with all that a unit has. Units are numbered from 0, and a target by its index in the turn.
    pub const fn new(attacker: u8, target: u8, table: &'a [f64]) -> Self {
        Self {
            attacker,
            target,
            table,
            parts: 1,
            stratagem: None,
            is_marked: false,
            is_late: false,
        }
    }

    builders! {
        /// Sets which parts of the unit's weapons it uses, as bits. Strikes with no part in common can go to different targets.
        with_parts(parts: u8),
        /// Sets the stratagem that it uses, by its index in the turn.
        with_stratagem(stratagem: Option<u8>),
        /// Sets whether its target must have the turn's one mark.
        with_mark(is_marked: bool),
        /// Sets whether it is in a later phase, as melee is. A unit can attack in both.
        with_late(is_late: bool),
    }

    /// Each state's row of the table, which starts at that state.
    pub(super) fn rows(&self, states: usize) -> impl Iterator<Item = (usize, &'a [f64])> + use<'a> {
        let mut rest = self.table;
        (0..states).map(move |state| (state, rest.split_off(..states - state).unwrap_or_default()))
    }

    /// Fills `after` with the odds of each state once it has struck.
    pub(super) fn advance(&self, before: &[f64], after: &mut [f64]) {
        after.fill(0.0);
        for ((state, row), &chance) in self.rows(before.len()).zip(before) {
            if chance != 0.0 {
                add_scaled(part_mut(after, state, row.len()), row, chance);
            }
        }
    }

    /// Raises what each state is worth to what striking first makes of it, given the worth `after` that.
    pub(super) fn raise(&self, worth: &mut [f64], after: &[f64]) {
        for ((state, row), worth) in self.rows(worth.len()).zip(worth) {
            *worth = worth.max(dot(row, part(after, state, row.len())));
        }
    }
}

/// Summed in four lanes, so that no addition waits for the one before.
pub(super) fn dot(one: &[f64], other: &[f64]) -> f64 {
    let (ones, one_rest) = one.as_chunks::<4>();
    let (others, other_rest) = other.as_chunks::<4>();
    let mut lanes = [0.0; 4];
    for (one, other) in ones.iter().zip(others) {
        for ((lane, one), other) in lanes.iter_mut().zip(one).zip(other) {
            *lane += one * other;
        }
    }
    let rest = one_rest
        .iter()
        .zip(other_rest)
        .map(|(one, other)| one * other);
    rest.chain(lanes).sum()
}

/// An enemy unit, and what harming it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub(super) track: Track,
    pub(super) wound_worth: f64,
    pub(super) kill_worth: f64,
    pub(super) needed_chance: f64,
}

impl Target {
    /// A target that is worth nothing yet.
    pub const fn new(track: Track) -> Self {
        Self {
            track,
            wound_worth: 0.0,
            kill_worth: 0.0,
            needed_chance: 0.0,
        }
    }

    builders! {
        /// Sets the worth of each wound that it loses.
        with_wound_worth(wound_worth: f64),
        /// Sets the worth of destroying it.
        with_kill_worth(kill_worth: f64),
        /// Says that it must die. Coming as near as possible to this chance goes before all worth.
        with_needed_chance(needed_chance: f64),
    }

    /// The same target, of which only the chance to destroy it counts.
    pub(super) const fn for_the_kill(&self) -> Self {
        Self::new(self.track).with_kill_worth(1.0)
    }

    pub(super) fn worth(&self, state: usize) -> f64 {
        let is_dead = state + 1 == self.track.states();
        self.wound_worth * self.track.wounds_lost(state) as f64
            + self.kill_worth * f64::from(is_dead)
    }

    pub(super) fn whole_worth(&self) -> f64 {
        self.worth(self.track.states() - 1)
    }

    /// The mean worth of these odds of each state.
    pub(super) fn mean_worth(&self, odds: &[f64]) -> f64 {
        let states = odds.iter().enumerate();
        states
            .map(|(state, chance)| chance * self.worth(state))
            .sum()
    }
}
