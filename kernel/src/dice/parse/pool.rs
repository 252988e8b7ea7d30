//! Reads what follows the `d` of a pool: its sides and its rules.

use super::{COMPARISONS, ParseError, Parser};
use crate::dice::MORE_DICE;
use crate::dice::operator::Comparison;
use crate::dice::pool::{FaceTest, Keep, Numbering, Pool, TopFace};

const REPEATED: &str = "these dice already have a rule of this kind";

impl Parser<'_> {
    pub(super) fn pool(&mut self, count: i64) -> Result<Pool, ParseError> {
        let mut pool = self.bare_pool(count as u32)?;
        loop {
            let at = self.at;
            #[cfg(feature = "more-dice")]
            if let Some(once) = self.once(pool.sides)? {
                if pool.explodes() {
                    return Err(self.fault(at, REPEATED));
                }
                pool.once = Some(once);
                continue;
            }
            let is_repeated;
            if let Some(top_face) = self.top_face()? {
                is_repeated = pool.explodes();
                pool.top_face = top_face;
            } else if let Some(keep) = self.keep()? {
                is_repeated = pool.keep.replace(keep).is_some();
            } else if self.eat("cs") {
                is_repeated = pool.successes.is_some();
                pool.successes = Some(self.face_test(Comparison::AtLeast)?);
            } else if MORE_DICE && self.eat("ro") || self.eat("r") {
                is_repeated = pool.reroll.is_some();
                pool.reroll = Some(self.face_test(Comparison::Equal)?);
            } else if MORE_DICE && self.eat("min") {
                let least = self.required_digits("expected the least that a die counts")?;
                is_repeated = pool.faces.least.replace(least as u32).is_some();
            } else if MORE_DICE && self.eat("max") {
                let most = self.required_digits("expected the most that a die counts")?;
                is_repeated = pool.faces.most.replace(most as u32).is_some();
            } else {
                return Ok(pool);
            }
            if is_repeated {
                return Err(self.fault(at, REPEATED));
            }
        }
    }

    fn bare_pool(&mut self, count: u32) -> Result<Pool, ParseError> {
        if self.eat("%") {
            return Ok(Pool::plain(count, 100));
        }
        if MORE_DICE && self.eat("f") {
            return Ok(Pool::numbered(count, Numbering::Fate));
        }
        let at = self.at;
        let sides = self.required_digits("expected the number of sides")? as u32;
        if MORE_DICE && self.eat("t") {
            let reason = "write the sides of each of two to four dice, from 1 to 9, as in d66t";
            let numbering = Numbering::of_digits(sides).ok_or_else(|| self.fault(at, reason))?;
            return Ok(Pool::numbered(count, numbering));
        }
        Ok(Pool::plain(count, sides))
    }

    fn top_face(&mut self) -> Result<Option<TopFace>, ParseError> {
        if self.eat_mark() {
            let is_doubled = MORE_DICE && self.eat_mark();
            return Ok(Some(if is_doubled {
                TopFace::Compounds
            } else {
                TopFace::Explodes
            }));
        }
        if MORE_DICE && self.eat("x") {
            let at = self.at;
            if self.digits()?.is_some() {
                let reason =
                    "x takes no number, since only a top face explodes; to multiply, write *";
                return Err(self.fault(at, reason));
            }
            return Ok(Some(TopFace::AddsDie));
        }
        Ok(self.eat("o").then_some(TopFace::Open))
    }

    /// Takes a `!`, unless it belongs to a comparison, as in `d6!=3`.
    fn eat_mark(&mut self) -> bool {
        let rest = self.text.get(self.at..).unwrap_or_default();
        let is_comparison = rest.starts_with(b"!=") && !rest.starts_with(b"!==");
        !is_comparison && self.eat("!")
    }

    fn keep(&mut self) -> Result<Option<Keep>, ParseError> {
        let mut keep = if self.eat("kl") {
            Keep::LOWEST
        } else if self.eat("kh") || MORE_DICE && self.eat("k") {
            Keep::HIGHEST
        } else if MORE_DICE && self.eat("dl") {
            Keep::HIGHEST.by_dropping()
        } else if MORE_DICE && self.eat("dh") {
            Keep::LOWEST.by_dropping()
        } else {
            return Ok(None);
        };
        keep.count = self.digits()?.unwrap_or(1) as u32;
        Ok(Some(keep))
    }

    fn face_test(&mut self, usual: Comparison) -> Result<FaceTest, ParseError> {
        Ok(FaceTest {
            comparison: self.one_of(COMPARISONS).unwrap_or(usual),
            number: self.required_digits("expected a face")?,
        })
    }
}
