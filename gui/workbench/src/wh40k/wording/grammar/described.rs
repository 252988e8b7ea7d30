//! A party together with what is said of it.

use super::basics::{Input, Parsed, contains, starts_with, words};
use super::parties::{NOUN, bare_party, excluding, mark};
use super::predicates;
use crate::wh40k::wording::syntax::{Party, Role, State};
use winnow::combinator::{opt, preceded};
use winnow::prelude::*;

/// A unit or some models, with all that describes them.
pub(super) fn party(input: &mut Input<'_>) -> Parsed<Party> {
    let mut party = bare_party(input)?;
    loop {
        if let Some(exclusion) = opt(excluding).parse_next(input)? {
            exclusion.add_to(&mut party);
        } else if let Some(more) = opt(predicates::description).parse_next(input)? {
            party.narrow(&more);
        } else {
            return Ok(party);
        }
    }
}

/// The target of an attack, which may be of either of two sorts, or have a name that a rule gave it.
pub(super) fn target(input: &mut Input<'_>) -> Parsed<Party> {
    if let Some(mark) = opt(mark).parse_next(input)? {
        return Ok(Party {
            role: Role::Enemy,
            ..Party::in_state(State::Called(mark))
        });
    }
    let is_seen = starts_with(input, "a visible");
    let is_any_other = starts_with(input, "any other enemy? unit");
    let mut first = party(input)?;
    first
        .states
        .extend(is_seen.then_some(State::SeenByAttacker));
    first.states.extend(is_any_other.then_some(State::AnyOther));
    let is_new = |party: &Party| matches!(party.role, Role::Anyone | Role::Enemy);
    if !is_new(&first) || !starts_with(input, "or a|an|the_closest") {
        return Ok(first);
    }
    let second = opt(preceded(words("or"), party.verify(is_new))).parse_next(input)?;
    Ok(Party {
        role: first.role,
        ..Party::any_of([first].into_iter().chain(second).collect())
    })
}

/// The parties that some words bring up, in order. Those within the description of another are left out.
pub(in crate::wh40k::wording) fn mentions(mut tokens: Input<'_>) -> Vec<Party> {
    let mut found = Vec::new();
    while !tokens.is_empty() {
        let is_no_mere_name =
            |(party, said): &(Party, Input<'_>)| party.role != Role::Anyone || contains(said, NOUN);
        match opt(party.with_taken().verify(is_no_mere_name)).parse_next(&mut tokens) {
            Ok(Some((party, _))) => found.push(party),
            _ => tokens = &tokens[1..],
        }
    }
    found
}
