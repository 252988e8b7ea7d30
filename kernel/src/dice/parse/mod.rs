//! Reads a dice expression. There is no tree: each use reads the text again, into its own [`Algebra`].

mod error;
#[cfg(feature = "more-dice")]
mod functions;
mod letters;
#[cfg(feature = "more-dice")]
mod once;
mod pool;
#[cfg(feature = "more-dice")]
mod token;

pub use error::ParseError;
#[cfg(feature = "more-dice")]
pub(super) use token::{Function, Token, listen};

use super::MORE_DICE;
use super::extent::Extent;
use super::operator::{Comparison, Operator};
use super::pool::Pool;

const MOST_BYTES: usize = 500;
const DEEPEST: u8 = 16;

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
    /// A pool with as many dice as the operand before it says.
    #[cfg(feature = "more-dice")]
    fn pool_of(&mut self, count: Extent, pool: &Pool) -> Result<Extent, &'static str>;
}

pub(super) fn evaluate(text: &str, algebra: &mut dyn Algebra) -> Result<Extent, ParseError> {
    Parser::new(text, algebra).whole()
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    depth: u8,
    algebra: &'a mut dyn Algebra,
    /// Whether the nearest rounding function around this point is `ceil`.
    #[cfg(feature = "more-dice")]
    rounds_up: bool,
    #[cfg(feature = "more-dice")]
    listener: Option<&'a mut dyn FnMut(Token)>,
}

/// Tells the parser's listener what has been read. Without `more-dice` there is none.
macro_rules! tell {
    ($parser:ident, $token:expr) => {
        #[cfg(feature = "more-dice")]
        $parser.tell($token);
    };
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, algebra: &'a mut dyn Algebra) -> Self {
        Self {
            text: text.as_bytes(),
            at: 0,
            depth: 0,
            algebra,
            #[cfg(feature = "more-dice")]
            rounds_up: false,
            #[cfg(feature = "more-dice")]
            listener: None,
        }
    }

    fn whole(&mut self) -> Result<Extent, ParseError> {
        if self.text.len() > MOST_BYTES {
            return Err(self.fault(MOST_BYTES, "an expression can have 500 characters at most"));
        }
        let value = self.comparison()?;
        let reason = match self.peek() {
            None => return Ok(value),
            Some(b')') => "this bracket was never opened",
            Some(b'<' | b'>' | b'=') => "put the first comparison in brackets",
            Some(b'd' | b'D') if MORE_DICE => {
                "expected + - * /; to drop the lowest or the highest die, write 4d6dl1 or 4d6dh1, with no space"
            }
            Some(b'd' | b'D') => "expected + - * /; to drop dice, keep the others, as in 4d6kh3",
            Some(_) => "expected + - * / or a comparison",
        };
        Err(self.fault(self.at, reason))
    }

    fn combine(
        &mut self,
        at: usize,
        left: Extent,
        operator: Operator,
        right: Extent,
    ) -> Result<Extent, ParseError> {
        tell!(self, Token::Applied(operator));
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
        let operator = Operator::Compare(comparison);
        tell!(self, Token::Sign(operator));
        let right = self.sum()?;
        self.combine(at, left, operator, right)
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
            #[cfg(feature = "more-dice")]
            let operator = self.rounded(operator);
            tell!(self, Token::Sign(operator));
            let right = part(self)?;
            left = self.combine(at, left, operator, right)?;
        }
    }

    fn operand(&mut self) -> Result<Extent, ParseError> {
        self.peek();
        #[cfg(feature = "more-dice")]
        if let Some(value) = self.function()? {
            return Ok(value);
        }
        let at = self.at;
        let is_negated = self.eat("-") || self.eat("−");
        if !is_negated && !self.eat("(") {
            return self.dice_or_number();
        }
        self.go_deeper(at)?;
        let value = if is_negated {
            self.negation(at)?
        } else {
            self.bracketed()?
        };
        self.depth -= 1;
        Ok(value)
    }

    fn go_deeper(&mut self, at: usize) -> Result<(), ParseError> {
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self.fault(at, "brackets and signs can be nested 16 deep at most"));
        }
        Ok(())
    }

    fn negation(&mut self, at: usize) -> Result<Extent, ParseError> {
        tell!(self, Token::Negation);
        let zero = self
            .algebra
            .number(0)
            .map_err(|reason| self.fault(at, reason))?;
        let operand = self.operand()?;
        self.combine(at, zero, Operator::Subtract, operand)
    }

    fn bracketed(&mut self) -> Result<Extent, ParseError> {
        tell!(self, Token::Open(None));
        let inner = self.comparison()?;
        self.close()?;
        tell!(self, Token::Close(None));
        #[cfg(feature = "more-dice")]
        let inner = self.perhaps_as_count(inner)?;
        Ok(inner)
    }

    fn close(&mut self) -> Result<(), ParseError> {
        if self.eat(")") {
            Ok(())
        } else {
            Err(self.fault(self.at, "expected a closing bracket"))
        }
    }

    fn dice_or_number(&mut self) -> Result<Extent, ParseError> {
        let at = self.at;
        let count = self.digits()?;
        self.peek();
        let value = if count.is_none() && self.eat("drn") {
            tell!(self, Token::Pool(Pool::DRN));
            self.algebra.pool(&Pool::DRN)
        } else if self.eat("d") {
            let pool = self.pool(count.unwrap_or(1))?;
            tell!(self, Token::Pool(pool));
            pool.check().and_then(|()| self.algebra.pool(&pool))
        } else if let Some(number) = count {
            tell!(self, Token::Number(number));
            self.algebra.number(number)
        } else {
            Err("expected a number or dice, such as 2d6")
        };
        value.map_err(|reason| self.fault(at, reason))
    }
}
