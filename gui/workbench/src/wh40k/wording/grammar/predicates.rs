//! What is said of a party: `that can FLY`, `is Battle-shocked`, `contains 10 or more models`.

use super::basics::{
    Input, Parsed, clause_end, contains, is_clause_end, listed, number, skip, starts_with,
    without_dice, words,
};
use super::parties::{keywords, mark};
use super::provisos::proviso;
use super::whereabouts::whereabouts;
use crate::wh40k::wording::syntax::{Party, State, negated};
use crate::wh40k::wording::tokens::{Token, written};
use crate::wh40k::wording::vocabulary::{are_core_keywords, is_name_word};
use wargauge_kernel::attack::rules::Fact;
use winnow::combinator::{alt, delimited, fail, not, opt, peek, preceded, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::any;

/// Words at which a description is over, because the main clause goes on.
const MAIN_VERBS: &str = "makes|make|has|have|gain|gains|gets|can|cannot|suffers|suffer|targets|you_can|add|subtract|\
    improve|worsen|reroll|instead|as_well|until|while|if|when|and_roll|and_one|and_select|and_each|and_,|and_those|\
    and_add|and_improve|and_you|and_the|and_if|and_while|and_models|and_weapons|or_makes|with_a|is|are|to_be|ends|end|\
    by_1|by_2|by_3|to_an_unmodified|to_have|equipped|in_a_turn|against|scores|or_if|or_while|then_roll|then_select|and_up";

/// One of the things that may follow a party's noun, as what it adds to the party.
pub(super) fn description(input: &mut Input<'_>) -> Parsed<Party> {
    let idle = alt((
        words("from_your_army|with_this_ability|with_this_enhancement|on_the_battlefield"),
        (words("with the"), rule_name, words("ability")).void(),
    ));
    let goes_on = (words("and"), peek(words("is within"))).void();
    let relative = preceded(
        alt((words(",? and? that|which|who"), goes_on)),
        known_predicate,
    );
    let bare = any_or_all(alt((whereabouts, strength)));
    let known = alt((relative, keyword_with, with_toughness, bare));
    alt((
        idle.value(Party::default()),
        terminated(known, description_end),
        unknown_description,
    ))
    .parse_next(input)
}

/// The name of an army's rule. Only units that have such a rule hold those that ask for it.
fn rule_name(input: &mut Input<'_>) -> Parsed<String> {
    let is_core = starts_with(input, "deadly|deep|lone|scouts|infiltrators|fights|stealth");
    keywords.verify(|_: &String| !is_core).parse_next(input)
}

fn description_end(input: &mut Input<'_>) -> Parsed<()> {
    let goes_on = words(
        "(|that|which|and|from_your|within|with|hit|'s|or_a|or_an|or_one|,_or_one|or_up|or_the_closest|\
        visible|for_each|for_every|during|in_your|in_the_fight",
    );
    alt((clause_end, peek(words(MAIN_VERBS)), peek(goes_on))).parse_next(input)
}

fn unknown_description(input: &mut Input<'_>) -> Parsed<Party> {
    let is_relative = skip(input, "and? that|which|whose")
        || skip(input, "and_is|and_was|and_are|and_were|,_that_is");
    let opening = "within|wholly|on|in|with_the|with_one|with_an|with_this|with_every|without|hit|visible|affected|\
        engaged|embarked|selected|not|more|at|below|under|and_visible|and_within|and_not|containing|struck|being_rolled";
    let is_an_attack = starts_with(
        input,
        "attack|attacks|unit|model|weapon|targets|target|targeted|enemy_unit|enemy_model",
    );
    if is_an_attack
        || starts_with(input, "in a_turn|addition")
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
            || starts_with(&tokens[index..], "and that? is within")
            || starts_with(&tokens[index..], MAIN_VERBS) && !is_own_verb
    })?;
    if names_keywords(said) {
        return fail(input);
    }
    // These only say which unit of a roll is meant.
    if starts_with(said, "struck|being_rolled") {
        return Ok(Party::default());
    }
    Ok(Party::in_state(State::Other(proviso(said))))
}

/// Keywords are never forced, so words that ask for them alone cannot pass for a fact of the table.
pub(super) fn names_keywords(said: Input<'_>) -> bool {
    contains(said, "keyword|keywords") && !contains(said, "or|within|'s|selected")
}

