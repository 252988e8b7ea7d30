//! Phrases for units and models: `a friendly VEHICLE model within 6"`, `models in that unit`.

use super::basics::{
    Input, Parsed, contains, listed, number, skip, starts_with, without_dice, words,
};
use super::provisos::{SOME_CONDITION, proviso};
use crate::wh40k::wording::syntax::{ENGAGEMENT_RANGE, Party, Role, State, Tests, negated};
use crate::wh40k::wording::tokens::{Token, written};
use crate::wh40k::wording::vocabulary::{are_core_keywords, is_keyword, is_name_word, is_standing};
use winnow::combinator::{alt, delimited, fail, not, opt, preceded, repeat, terminated};
use winnow::prelude::*;
use winnow::token::any;

pub(super) const NOUN: &str = "unit|units|model|models";

/// A unit or some models, without what may follow its noun.
pub(super) fn bare_party(input: &mut Input<'_>) -> Parsed<Party> {
    alt((models_in_unit, simple_party)).parse_next(input)
}

/// Any text that is a list of keywords and ends in `only`, as the start of an enhancement is.
pub(in crate::wh40k::wording) fn keywords_only(mut input: Input<'_>) -> Option<Tests> {
    let mut tests = noun_with_keywords(&mut input).ok()?;
    tests.extend(excluded_keywords(&mut input));
    words("only").parse_next(&mut input).ok()?;
    tests.extend(excluded_keywords(&mut input));
    Some(tests)
}

fn excluded_keywords(input: &mut Input<'_>) -> Option<String> {
    match opt(excluding).parse_next(input).ok()?? {
        Exclusion::Units(test) | Exclusion::Models(test) | Exclusion::Either(test) => Some(test),
        Exclusion::Other(_) | Exclusion::Idle => None,
    }
}

fn noun_with_keywords(input: &mut Input<'_>) -> Parsed<Tests> {
    let (options, _) = listed(terminated(keywords, opt(words(NOUN)))).parse_next(input)?;
    Ok(vec![options.join("/")])
}

/// `Each CHARACTER model in that unit`.
fn models_in_unit(input: &mut Input<'_>) -> Parsed<Party> {
    skip(
        input,
        "all_of_the|all_the|a|an|each|every|all|any|the|one_or_more|one",
    );
    let is_other = skip(input, "other");
    // Leaders are characters, and the unit that they lead seldom has any.
    let bodyguard = words("bodyguard").value(negated("Character"));
    let kind = opt(alt((bodyguard, keyword_test))).parse_next(input)?;
    words("model|models 's?").parse_next(input)?;
    if starts_with(input, "from_your_army_in") {
        skip(input, "from your army");
    }
    let excluded = opt(excluding).parse_next(input)?;
    // The data sometimes leaves the `in` out.
    if !starts_with(input, "that_unit|this_unit") || kind.is_some() {
        words("in|from|of").parse_next(input)?;
    }
    let mut unit = if skip(input, "either|each|one|both of your units") {
        Party::new(Role::OwnUnit)
    } else {
        simple_party(input)?
    };
    if is_other {
        return fail(input);
    }
    unit.is_models = true;
    unit.models.extend(kind);
    if let Some(exclusion) = excluded {
        exclusion.add_to(&mut unit);
    }
    Ok(unit)
}

fn simple_party(input: &mut Input<'_>) -> Parsed<Party> {
    alt((own_party, earlier_party, new_party)).parse_next(input)
}

