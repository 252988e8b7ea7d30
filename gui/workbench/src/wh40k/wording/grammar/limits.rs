//! Triggers, conditions, phases and durations.

use super::attacks::{attack_is_made, attack_made, attacks, comparison};
use super::basics::{
    Input, Parsed, before, clause_end, contains, is_clause_end, listed, needed, number, skip,
    starts_with, without_dice, words,
};
use super::described::{mentions, party};
use super::parties::{bare_party, keywords};
use super::predicates::{description, known_predicate, names_keywords};
use super::rolls;
use crate::wh40k::units::Timing;
use crate::wh40k::wording::syntax::{Attacks, Limit, Party, Role, State, negated};
use itertools::Itertools;
use wargauge_kernel::attack::Condition;
use winnow::combinator::{alt, fail, opt, peek, preceded, repeat, terminated};
use winnow::prelude::*;

const OPENING: &str = "each_time|every_time|the_first_time|the_next_time|just_after|just_before|as_long_as|\
    provided_that|provided|when|while|if|after|before|unless";
/// Where a condition lacks its comma, these show that it is over.
const AFTER_CONDITION: &str = "you_can|add|subtract|improve|worsen|reroll|instead|as_well|until|and_add|and_improve|\
    and_you_can|and_subtract|and_each_time";

/// The limits that one phrase sets.
pub(super) fn limits(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let one = alt((duration, rolls::roll, rolls::faces, on_critical));
    alt((one.map(|limit| vec![limit]), limited_use, moment, clause)).parse_next(input)
}

/// Those that can follow a statement with no comma.
pub(super) fn trailing_limits(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let aimed = preceded(words("while|when targeting|attacking"), party).map(|at| {
        Limit::Attacks(Attacks {
            at: Some(at),
            ..Attacks::default()
        })
    });
    let in_overwatch =
        words("when|while resolving|using|firing that|the|this? fire? overwatch stratagem?")
            .value(Limit::Overwatch);
    let for_now = words("this|that|for_the|for_that|for_this phase|turn").value(Limit::Fact(None));
    let one = alt((aimed, in_overwatch, duration, for_now));
    alt((one.map(|limit| vec![limit]), limited_use, moment, clause)).parse_next(input)
}

/// `Instead of only a 6`, and other reminders of what a value was.
pub(super) fn replaced_value(input: &mut Input<'_>) -> Parsed<()> {
    let face = alt((needed, number));
    let usual = (words("instead of only? on? a?"), face).void();
    let floor = (words("(? to a minimum of"), number, words(")?")).void();
    alt((usual, floor)).parse_next(input)
}

fn limited_use(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    peek(words("once|twice per|in|during")).parse_next(input)?;
    let said = without_dice(input, is_clause_end)?;
    let uses = if starts_with(said, "twice") { 2 } else { 1 };
    let mut limits = vec![Limit::LimitedUse(uses)];
    limits.extend(subject_of(said).map(|party| Limit::Fact(Some(party))));
    Ok(limits)
}

fn duration(input: &mut Input<'_>) -> Parsed<Limit> {
    words("until|for_the_rest_of|for_the_remainder_of").parse_next(input)?;
    let is_fixed = |input: &mut Input<'_>| {
        words("the? end|start? of? the|that|this|your_opponent_'s|your next? command|movement|shooting|charge|fight? \
            phase|turn|battle_round|battle")
        .parse_next(input)
    };
    let said = match opt(is_fixed.take()).parse_next(input)? {
        Some(said) => said,
        None => without_dice(input, is_clause_end)?,
    };
    let is_later = contains(said, "next|turn|battle|start");
    Ok(Limit::Until {
        is_this_phase: !is_later,
    })
}

fn on_critical(input: &mut Input<'_>) -> Parsed<Limit> {
    words("on|if a critical").parse_next(input)?;
    let is_wound = starts_with(input, "wound");
    words("hit|wound is_scored?").parse_next(input)?;
    Ok(Limit::Critical { is_wound })
}