/// Things that are said of one party, with `and` or `or` between them.
fn any_or_all<'t>(
    mut item: impl Parser<Input<'t>, Party, EmptyError>,
) -> impl Parser<Input<'t>, Party, EmptyError> {
    move |input: &mut Input<'t>| {
        let mut ways = Vec::new();
        let mut way = item.parse_next(input)?;
        loop {
            let mut rest = *input;
            let is_or = skip(&mut rest, "and_/_or|or");
            let is_and = !is_or && skip(&mut rest, "and that|which?");
            match (is_or || is_and).then(|| item.parse_next(&mut rest)) {
                Some(Ok(next)) if is_or => ways.push(std::mem::replace(&mut way, next)),
                Some(Ok(next)) => way.narrow(&next),
                Some(Err(_)) | None => break,
            }
            *input = rest;
        }
        ways.push(way);
        Ok(Party::any_of(ways))
    }
}

/// Verbs and what follows them, where a scenario can tell whether they hold.
pub(super) fn known_predicate(input: &mut Input<'_>) -> Parsed<Party> {
    any_or_all(predicate).parse_next(input)
}

fn predicate(input: &mut Input<'_>) -> Parsed<Party> {
    let in_cover = words("has|have the benefit of cover against_that_attack?");
    alt((
        takes_its_turn.value(Party::default()),
        moved,
        preceded(words("has|have|did not"), moved).verify_map(opposite),
        in_cover.value(Party::in_state(State::InCover)),
        words("can fly").value(Party::with_keywords("Fly".to_owned())),
        words("cannot|can_not fly").value(Party::with_keywords(negated("Fly"))),
        keyword_had.map(Party::with_keywords),
        alt((holding, preceded(words("has|have"), toughness))),
        preceded(words("is|are also|currently|still?"), any_or_all(how_it_is)),
    ))
    .parse_next(input)
}

/// What is true of any unit that is about to attack, or to be attacked.
fn takes_its_turn(input: &mut Input<'_>) -> Parsed<()> {
    let phases = || listed(words("to? shoot|fight|attack")).void();
    let to_act = (
        words("has|have not already|yet? been selected"),
        phases(),
        words("this_phase|that_phase?"),
    );
    let targeted = words(
        "was|were selected as the|a target|targets of|as one or more of \
        the_attacking_unit|that_enemy_unit|that_unit 's attacks",
    );
    alt((
        to_act.void(),
        (words("has just been selected"), phases()).void(),
        (words("is|are eligible"), phases()).void(),
        words("has|have not yet? shot|fought this_phase?"),
        words("has selected its targets"),
        words("is|are on the battlefield"),
        targeted,
    ))
    .parse_next(input)
}

fn moved(input: &mut Input<'_>) -> Parsed<Party> {
    let charged = alt((
        words("just? made|makes|make|ends|ended|finishes|completes a|its charge move?"),
        words("charged|charges"),
    ));
    let advanced = alt((
        words("advances|advanced|advance"),
        words("makes|made|is_selected_to_make an advance move?"),
        words("is_selected|been_selected to advance"),
    ));
    let state = alt((
        charged.value(State::Charged),
        advanced.value(State::Advanced),
        words("remained|remains|remain stationary").value(State::Stationary),
    ));
    let this_turn = || words("this_turn|that_turn?");
    let state = delimited(words("has|have?"), state, this_turn()).parse_next(input)?;
    let other = alt((
        words("or was|were charged").value("it was charged"),
        words("/|or fall-back|fall_back|falls_back|fell_back move?").value("it fell back"),
    ));
    let other = opt(terminated(other, this_turn())).parse_next(input)?;
    let ways = [
        Some(state),
        other.map(|other| State::Other(other.to_owned())),
    ];
    let ways = ways.into_iter().flatten().map(Party::in_state);
    Ok(Party::any_of(ways.collect()))
}

/// The party of which one thing that was said is not so.
pub(super) fn opposite(said: Party) -> Option<Party> {
    match (&said.keywords[..], &said.states[..]) {
        ([test], []) => Some(Party::with_keywords(negated(test))),
        ([], [state]) => Some(Party::in_state(State::Not(Box::new(state.clone())))),
        _ => None,
    }
}

fn how_it_is(input: &mut Input<'_>) -> Parsed<Party> {
    if let Some(far) = opt(preceded(peek(words("not")), whereabouts)).parse_next(input)? {
        return Ok(far);
    }
    if skip(input, "not") {
        return how_it_is.verify_map(opposite).parse_next(input);
    }
    let is_keyword =
        |test: &String| !["Guided", "Spotted", "Attached", "Observer"].contains(&&**test);
    let kind = delimited(words("a|an enemy?"), keywords, opt(words("unit|model")));
    let core = keywords.verify(|test: &String| are_core_keywords(test));
    alt((
        words("battle-shocked").value(Party::in_state(State::Shocked)),
        whereabouts,
        strength,
        alt((kind.verify(is_keyword), core)).map(Party::with_keywords),
        words("a|an enemy? unit").value(Party::default()),
        term.map(|term| Party::in_state(State::Called(term))),
    ))
    .parse_next(input)
}

