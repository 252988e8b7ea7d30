//! What is said of a party: `that can FLY`, `is Battle-shocked`, `within 6" of this model`.

use super::basics::{
    Input, Parsed, clause_end, contains, inches, is_clause_end, skip, starts_with, without_dice,
    words,
};
use super::parties::{bare_party, excluding, keywords};
use crate::wh40k::wording::syntax::{Party, Role, State, negated};
use crate::wh40k::wording::tokens::Token;
use crate::wh40k::wording::vocabulary::are_core_keywords;
use winnow::combinator::{alt, delimited, fail, opt, peek, preceded, terminated};
use winnow::prelude::*;
use winnow::token::any;

/// Words at which a description is over, because the main clause goes on.
const MAIN_VERBS: &str = "makes|make|has|have|gain|gains|gets|can|cannot|suffers|suffer|targets|you_can|add|subtract|\
    improve|worsen|reroll|instead|as_well|until|while|if|when|and_roll|and_one|and_select|and_each|and_,|and_those|\
    and_add|and_improve|and_you|and_the|and_if|and_while|and_models|and_weapons|or_makes|with_a|is|are|to_be|ends|end|\
    by_1|by_2|by_3|to_an_unmodified|equipped|in_a_turn|against";

fn in_state(state: State) -> Party {
    Party {
        states: vec![state],
        ..Party::default()
    }
}

fn with_keywords(test: String) -> Party {
    Party {
        keywords: vec![test],
        ..Party::default()
    }
}

/// One of the things that may follow a party's noun, as what it adds to the party.
pub(super) fn description(input: &mut Input<'_>) -> Parsed<Party> {
    let exclusion = excluding.map(|test| test.map_or(in_state(State::Other), with_keywords));
    let idle = words("from_your_army|with_this_ability|with_this_enhancement|on_the_battlefield");
    let relative = preceded(words("and? that|which|who"), known_predicate);
    let known = terminated(
        alt((relative, keyword_with, whereabouts, strength)),
        description_end,
    );
    alt((
        exclusion,
        idle.value(Party::default()),
        known,
        unknown_description,
    ))
    .parse_next(input)
}

fn description_end(input: &mut Input<'_>) -> Parsed<()> {
    let goes_on = words("(|that|which|and|from_your|within|with|hit|'s");
    alt((clause_end, peek(words(MAIN_VERBS)), peek(goes_on))).parse_next(input)
}

fn unknown_description(input: &mut Input<'_>) -> Parsed<Party> {
    let is_relative = skip(input, "and? that|which|whose");
    let opening = "within|wholly|on|in|with_the|with_one|with_an|with_this|without|hit|visible|affected|engaged|\
        embarked|selected|not|more|at|below|under|and_visible|containing";
    let is_an_attack = starts_with(
        input,
        "attack|attacks|unit|model|weapon|targets|target|targeted|enemy_unit|enemy_model",
    );
    if is_an_attack
        || starts_with(input, "in a turn|addition")
        || !is_relative && !starts_with(input, opening)
    {
        return fail(input);
    }
    let said = without_dice(input, |tokens, index| {
        let is_own_verb = tokens[index - 1].is("that|which|and|or|not|it|you");
        // With no other unit named since, an exclusion is the first one's.
        let excludes = starts_with(&tokens[index..], "( excluding")
            && !contains(&tokens[..index], "unit|units|model|models");
        is_clause_end(tokens, index)
            || excludes
            || starts_with(&tokens[index..], MAIN_VERBS) && !is_own_verb
    })?;
    if names_keywords(said) {
        return fail(input);
    }
    Ok(in_state(State::Other))
}

/// Keywords are never forced, so words that ask for them alone cannot pass for a fact of the table.
pub(super) fn names_keywords(said: Input<'_>) -> bool {
    contains(said, "keyword|keywords") && !contains(said, "or|within|'s|selected")
}

