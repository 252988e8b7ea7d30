//! The grammar of one sentence. Every word must be accounted for, or the sentence is not read.

mod attacks;
mod basics;
mod capacity;
mod changes;
mod described;
mod gifts;
pub(super) mod leaders;
mod limits;
mod mustering;
mod parties;
mod predicates;
mod remarks;
mod rolls;
mod saves;
mod statements;

pub(super) use described::mentions;
pub(super) use limits::{phase_in, timing_in};
pub(super) use mustering::{is_an_upgrade, mustering};
pub(super) use parties::keywords_only;
pub(super) use predicates::damaged_from;
pub(super) use remarks::remarks;
pub(super) use saves::{named_feel_no_pain, named_save, only_phase};

use super::syntax::{Part, Statement};
use super::tokens::Token;
use basics::{Input, Parsed, clause_end, words};
use winnow::combinator::{alt, opt, peek, preceded, repeat};
use winnow::prelude::*;

/// The parts of a sentence, or else the tokens from which it could not be followed.
pub(super) fn sentence<'t>(mut input: Input<'t>) -> Result<Vec<Part>, &'t [Token<'t>]> {
    let mut parts = Vec::new();
    while !input.is_empty() {
        let rest = input;
        parts.extend(part(&mut input).map_err(|_| rest)?);
    }
    Ok(parts)
}

fn part(input: &mut Input<'_>) -> Parsed<Vec<Part>> {
    let idle = ",|:|.|in_addition|additionally|furthermore|then|however|finally|respectively";
    alt((
        words(idle).value(Vec::new()),
        words("and|but|;").value(vec![Part::Join]),
        limits::replaced_value.value(Vec::new()),
        words("instead").value(vec![Part::Instead]),
        words("as_well|also|too").value(vec![Part::Also]),
        limits::limits.map(|limits| limits.into_iter().map(Part::Limit).collect()),
        statement_with_limits,
    ))
    .parse_next(input)
}

fn statement_with_limits(input: &mut Input<'_>) -> Parsed<Vec<Part>> {
    let statement = statements::statement(input)?;
    let adverb = alt((
        words("as well").value(Part::Also),
        (words("instead"), winnow::combinator::not(words("of"))).value(Part::Instead),
    ));
    let adverb = opt(adverb).parse_next(input)?;
    let trailing = preceded(opt(words("only")), limits::trailing_limits);
    let trailing: Vec<Vec<_>> = repeat(0.., trailing).parse_next(input)?;
    // Words that run on from a gift, as `for every 5 models` does, change it and are no clause of their own.
    let mut is_over = alt((
        clause_end,
        peek(words(
            "and|but|instead|as_well|also|too|respectively|then|,",
        )),
        peek(limits::replaced_value),
    ));
    if matches!(statement, Statement::Gives(_)) {
        is_over.parse_next(input)?;
    }
    let statement = Part::Statement(statement, trailing.concat());
    Ok([statement].into_iter().chain(adverb).collect())
}
