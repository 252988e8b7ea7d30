//! The states of a lone unit between two upkeeps, and their odds.

use crate::dice::series;
use crate::morale::full::playing::state::MoraleChange;
use crate::morale::spell::MALUS_LEVELS;

/// A state's number holds its three flags as bits, and above them its malus from -1 up.
const WAS_HIT: usize = 0b001;
const HAS_CHECKED_ALONE: usize = 0b010;
const IS_HEARTENED: usize = 0b100;
const PER_MALUS: usize = 0b1000;
const STATES: usize = PER_MALUS * (MALUS_LEVELS + 1);

#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) change: MoraleChange,
    pub(super) has_checked_alone: bool,
    /// Whether it has been hit since upkeep, which has made it check or will in the morale phase.
    pub(super) was_hit: bool,
}

impl State {
    /// The state just after upkeep.
    pub(super) fn fresh(change: MoraleChange) -> Self {
        Self {
            change,
            has_checked_alone: false,
            was_hit: false,
        }
    }

    fn from_number(number: usize) -> Self {
        Self {
            change: MoraleChange {
                malus: (number / PER_MALUS) as i8 - 1,
                is_heartened: number & IS_HEARTENED != 0,
            },
            has_checked_alone: number & HAS_CHECKED_ALONE != 0,
            was_hit: number & WAS_HIT != 0,
        }
    }

    fn number(self) -> usize {
        let level = ((self.change.malus + 1) as usize).min(MALUS_LEVELS);
        level * PER_MALUS
            + usize::from(self.change.is_heartened) * IS_HEARTENED
            + usize::from(self.has_checked_alone) * HAS_CHECKED_ALONE
            + usize::from(self.was_hit) * WAS_HIT
    }
}

/// The chance of each state, and of having routed. The rest has gone berserk.
#[derive(Clone)]
pub(super) struct Odds {
    standing: [f64; STATES],
    pub(super) routed: f64,
}

impl Odds {
    pub(super) const NONE: Self = Self {
        standing: [0.0; STATES],
        routed: 0.0,
    };

    pub(super) fn put(&mut self, state: State, chance: f64) {
        series::add(&mut self.standing, state.number(), chance);
    }

    /// Adds one of some equally likely cases.
    pub(super) fn add_case(&mut self, case: &Self, cases: f64) {
        for (sum, part) in self.standing.iter_mut().zip(&case.standing) {
            *sum += part / cases;
        }
        self.routed += case.routed / cases;
    }

    /// Lets `step` share out the chance of each state anew.
    pub(super) fn advance(&mut self, mut step: impl FnMut(&mut Self, State, f64)) {
        let before = core::mem::replace(&mut self.standing, [0.0; STATES]);
        let possible = before
            .iter()
            .enumerate()
            .filter(|&(_, &chance)| chance > 0.0);
        // As a `for` loop, this search is compiled to slower code.
        possible.for_each(|(number, &chance)| step(self, State::from_number(number), chance));
    }
}