/// `In your Shooting phase`, `at the start of the battle round`.
fn moment(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let is_lasting = starts_with(input, "in|during");
    peek(words("in|during|at|from")).parse_next(input)?;
    let said = without_dice(input, |tokens, index| {
        is_clause_end(tokens, index)
            || tokens[index - 1].is("phase") && !tokens[index].is("or|and|of")
    })?;
    if !contains(said, "phase|round|rounds|turn|step|battle") {
        return fail(input);
    }
    let mut limits = vec![Limit::Phase(phase_in(said))];
    let is_any_time = contains(said, "shooting|fight") && (is_lasting || contains(said, "start"));
    if !is_any_time {
        limits.extend(timing_in(said).map(Limit::Timing));
        limits.push(Limit::Fact(subject_of(said)));
    }
    Ok(limits)
}

/// The one moment of the turn that some words name, other than an attack.
pub(in crate::wh40k::wording) fn timing_in(said: Input<'_>) -> Option<Timing> {
    const MOMENTS: [(&str, Timing); 4] = [
        ("command phase", Timing::CommandPhase),
        ("movement phase", Timing::MovementPhase),
        ("has|have shot", Timing::AfterShooting),
        ("has|have fought", Timing::AfterFighting),
    ];
    let named = MOMENTS
        .into_iter()
        .filter(|(words, _)| contains(said, words));
    let (words, timing) = named.exactly_one().ok()?;
    let is_the_enemys = contains(before(said, words), "enemy|opponent");
    (!is_the_enemys && !contains(said, "or")).then_some(timing)
}

/// The only phase of attacks that some words name.
pub(in crate::wh40k::wording) fn phase_in(said: Input<'_>) -> Option<Condition> {
    let shoots = contains(said, "shooting|shoot|shot|shoots");
    let fights = contains(said, "fight|fought|fights");
    match (shoots, fights) {
        (true, false) => Some(Condition::Ranged),
        (false, true) => Some(Condition::Melee),
        (true, true) | (false, false) => None,
    }
}

/// `Each time …`, `while …`, `if … and …`.
fn clause(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let is_negated = starts_with(input, "unless");
    let is_rare = starts_with(input, "the first|next");
    words(OPENING).parse_next(input)?;
    if is_negated {
        return alt((exception, unknown_condition)).parse_next(input);
    }
    let mut limits = condition(input)?;
    let more: Vec<Vec<Limit>> =
        repeat(0.., preceded(words("and if|while?"), condition)).parse_next(input)?;
    limits.extend(more.concat());
    if is_rare {
        limits.push(Limit::LimitedUse(1));
    }
    Ok(limits)
}

fn condition(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let one = alt((
        comparison.map(|when| only_attacks(vec![when])),
        about_the_attack,
        attack_made.map(Limit::Trigger),
        failed_save,
        already_had,
        overwatch,
        led,
    ));
    let has_save = (bare_party, words("has an insv|invulnerable_save")).value(Vec::new());
    let known = alt((
        one.map(|limit| vec![limit]),
        turn_comes,
        has_save,
        about_a_party,
    ));
    alt((terminated(known, condition_end), unknown_condition)).parse_next(input)
}

fn condition_end(input: &mut Input<'_>) -> Parsed<()> {
    let next = alt((
        words("and|if|while|when|each_time|that_attack"),
        words(AFTER_CONDITION),
    ));
    alt((clause_end, peek(next))).parse_next(input)
}

fn only_attacks(when: Vec<Condition>) -> Limit {
    Limit::Attacks(Attacks {
        when,
        ..Attacks::default()
    })
}

/// `It targets a VEHICLE`, `that attack is a melee attack`.
fn about_the_attack(input: &mut Input<'_>) -> Parsed<Limit> {
    let aimed = preceded(words("it|they targets|target|targeted"), party).map(|at| Attacks {
        at: Some(at),
        ..Attacks::default()
    });
    let kind = preceded(words("it|that_attack|the_attack is|was"), attacks);
    let making = preceded(words("making|resolving"), attacks);
    alt((
        preceded(
            peek(words("that|the|this|those attack|attacks|weapon")),
            attack_is_made,
        ),
        aimed,
        kind,
        making,
    ))
    .map(Limit::Attacks)
    .parse_next(input)
}

