//! A handful of like dice, with its rules.

mod cost;
mod roll;
mod solve;

use super::operator::Comparison;

const MOST_DICE: u32 = 10_000;
const MOST_SIDES: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TopFace {
    Stands,
    /// It adds another roll.
    Explodes,
    /// It counts one less, and adds another roll.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Keep {
    pub(super) highest: bool,
    pub(super) count: u32,
}

/// Picks out faces, as `<3` does.
#[derive(Clone, Copy, Debug)]
pub(super) struct FaceTest {
    pub(super) comparison: Comparison,
    pub(super) number: i64,
}

impl FaceTest {
    fn passes(self, face: i64) -> bool {
        self.comparison.holds(face, self.number)
    }
}

/// Each die's first face may be re-rolled, then it may explode, then it is kept or dropped, and
/// then it scores its total or, when counting successes, 1 or 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pool {
    pub(super) count: u32,
    pub(super) sides: u32,
    pub(super) reroll: Option<FaceTest>,
    pub(super) top_face: TopFace,
    pub(super) keep: Option<Keep>,
    pub(super) successes: Option<FaceTest>,
}

impl Pool {
    pub(super) const DRN: Self = Self {
        top_face: TopFace::Open,
        ..Self::plain(2, 6)
    };

    pub(super) const fn plain(count: u32, sides: u32) -> Self {
        Self {
            count,
            sides,
            reroll: None,
            top_face: TopFace::Stands,
            keep: None,
            successes: None,
        }
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        if self.count > MOST_DICE {
            Err("there can be 10,000 dice at most")
        } else if !(1..=MOST_SIDES).contains(&self.sides) {
            Err("a die has from 1 to 1,000,000 sides")
        } else if self.sides == 1 && self.top_face != TopFace::Stands {
            Err("a one-sided die would explode for ever")
        } else if self.kept() > self.count {
            Err("it keeps more dice than it rolls")
        } else {
            Ok(())
        }
    }

    fn kept(&self) -> u32 {
        self.keep.map_or(self.count, |keep| keep.count)
    }

    /// What a top face is worth before the next roll is added, if one is.
    fn explosion(&self) -> Option<u32> {
        match self.top_face {
            TopFace::Stands => None,
            TopFace::Explodes => Some(self.sides),
            TopFace::Open => Some(self.sides - 1),
        }
    }

    fn is_rerolled(&self, face: u32) -> bool {
        self.reroll.is_some_and(|test| test.passes(face.into()))
    }

    /// A die's score above the least that it can score.
    fn score(&self, total: usize) -> usize {
        match self.successes {
            Some(test) => test.passes(total as i64).into(),
            None => total - 1,
        }
    }

    fn least_score(&self) -> i64 {
        if self.successes.is_some() {
            0
        } else {
            self.kept().into()
        }
    }
}
