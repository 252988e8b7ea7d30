//! Reads `max`, `min`, `floor` and `ceil`, and dice whose number is itself rolled.

use super::{Function, ParseError, Parser, Token};
use crate::dice::extent::Extent;
use crate::dice::operator::Operator;

const FUNCTIONS: &[(&str, Function)] = &[
    ("max", Function::Highest),
    ("min", Function::Lowest),
    ("floor", Function::RoundDown),
    ("ceil", Function::RoundUp),
];

impl Parser<'_> {
    /// The value of a function, if one comes next.
    pub(super) fn function(&mut self) -> Result<Option<Extent>, ParseError> {
        let at = self.at;
        let Some(function) = self.one_of(FUNCTIONS) else {
            return Ok(None);
        };
        self.peek();
        if !self.eat("(") {
            return Err(self.fault(self.at, "expected an opening bracket"));
        }
        self.go_deeper(at)?;
        self.tell(Token::Open(Some(function)));
        let value = match function {
            Function::Highest => self.choice(at, Operator::Higher)?,
            Function::Lowest => self.choice(at, Operator::Lower)?,
            Function::RoundDown => self.rounding(false)?,
            Function::RoundUp => self.rounding(true)?,
        };
        self.close()?;
        self.tell(Token::Close(Some(function)));
        self.depth -= 1;
        self.perhaps_as_count(value).map(Some)
    }

    fn choice(&mut self, at: usize, operator: Operator) -> Result<Extent, ParseError> {
        let mut chosen = self.comparison()?;
        if self.peek() != Some(b',') {
            let reason = "expected a comma and another roll; for the highest or lowest die of one roll, write 2d6kh1 or 2d6kl1";
            return Err(self.fault(self.at, reason));
        }
        while self.eat(",") {
            self.tell(Token::Comma);
            let next = self.comparison()?;
            chosen = self.combine(at, chosen, operator, next)?;
        }
        Ok(chosen)
    }

    fn rounding(&mut self, rounds_up: bool) -> Result<Extent, ParseError> {
        let outside = core::mem::replace(&mut self.rounds_up, rounds_up);
        let value = self.comparison()?;
        self.rounds_up = outside;
        Ok(value)
    }

    /// The operator as it works at this point.
    pub(super) fn rounded(&self, operator: Operator) -> Operator {
        if operator == Operator::Divide && self.rounds_up {
            Operator::DivideUp
        } else {
            operator
        }
    }

    /// If dice follow a closing bracket, what was in it is their number.
    pub(super) fn perhaps_as_count(&mut self, count: Extent) -> Result<Extent, ParseError> {
        self.peek();
        let at = self.at;
        if !self.eat("d") {
            return Ok(count);
        }
        let pool = self.pool(1)?;
        self.tell(Token::CountedPool(pool));
        self.algebra
            .pool_of(count, &pool)
            .map_err(|reason| self.fault(at, reason))
    }
}