fn own_party(input: &mut Input<'_>) -> Parsed<Party> {
    if skip(input, "its|their own? unit") {
        return Ok(Party::new(Role::OwnUnit));
    }
    let some_models = delimited(words("this unit 's"), keywords, words("model|models"));
    if let Some(test) = opt(some_models).parse_next(input)? {
        return Ok(Party {
            models: vec![test],
            is_models: true,
            ..Party::new(Role::OwnUnit)
        });
    }
    let mut party = if skip(input, "the_bearer|bearer|this_model|your_model") {
        Party::new(Role::Owner)
    } else if skip(input, "this|your selected? unit|units") {
        Party::new(Role::OwnUnit)
    } else if skip(input, "this") {
        keywords(input)?;
        let is_unit = skip(input, "unit");
        skip(input, "model");
        Party::new(if is_unit { Role::OwnUnit } else { Role::Owner })
    } else {
        words("one_of? your selected?").parse_next(input)?;
        let keywords = terminated(keywords, words(NOUN)).parse_next(input)?;
        Party {
            hints: vec![keywords.clone()],
            keywords: vec![keywords],
            ..Party::new(Role::OwnUnit)
        }
    };
    if skip(input, "'s unit") {
        party.role = Role::OwnUnit;
    }
    Ok(party)
}

fn earlier_party(input: &mut Input<'_>) -> Parsed<Party> {
    if skip(input, "one model with this ability") {
        return Ok(Party::new(Role::Owner));
    }
    if skip(input, "it|they|the_model") {
        return Ok(Party::new(Role::Subject));
    }
    if skip(input, "both|each of those units")
        || starts_with(input, "the unit has|is") && skip(input, "the unit")
    {
        return Ok(Party::new(Role::OwnUnit));
    }
    if skip(input, "the unit being rolled for") || starts_with(input, "each unit struck") {
        skip(input, "each unit");
        return Ok(Party::new(Role::EarlierEnemy));
    }
    if skip(input, "the target of that|the|those attack|attacks") {
        return Ok(Party::new(Role::Target));
    }
    let is_attacker = starts_with(input, "the attacking");
    if skip(input, "the attacking|enemy unit|model") {
        skip(input, "'s unit");
        return Ok(Party::new(if is_attacker {
            Role::Attacker
        } else {
            Role::EarlierEnemy
        }));
    }
    let is_definite = starts_with(input, "the");
    words("one_of_those|each_of_those|that|those|these|such_a|such_an|such|the")
        .parse_next(input)?;
    let is_selected = skip(input, "selected|same|chosen");
    let side = side(input);
    let is_target = skip(input, "target");
    let named = opt(keywords).parse_next(input)?;
    let is_model = starts_with(input, "model|models");
    let has_noun = skip(input, NOUN);

    let is_known = !is_definite || is_selected || is_target;
    if !has_noun && !is_target && named.is_none() || !is_known {
        return fail(input);
    }
    let is_its_unit = skip(input, "'s unit");
    let role = match side {
        Some(Role::Enemy) => Role::EarlierEnemy,
        Some(_) => Role::EarlierFriend,
        None if is_target => Role::Target,
        None if is_model && !is_its_unit && named.is_none() => Role::EarlierModel,
        None => Role::Earlier,
    };
    Ok(Party {
        hints: Vec::from_iter(named.filter(|_| role == Role::Earlier)),
        ..Party::new(role)
    })
}

fn side(input: &mut Input<'_>) -> Option<Role> {
    if skip(input, "friendly|allied") {
        Some(Role::Friend)
    } else {
        skip(input, "enemy").then_some(Role::Enemy)
    }
}

fn new_party(input: &mut Input<'_>) -> Parsed<Party> {
    let mut party = Party::default();
    if skip(input, "your army 's") {
        // Which unit has a title of the army's is known only on the table.
        let title = terminated(keywords, words(NOUN)).parse_next(input)?;
        party.states.push(State::Called(format!("the {title}")));
        party.role = Role::Friend;
        return Ok(party);
    }
    if skip(
        input,
        "the|your|its|this_model_'s|this_unit_'s|the_bearer_'s",
    ) {
        // Which one is meant is known only on the table.
        party.states.push(State::Other(String::new()));
    } else if !skip(input, "one_or_more|an|a|each|every|all|any") {
        skip(input, "up to");
        opt(number).parse_next(input)?;
    }
    let is_other = skip(input, "other|another");
    let mut named = None;
    loop {
        if let Some(role) = side(input) {
            party.role = role;
        } else if let Some(state) = opt(standing).parse_next(input)? {
            party.states.extend(state);
        } else if named.is_none() && !starts_with(input, NOUN) {
            named = opt(keyword_test).parse_next(input)?;
            if named.is_none() {
                break;
            }
        } else {
            break;
        }
    }
    finish_new_party(input, party, named, is_other)
}

