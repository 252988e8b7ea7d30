//! Triggers and conditions: `each time …`, `while …`, `if … or …`.

use super::attacks::{attack_is_made, attack_made, attacks, bracketed, comparison, owned_attacks};
use super::basics::{
    Input, Parsed, clause_end, contains, following, inches, is_clause_end, listed, number, skip,
    starts_with, without_dice, words,
};
use super::changes::{stat, subjects};
use super::described::{party, target};
use super::moments::{phase_in, subject_of, timing_in};
use super::parties::{NOUN, bare_party, keyword_phrase, keywords};
use super::predicates::{description, known_predicate, names_keywords, opposite};
use super::provisos::proviso;
use crate::wh40k::units::Timing;
use crate::wh40k::wording::syntax::{Attacks, Limit, Party, Role, State, Subject, negated};
use wargauge_kernel::attack::rules::Fact;
use wargauge_kernel::attack::{Condition, Roll};
use winnow::combinator::{alt, delimited, fail, opt, peek, preceded, separated, terminated};
use winnow::prelude::*;

const OPENING: &str = "each_time|every_time|the_first_time|the_next_time|just_after|just_before|as_long_as|\
    provided_that|provided|when|while|if|after|before|unless";
/// Where a condition lacks its comma, these show that it is over.
const AFTER_CONDITION: &str = "you_can|add|subtract|improve|worsen|reroll|instead|as_well|until|and_add|and_improve|\
    and_you_can|and_subtract|and_each_time";
const OR: &str = ",? and_/_or|or if|while|when?";

/// A condition or several. `And if` binds less tightly than `or`, and a bare `and` more.
pub(super) fn clause(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let is_negated = starts_with(input, "unless");
    let is_rare = starts_with(input, "the first|next");
    words(OPENING).parse_next(input)?;
    // A Lone Operative is none while it leads, whether or not the rule says so.
    if is_negated
        && contains(input, "has the? lone operative")
        && skip(input, "it is leading a unit")
    {
        return Ok(Vec::new());
    }
    if is_negated {
        return alt((exception, unknown_condition)).parse_next(input);
    }
    let groups: Vec<Vec<Limit>> =
        separated(1.., any_of, words("and if|while")).parse_next(input)?;
    let mut limits = groups.concat();
    limits.extend(is_rare.then_some(Limit::LimitedUse(1)));
    Ok(limits)
}

fn any_of(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let mut ways: Vec<Vec<Limit>> = separated(1.., all_of, words(OR)).parse_next(input)?;
    Ok(match ways.len() {
        1 => ways.remove(0),
        _ => vec![Limit::Either(ways)],
    })
}

fn all_of(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let mut limits = condition(input)?;
    while !starts_with(input, "and if|while|/")
        && !starts_with(input, AFTER_CONDITION)
        && let Some(more) = opt(preceded(words("and"), condition)).parse_next(input)?
    {
        limits.extend(more);
    }
    Ok(limits)
}

fn condition(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    alt((known_condition, unknown_condition)).parse_next(input)
}

fn known_condition(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let one = alt((
        words("it|you|they does|do so?").value(Limit::IfDone),
        comparison.map(only_when),
        alt((about_the_attack, attack_made.map(Limit::Trigger))),
        failed_save,
        rolling,
        already_had,
        overwatch,
        alt((led, in_the_same_unit, alone)),
    ));
    alt((
        terminated(one, condition_end).map(|limit| vec![limit]),
        terminated(goes_without_saying, condition_end).value(Vec::new()),
        terminated(turn_comes, condition_end),
        terminated(critical_wound, condition_end),
        terminated(about_a_party, condition_end),
    ))
    .parse_next(input)
}

fn condition_end(input: &mut Input<'_>) -> Parsed<()> {
    let next = alt((
        words("and|if|while|when|each_time|that_attack"),
        words(AFTER_CONDITION),
    ));
    // After `or` there must be another condition, and not more of this one.
    let another = alt((
        words(",_or|or if|while|when"),
        words(", or the|a|an"),
        words("or it|this|that|the|your|you|there"),
    ));
    alt((clause_end, peek(next), peek(another))).parse_next(input)
}

/// What is true of any unit that has the rule.
fn goes_without_saying(input: &mut Input<'_>) -> Parsed<()> {
    alt((
        (words("your army faction is"), keyword_phrase).void(),
        (bare_party, words("has an insv|invulnerable_save")).void(),
        words("the|its saving_throw|save is failed"),
        words("doing_so|you_use_this_stratagem"),
    ))
    .parse_next(input)
}

fn only_when(when: Condition) -> Limit {
    Limit::Attacks(Attacks {
        when: vec![when],
        ..Attacks::default()
    })
}