fn failed_save(input: &mut Input<'_>) -> Parsed<Limit> {
    let save = || words("a|an invulnerable? saving_throw|save_roll|save");
    let passive = preceded((save(), words("is failed for")), party);
    let made = preceded(
        (save(), words("made? for")),
        terminated(bare_party, words("is failed")),
    );
    let active = terminated(bare_party, (words("fails"), save()));
    let hurt = terminated(
        bare_party,
        words("loses a wound ( excluding from? mortal wounds )"),
    );
    alt((passive, made, active, hurt))
        .map(Limit::FailedSave)
        .parse_next(input)
}

fn already_had(input: &mut Input<'_>) -> Parsed<Limit> {
    words("such_a|that|a weapon already has that|this ability")
        .value(Limit::AlreadyHad)
        .parse_next(input)
}

fn overwatch(input: &mut Input<'_>) -> Parsed<Limit> {
    let said = without_dice(input, is_clause_end)?;
    if !contains(said, "overwatch") {
        return fail(input);
    }
    Ok(Limit::Overwatch)
}

fn led(input: &mut Input<'_>) -> Parsed<Limit> {
    let leader = || {
        preceded(
            words("one_or_more|a|an"),
            terminated(keywords, words("model|models|unit|units?")),
        )
    };
    let active = terminated(leader(), (words("is|are leading"), bare_party));
    let passive = preceded((bare_party, words("is being? led by")), leader());
    alt((active, passive))
        .map(|test| Limit::LedBy(vec![test]))
        .parse_next(input)
}

/// `This unit is selected to shoot`, which only says in which phase.
fn turn_comes(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let passive = terminated(party, words("is|are selected to"));
    let active = preceded(words("you select"), terminated(party, words("to")));
    let chosen = alt((passive, active)).parse_next(input)?;
    let said = listed(words("to? shoot|fight|attack"))
        .take()
        .parse_next(input)?;
    Ok(vec![Limit::Party(chosen), Limit::Phase(phase_in(said))])
}

fn about_a_party(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let mut subject = party(input)?;
    if matches!(subject.role, Role::Owner | Role::OwnUnit | Role::Subject)
        && skip(input, "is_leading|leads|is_attached_to")
    {
        let mut led = party(input)?;
        // The leader's own models are all there until it is attacked.
        opt((words("and contains"), bare_party)).parse_next(input)?;
        led.role = Role::OwnUnit;
        led.narrow(&Party {
            role: Role::OwnUnit,
            ..subject
        });
        return Ok(vec![Limit::Leading(led)]);
    }
    subject.narrow(&known_predicate(input)?);
    while let Some(more) = opt(description).parse_next(input)? {
        subject.narrow(&more);
    }
    Ok(vec![Limit::Party(subject)])
}

/// `Unless the target is a VEHICLE`.
fn exception(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let mut subject = bare_party(input)?;
    let said = terminated(known_predicate, condition_end).parse_next(input)?;
    let [test] = &said.keywords[..] else {
        return fail(input);
    };
    subject.keywords.push(negated(test));
    Ok(vec![Limit::Party(subject)])
}

/// A condition that only the player can know to hold.
fn unknown_condition(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let said = without_dice(input, |tokens, index| {
        let mut rest = &tokens[index..];
        let known_follows = skip(&mut rest, "and if?") && comparison(&mut rest).is_ok();
        is_clause_end(tokens, index)
            || starts_with(&tokens[index..], AFTER_CONDITION)
            || known_follows
    })?;
    let hides_trigger = contains(said, "makes|make a|an melee|ranged|psychic? attack")
        && !contains(said, "destroys|destroyed");
    if names_keywords(said) || hides_trigger {
        return fail(input);
    }
    let mut limits = Vec::new();
    if contains(said, "has|have shot|fought") || contains(said, "selected to shoot|fight") {
        limits.push(Limit::Phase(phase_in(said)));
        limits.extend(timing_in(said).map(Limit::Timing));
    }
    limits.push(Limit::Fact(subject_of(said)));
    Ok(limits)
}

/// The party that some words which were passed over are about.
fn subject_of(said: Input<'_>) -> Option<Party> {
    let mut subject = mentions(said).into_iter().next()?;
    subject.states.push(State::Other);
    if subject.role == Role::Anyone && contains(said, "affected by this ability") {
        subject.role = Role::OtherFriend;
    }
    Some(subject)
}
