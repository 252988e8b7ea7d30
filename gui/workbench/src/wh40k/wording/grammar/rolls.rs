//! A rule's own dice, and the mortal wounds that they lead to.

use super::basics::{Input, Parsed, amount, clause_end, needed, number, skip, words};
use super::described::party;
use crate::wh40k::wording::syntax::{Limit, Statement};
use crate::wh40k::wording::tokens::Token;
use winnow::combinator::{alt, delimited, opt, peek, preceded, terminated};
use winnow::prelude::*;
use winnow::token::any;

/// `Roll three D6 for each model in this unit`.
pub(super) fn roll(input: &mut Input<'_>) -> Parsed<Limit> {
    words("you_can|you_must? roll").parse_next(input)?;
    let dice = alt((words("a").value("1".to_owned()), amount)).parse_next(input)?;
    words("d6|dice").parse_next(input)?;
    let each = preceded(
        (words("for"), peek(words("each|every|that"))),
        party.with_taken(),
    );
    let each = terminated(opt(each), clause_end).parse_next(input)?;
    let is_counted = |said: Input<'_>| {
        let noun = said.iter().find(|token| token.is("model|unit"));
        noun.is_some_and(|noun| noun.is("model"))
    };
    Ok(Limit::Roll {
        dice,
        is_per_model: each.as_ref().is_some_and(|(_, said)| is_counted(said)),
        each: each.map(|(party, _)| party),
    })
}

/// `On a 2-5`, `for each 4+`.
pub(super) fn faces(input: &mut Input<'_>) -> Parsed<Limit> {
    words("on|for_each a? result_of|roll_of? a?").parse_next(input)?;
    let range = any.verify_map(|token: Token<'_>| {
        let (lowest, highest) = token.word.split_once('-')?;
        Some((lowest.parse().ok()?, highest.parse().ok()?))
    });
    let (lowest, highest) = alt((
        needed.map(|face| (face, 6)),
        range,
        number.map(|face| (face, face)),
    ))
    .verify(|&(lowest, highest)| 1 <= lowest && lowest <= highest && highest <= 6)
    .parse_next(input)?;
    Ok(Limit::Faces(lowest, highest))
}

/// `That unit suffers D3 mortal wounds`.
pub(super) fn suffering(input: &mut Input<'_>) -> Parsed<Statement> {
    let party = party(input)?;
    words("suffers|suffer|takes").parse_next(input)?;
    let wounds = alt((words("a").value("1".to_owned()), amount)).parse_next(input)?;
    words("mortal wound|wounds").parse_next(input)?;
    let cap = delimited(
        words(",|(? to a maximum of"),
        number,
        words("mortal_wounds? )?"),
    );
    let most = opt(cap).parse_next(input)?;
    skip(input, "each");
    Ok(Statement::Suffers {
        party,
        wounds,
        most,
    })
}