/// `It targets a VEHICLE`, `that attack is a melee attack`.
fn about_the_attack(input: &mut Input<'_>) -> Parsed<Limit> {
    let aimed = preceded(
        words("it_targets|it_targeted|they_target|they_targeted|targeting"),
        target,
    );
    let kind = preceded(words("it|that_attack|the_attack is|was"), attacks);
    let with_unit = preceded(words("making|resolving attacks with"), bare_party)
        .verify(|party: &Party| matches!(party.role, Role::Owner | Role::OwnUnit));
    let making = preceded(words("making|resolving"), attacks);
    let earlier = alt((
        words("that|the|this|those attack|attacks|weapon"),
        (owned_attacks, words("targeted")).void(),
    ));
    let attacks = alt((
        preceded(peek(earlier), attack_is_made),
        aimed.map(Attacks::aimed_at),
        kind,
        making,
    ));
    alt((with_unit.map(Limit::Party), attacks.map(Limit::Attacks))).parse_next(input)
}

/// `An attack made by this model scores a Critical Wound against a unit`.
fn critical_wound(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let mut made = terminated(attacks, words("scores a critical wound")).parse_next(input)?;
    made.at = opt(preceded(words("against"), target))
        .parse_next(input)?
        .or(made.at);
    Ok(vec![
        Limit::Trigger(vec![made]),
        Limit::Critical { is_wound: true },
    ])
}

fn failed_save(input: &mut Input<'_>) -> Parsed<Limit> {
    let save = || words("a|an invulnerable? saving_throw|save_roll|save");
    let passive = preceded((save(), words("is failed for")), party);
    let made = delimited((save(), words("made? for")), party, words("is failed"));
    let active = terminated(bare_party, (words("fails"), save()));
    let hurt = terminated(
        bare_party,
        words("loses a wound ( excluding from? mortal wounds )"),
    );
    alt((passive, made, active, hurt))
        .map(Limit::FailedSave)
        .parse_next(input)
}

/// `You make a Damage roll for this model`, `rolling to determine how many attacks its gun makes`.
fn rolling(input: &mut Input<'_>) -> Parsed<Limit> {
    if skip(input, "you_roll|rolling to determine") {
        let weapon = alt((
            delimited(words("how many attacks"), attacks, words("gun? makes|make")),
            preceded(words("the number of attacks made with|by"), attacks),
        ))
        .parse_next(input)?;
        return Ok(Limit::Rolling {
            rolls: vec![Roll::Attacks],
            of: Some(Subject::Attacks(weapon)),
            is_invulnerable: false,
        });
    }
    let is_active = skip(input, "you_make|making");
    let is_invulnerable = starts_with(input, "an invulnerable");
    let roll = preceded(words("a|an? invulnerable?"), stat).verify_map(|stat| stat.roll().ok());
    let (rolls, _) = listed(roll).parse_next(input)?;
    if !is_active {
        words("is|if made").parse_next(input)?;
    }
    let of = opt(preceded(words("for"), subjects)).parse_next(input)?;
    Ok(Limit::Rolling {
        rolls,
        of: of.and_then(|subjects| subjects.into_iter().next()),
        is_invulnerable,
    })
}

fn already_had(input: &mut Input<'_>) -> Parsed<Limit> {
    words("such_a|that|a|those weapon|attack|attacks|weapons already has|have")
        .parse_next(input)?;
    alt((words("that|this ability").value(None), bracketed.map(Some)))
        .map(Limit::AlreadyHad)
        .parse_next(input)
}

fn overwatch(input: &mut Input<'_>) -> Parsed<Limit> {
    let said = without_dice(input, is_clause_end)?;
    if !contains(said, "overwatch") {
        return fail(input);
    }
    Ok(Limit::Overwatch)
}

/// `A SEER model`, as a test.
fn some_model(input: &mut Input<'_>) -> Parsed<String> {
    let noun = words("model|models|unit|units?");
    delimited(words("one_or_more|a|an?"), keywords, noun).parse_next(input)
}

fn led(input: &mut Input<'_>) -> Parsed<Limit> {
    let active = terminated(some_model, (words("is|are leading"), bare_party));
    let passive = preceded((bare_party, words("is being? led by")), some_model);
    alt((active, passive)).map(Limit::LedBy).parse_next(input)
}

fn in_the_same_unit(input: &mut Input<'_>) -> Parsed<Limit> {
    let same = || words("is|are in the same unit as");
    alt((
        terminated(some_model, (same(), words("this_model|the_bearer"))),
        preceded((words("this_model|the_bearer"), same()), some_model),
    ))
    .map(|test| {
        Limit::Party(Party {
            role: Role::OwnUnit,
            ..Party::in_state(State::Contains(test))
        })
    })
    .parse_next(input)
}

/// `There are no other friendly units within 6" of that unit`.
fn alone(input: &mut Input<'_>) -> Parsed<Limit> {
    words("there are no other").parse_next(input)?;
    let role = alt((
        words("friendly_units|units_from_your_army").value(None),
        words("enemy_units|units_from_your_opponent_'s_army").value(Some(Role::Target)),
    ))
    .parse_next(input)?;
    let lone = preceded((words("within"), inches, words("of")), bare_party).parse_next(input)?;
    Ok(Limit::Party(Party {
        role: role.unwrap_or(lone.role),
        ..Party::in_state(State::Fact(Fact::Alone))
    }))
}