/// A rule's own word for how a unit stands: `shaken`, `your quarry`, `within Signal Range`.
pub(super) fn term(input: &mut Input<'_>) -> Parsed<String> {
    let capital = || any.verify(|token: &Token<'_>| token.is_capital() && !token.is("engagement"));
    let range = (words("within"), capital(), words("range")).take();
    let of_army = words("of_that_model_and? of_your_army?");
    let word = any.verify(|token: &Token<'_>| {
        let is_an_event = token.is("destroyed|hit|set|allocated|removed|attached|battle-shocked");
        is_name_word(token) && !is_an_event
    });
    let is_over = alt((clause_end, peek(words("until|and|or|each_time|if"))));
    alt((
        terminated(range, (of_army, not(words("of")))).map(written),
        mark,
        terminated(word.take(), is_over).map(written),
    ))
    .parse_next(input)
}

fn strength(input: &mut Input<'_>) -> Parsed<Party> {
    const HALF: &str = "half-strength|half_strength";
    const STARTING: &str = "its|their? starting strength";
    alt((
        (words("below|not_at"), words(STARTING)).value(Fact::BelowStartingStrength),
        (words("at|not_below"), words(STARTING)).value(Fact::AtStartingStrength),
        (words("at or below"), words(HALF)).value(Fact::AtMostHalfStrength),
        (words("below"), words(HALF)).value(Fact::BelowHalfStrength),
        (words("not_below|at_or_above"), words(HALF)).value(Fact::NotBelowHalfStrength),
        (words("above"), words(HALF)).value(Fact::AboveHalfStrength),
    ))
    .map(|fact| Party::in_state(State::Fact(fact)))
    .parse_next(input)
}

/// `5 or more`, `10+`, `fewer than 5`: the least and the most, of which one is open.
fn bounds(input: &mut Input<'_>) -> Parsed<(u16, u16)> {
    let count = || number.map(u16::from);
    let short = any.verify_map(|token: Token<'_>| token.word.strip_suffix('+')?.parse().ok());
    let least = alt((
        short,
        terminated(count(), words("or more|higher|greater")),
        preceded(words("at least"), count()),
        preceded(words("more than"), count()).map(|count| count + 1),
    ));
    let most = alt((
        terminated(count(), words("or fewer|less|lower")),
        preceded(words("fewer|less than"), count()).verify_map(|count| count.checked_sub(1)),
    ));
    alt((
        least.map(|least| (least, u16::MAX)),
        most.map(|most| (0, most)),
    ))
    .parse_next(input)
}

/// The models or the wounds that a unit has.
fn holding(input: &mut Input<'_>) -> Parsed<Party> {
    let size = alt((
        delimited(
            words("contains|contain|has|have|includes"),
            bounds,
            words("models"),
        ),
        preceded(words("has a starting strength of"), bounds),
    ));
    let size = size.map(|bounds| match bounds {
        (0, most) => Fact::ModelsAtMost(most),
        (least, _) => Fact::ModelsAtLeast(least),
    });
    let model = delimited(
        words("contains|contain|includes one_or_more|a|an?"),
        keywords,
        words("model|models?"),
    );
    let hurt = words("has lost one or more wounds").value(Fact::BelowStartingStrength);
    let has_company = words("contains one or more other models").value(Fact::ModelsAtLeast(2));
    let damaged = preceded(words("has"), wounds_left).map(Fact::WoundsAtMost);
    alt((
        alt((size, has_company, hurt, damaged)).map(State::Fact),
        model.map(State::Contains),
    ))
    .map(Party::in_state)
    .parse_next(input)
}

fn toughness(input: &mut Input<'_>) -> Parsed<Party> {
    preceded(words("a toughness|t characteristic? of"), bounds)
        .map(|(least, most)| Party::in_state(State::Toughness(least, most)))
        .parse_next(input)
}

fn with_toughness(input: &mut Input<'_>) -> Parsed<Party> {
    preceded(words("with"), toughness).parse_next(input)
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
    let test = if is_negated { negated(&test) } else { test };
    Ok(Party::with_keywords(test))
}
