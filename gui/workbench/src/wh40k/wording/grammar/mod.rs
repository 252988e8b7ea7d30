//! The grammar of one sentence. Every word must be accounted for, or the sentence is not read.

mod asides;
mod attacks;
mod basics;
mod capacity;
mod changes;
mod conditions;
mod described;
mod gifts;
pub(super) mod leaders;
mod limits;
mod moments;
mod mustering;
mod parties;
mod predicates;
mod provisos;
mod reach;
mod remarks;
mod rolls;
mod saves;
mod statements;
mod whereabouts;

pub(super) use basics::{before, contains, starts_with};
pub(super) use described::mentions;
pub(super) use moments::{is_own_shooting, phase_in, timing_in};
pub(super) use mustering::{is_an_upgrade, mustering};
pub(super) use parties::keywords_only;
pub(super) use predicates::damaged_from;
pub(super) use provisos::{HAS_HIT, POSITIONS, SOME_CONDITION, TEST, proviso};
pub(super) use remarks::remarks;
pub(super) use rolls::most_spent;
pub(super) use saves::{named_feel_no_pain, named_save, only_phase};

use super::syntax::{Limit, Part, Party, Role, Statement};
use super::tokens::Token;
use basics::{Input, Parsed, clause_end, words};
use winnow::combinator::{alt, fail, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;

/// The parts of a sentence, or else the tokens from which it could not be followed.
pub(super) fn sentence<'t>(mut input: Input<'t>) -> Result<Vec<Part>, &'t [Token<'t>]> {
    let opens_a_list = input.last().is_some_and(|last| last.is(":"));
    let mut parts = Vec::new();
    while !input.is_empty() {
        let rest = input;
        parts.extend(part(&mut input).map_err(|_| rest)?);
    }
    if !opens_a_list {
        attach_last_limits(&mut parts);
    }
    Ok(parts)
}

/// Limits that end a sentence belong to the statement before them, whatever commas there are between.
fn attach_last_limits(parts: &mut [Part]) {
    let is_a_statement = |part: &Part| matches!(part, Part::Statement(..));
    let Some(last) = parts.iter().rposition(is_a_statement) else {
        return;
    };
    let Some((Part::Statement(Statement::Gives(_), trailing), rest)) =
        parts[last..].split_first_mut()
    else {
        return;
    };
    for part in rest {
        match part {
            Part::Limit(Limit::Roll { .. }) => return,
            Part::Limit(limit) => {
                trailing.push(limit.clone());
                *part = Part::Join;
            }
            _ => {}
        }
    }
}

fn part(input: &mut Input<'_>) -> Parsed<Vec<Part>> {
    let idle =
        ",|:|.|in_addition|additionally|furthermore|then|however|finally|respectively|otherwise";
    alt((
        other_case,
        words(idle).value(Vec::new()),
        words("and|but|;").value(vec![Part::Join]),
        limits::replaced_value.value(Vec::new()),
        words("instead").value(vec![Part::Instead]),
        words("as_well|also|too").value(vec![Part::Also]),
        limits::limits.map(|limits| limits.into_iter().map(Part::Limit).collect()),
        with_limits(statements::giving),
        with_limits(statements::other_statement),
    ))
    .parse_next(input)
}

/// `…, or 3 mortal wounds instead if it is a VEHICLE`, which may leave out its subject and its verb.
fn other_case(input: &mut Input<'_>) -> Parsed<Vec<Part>> {
    words(",? or ,?").parse_next(input)?;
    if !contains(input, "instead|if") {
        return fail(input);
    }
    let wounds =
        |input: &mut Input<'_>| rolls::mortal_wounds(input, Party::new(Role::EarlierEnemy));
    let gifts = gifts::gifts.verify(|giving| !giving.items.is_empty());
    let statement = alt((statements::giving, wounds, gifts.map(Statement::Gives)));
    let case = with_limits(statement).parse_next(input)?;
    Ok([Part::Or].into_iter().chain(case).collect())
}

/// A statement with the limits that trail it.
fn with_limits<'t>(
    mut statement: impl Parser<Input<'t>, Statement, EmptyError>,
) -> impl Parser<Input<'t>, Vec<Part>, EmptyError> {
    move |input: &mut Input<'t>| {
        let statement = statement.parse_next(input)?;
        let adverb = alt((
            words("as well").value(Part::Also),
            terminated(words("instead"), not(words("of"))).value(Part::Instead),
        ));
        let adverb = opt(adverb).parse_next(input)?;
        let trailing = preceded(opt(words("only")), limits::trailing_limits);
        let trailing: Vec<Vec<_>> = repeat(0.., trailing).parse_next(input)?;
        // Other words that run on from a gift change it, and are no clause of their own.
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
}
