//! When in a game something happens, how long it lasts, and how often.

use super::basics::{
    Input, Parsed, before, contains, is_clause_end, skip, starts_with, without_dice, words,
};
use super::described::mentions;
use super::provisos::proviso;
use crate::wh40k::units::Timing;
use crate::wh40k::wording::syntax::{Limit, Party, Role, State};
use itertools::Itertools;
use wargauge_kernel::attack::Condition;
use winnow::combinator::{fail, opt, peek};
use winnow::prelude::*;

/// `Once per battle`.
pub(super) fn limited_use(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    peek(words("once|twice per|in|during")).parse_next(input)?;
    let said = without_dice(input, is_clause_end)?;
    // So many uses come with each of something, which multiplies no bonus.
    if skip(input, ", for each") {
        without_dice(input, is_clause_end)?;
    }
    let uses = if starts_with(said, "twice") { 2 } else { 1 };
    let mut limits = vec![Limit::LimitedUse(uses)];
    limits.extend(subject_of(said).map(|party| Limit::Provided(String::new(), Some(party))));
    Ok(limits)
}

/// `Until the end of the phase`.
pub(super) fn duration(input: &mut Input<'_>) -> Parsed<Limit> {
    words("until|for_the_rest_of|for_the_remainder_of").parse_next(input)?;
    let fixed = words(
        "the? end|start? of? the|that|this|your_opponent_'s|your next? command|movement|shooting|charge|fight? \
        phase|turn|battle_round|battle",
    );
    let said = match opt(fixed.take()).parse_next(input)? {
        Some(said) => said,
        None => without_dice(input, is_clause_end)?,
    };
    Ok(Limit::Until {
        is_this_phase: !contains(said, "next|turn|battle|start"),
    })
}

/// `In your Shooting phase`, `at the start of the battle round`.
pub(super) fn moment(input: &mut Input<'_>) -> Parsed<Vec<Limit>> {
    let is_lasting = starts_with(input, "in|during");
    peek(words("in|during|at|from")).parse_next(input)?;
    let said = without_dice(input, |tokens, index| {
        is_clause_end(tokens, index)
            || tokens[index - 1].is("phase") && !tokens[index].is("or|and|of")
    })?;
    if !contains(said, "phase|round|rounds|turn|step|battle") {
        return fail(input);
    }
    let is_before_battle = contains(said, "battle formations")
        || contains(said, "start of the battle") && !contains(said, "round");
    if is_before_battle {
        return Ok(vec![Limit::BeforeBattle]);
    }
    let mut limits = vec![Limit::Phase(phase_in(said))];
    let is_before_attacks = is_lasting || contains(said, "start");
    if contains(said, "shooting|fight|any_phase") && is_before_attacks {
        limits.extend(is_own_shooting(said).then_some(Limit::OwnShooting));
        return Ok(limits);
    }
    limits.extend(timing_in(said).map(Limit::Timing));
    let subject = subject_of(said);
    let is_a_condition = is_lasting && !contains(said, "phase|step") || starts_with(said, "from");
    limits.push(match is_a_condition || subject.is_some() {
        true => Limit::Provided(proviso(said), subject),
        false => Limit::Earlier,
    });
    Ok(limits)
}

/// The one moment of the turn that some words name, other than an attack.
pub(in crate::wh40k::wording) fn timing_in(said: Input<'_>) -> Option<Timing> {
    const MOMENTS: [(&str, Timing); 4] = [
        ("command phase", Timing::CommandPhase),
        ("movement phase", Timing::MovementPhase),
        ("has|have just? shot", Timing::AfterShooting),
        ("has|have just? fought", Timing::AfterFighting),
    ];
    let named = MOMENTS
        .into_iter()
        .filter(|(words, _)| contains(said, words));
    let (words, timing) = named.exactly_one().ok()?;
    let is_the_enemys = contains(before(said, words), "enemy|opponent|attacking");
    let has_another = contains(said, "phase|shot|fought or");
    (!is_the_enemys && !has_another).then_some(timing)
}

/// Whether the only shooting that some words allow is that of the player's own phase.
pub(in crate::wh40k::wording) fn is_own_shooting(said: Input<'_>) -> bool {
    contains(said, "your shooting phase") && !contains(said, "opponent|overwatch")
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

/// The party that some words which were passed over are about.
pub(super) fn subject_of(said: Input<'_>) -> Option<Party> {
    let mut subject = mentions(said).into_iter().next()?;
    subject.states.push(State::Other(String::new()));
    if subject.role == Role::Anyone && contains(said, "affected by this ability") {
        subject.role = Role::OtherFriend;
    }
    Some(subject)
}
