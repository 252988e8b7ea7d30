//! Where a party stands: `within 6" of this model`, `within range of an objective marker`.

use super::basics::{Input, Parsed, contains, inches, skip, words};
use super::parties::{bare_party, keywords};
use crate::wh40k::wording::syntax::{ENGAGEMENT_RANGE, Party, Role, State};
use crate::wh40k::wording::tokens::Token;
use crate::wh40k::wording::vocabulary::is_name_word;
use wargauge_kernel::attack::rules::Fact;
use winnow::combinator::{alt, delimited, fail, not, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::any;

pub(super) fn whereabouts(input: &mut Input<'_>) -> Parsed<Party> {
    let seen = (words("fully? visible"), opt((words("to"), bare_party)));
    alt((
        on_objective,
        words("within half range").value(Party::in_state(State::HalfRange)),
        far_from_friends.value(Party::in_state(State::Fact(Fact::Alone))),
        at_a_distance.with_taken().map(with_sight),
        words("visible to the attacking model|unit").value(Party::in_state(State::SeenByAttacker)),
        seen.value(Party::in_state(State::Visible)),
    ))
    .parse_next(input)
}

/// Adds the sight that `within 12" of and visible to this model` asks for.
fn with_sight((mut party, said): (Party, Input<'_>)) -> Party {
    if matches!(party.states[..], [State::NearOwner(_)]) && contains(said, "and visible to") {
        party.states.push(State::SeenByOwner);
    }
    party
}

fn on_objective(input: &mut Input<'_>) -> Parsed<Party> {
    let mut party = Party::in_state(State::OnObjective);
    words("wholly? within|in range of").parse_next(input)?;
    if !skip(input, "an|one_or_more|any objective|objectives") {
        let name = any.verify(|token: &Token<'_>| is_name_word(token) && !token.is("objective"));
        let name = repeat::<_, _, (), _, _>(0..=3, name);
        (words("that|your|the selected?"), name, words("objective")).parse_next(input)?;
        (party.states).push(State::Other("it is the right objective".to_owned()));
    }
    skip(input, "marker|markers");
    let holder = alt((
        words("you do not control").value("you do not hold the objective"),
        words("you control|controlled at_the_start_of_the_phase?").value("you hold the objective"),
        words("your opponent controls").value("the enemy holds the objective"),
    ));
    let holder = opt(preceded(words("that?"), holder)).parse_next(input)?;
    (party.states).extend(holder.map(|holder| State::Other(holder.to_owned())));
    Ok(party)
}

fn far_from_friends(input: &mut Input<'_>) -> Parsed<u16> {
    let friends = words("of|from one_or_more|any|all? other friendly units|unit");
    delimited(words("not_within|more_than"), inches, friends).parse_next(input)
}

fn at_a_distance(input: &mut Input<'_>) -> Parsed<Party> {
    if skip(input, "more than") {
        let inches = terminated(inches, words("away?")).parse_next(input)?;
        let near = near(input, inches)?;
        return Ok(Party::in_state(State::Not(Box::new(near))));
    }
    // A range that has a name is taken to reach at least as far as a fight does.
    let named = terminated(keywords_before_range, words("range"));
    let reach = alt((inches, named.value(ENGAGEMENT_RANGE)));
    let within = preceded(words("wholly? within|with"), reach);
    let is_named = input.iter().take(4).any(|token| token.is("range"))
        && !input.iter().take(3).any(|token| token.is("engagement"));
    let inches = alt((within, words("engaged").value(ENGAGEMENT_RANGE))).parse_next(input)?;
    let near = near(input, inches)?;
    match near {
        State::NearFriend(..) | State::NearOwner(_) if is_named => {
            let farther = State::Other("it is within the range that the rule names".to_owned());
            Ok(Party::any_of([near, farther].map(Party::in_state).into()))
        }
        _ if is_named => fail(input),
        _ => Ok(Party::in_state(near)),
    }
}

fn keywords_before_range(input: &mut Input<'_>) -> Parsed<()> {
    any.verify(|token: &Token<'_>| token.is_capital() || token.is("engagement"))
        .void()
        .parse_next(input)
}

/// Whom a distance is measured to. With nobody named, it is the other end of the attack.
fn near(input: &mut Input<'_>, inches: u16) -> Parsed<State> {
    let is_fighting = inches == ENGAGEMENT_RANGE && super::basics::starts_with(input, "with");
    let is_measured_to = skip(input, "of|with|from");
    let is_seen = skip(input, ",? and visible to ,?");
    if !is_measured_to && !is_seen {
        return Ok(State::Within(inches));
    }
    if skip(
        input,
        "one_or_more|a|any? friendly? unit|units|model|models with this ability",
    ) {
        return Ok(State::NearOwner(inches));
    }
    let other = terminated(bare_party, not(keywords)).parse_next(input)?;
    let is_plain = other.states.is_empty();
    Ok(match (other.role, &other.tests()[..]) {
        (Role::Owner | Role::OwnUnit, []) => State::NearOwner(inches),
        (Role::Subject | Role::EarlierModel | Role::Earlier, []) if other.hints.is_empty() => {
            State::Within(inches)
        }
        (Role::Enemy | Role::EarlierEnemy | Role::Attacker, []) if is_plain => {
            State::NearEnemy(inches)
        }
        (Role::Enemy | Role::Anyone, [test])
            if is_plain && is_fighting && !starts_a_description(input) =>
        {
            State::EngagedWith(test.clone())
        }
        (Role::Friend, [test]) if is_plain && !starts_a_description(input) => {
            State::NearFriend(test.clone(), inches)
        }
        _ => return fail(input),
    })
}

/// More that is said of the friend would be taken to be said of the party near it.
fn starts_a_description(input: Input<'_>) -> bool {
    super::basics::starts_with(input, "(|with|which|that_is|that_are|that_has|that_have")
}