fn finish_new_party(
    input: &mut Input<'_>,
    mut party: Party,
    mut named: Option<String>,
    is_other: bool,
) -> Parsed<Party> {
    // A bare name that has something is that of a model.
    let is_model = starts_with(input, "model|models")
        || party.role == Role::Anyone && starts_with(input, "has|gains");
    if skip(input, "target|targets|quarry|prey") {
        skip(input, "unit");
        // What stands before it is the name of a mark, and no keyword.
        let mark = named.take_if(|named| !are_core_keywords(named));
        party
            .states
            .extend(mark.map(|name| State::Called(format!("the {name} target"))));
    } else if !skip(
        input,
        "units_or_models|unit_or_model|unit|units|model|models",
    ) && (named.is_none()
        || starts_with(
            input,
            "weapon|weapons|attack|attacks|ability|roll|rolls|phase",
        ))
    {
        return fail(input);
    }
    let another = preceded(
        words("or|and a|an|one? friendly|enemy?"),
        terminated(keywords, words(NOUN)),
    );
    if let Some(named) = &mut named
        && let Some(more) = opt(another).parse_next(input)?
    {
        *named = format!("{named}/{more}");
    }
    let is_a_holder = starts_with(input, "with this ability") && party.role == Role::Anyone;
    if skip(input, "from|in your army")
        || is_model && skip(input, "your army")
        || is_a_holder
        || starts_with(input, "( excluding") && follows_army(input)
    {
        party.role = Role::Friend;
    } else if party.role == Role::Anyone && starts_with(input, "affected by this ability") {
        party.role = Role::OtherFriend;
    } else if skip(input, "from|in your opponent 's army") {
        party.role = Role::Enemy;
    }
    if is_other && party.role == Role::Friend {
        party.role = Role::OtherFriend;
    }
    party.is_models = is_model;
    if is_model {
        party.models.extend(named);
    } else {
        party.keywords.extend(named);
    }
    Ok(party)
}

/// Whether `from your army` comes after the brackets that are next.
fn follows_army(input: Input<'_>) -> bool {
    let close = input.iter().position(|token| token.is(")"));
    close.is_some_and(|close| starts_with(&input[close + 1..], "from your army"))
}

/// A word before the noun that says how a unit stands, unless that is true of any target.
fn standing(input: &mut Input<'_>) -> Parsed<Option<State>> {
    if skip(input, "engaged") {
        return Ok(Some(State::Within(ENGAGEMENT_RANGE)));
    }
    // It counts only on the way to a noun.
    let has_noun = input
        .iter()
        .take(7)
        .any(|token| token.is("unit|units|model|models|target"));
    let next = input.get(1).copied();
    any.verify(|token: &Token<'_>| has_noun && is_standing(token, next.as_ref()))
        .map(|token: Token<'_>| match token.word {
            "battle-shocked" => Some(State::Shocked),
            "visible" => Some(State::Visible),
            "eligible" | "new" => None,
            "closest" => Some(State::Other(proviso(&[token]))),
            "hidden" | "attached" | "destroyed" => Some(State::Called(token.word.to_owned())),
            _ if token.is_capital() || token.word.ends_with(['d', 'n', 'g']) => {
                Some(State::Called(token.shown.to_owned()))
            }
            _ => Some(State::Other(SOME_CONDITION.to_owned())),
        })
        .parse_next(input)
}

fn keyword_test(input: &mut Input<'_>) -> Parsed<String> {
    let is_negated = skip(input, "non-");
    let test = keywords(input)?;
    Ok(if is_negated { negated(&test) } else { test })
}

/// Some keywords, of which any will do.
pub(super) fn keywords(input: &mut Input<'_>) -> Parsed<String> {
    let (phrases, _) = listed(keyword_phrase).parse_next(input)?;
    Ok(phrases.join("/"))
}

