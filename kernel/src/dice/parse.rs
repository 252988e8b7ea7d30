//! Reads a dice expression. There is no tree: each use reads the text again, into its own [`Algebra`].

use super::extent::Extent;
use super::operator::{Comparison, Operator};
use super::pool::{FaceTest, Keep, Pool, TopFace};
use core::fmt;

const MOST_BYTES: usize = 500;
const DEEPEST: u8 = 16;
const LARGEST_NUMBER: i64 = 1_000_000_000;

/// A sign comes before any that it starts with.
const COMPARISONS: &[(&str, Comparison)] = &[
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("!=", Comparison::Unequal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("=", Comparison::Equal),
];
const SUM_SIGNS: &[(&str, Operator)] = &[
    ("+", Operator::Add),
    ("-", Operator::Subtract),
    ("−", Operator::Subtract),
    ("–", Operator::Subtract),
];
const PRODUCT_SIGNS: &[(&str, Operator)] = &[
    ("*", Operator::Multiply),
    ("×", Operator::Multiply),
    ("/", Operator::Divide),
];

/// A fault in a dice expression, and where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseError {
    position: usize,
    reason: &'static str,
}

impl ParseError {
    /// How many characters come before the fault.
    pub const fn position(&self) -> usize {
        self.position
    }

    /// What is wrong.
    pub const fn reason(&self) -> &'static str {
        self.reason
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at character {}: {}", self.position + 1, self.reason)
    }
}

impl core::error::Error for ParseError {}

/// What an expression can be evaluated to: a roll, its extent, or its odds. It is used through
/// `dyn`, since a copy of the parser for each would cost a small board a fifth of its flash.
pub(super) trait Algebra {
    fn number(&mut self, number: i64) -> Result<Extent, &'static str>;
    fn pool(&mut self, pool: &Pool) -> Result<Extent, &'static str>;
    fn combine(
        &mut self,
        left: Extent,
        operator: Operator,
        right: Extent,
    ) -> Result<Extent, &'static str>;
}

pub(super) fn evaluate(text: &str, algebra: &mut dyn Algebra) -> Result<Extent, ParseError> {
    let mut parser = Parser {
        text: text.as_bytes(),
        at: 0,
        depth: 0,
        algebra,
    };
    if text.len() > MOST_BYTES {
        return Err(parser.fault(MOST_BYTES, "an expression can have 500 characters at most"));
    }
    let value = parser.comparison()?;
    let reason = match parser.peek() {
        None => return Ok(value),
        Some(b')') => "this bracket was never opened",
        Some(b'<' | b'>' | b'=') => "put the first comparison in brackets",
        Some(b'd' | b'D') => "expected + - * /; to drop dice, keep the others, as in 4d6kh3",
        Some(_) => "expected + - * / or a comparison",
    };
    Err(parser.fault(parser.at, reason))
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    depth: u8,
    algebra: &'a mut dyn Algebra,
}

