//! Numbers each possible harm, so that their odds form a vector.
//!
//! Where the target's defences wear out, the vector holds all the harms once for each [`Wear`].

use crate::attack::lineup::{Harm, Lineup, Row};
use crate::attack::unit_effects::{Gated, Wear, Wears};

/// A step of the funnel. Their expected counts ride along after the odds in a vector. They are
/// linear in the odds, so every operation on a vector carries them correctly.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Attacks,
    Hits,
    Wounds,
    Unsaved,
    Damage,
    Ignored,
}

const STEPS: usize = 6;

/// States in which the same models take the next wound.
#[derive(Clone, Copy)]
pub(super) struct Run {
    /// The state in which the first of them is unhurt.
    pub(super) first: usize,
    /// How far the state's number moves for each wound lost. It is 0 for a dead unit.
    pub(super) stride: usize,
    /// The number of models, or 1 for a dead unit.
    pub(super) models: usize,
    /// The wounds of each, or 1 for a dead unit.
    pub(super) wounds: usize,
}

pub(super) struct States<'a> {
    pub(super) lineup: &'a Lineup,
    /// Whether characters can be hurt while bodyguards live. If not, the states form one line.
    is_precise: bool,
    pub(super) wears: Gated<Wears>,
    /// The number of states for each wear.
    pub(super) harms: usize,
    pub(super) count: usize,
}

impl<'a> States<'a> {
    pub(super) fn new(lineup: &'a Lineup, is_precise: bool, wears: Gated<Wears>) -> Self {
        let Harm { guards, characters } = lineup.total;
        let harms = if is_precise {
            (guards + 1) * (characters + 1)
        } else {
            guards + characters + 1
        };
        Self {
            lineup,
            is_precise,
            wears,
            harms,
            count: harms * wears.get().count(),
        }
    }

    /// The length of a vector.
    pub(super) fn width(&self) -> usize {
        self.count + STEPS
    }

    /// The index of a step's count in a vector.
    pub(super) fn step(&self, step: Step) -> usize {
        self.count + step as usize
    }

    fn character_stride(&self) -> usize {
        if self.is_precise {
            self.lineup.total.guards + 1
        } else {
            1
        }
    }

    #[inline(always)]
    pub(super) fn can_wear(&self) -> bool {
        self.wears.get().count() > 1
    }

    #[inline(always)]
    pub(super) fn wear(&self, state: usize) -> Wear {
        if self.can_wear() {
            self.wears.get().wear(state / self.harms.max(1))
        } else {
            Wear::default()
        }
    }

    pub(super) fn harm(&self, mut state: usize) -> Harm {
        if self.can_wear() {
            state %= self.harms.max(1);
        }
        let stride = self.character_stride().max(1);
        let guards = if self.is_precise {
            state % stride
        } else {
            state.min(self.lineup.total.guards)
        };
        Harm {
            guards,
            characters: (state - guards) / stride,
        }
    }

    /// Shows `each` the runs in which a row takes the next wound. Over all rows, they cover every harm once.
    #[inline]
    pub(super) fn runs(&self, row: &Row, precision_reach: usize, mut each: impl FnMut(Run)) {
        let total = self.lineup.total;
        let stride = self.character_stride();
        let start = row.wounds().start;
        let whole = Run {
            first: 0,
            stride: 1,
            models: row.model.count.into(),
            wounds: row.model_wounds(),
        };
        if row.model.character {
            each(Run {
                first: total.guards + start * stride,
                stride,
                ..whole
            });
            let exposed =
                (precision_reach.saturating_sub(start) / row.model_wounds()).min(whole.models);
            if exposed > 0 {
                for guards in 0..total.guards {
                    each(Run {
                        first: guards + start * stride,
                        stride,
                        models: exposed,
                        ..whole
                    });
                }
            }
        } else {
            let most_lost = if self.is_precise { total.characters } else { 0 };
            for characters in precision_reach..most_lost + 1 {
                each(Run {
                    first: start + characters * stride,
                    ..whole
                });
            }
        }
        if row.index == self.lineup.last.index {
            each(Run {
                first: self.harms - 1,
                stride: 0,
                models: 1,
                wounds: 1,
            });
        }
    }
}