/// `This unit is selected to shoot`, which only says in which phase.
fn turn_comes(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let passive = terminated(party, words("is|are selected|select to"));
    let active = preceded(words("you select"), terminated(party, words("to")));
    let chosen = alt((passive, active)).parse_next(input)?;
    let said = listed(words("to? shoot|fight|attack"))
        .take()
        .parse_next(input)?;
    skip(input, "in your|the shooting|fight phase");
    Ok(vec![Limit::Party(chosen), Limit::Phase(phase_in(said))])
}

fn about_a_party(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    // A mere name, as in `the Feast is over`, need not be a unit's.
    let is_a_party =
        |(party, said): &(Party, Input<'_>)| party.role != Role::Anyone || contains(said, NOUN);
    let (mut subject, _) = party.with_taken().verify(is_a_party).parse_next(input)?;
    if matches!(subject.role, Role::Owner | Role::OwnUnit | Role::Subject)
        && skip(input, "is_leading|leads|is_attached_to")
    {
        let mut led = bare_party(input)?;
        let is_from_the_start = skip(input, "at the start of the battle");
        while let Some(more) = opt(description).parse_next(input)? {
            led.narrow(&more);
        }
        // The leader's own models are all there until it is attacked.
        opt((words("and contains"), bare_party)).parse_next(input)?;
        led.role = Role::OwnUnit;
        led.narrow(&subject);
        let moment = is_from_the_start.then_some(Limit::BeforeBattle);
        return Ok([Limit::Leading(led)].into_iter().chain(moment).collect());
    }
    let second = opt(preceded(words("and_/_or|or"), bare_party)).parse_next(input)?;
    let mut said = known_predicate(input)?;
    while let Some(more) = opt(description).parse_next(input)? {
        said.narrow(&more);
    }
    subject.narrow(&said);
    let Some(mut second) = second else {
        return Ok(vec![Limit::Party(subject)]);
    };
    second.narrow(&said);
    let ways = [subject, second].map(|party| vec![Limit::Party(party)]);
    Ok(vec![Limit::Either(ways.into())])
}

/// `Unless the target is a VEHICLE`.
fn exception(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let mut subject = bare_party(input)?;
    let said = terminated(known_predicate.verify_map(opposite), condition_end).parse_next(input)?;
    subject.narrow(&said);
    Ok(vec![Limit::Party(subject)])
}

/// A condition that only the player can know to hold.
fn unknown_condition(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let said = without_dice(input, |tokens, index| {
        let mut rest = &tokens[index..];
        is_clause_end(tokens, index)
            || starts_with(rest, AFTER_CONDITION)
            || starts_with(rest, ",? and|or if")
            || skip(&mut rest, "and_/_or|and|or")
                && starts_with(rest, "it|this|that|the|your|there|a|an")
                && known_condition(&mut rest).is_ok()
    })?;
    let hides_trigger = contains(said, "makes|make a|an melee|ranged|psychic? attack")
        && !contains(said, "destroys|destroyed|hits")
        || contains(said, "scores a wound|critical");
    if names_keywords(said) || hides_trigger {
        return fail(input);
    }
    let mut limits = Vec::new();
    let has_attacked = contains(said, "has|have shot|fought");
    if has_attacked || contains(said, "selected to shoot|fight") {
        limits.push(Limit::Phase(phase_in(said)));
        limits.extend(timing_in(said).map(Limit::Timing));
    } else if contains(said, "ranged attack that hits") {
        limits.push(Limit::Timing(Timing::AfterShooting));
    }
    // That a unit has attacked is said by the timing.
    let is_only_timing = has_attacked && !contains(said, "enemy|and|that_has|if");
    let proviso = if is_only_timing {
        String::new()
    } else {
        proviso(said)
    };
    limits.push(Limit::Provided(proviso, subject_of(said)));
    limits.extend(weapons_in(said).map(Limit::Weapons));
    Ok(limits)
}

/// The weapons that some words which were passed over bring up.
fn weapons_in(said: Input<'_>) -> Option<Attacks> {
    let named = |mut rest| owned_attacks(&mut rest).ok().filter(|own| own.are_weapons);
    let counted = |mut rest: Input<'_>| {
        let mut weapons = preceded(number, attacks).parse_next(&mut rest).ok()?;
        let others = following(said, "in addition to").find_map(named);
        let others = others.into_iter().flat_map(|others| others.weapons);
        weapons.weapons.extend(others.map(|name| negated(&name)));
        weapons.by = Some(Party::new(Role::Owner));
        Some(weapons)
    };
    (following(said, "is equipped with").find_map(counted))
        .or_else(|| following(said, "for|with").find_map(named))
}