impl Parser<'_> {
    fn fault(&self, at: usize, reason: &'static str) -> ParseError {
        // In UTF-8, every byte of a character but its first starts with the bits 10.
        let is_first_byte = |byte: &&u8| **byte & 0xc0 != 0x80;
        ParseError {
            position: self.text.iter().take(at).filter(is_first_byte).count(),
            reason,
        }
    }

    /// Takes the word if it comes next, in any letter case.
    fn eat(&mut self, word: &str) -> bool {
        let found = self
            .text
            .get(self.at..self.at + word.len())
            .is_some_and(|next| next.eq_ignore_ascii_case(word.as_bytes()));
        if found {
            self.at += word.len();
        }
        found
    }

    /// Skips spaces, and shows what follows them.
    fn peek(&mut self) -> Option<u8> {
        const SPACES: [&str; 5] = [" ", "\t", "\n", "\r", "\u{a0}"];
        while SPACES.iter().any(|space| self.eat(space)) {}
        self.text.get(self.at).copied()
    }

    fn one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        options
            .iter()
            .find(|(word, _)| self.eat(word))
            .map(|&(_, meaning)| meaning)
    }

    fn combine(
        &mut self,
        at: usize,
        left: Extent,
        operator: Operator,
        right: Extent,
    ) -> Result<Extent, ParseError> {
        self.algebra
            .combine(left, operator, right)
            .map_err(|reason| self.fault(at, reason))
    }

    fn comparison(&mut self) -> Result<Extent, ParseError> {
        let left = self.sum()?;
        let at = self.at;
        let Some(comparison) = self.one_of(COMPARISONS) else {
            return Ok(left);
        };
        let right = self.sum()?;
        self.combine(at, left, Operator::Compare(comparison), right)
    }

    fn sum(&mut self) -> Result<Extent, ParseError> {
        self.chain(SUM_SIGNS, Self::product)
    }

    fn product(&mut self) -> Result<Extent, ParseError> {
        self.chain(PRODUCT_SIGNS, Self::operand)
    }

    fn chain(
        &mut self,
        operators: &[(&str, Operator)],
        part: fn(&mut Self) -> Result<Extent, ParseError>,
    ) -> Result<Extent, ParseError> {
        let mut left = part(self)?;
        loop {
            self.peek();
            let at = self.at;
            let Some(operator) = self.one_of(operators) else {
                return Ok(left);
            };
            let right = part(self)?;
            left = self.combine(at, left, operator, right)?;
        }
    }

    fn operand(&mut self) -> Result<Extent, ParseError> {
        self.peek();
        let at = self.at;
        let is_negated = self.eat("-") || self.eat("−");
        if !is_negated && !self.eat("(") {
            return self.dice_or_number();
        }
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.fault(at, "brackets and signs can be nested 16 deep at most"));
        }
        let value = if is_negated {
            let zero = self
                .algebra
                .number(0)
                .map_err(|reason| self.fault(at, reason))?;
            let operand = self.operand()?;
            self.combine(at, zero, Operator::Subtract, operand)?
        } else {
            let inner = self.comparison()?;
            if !self.eat(")") {
                return Err(self.fault(self.at, "expected a closing bracket"));
            }
            inner
        };
        self.depth -= 1;
        Ok(value)
    }

    fn dice_or_number(&mut self) -> Result<Extent, ParseError> {
        let at = self.at;
        let count = self.digits()?;
        self.peek();
        let value = if count.is_none() && self.eat("drn") {
            self.algebra.pool(&Pool::DRN)
        } else if self.eat("d") {
            let pool = self.pool(count.unwrap_or(1))?;
            pool.check().and_then(|()| self.algebra.pool(&pool))
        } else if let Some(number) = count {
            self.algebra.number(number)
        } else {
            Err("expected a number or dice, such as 2d6")
        };
        value.map_err(|reason| self.fault(at, reason))
    }

    fn pool(&mut self, count: i64) -> Result<Pool, ParseError> {
        let sides = if self.eat("%") {
            100
        } else {
            self.required_digits("expected the number of sides")?
        };
        let mut pool = Pool::plain(count as u32, sides as u32);
        loop {
            let at = self.at;
            let is_repeated;
            if let Some(top_face) = self.top_face() {
                is_repeated = pool.top_face != TopFace::Stands;
                pool.top_face = top_face;
            } else if let Some(highest) = self.one_of(&[("kh", true), ("kl", false)]) {
                is_repeated = pool.keep.is_some();
                let count = self.digits()?.unwrap_or(1) as u32;
                pool.keep = Some(Keep { highest, count });
            } else if self.eat("cs") {
                is_repeated = pool.successes.is_some();
                pool.successes = Some(self.face_test(Comparison::AtLeast)?);
            } else if self.eat("r") {
                is_repeated = pool.reroll.is_some();
                pool.reroll = Some(self.face_test(Comparison::Equal)?);
            } else {
                return Ok(pool);
            }
            if is_repeated {
                return Err(self.fault(at, "these dice already have a rule of this kind"));
            }
        }
    }

    fn top_face(&mut self) -> Option<TopFace> {
        // In `d6!=3` the mark belongs to the comparison.
        let rest = self.text.get(self.at..).unwrap_or_default();
        if rest.starts_with(b"!=") && !rest.starts_with(b"!==") {
            return None;
        }
        self.one_of(&[("!", TopFace::Explodes), ("o", TopFace::Open)])
    }

    fn face_test(&mut self, usual: Comparison) -> Result<FaceTest, ParseError> {
        Ok(FaceTest {
            comparison: self.one_of(COMPARISONS).unwrap_or(usual),
            number: self.required_digits("expected a face")?,
        })
    }

    fn required_digits(&mut self, reason: &'static str) -> Result<i64, ParseError> {
        self.digits()?.ok_or_else(|| self.fault(self.at, reason))
    }

    fn digits(&mut self) -> Result<Option<i64>, ParseError> {
        let start = self.at;
        let mut number = 0;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.at) {
            number = 10 * number + i64::from(digit - b'0');
            self.at += 1;
            if number > LARGEST_NUMBER {
                return Err(self.fault(start, "a number can be a billion at most"));
            }
        }
        Ok((self.at > start).then_some(number))
    }
}
