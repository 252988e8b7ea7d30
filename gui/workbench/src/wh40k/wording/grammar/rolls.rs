//! A rule's own dice and the mortal wounds that they lead to, and whatever else a rule counts.

use super::basics::{
    Input, Parsed, amount, clause_end, contains, following, is_clause_end, needed, number, signed,
    skip, without_dice, words,
};
use super::described::party;
use crate::wh40k::wording::syntax::{Counted, Limit, Party, Role, Statement};
use crate::wh40k::wording::tokens::Token;
use winnow::combinator::{alt, delimited, opt, peek, preceded, terminated};
use winnow::prelude::*;
use winnow::token::any;

/// `Roll three D6 for each model in this unit`.
pub(super) fn roll(input: &mut Input<'_>) -> Parsed<Limit> {
    words("you_can|you_must? roll").parse_next(input)?;
    let dice = alt((words("a").value("1".to_owned()), amount)).parse_next(input)?;
    words("d6|dice").parse_next(input)?;
    // Others that are near the target roll too, but only the target's losses are asked for.
    let others = (words("and one_d6_for?"), party);
    let target = terminated(words("for the target unit"), opt(others))
        .value(Counted::Units(Party::new(Role::EarlierEnemy)));
    let that_unit = preceded((words("for"), peek(words("that"))), party).map(Counted::Units);
    let each = opt(alt((target, that_unit, counted))).parse_next(input)?;
    clause_end(input)?;
    Ok(Limit::Roll { dice, each })
}

/// `For every 5 models in this unit`, `for each token that you spent`.
pub(super) fn counted(input: &mut Input<'_>) -> Parsed<Counted> {
    words("for each|every").parse_next(input)?;
    if skip(input, "of this model 's remaining wounds") {
        return Ok(Counted::WoundsLeft);
    }
    let every = opt(number).parse_next(input)?.unwrap_or(1);
    let is_over = alt((clause_end, peek(words("(|until|and"))));
    let of_party = terminated(party.with_taken(), is_over).map(|(party, said): (_, Input<'_>)| {
        let noun = said
            .iter()
            .find(|token| token.is("model|models|unit|units"));
        match noun.is_some_and(|noun| noun.is("model|models")) {
            true => Counted::Models(party, every),
            false => Counted::Units(party),
        }
    });
    let other = |input: &mut Input<'_>| {
        let is_a_face = input.first().is_none_or(|first| !first.is_word());
        let ends = |tokens: Input<'_>, index| is_clause_end(tokens, index) || tokens[index].is("(");
        let said = without_dice(input, ends)?;
        match is_a_face || every > 1 || contains(said, "attack|attacks") {
            true => winnow::combinator::fail(input),
            false => Ok(Counted::Other),
        }
    };
    alt((of_party, other)).parse_next(input)
}

/// The 3 of `discard up to 3 tokens`.
pub(in crate::wh40k::wording) fn most_spent(tokens: Input<'_>) -> Option<u8> {
    following(tokens, "spend|discard up to").find_map(|mut rest| number(&mut rest).ok())
}

/// `(to a maximum of +3)`.
pub(super) fn cap(input: &mut Input<'_>) -> Parsed<Limit> {
    let most = signed.verify_map(|most| u8::try_from(most).ok());
    delimited(words(",|(? to a maximum of"), most, words(")?"))
        .map(Limit::AtMost)
        .parse_next(input)
}

/// The 1 of `adding 1 to the result`.
pub(super) fn bonus(input: &mut Input<'_>) -> Parsed<i8> {
    let sign = alt((words("adding").value(1), words("subtracting").value(-1)));
    let more = number.verify_map(|more| i8::try_from(more).ok());
    terminated(
        (sign, more),
        words("to|from the|each|that result|results|roll"),
    )
    .map(|(sign, more)| sign * more)
    .parse_next(input)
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
        (number, number),
        number.map(|face| (face, face)),
    ))
    .verify(|&(lowest, highest)| 1 <= lowest && lowest <= highest && highest <= 6)
    .parse_next(input)?;
    Ok(Limit::Faces(lowest, highest))
}

/// `That unit suffers D3 mortal wounds`.
pub(super) fn suffering(input: &mut Input<'_>) -> Parsed<Statement> {
    let party = terminated(party, words("can? suffers|suffer|takes")).parse_next(input)?;
    mortal_wounds(input, party)
}

/// `D3 mortal wounds`, which a party suffers.
pub(super) fn mortal_wounds(input: &mut Input<'_>, party: Party) -> Parsed<Statement> {
    let wounds = alt((words("a").value("1".to_owned()), amount)).parse_next(input)?;
    words("mortal wound|wounds").parse_next(input)?;
    let cap = delimited(
        words(",|(? to a maximum of"),
        number,
        words("mortal_wounds? )?"),
    );
    let most = opt(cap).parse_next(input)?;
    skip(input, "each|in_addition_to_any_normal_damage");
    Ok(Statement::Suffers {
        party,
        wounds,
        most,
    })
}
