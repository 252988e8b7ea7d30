//! The parts of an expression in the order written, for saying it in words.

use super::{Algebra, Parser};
use crate::dice::operator::Operator;
use crate::dice::pool::Pool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::dice) enum Function {
    Highest,
    Lowest,
    RoundDown,
    RoundUp,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::dice) enum Token {
    Number(i64),
    Pool(Pool),
    /// A pool whose count is the operand before it.
    CountedPool(Pool),
    Negation,
    /// An operator, before its right operand.
    Sign(Operator),
    /// An operator, after its right operand.
    Applied(Operator),
    Open(Option<Function>),
    Comma,
    Close(Option<Function>),
}

/// Tells the listener every part of a text that is known to be an expression.
pub(in crate::dice) fn listen(
    text: &str,
    algebra: &mut dyn Algebra,
    listener: &mut dyn FnMut(Token),
) {
    let mut parser = Parser::new(text, algebra);
    parser.listener = Some(listener);
    // It was read once already, and so has no fault.
    let _ = parser.whole();
}

impl Parser<'_> {
    pub(super) fn tell(&mut self, token: Token) {
        if let Some(listener) = &mut self.listener {
            listener(token);
        }
    }
}
