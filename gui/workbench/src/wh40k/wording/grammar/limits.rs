//! The phrases that limit a statement, before it or after it.

use super::attacks::bracketed;
use super::basics::{
    Input, Parsed, contains, is_clause_end, needed, number, starts_with, without_dice, words,
};
use super::conditions::clause;
use super::described::{party, target};
use super::moments::{duration, limited_use, moment};
use super::provisos::COST;
use super::rolls;
use crate::wh40k::wording::syntax::{Attacks, Limit};
use winnow::combinator::{alt, fail, not, opt, peek, preceded, terminated};
use winnow::prelude::*;

/// The limits that one phrase sets.
pub(super) fn limits(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let one = alt((
        duration,
        rolls::roll,
        rolls::faces,
        roll_bonus,
        on_critical,
        payment,
        each_of,
        rolls::counted.map(Limit::ForEach),
        that_stratagem,
    ));
    alt((one.map(|limit| vec![limit]), limited_use, moment, clause)).parse_next(input)
}

/// Those that can follow a statement with no comma.
pub(super) fn trailing_limits(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let aimed = preceded(
        alt((
            words("while|when targeting|attacking"),
            words(",? but they can only target"),
        )),
        terminated(target, not(words("or"))),
    );
    let in_overwatch =
        words("when|while resolving|using|firing that|the|this? fire? overwatch stratagem?");
    let for_now = words("this|that|for_the|for_that|for_this phase|turn").value(Limit::Until {
        is_this_phase: contains(&input[..input.len().min(3)], "phase"),
    });
    let one = alt((
        aimed.map(|at| Limit::Attacks(Attacks::aimed_at(at))),
        in_overwatch.value(Limit::Overwatch),
        that_stratagem,
        duration,
        for_now,
        rolls::counted.map(Limit::ForEach),
        rolls::cap,
    ));
    alt((one.map(|limit| vec![limit]), limited_use, moment, clause)).parse_next(input)
}

/// `Instead of only a 6`, and other reminders of what a value was.
pub(super) fn replaced_value(input: &mut Input<'_>) -> Parsed<()> {
    let face = alt((needed, number));
    let usual = (words("instead of only|up_to? on? a?"), face).void();
    let floor = (words("(? to a minimum of"), number, words(")?")).void();
    let ability = (words("instead of"), bracketed).void();
    alt((usual, floor, ability)).parse_next(input)
}

fn on_critical(input: &mut Input<'_>) -> Parsed<Limit> {
    words("on|if a critical").parse_next(input)?;
    let is_wound = starts_with(input, "wound");
    words("hit|wound is_scored?").parse_next(input)?;
    Ok(Limit::Critical { is_wound })
}

fn that_stratagem(input: &mut Input<'_>) -> Parsed<Limit> {
    words("when|while resolving that stratagem")
        .value(Limit::ThatStratagem)
        .parse_next(input)
}

/// `You can spend 1 token to`, before what that buys.
fn payment(input: &mut Input<'_>) -> Parsed<Limit> {
    const BOUGHT: &str = "to change|reroll|add|improve|subtract";
    words("you can spend|discard").parse_next(input)?;
    without_dice(input, |tokens, index| {
        is_clause_end(tokens, index) || starts_with(&tokens[index..], BOUGHT)
    })?;
    (peek(words(BOUGHT)), words("to")).parse_next(input)?;
    Ok(Limit::Provided(COST.to_owned(), None))
}

/// `Adding 1 to the result if that unit is a VEHICLE`.
fn roll_bonus(input: &mut Input<'_>) -> Parsed<Limit> {
    let more = rolls::bonus(input)?;
    let scale = rolls::counted.map(|counted| vec![Limit::ForEach(counted)]);
    let limits = opt(alt((scale, clause))).parse_next(input)?;
    Ok(Limit::RollBonus(more, limits.unwrap_or_default()))
}

/// `For each SEER model in this unit`, where the sentence goes on about that model and counts nothing.
fn each_of(input: &mut Input<'_>) -> Parsed<Limit> {
    let each = preceded((words("for"), peek(words("each"))), party).parse_next(input)?;
    if !starts_with(input, ",") || !contains(input, "that") {
        return fail(input);
    }
    Ok(Limit::Party(each))
}
