//! Reads `xo` and `!o`, and the faces that they name.

use super::{COMPARISONS, ParseError, Parser};
use crate::dice::operator::Comparison;
use crate::dice::pool::{FaceTest, Once};

impl Parser<'_> {
    /// The explosion that happens once, if one comes next.
    pub(super) fn once(&mut self, sides: u32) -> Result<Option<Once>, ParseError> {
        let Some(adds_die) = self.one_of(&[("xo", true), ("!o", false), ("!!o", false)]) else {
            return Ok(None);
        };
        let faces = self.exploding_faces(sides.into())?;
        Ok(Some(Once { faces, adds_die }))
    }

    /// The top face, unless others are named. A sign that names no faces is left to compare the total.
    fn exploding_faces(&mut self, top: i64) -> Result<FaceTest, ParseError> {
        let at = self.at;
        let sign = self.one_of(COMPARISONS);
        if let Some(number) = self.digits()? {
            let comparison = sign.unwrap_or(Comparison::Equal);
            let passes_any = [1, number, top]
                .iter()
                .any(|&face| comparison.holds(face, number));
            if (1..=top).contains(&number) && passes_any && !self.is_before_dice() {
                return Ok(FaceTest { comparison, number });
            }
            if sign.is_none() {
                return Err(self.fault(at, "these dice have no such face; to multiply, write *"));
            }
        }
        self.at = at;
        Ok(FaceTest {
            comparison: Comparison::Equal,
            number: top,
        })
    }

    /// Whether the number just read counts dice, as the second 3 of `3d8xo>3d8` does.
    fn is_before_dice(&self) -> bool {
        let letter = |offset| self.text.get(self.at + offset).map(u8::to_ascii_lowercase);
        letter(0) == Some(b'd') && !matches!(letter(1), Some(b'l' | b'h'))
    }
}
