//! The main clauses of a sentence.

use super::attacks::bracketed;
use super::basics::{
    Input, Parsed, contains, is_clause_end, listed, skip, starts_with, without_dice, words,
};
use super::changes::{arithmetic, ignored, rerolled, set_to_six, subjects, threshold};
use super::gifts::{ability, gifts};
use super::parties::{mentions, party};
use super::rolls::suffering;
use crate::wh40k::wording::syntax::{Gift, Giving, Role, State, Statement};
use crate::wh40k::wording::vocabulary::is_harmless;
use winnow::combinator::{alt, fail, opt, preceded, terminated};
use winnow::prelude::*;

pub(super) fn statement(input: &mut Input<'_>) -> Parsed<Statement> {
    let giving = alt((
        set_to_six,
        arithmetic,
        threshold,
        preceded(words("you? can? also?"), order),
        with_subject,
    ));
    let with_dice = giving.verify(|giving: &Giving| !giving.items.is_empty());
    alt((
        delegation,
        with_dice.map(Statement::Gives),
        suffering,
        offer,
        aside,
    ))
    .parse_next(input)
}

/// What a player, or some attacks, can do.
fn order(input: &mut Input<'_>) -> Parsed<Giving> {
    alt((
        preceded(words("reroll"), rerolled),
        preceded(words("ignore|ignores"), ignored),
        no_save_reroll,
    ))
    .parse_next(input)
}

fn no_save_reroll(input: &mut Input<'_>) -> Parsed<Giving> {
    words("cannot reroll invulnerable? saving_throws|save_rolls|saves").parse_next(input)?;
    opt((words("made? for"), party)).parse_next(input)?;
    Ok(Giving {
        items: vec![Gift::NoSaveReroll.into()],
        ..Giving::default()
    })
}

/// A subject and its verb. One that goes on from the clause before has no subject.
fn with_subject(input: &mut Input<'_>) -> Parsed<Giving> {
    let owners = opt(subjects).parse_next(input)?.unwrap_or_default();
    skip(input, "also|each");
    let no_cover = words(
        "cannot|does_not|do_not|can_not have|gain|receive|get|claim the? benefit_of|benefits_of? cover",
    )
    .value(Giving {
        items: vec![Gift::NoCover.into()],
        ..Giving::default()
    });
    let mut giving = alt((
        preceded(
            words("can|will? has|have|gain|gains|gets|get|receive|receives"),
            gifts,
        ),
        preceded(words("can?"), alt((order, threshold))),
        no_cover,
    ))
    .parse_next(input)?;
    if !owners.is_empty() {
        giving.subjects = owners;
    }
    Ok(giving)
}

/// `Such units have the following ability:`
fn delegation(input: &mut Input<'_>) -> Parsed<Statement> {
    terminated(
        party,
        words("has|have|gain|gains the following the? ability|abilities :?"),
    )
    .map(Statement::Delegates)
    .parse_next(input)
}

/// `Select either [LANCE] or [LETHAL HITS]`.
fn offer(input: &mut Input<'_>) -> Parsed<Statement> {
    words("you_can|you_must? select").parse_next(input)?;
    if !input
        .first()
        .is_some_and(|first| first.word.starts_with('['))
    {
        without_dice(input, |tokens, place| tokens[place].word.starts_with('['))?;
    }
    let one = preceded(
        opt(words("the")),
        terminated(ability, opt(words("ability|abilities"))),
    );
    let mut names = Vec::new();
    let mut list = listed(one);
    while let Some((more, _)) = opt(list.by_ref()).parse_next(input)? {
        names.extend(more);
    }
    if names.len() < 2 || opt(bracketed).parse_next(input)?.is_some() {
        return fail(input);
    }
    Ok(Statement::Offers(names))
}

/// A clause that says nothing of dice.
fn aside(input: &mut Input<'_>) -> Parsed<Statement> {
    let is_a_limit = "if|while|when|unless|until|each_time|against|for_each|on_a|except|excluding|(|only|or|with|to|by|of|\
        that_targets|that_target|targeting|instead";
    if starts_with(input, is_a_limit) {
        return fail(input);
    }
    let said = without_dice(input, |tokens, place| {
        is_clause_end(tokens, place)
            || tokens[place].is("and") && !starts_with(&tokens[place..], "and visible")
    })?;
    let selects = contains(said, "select|nominate");
    let mut mentions = mentions(said);
    for party in &mut mentions {
        let is_at_hand = party.role == Role::Enemy && party.states == [State::Engaged];
        if selects && !is_at_hand {
            party.states.push(State::Other);
        }
    }
    let costs = contains(
        said,
        "spend|discard|use|uses|remove|test|expend|sacrifice|can_make|can_be",
    );
    Ok(Statement::Aside {
        is_choice: costs || starts_with(said, "roll") || selects && mentions.is_empty(),
        is_harmless: is_harmless(said) || costs,
        mentions,
    })
}
