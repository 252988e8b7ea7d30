//! Statements that give nothing: what is picked, what a unit is called, and words that say nothing of dice.

use super::attacks::attacks;
use super::basics::{
    Input, Parsed, clause_end, contains, is_between_names, is_clause_end, skip, starts_with,
    without_dice, words,
};
use super::described::{mentions, party};
use super::parties::{NOUN, keywords};
use super::predicates::term;
use super::provisos::{COST, proviso};
use crate::wh40k::wording::syntax::{Aside, Attacks, Role, State, Statement};
use crate::wh40k::wording::vocabulary::is_harmless;
use winnow::combinator::{alt, eof, fail, opt, peek, preceded, terminated};
use winnow::prelude::*;

const SELECT: &str = "you_can|you_must? select";

pub(super) fn idle_statement(input: &mut Input<'_>) -> Parsed<Statement> {
    alt((weapon_pick, pick, naming, calling, aside)).parse_next(input)
}

/// `Select one ranged weapon equipped by this model`.
fn weapon_pick(input: &mut Input<'_>) -> Parsed<Statement> {
    let is_a_weapon = |picked: &Attacks| picked.are_weapons && picked.by.is_some();
    let picked = preceded(
        (words(SELECT), words("one of?")),
        attacks.verify(is_a_weapon),
    );
    terminated(picked, alt((clause_end, words("to"))))
        .map(Statement::PicksWeapon)
        .parse_next(input)
}

/// `Select one enemy unit within 18"`.
fn pick(input: &mut Input<'_>) -> Parsed<Statement> {
    (words(SELECT), peek(words("one|up_to_one|a|an"))).parse_next(input)?;
    let (picked, said) = party.with_taken().parse_next(input)?;
    let is_new = matches!(
        picked.role,
        Role::Anyone | Role::Enemy | Role::Friend | Role::OtherFriend
    );
    if !is_new || !contains(said, NOUN) || contains(&said[..2], "objective") {
        return fail(input);
    }
    if skip(input, "to be") {
        without_dice(input, is_clause_end)?;
    }
    alt((clause_end, peek(words("and|then|until")))).parse_next(input)?;
    Ok(Statement::Picks(picked))
}

/// `Such models have the HUNTER keyword`.
fn naming(input: &mut Input<'_>) -> Parsed<Statement> {
    let named = terminated(party, words("has|have|gain|gains the?")).parse_next(input)?;
    let keyword = terminated(keywords, (opt(words("keyword")), eof)).parse_next(input)?;
    Ok(Statement::Names(named, keyword))
}

/// `That unit is shaken`.
fn calling(input: &mut Input<'_>) -> Parsed<Statement> {
    let called = terminated(party, words("is|are|becomes said_to_be?")).parse_next(input)?;
    let is_over = alt((clause_end, peek(words("until|and"))));
    let term = terminated(term, is_over).parse_next(input)?;
    Ok(Statement::Calls(called, term))
}

/// A clause that says nothing of dice.
fn aside(input: &mut Input<'_>) -> Parsed<Statement> {
    let is_a_limit = "if|while|when|unless|until|each_time|against|for_each|for_every|on_a|except|excluding|(|only|or|\
        with|to|by|of|that_targets|that_target|targeting|instead|during";
    if starts_with(input, is_a_limit) {
        return fail(input);
    }
    let said = without_dice(input, |tokens, index| {
        let goes_on =
            is_between_names(tokens, index) || starts_with(&tokens[index..], "and visible");
        is_clause_end(tokens, index) || tokens[index].is("and") && !goes_on
    })?;
    let offers_options = contains(said, "select|apply one|either")
        && contains(said, "following|below")
        && !contains(said, "randomly");
    let selects = contains(said, "select|nominate") && !offers_options;
    let mut mentions = mentions(said);
    if let Some(picked) = mentions.first_mut().filter(|_| selects) {
        picked.states.push(State::Other(String::new()));
    }
    let pays = contains(said, "spend|discard|expend|sacrifice");
    let is_optional = contains(said, "use|uses|remove|test|can_make|can_be");
    let hangs_on_it = is_optional || selects || starts_with(said, "roll");
    let adds = contains(said, "add|adding|subtract|subtracting|reroll|additional");
    let is_a_roll = "result|results|d6|dice|that_roll|those_rolls|the_roll|each_roll";
    Ok(Statement::Aside(Aside {
        changes_roll: adds && contains(said, is_a_roll),
        proviso: match (pays, hangs_on_it) {
            (true, _) => Some(COST.to_owned()),
            (false, true) if contains(said, "select one objective") => Some(proviso(said)),
            (false, true) => Some(String::new()),
            (false, false) => None,
        },
        offers_options,
        is_harmless: is_harmless(said) || pays || is_optional,
        mentions,
    }))
}
