//! Reads a dice expression. There is no tree: each use reads the text again, into its own [`Algebra`].

use super::extent::Extent;
use super::pool::{Keep, Pool, TopFace};
use core::fmt;

const MOST_BYTES: usize = 500;
const DEEPEST: u8 = 16;
const LARGEST_NUMBER: i64 = 1_000_000_000;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Compare(Comparison),
}

/// Which of less, equal and greater make a comparison true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Comparison(pub(super) [bool; 3]);

impl Comparison {
    pub(super) fn holds(self, left: i64, right: i64) -> bool {
        self.0[usize::from(left >= right) + usize::from(left > right)]
    }
}

impl Operator {
    pub(super) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => {
                let (left, right) = if right < 0 {
                    (left.saturating_neg(), right.saturating_neg())
                } else {
                    (left, right)
                };
                left.checked_div_euclid(right).unwrap_or(0)
            }
            Self::Compare(comparison) => comparison.holds(left, right).into(),
        }
    }
}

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
    match parser.peek() {
        None => Ok(value),
        Some(b')') => Err(parser.fault(parser.at, "this bracket was never opened")),
        Some(b'<' | b'>' | b'=') => {
            Err(parser.fault(parser.at, "put the first comparison in brackets"))
        }
        Some(b'd' | b'D') => Err(parser.fault(
            parser.at,
            "expected + - * /; to drop dice, keep the others, as in 4d6kh3",
        )),
        Some(_) => Err(parser.fault(parser.at, "expected + - * / or a comparison")),
    }
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    depth: u8,
    algebra: &'a mut dyn Algebra,
}

impl Parser<'_> {
    fn fault(&self, at: usize, reason: &'static str) -> ParseError {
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
        self.at += if found { word.len() } else { 0 };
        found
    }

    /// Skips spaces, and shows what follows them.
    fn peek(&mut self) -> Option<u8> {
        while [" ", "\t", "\n", "\r", "\u{a0}"]
            .iter()
            .any(|space| self.eat(space))
        {}
        self.text.get(self.at).copied()
    }

    fn one_of<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        options
            .iter()
            .find(|(word, _)| self.eat(word))
            .map(|&(_, meaning)| meaning)
    }

    fn comparator(&mut self) -> Option<Comparison> {
        const Y: bool = true;
        const N: bool = false;
        let signs = &[
            ("<=", [Y, Y, N]),
            ("≤", [Y, Y, N]),
            (">=", [N, Y, Y]),
            ("≥", [N, Y, Y]),
            ("==", [N, Y, N]),
            ("!=", [Y, N, Y]),
        ];
        self.one_of(signs)
            .or_else(|| self.one_of(&[("<", [Y, N, N]), (">", [N, N, Y]), ("=", [N, Y, N])]))
            .map(Comparison)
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
        let Some(comparison) = self.comparator() else {
            return Ok(left);
        };
        let right = self.sum()?;
        self.combine(at, left, Operator::Compare(comparison), right)
    }

    fn sum(&mut self) -> Result<Extent, ParseError> {
        self.chain(
            &[
                ("+", Operator::Add),
                ("-", Operator::Subtract),
                ("−", Operator::Subtract),
                ("–", Operator::Subtract),
            ],
            Self::product,
        )
    }

    fn product(&mut self) -> Result<Extent, ParseError> {
        self.chain(
            &[
                ("*", Operator::Multiply),
                ("×", Operator::Multiply),
                ("/", Operator::Divide),
            ],
            Self::operand,
        )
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
            self.eat(")")
                .then_some(inner)
                .ok_or_else(|| self.fault(self.at, "expected a closing bracket"))?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn dice_or_number(&mut self) -> Result<Extent, ParseError> {
        let at = self.at;
        let count = self.digits()?;
        self.peek();
        let value = match count {
            None if self.eat("drn") => self.algebra.pool(&Pool {
                top_face: TopFace::Open,
                ..Pool::plain(2, 6)
            }),
            _ if self.eat("d") => {
                let pool = self.pool(count.unwrap_or(1))?;
                pool.check().and_then(|()| self.algebra.pool(&pool))
            }
            Some(number) => self.algebra.number(number),
            None => Err("expected a number or dice, such as 2d6"),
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
            let is_repeated = if let Some(top_face) = self.top_face() {
                core::mem::replace(&mut pool.top_face, top_face) != TopFace::Stands
            } else if let Some(highest) = self.one_of(&[("kh", true), ("kl", false)]) {
                pool.keep
                    .replace(Keep {
                        highest,
                        count: self.digits()?.unwrap_or(1) as u32,
                    })
                    .is_some()
            } else if self.eat("cs") {
                pool.successes
                    .replace(self.test([false, true, true])?)
                    .is_some()
            } else if self.eat("r") {
                pool.reroll
                    .replace(self.test([false, true, false])?)
                    .is_some()
            } else {
                return Ok(pool);
            };
            if is_repeated {
                return Err(self.fault(at, "these dice already have a rule of this kind"));
            }
        }
    }

    fn top_face(&mut self) -> Option<TopFace> {
        // In `d6!=3` the mark belongs to the comparison.
        if self
            .text
            .get(self.at..)
            .is_some_and(|rest| rest.starts_with(b"!=") && !rest.starts_with(b"!=="))
        {
            return None;
        }
        self.one_of(&[("!", TopFace::Explodes), ("o", TopFace::Open)])
    }

    fn test(&mut self, usual: [bool; 3]) -> Result<(Comparison, i64), ParseError> {
        Ok((
            self.comparator().unwrap_or(Comparison(usual)),
            self.required_digits("expected a face")?,
        ))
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
