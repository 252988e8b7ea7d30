//! What the faces of a die show, and what they count as. A face is known by its rank, from 1.

use crate::dice::MORE_DICE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dice) enum Numbering {
    /// From 1 up.
    Plain,
    /// -1, 0 and 1.
    Fate,
    /// One die for each digit, with the sides that this number has there.
    Digits(u16),
}

impl Numbering {
    /// Tens and units, and perhaps hundreds and thousands.
    pub(in crate::dice) fn of_digits(sides: u32) -> Option<Self> {
        let numbering = Self::Digits(sides as u16);
        ((10..10_000).contains(&sides) && numbering.sides() > 0).then_some(numbering)
    }

    /// How many faces it has, if that is its own to say.
    pub(super) fn sides(self) -> u32 {
        match self {
            Self::Plain => 0,
            Self::Fate => 3,
            Self::Digits(sides) => digits(sides).product(),
        }
    }
}

/// From the units up.
fn digits(number: u16) -> impl Iterator<Item = u32> {
    let shorter = |&rest: &u32| (rest >= 10).then_some(rest / 10);
    core::iter::successors(Some(u32::from(number)), shorter).map(|rest| rest % 10)
}

/// A higher rank never counts as less, so dice can be kept by their ranks.
#[derive(Clone, Copy, Debug)]
pub(in crate::dice) struct Faces {
    pub(in crate::dice) numbering: Numbering,
    pub(in crate::dice) least: Option<u32>,
    pub(in crate::dice) most: Option<u32>,
}

impl Faces {
    pub(super) const PLAIN: Self = Self {
        numbering: Numbering::Plain,
        least: None,
        most: None,
    };

    pub(super) fn shown(&self, rank: usize) -> i64 {
        match self.numbering {
            Numbering::Fate if MORE_DICE => rank as i64 - 2,
            Numbering::Digits(sides) if MORE_DICE => {
                let mut rest = rank.saturating_sub(1) as u32;
                let mut digit_value = 1;
                let mut shown = 0;
                for sides in digits(sides) {
                    shown += digit_value * i64::from(rest.checked_rem(sides).unwrap_or(0) + 1);
                    rest = rest.checked_div(sides).unwrap_or(0);
                    digit_value *= 10;
                }
                shown
            }
            Numbering::Plain | Numbering::Fate | Numbering::Digits(_) => rank as i64,
        }
    }

    pub(super) fn counted(&self, rank: usize) -> i64 {
        let shown = self.shown(rank);
        if !MORE_DICE {
            return shown;
        }
        let raised = self.least.map_or(shown, |least| shown.max(least.into()));
        self.most.map_or(raised, |most| raised.min(most.into()))
    }
}