/// A verb and what follows it, where a scenario can tell whether it holds.
pub(super) fn known_predicate(input: &mut Input<'_>) -> Parsed<Party> {
    let charged = alt((
        words("has|have? made|makes|make|ends|ended|finishes|completes a|its charge move?"),
        words("has|have? charged|charges"),
    ));
    let charged = (
        charged,
        opt(words("this|that turn")),
        opt(words("or was|were charged this? turn?")),
    );
    let stationary = words("has|have? remained|remains|remain stationary this_turn?");
    alt((
        charged.value(in_state(State::Charged)),
        stationary.value(in_state(State::Stationary)),
        words("has|have the benefit of cover against_that_attack?").value(in_state(State::InCover)),
        words("can fly").value(with_keywords("Fly".to_owned())),
        words("cannot|can_not fly").value(with_keywords(negated("Fly"))),
        keyword_had.map(with_keywords),
        preceded(words("has"), wounds_left).map(|most| in_state(State::WoundsAtMost(most))),
        preceded(words("is|are also?"), how_it_is),
    ))
    .parse_next(input)
}

fn how_it_is(input: &mut Input<'_>) -> Parsed<Party> {
    let kind = || delimited(words("a|an"), keywords, opt(words("unit|model")));
    let is_keyword = |test: &String| {
        !matches!(
            test.as_str(),
            "Guided" | "Spotted" | "Attached" | "Observer"
        )
    };
    alt((
        words("battle-shocked").value(in_state(State::Shocked)),
        whereabouts,
        strength,
        kind().verify(is_keyword).map(with_keywords),
        keywords
            .verify(|test: &String| are_core_keywords(test))
            .map(with_keywords),
        preceded(words("not"), kind()).map(|test| with_keywords(negated(&test))),
    ))
    .parse_next(input)
}

fn strength(input: &mut Input<'_>) -> Parsed<Party> {
    alt((
        words("below its|their? starting strength").value(State::BelowStartingStrength),
        words("below half-strength|half_strength").value(State::BelowHalfStrength),
    ))
    .map(in_state)
    .parse_next(input)
}

/// The 4 of `1-4 wounds remaining`.
fn wounds_left(input: &mut Input<'_>) -> Parsed<u16> {
    let most = any.verify_map(|token: Token<'_>| token.word.strip_prefix("1-")?.parse().ok());
    terminated(most, words("wounds remaining")).parse_next(input)
}

/// The wounds from which a rule holds, if it is a Damaged profile. Its name or its text may say.
pub(in crate::wh40k::wording) fn damaged_from(name: Input<'_>, text: Input<'_>) -> Option<u16> {
    let within = |tokens: Input<'_>| {
        (0..tokens.len()).find_map(|start| wounds_left(&mut &tokens[start..]).ok())
    };
    starts_with(name, "damaged").then(|| within(name).or_else(|| within(text)))?
}

fn keyword_had(input: &mut Input<'_>) -> Parsed<String> {
    let is_negated = skip(input, "does|do not");
    words("has|have either? the?").parse_next(input)?;
    let test = terminated(keywords, words("keyword|keywords")).parse_next(input)?;
    Ok(if is_negated { negated(&test) } else { test })
}

fn keyword_with(input: &mut Input<'_>) -> Parsed<Party> {
    let is_negated = starts_with(input, "without");
    let test = delimited(
        words("with|without the"),
        keywords,
        words("keyword|keywords"),
    )
    .parse_next(input)?;
    Ok(with_keywords(if is_negated {
        negated(&test)
    } else {
        test
    }))
}

fn whereabouts(input: &mut Input<'_>) -> Parsed<Party> {
    let owner = || {
        bare_party.verify(|party| matches!(party.role, Role::Owner | Role::OwnUnit | Role::Subject))
    };
    let objective =
        words("within range of an|one_or_more|any objective|objectives marker|markers?");
    // A unit that fights another is in range of it.
    let engaged = (words("within_engagement_range_of|engaged_with"), owner());
    alt((
        objective.value(in_state(State::OnObjective)),
        words("within half range").value(in_state(State::HalfRange)),
        (words("wholly? within"), inches, words("of"), owner()).value(in_state(State::Near)),
        engaged.value(in_state(State::Engaged)),
    ))
    .parse_next(input)
}
