//! A party together with what is said of it.

use super::basics::{Input, Parsed, contains};
use super::parties::{NOUN, bare_party};
use super::predicates;
use crate::wh40k::wording::syntax::{Party, Role};
use winnow::combinator::opt;
use winnow::prelude::*;

/// A unit or some models, with all that describes them.
pub(super) fn party(input: &mut Input<'_>) -> Parsed<Party> {
    let mut party = bare_party(input)?;
    while let Some(more) = opt(predicates::description).parse_next(input)? {
        party.narrow(&more);
    }
    Ok(party)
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
