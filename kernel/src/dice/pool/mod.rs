//! A handful of like dice, with its rules.

mod added;
mod cost;
#[cfg(feature = "more-dice")]
mod counted;
mod faces;
#[cfg(feature = "more-dice")]
mod fair;
#[cfg(feature = "more-dice")]
mod once;
mod roll;
mod solve;

pub(super) use faces::Numbering;
#[cfg(feature = "more-dice")]
pub(super) use once::Once;

use super::MORE_DICE;
use super::operator::Comparison;
use faces::Faces;

const MOST_DICE: u32 = 10_000;
const MOST_SIDES: u32 = 1_000_000;
const CANNOT_EXPLODE: &str = "only dice that are numbered 1, 2, 3 and so on can explode";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TopFace {
    Stands,
    /// It adds another roll.
    Explodes,
    /// It counts one less, and adds another roll.
    Open,
    /// The same as `Explodes`, written as other tools write it.
    Compounds,
    /// It adds another die to the pool.
    AddsDie,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Keep {
    /// Which end is kept.
    pub(super) highest: bool,
    pub(super) count: u32,
    /// Whether the count is of the dice at the other end, which are dropped.
    pub(super) drops: bool,
}

impl Keep {
    pub(super) const HIGHEST: Self = Self {
        highest: true,
        count: 1,
        drops: false,
    };
    pub(super) const LOWEST: Self = Self {
        highest: false,
        ..Self::HIGHEST
    };

    pub(super) const fn by_dropping(self) -> Self {
        Self {
            drops: true,
            ..self
        }
    }

    /// How many of so many dice it keeps.
    fn of(self, dice: u32) -> u32 {
        if MORE_DICE && self.drops {
            dice.saturating_sub(self.count)
        } else {
            dice.min(self.count)
        }
    }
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

/// Each die's first face may be re-rolled, then it may explode, then it is raised or lowered, then
/// it is kept or dropped, and then it scores its total or, when counting successes, 1 or 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pool {
    pub(super) count: u32,
    pub(super) sides: u32,
    pub(super) faces: Faces,
    pub(super) reroll: Option<FaceTest>,
    pub(super) top_face: TopFace,
    /// In place of any rule for the top face.
    #[cfg(feature = "more-dice")]
    pub(super) once: Option<Once>,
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
            faces: Faces::PLAIN,
            reroll: None,
            top_face: TopFace::Stands,
            #[cfg(feature = "more-dice")]
            once: None,
            keep: None,
            successes: None,
        }
    }

    pub(super) fn numbered(count: u32, numbering: Numbering) -> Self {
        let mut pool = Self::plain(count, numbering.sides());
        pool.faces.numbering = numbering;
        pool
    }

    pub(super) fn check(&self) -> Result<(), &'static str> {
        #[cfg(feature = "more-dice")]
        if let Some(once) = self.once {
            self.check_once(once)?;
        }
        let explodes = self.top_face != TopFace::Stands;
        let has_too_few = self.keep.is_some_and(|keep| keep.count > self.count);
        let drops = MORE_DICE && self.keep.is_some_and(|keep| keep.drops);
        if self.count > MOST_DICE {
            Err("there can be 10,000 dice at most")
        } else if !(1..=MOST_SIDES).contains(&self.sides) {
            Err("a die has from 1 to 1,000,000 sides")
        } else if self.sides == 1 && explodes {
            Err("a one-sided die would explode for ever")
        } else if has_too_few && drops {
            Err("it drops more dice than it rolls")
        } else if has_too_few && !self.adds_dice() {
            Err("it keeps more dice than it rolls")
        } else if MORE_DICE && explodes && self.faces.numbering != Numbering::Plain {
            Err(CANNOT_EXPLODE)
        } else if MORE_DICE && self.faces.most.is_some() && self.faces.least > self.faces.most {
            Err("the min of a die cannot be above its max")
        } else {
            Ok(())
        }
    }

    /// How many of its dice count, before any are added.
    pub(super) fn kept(&self) -> u32 {
        self.kept_of(self.count)
    }

    fn kept_of(&self, dice: u32) -> u32 {
        self.keep.map_or(dice, |keep| keep.of(dice))
    }

    /// Whether it has an explosion of any kind.
    pub(super) fn explodes(&self) -> bool {
        #[cfg(feature = "more-dice")]
        if self.once.is_some() {
            return true;
        }
        self.top_face != TopFace::Stands
    }

    pub(super) fn adds_dice(&self) -> bool {
        #[cfg(feature = "more-dice")]
        if let Some(once) = self.once {
            return once.adds_die;
        }
        MORE_DICE && self.top_face == TopFace::AddsDie
    }

    /// What a top face is worth before the next roll is added to the same die, if one is.
    fn explosion(&self) -> Option<u32> {
        match self.top_face {
            TopFace::Stands | TopFace::AddsDie => None,
            TopFace::Explodes | TopFace::Compounds => Some(self.sides),
            TopFace::Open => Some(self.sides - 1),
        }
    }

    fn is_rerolled(&self, face: u32) -> bool {
        self.reroll
            .is_some_and(|test| test.passes(self.faces.shown(face as usize)))
    }

    /// A die's score above the least that it can score.
    fn score(&self, total: usize) -> usize {
        let counted = self.faces.counted(total);
        match self.successes {
            Some(test) => test.passes(counted).into(),
            None => (counted - self.faces.counted(1)) as usize,
        }
    }

    /// The most that a die scores above its least, unless it explodes.
    fn best_score(&self) -> usize {
        if self.successes.is_some() {
            1
        } else {
            self.score(self.sides as usize)
        }
    }

    fn least_of_a_die(&self) -> i64 {
        if self.successes.is_some() {
            0
        } else {
            self.faces.counted(1)
        }
    }

    fn least_score(&self) -> i64 {
        i64::from(self.kept()) * self.least_of_a_die()
    }
}