pub(super) fn keyword_phrase(input: &mut Input<'_>) -> Parsed<String> {
    let all = *input;
    let mut length = 0;
    loop {
        let rest = &all[length..];
        let is_joiner = |token: &&Token<'_>| {
            length > 0 && (token.is("of|the|'s") || token.is_marked && token.is("with|in|on|for"))
        };
        let joiners = rest.iter().take_while(is_joiner).count();
        let is_more = rest.get(joiners).is_some_and(|token| {
            let is_marked_too = joiners > 0 && token.is_marked && token.is("ranged|melee")
                || length > 0 && token.shown == "WEAPON";
            (is_keyword(token) || is_marked_too) && !token.is("battle-shocked|attached|prey|quarry")
        });
        if !is_more {
            break;
        }
        length += joiners + 1;
    }
    if length == 0 {
        return fail(input);
    }
    *input = &all[length..];
    Ok(written(&all[..length]))
}

/// A rule's own name for the enemy that it has picked, as `the quarry` is for `this model's quarry`.
pub(super) fn mark(input: &mut Input<'_>) -> Parsed<String> {
    let is_the_players = starts_with(input, "your");
    words("its|their|your|this_model_'s|this_unit_'s|the_bearer_'s").parse_next(input)?;
    let part = any.verify(|token: &Token<'_>| {
        is_name_word(token) && !token.is("opponent|own|starting") || token.is("of")
    });
    let name = repeat::<_, _, (), _, _>(1..=5, part)
        .take()
        .parse_next(input)?;
    // `Your WARDENS unit` is a friend.
    if starts_with(input, "model|models|'s|weapon|weapons")
        || is_the_players && starts_with(input, NOUN)
    {
        return fail(input);
    }
    let noun = opt(words("target|unit").take()).parse_next(input)?;
    Ok(format!(
        "the {}",
        written(&[name, noun.unwrap_or_default()].concat())
    ))
}

/// What `(excluding …)` leaves out.
#[derive(Clone)]
pub(super) enum Exclusion {
    /// A test of the unit.
    Units(String),
    /// A test of each model.
    Models(String),
    /// A test of whichever of those the phrase before it speaks of.
    Either(String),
    /// What the player must check, where no keyword decides it.
    Other(String),
    /// Only units that could not be attacked anyway.
    Idle,
}

impl Exclusion {
    pub(super) fn add_to(self, party: &mut Party) {
        match self {
            Self::Models(test) => party.models.push(test),
            Self::Either(test) if party.is_models => party.models.push(test),
            Self::Units(test) | Self::Either(test) => party.keywords.push(test),
            Self::Other(proviso) => party.states.push(State::Other(proviso)),
            Self::Idle => {}
        }
    }
}

/// `(excluding MONSTERS and VEHICLES)`. It fails where weapons or attacks are left out.
pub(super) fn excluding(input: &mut Input<'_>) -> Parsed<Exclusion> {
    let kind = delimited(
        (opt(words("a|an|enemy")), not(standing)),
        keywords,
        opt(words(NOUN)),
    );
    let by_keyword = terminated(listed(kind).with_taken(), words(")")).map(|((kinds, _), said)| {
        let test = negated(&kinds.join("/"));
        match (contains(said, "unit|units"), contains(said, "model|models")) {
            (true, _) => Exclusion::Units(test),
            (false, true) => Exclusion::Models(test),
            (false, false) => Exclusion::Either(test),
        }
    });
    let that_fly =
        words("units|models|those that can fly )").value(Exclusion::Either(negated("Fly")));
    let otherwise = |input: &mut Input<'_>| {
        let said = without_dice(input, |_, _| false)?;
        words(")").parse_next(input)?;
        if contains(said, "weapon|weapons|attack|attacks")
            || !contains(said, "unit|units|model|models|those")
        {
            return fail(input);
        }
        Ok(match contains(said, "lone operative") {
            true => Exclusion::Idle,
            false => Exclusion::Other("the unit is none that it leaves out".to_owned()),
        })
    };
    preceded(
        words("( excluding|except"),
        alt((by_keyword, that_fly, otherwise)),
    )
    .parse_next(input)
}
